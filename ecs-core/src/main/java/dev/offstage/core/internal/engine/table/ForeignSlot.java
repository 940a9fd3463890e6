package dev.offstage.core.internal.engine.table;

import com.artemis.PooledComponent;
import dev.offstage.core.internal.engine.value.Member;
import dev.offstage.core.internal.engine.value.Refusal;
import dev.offstage.core.internal.engine.value.Thawer;
import dev.offstage.core.state.Foreign;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A field whose object is reached through the game's hooks. Its column holds the frozen captured state. */
public final class ForeignSlot extends Slot {
    private final Foreign<Object, Object> hooks;

    ForeignSlot(Member member, int column, Values values) {
        super(member, column, values);
        hooks = values.catalog().rules().foreign(member.type());
    }

    /** The class of the hooks, whose type arguments say what a save may hold here. */
    public Class<?> hooksType() {
        return hooks.getClass();
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    void read(Object owner, @Nullable Object[] refs, int at) {
        Object live = member.get(owner);
        Object state = live == null ? null : hooks.capture(live);
        if (live != null && state == null) {
            throw new Refusal("was captured as null: have capture() return the object's state");
        }
        Object frozen = values.freezer().freeze(state, refs[at], null, false);
        // Each capture makes a new record, so an immutable state is compared by value.
        if (frozen != state || !Objects.equals(state, refs[at])) {
            refs[at] = frozen;
        }
    }

    @Override
    void write(Object owner, int entity, @Nullable Object[] refs, int at, boolean inPlace) {
        if (!inPlace) {
            return; // a copy must not create objects in the other engine
        }
        Object state = Thawer.copying(values.catalog(), null).thaw(refs[at]);
        Object live = member.get(owner);
        if (state == null) {
            release(owner);
            member.set(owner, null);
        } else if (live == null) {
            Object made = hooks.create(entity, state);
            member.set(owner, made);
            values.pendingReleases().add(() -> releaseIfDisplaced(owner, made));
        } else {
            hooks.apply(live, state);
        }
    }

    /** A game's {@code inserted} callback may have put an object of its own making in the field. */
    @SuppressWarnings("ReferenceEquality")
    private void releaseIfDisplaced(Object owner, Object made) {
        Object live = member.get(owner);
        if (live != null && live != made) {
            hooks.release(made);
        }
    }

    void release(Object owner) {
        Object live = member.get(owner);
        if (live != null) {
            values.pendingReleases().add(() -> hooks.release(live));
        }
    }

    /** Forgets an object that a pooled component kept from its last owner. One that a constructor made is used. */
    void forget(Object owner) {
        if (owner instanceof PooledComponent) {
            member.set(owner, null);
        }
    }
}
