package dev.offstage.core.internal.input;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.classes.UnrecordedFields;
import dev.offstage.core.internal.graph.FrozenValue;
import dev.offstage.core.internal.graph.Hasher;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.shape.SizedShape;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.table.UndeclaredField;
import dev.offstage.core.internal.table.UndeclaredState;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Carries across a rollback what the game has written to the undeclared fields of systems between ticks. Those are the fields
 * in which the present differs from a run of the old input. Each keeps its present value, unless the correction has changed
 * it too.
 */
public final class LostWrites {
    /** A field, with its table's row after the old input and at present. */
    private record Write(UndeclaredField field, Rows rerun, Rows present) {}

    private final Model model;
    private final List<Write> writes = new ArrayList<>();
    private final Map<Field, Boolean> writtenOutsideTicks = new HashMap<>();

    public LostWrites(Model model) {
        this.model = model;
    }

    /** Forgets those that were found. */
    public void clear() {
        writes.clear();
    }

    public boolean isEmpty() {
        return writes.isEmpty();
    }

    /** Notes the fields that differ. */
    public void find(FrozenImage rerun, FrozenImage present) {
        for (TrackedTable table : model.tracked()) {
            if (table.isInDigest() || !table.isActive() || UndeclaredState.isGlobalGenerator(table)) {
                continue;
            }
            Rows left = rerun.pages(table).get(0);
            Rows right = present.pages(table).get(0);
            for (Member member : table.schema().members()) {
                UndeclaredField field = new UndeclaredField(table, member);
                if (left.has(0) && right.has(0) && differs(field, left, right)) {
                    writes.add(new Write(field, left, right));
                }
            }
        }
    }

    private boolean differs(UndeclaredField field, Rows left, Rows right) {
        try {
            return field.differs(left, right, new Hasher(model.leaves(), entity -> entity + 2L));
        } catch (Refusal unhashable) { // it holds an asset or a callback
            Rows mixed = left.copy();
            field.copy(right, mixed);
            return !new Row(field.table(), left, 0)
                    .describe(null)
                    .equals(new Row(field.table(), mixed, 0).describe(null));
        }
    }

    private static Rows read(Write write) {
        Rows now = write.rerun.copy();
        write.field.table().read(Table.NO_ENTITY, now, 0);
        return now;
    }

    /** Call once the corrected ticks have run. Refuses a field that both they and the game have changed. */
    public void requireNoConflict() {
        for (Write write : List.copyOf(writes)) {
            model.beginReading();
            Rows now = read(write);
            if (!differs(write.field, write.rerun, now)
                    || !differs(write.field, write.present, now)
                    || isEmptied(write)) {
                continue;
            } else if (isState(write.field.declaration(model))) {
                throw new OffstageException("Cannot roll back: " + write.field.path()
                        + " was changed between ticks by something that is not input, and the correction changes it too."
                        + " Make such changes with simulation.input().apply(...) or submit(...), or mark the field"
                        + " @Derived if no logic depends on it.");
            }
            writes.removeIf(it -> it.field.equals(write.field));
        }
    }

    /** Whether it is a queue that the game has drained, as of sounds to play. */
    private static boolean isEmptied(Write write) {
        return FrozenValue.of(write.field.recorded(write.present)) instanceof FrozenValue value
                && (value.shape() instanceof SizedShape
                        ? value.bits()[1] == 0
                        : Collection.class.isAssignableFrom(value.shape().type) && value.children().length == 0);
    }

    /** A library's vector or camera is scratch space. A field that only ticks write differs by the clock or the like. */
    private boolean isState(Field field) {
        Class<?> type = field.getType();
        boolean scratch = (Vendor.of(type) == Vendor.LIBGDX && !Vendor.isCollectionLibrary(type))
                || Vendor.of(type) == Vendor.JOML
                || type == StringBuilder.class;
        return !scratch
                && writtenOutsideTicks.computeIfAbsent(field, it -> UnrecordedFields.isWrittenOutsideTicks(model, it));
    }

    /** Gives the fields their values again, and returns whether there were any. */
    public boolean carryOver() {
        for (Write write : writes) {
            Rows now = read(write);
            write.field.copy(write.present, now);
            write.field.table().write(Table.NO_ENTITY, now, 0);
        }
        boolean any = !writes.isEmpty();
        clear();
        return any;
    }
}
