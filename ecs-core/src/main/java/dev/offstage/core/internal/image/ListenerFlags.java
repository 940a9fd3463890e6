package dev.offstage.core.internal.image;

import dev.offstage.core.internal.classes.CacheFlags;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.types.Member;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a restore from taking back the flags that the game's restore listeners set, as in {@code restore -> dirty = true}.
 * A flag is a boolean field of a system that rewinds without having been declared. If its recorded value came back, the
 * derived cache that it guards would pass for current.
 *
 * <p>A flag that {@code inserted} or {@code removed} raises is raised by every restore, if it is one of the {@link CacheFlags}.
 */
final class ListenerFlags {
    private static final class Flag {
        final @Nullable Object owner;
        final Field field;
        final CacheFlags.@Nullable Guard guard;

        /** Its value before the listener or the write that is under way. */
        boolean before;

        boolean keptNow;
        boolean keptAlways;

        Flag(@Nullable Object owner, Field field, CacheFlags.@Nullable Guard guard) {
            this.guard = guard;
            this.owner = owner;
            this.field = field;
        }

        boolean read() {
            return Boolean.TRUE.equals(Member.read(field, owner));
        }
    }

    private final Model model;
    private final List<Flag> flags = new ArrayList<>();
    private int tablesSeen;
    private boolean isLoad;

    ListenerFlags(Model model) {
        this.model = model;
    }

    void beginRestore(boolean isLoad) {
        this.isLoad = isLoad;
        findFlags();
        flags.forEach(flag -> flag.keptNow = false);
    }

    /**
     * Runs a listener of the game's, and notes the flags that it changes.
     *
     * @param always whether later restores keep them too. A listener that runs first may find its flag still set from the
     *     last restore, and setting it again would go unseen
     */
    void watch(Runnable listener, boolean always) {
        flags.forEach(flag -> flag.before = flag.read());
        listener.run();
        for (Flag flag : flags) {
            if (flag.read() != flag.before) {
                flag.keptNow = true;
                flag.keptAlways |= always;
            }
        }
    }

    /** Writes logical state, and then gives the noted flags the values that they had before, and raises those of caches. */
    void keepThrough(Runnable write) {
        flags.forEach(flag -> flag.before = flag.read());
        write.run();
        for (Flag flag : flags) {
            if (flag.guard != null && (isLoad || !flag.guard.isRewound())) {
                Member.write(flag.field, flag.owner, flag.guard.raised());
            } else if (flag.keptNow || flag.keptAlways) {
                Member.write(flag.field, flag.owner, flag.before);
            }
        }
    }

    /** It may read class files, which takes longer than a frame of a rewind may, so call it ahead of the first. */
    void findFlags() {
        CacheFlags cacheFlags = new CacheFlags(model);
        for (List<TrackedTable> tables = model.tracked(); tablesSeen < tables.size(); tablesSeen++) {
            TrackedTable table = tables.get(tablesSeen);
            Field staticField = model.tracking().undeclared().staticFieldOf(table);
            if (staticField != null) {
                add(null, staticField, cacheFlags);
            } else if (!table.isInDigest()) {
                table.schema()
                        .members()
                        .forEach(member -> add(table.instance(Table.NO_ENTITY), member.field(), cacheFlags));
            }
        }
    }

    private void add(@Nullable Object owner, Field field, CacheFlags cacheFlags) {
        if (field.getType() == boolean.class) {
            flags.add(new Flag(owner, field, cacheFlags.of(field)));
        }
    }
}
