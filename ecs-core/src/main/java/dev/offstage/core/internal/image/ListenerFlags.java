package dev.offstage.core.internal.image;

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
 */
final class ListenerFlags {
    private static final class Flag {
        final @Nullable Object owner;
        final Field field;

        /** Its value before the listener or the write that is under way. */
        boolean before;

        boolean keptNow;
        boolean keptAlways;

        Flag(@Nullable Object owner, Field field) {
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

    ListenerFlags(Model model) {
        this.model = model;
    }

    void beginRestore() {
        flags.forEach(flag -> flag.keptNow = false);
    }

    /**
     * Runs a listener of the game's, and notes the flags that it changes.
     *
     * @param always whether later restores keep them too. A listener that runs first may find its flag still set from the
     *     last restore, and setting it again would go unseen
     */
    void watch(Runnable listener, boolean always) {
        findFlags();
        flags.forEach(flag -> flag.before = flag.read());
        listener.run();
        for (Flag flag : flags) {
            if (flag.read() != flag.before) {
                flag.keptNow = true;
                flag.keptAlways |= always;
            }
        }
    }

    /** Writes logical state, and then gives the noted flags the values that they had before. */
    void keepThrough(Runnable write) {
        flags.forEach(flag -> flag.before = flag.read());
        write.run();
        for (Flag flag : flags) {
            if (flag.keptNow || flag.keptAlways) {
                Member.write(flag.field, flag.owner, flag.before);
            }
        }
    }

    private void findFlags() {
        for (List<TrackedTable> tables = model.tracked(); tablesSeen < tables.size(); tablesSeen++) {
            TrackedTable table = tables.get(tablesSeen);
            Field staticField = model.tracking().undeclared().staticFieldOf(table);
            if (staticField != null) {
                add(null, staticField);
            } else if (!table.isInDigest()) {
                table.schema().members().forEach(member -> add(table.instance(Table.NO_ENTITY), member.field()));
            }
        }
    }

    private void add(@Nullable Object owner, Field field) {
        if (field.getType() == boolean.class) {
            flags.add(new Flag(owner, field));
        }
    }
}
