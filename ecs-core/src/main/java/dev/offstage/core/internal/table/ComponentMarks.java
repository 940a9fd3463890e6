package dev.offstage.core.internal.table;

import com.artemis.ComponentMapper;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.artemis.WatchedBag;
import dev.offstage.core.internal.ids.DirtySet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Makes change marks automatically: for components that are added or removed, and with {@code markOnAccess()} for those that a mapper returns. */
@SuppressWarnings("ReferenceEquality")
public final class ComponentMarks {
    private final List<AccessMarks> byAccess = new ArrayList<>();

    /** The bags that {@code EntityEdit.add} may have written to. Which entity that was for shows only at the next flush. */
    private final List<WatchedBag> exposed = new ArrayList<>();

    private @Nullable IntConsumer guard;
    private boolean flushedSinceExposure;
    private boolean onAccess;
    private boolean inUse;

    /** Has mappers mark what they hand out. */
    public void markOnAccess() {
        if (inUse && !onAccess) {
            throw new OffstageException("The state has already been hashed or recorded. Call markOnAccess() in"
                    + " Core.builder().state(...) or in a system's initialize().");
        }
        onAccess = true;
    }

    /** Has mappers tell a guard of each entity before they use it. Call it before any system is initialized. */
    public void guardMappers(IntConsumer guard) {
        this.guard = guard;
    }

    /** Returns null unless the game has asked for marks on access. */
    @Nullable
    AccessMarks accessMarks(DirtySet marks) {
        if (!onAccess) {
            return null;
        }
        byAccess.add(new AccessMarks(marks));
        return byAccess.get(byAccess.size() - 1);
    }

    WatchedBag watch(ComponentMapper<?> mapper, DirtySet marks, @Nullable AccessMarks access) {
        inUse = true;
        return WatchedBag.install(mapper, marks, this::expose, access == null ? null : access.accessed, guard);
    }

    private void expose(WatchedBag bag) {
        forgetFlushed();
        for (int i = 0; i < exposed.size(); i++) {
            if (exposed.get(i) == bag) { // bags are equal if their content is
                return;
            }
        }
        exposed.add(bag);
    }

    /** Call in a flush, for each entity that an {@code EntityEdit} was used on. */
    void edited(int entity) {
        flushedSinceExposure = true;
        for (int i = 0; i < exposed.size(); i++) {
            exposed.get(i).markIfPresent(entity);
        }
    }

    private void forgetFlushed() {
        if (flushedSinceExposure) {
            exposed.clear();
            flushedSinceExposure = false;
        }
    }

    /** Call before each scan. */
    void publish() {
        forgetFlushed();
        for (int i = 0; i < byAccess.size(); i++) {
            byAccess.get(i).publish();
        }
    }

    public void endTick() {
        for (int i = 0; i < byAccess.size(); i++) {
            byAccess.get(i).endTick();
        }
    }
}
