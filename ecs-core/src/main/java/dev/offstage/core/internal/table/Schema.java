package dev.offstage.core.internal.table;

import dev.offstage.core.internal.graph.Describer;
import dev.offstage.core.internal.graph.Freezer.Origins;
import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.graph.Hasher;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Primitive;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.Treatment;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** How the fields of one class map to a row: primitives and small values to columns, references to slots. */
@SuppressWarnings("ReferenceEquality")
public final class Schema {
    final ValueTools values;
    final GraphSlot.Mode mode;
    private final Class<?> type;
    private final List<Column> columns = new ArrayList<>();
    private final List<Member> members;
    private final Slot[] slots;
    private final boolean hasGraphSlots;
    private final List<ForeignSlot> foreign = new ArrayList<>();
    private int graphWidth;
    private final ColumnAccess reflective;
    private @Nullable ColumnAccess fused;

    /** Whether it is for undeclared state. The freezer then has to see every object, so no field is flattened. */
    private final boolean undeclared;

    Schema(Class<?> type, List<Field> fields, ValueTools values, GraphSlot.Mode mode) {
        this(type, Member.of(type, fields, values.catalog().rules()), values, mode, false);
    }

    /** In undeclared state, a foreign object is one that a component holds, or else is left alone. */
    static Schema undeclared(Class<?> type, List<Field> fields, ValueTools values, GraphSlot.Mode mode) {
        List<Member> members = Member.of(fields, values.catalog().rules());
        members.replaceAll(it -> it.treatment() == Treatment.FOREIGN ? it.treatedAs(Treatment.COPIED) : it);
        return new Schema(type, members, values, mode, true);
    }

    private Schema(Class<?> type, List<Member> members, ValueTools values, GraphSlot.Mode mode, boolean undeclared) {
        this.type = type;
        this.values = values;
        this.mode = mode;
        this.members = members;
        this.undeclared = undeclared;
        values.catalog().rules().beginUse();
        values.catalog().notePools(type);
        List<Slot> slots = new ArrayList<>();
        for (Member member : members) {
            if (Column.fits(member)) {
                columns.add(new Column(null, member));
            } else {
                slots.add(slot(member, slots.size()));
            }
        }
        this.slots = slots.toArray(new Slot[0]);
        hasGraphSlots = slots.stream().anyMatch(GraphSlot.class::isInstance);
        reflective = new ReflectiveAccess(columns, this.slots);
    }

    private Slot slot(Member member, int column) {
        if (member.treatment() == Treatment.FOREIGN) {
            foreign.add(new ForeignSlot(member, column, graphWidth++, values));
            return foreign.get(foreign.size() - 1);
        } else if (member.treatment() != Treatment.COPIED || values.catalog().isAlwaysLeaf(member.type())) {
            return new LeafSlot(member, column, values);
        }
        List<Member> flattened = undeclared ? List.of() : FlatSlot.fieldsOf(member.type(), values.catalog());
        if (flattened.isEmpty()) {
            return new GraphSlot(member, column, graphWidth++, values, mode);
        }
        int first = columns.size();
        flattened.forEach(field -> columns.add(new Column(member, field)));
        // With no other constructor, only the class itself decides what a final field holds.
        boolean constructed = member.isFinal()
                && Arrays.stream(type.getDeclaredConstructors()).allMatch(it -> it.getParameterCount() == 0);
        return new FlatSlot(
                member,
                column,
                graphWidth++,
                values,
                !constructed
                        ? FlatSlot.Ownership.ANY
                        : FlatSlot.finalDerivedFields(type, values.catalog().rules())
                                        .isEmpty()
                                ? FlatSlot.Ownership.OWN
                                : FlatSlot.Ownership.UNDECIDED,
                List.copyOf(columns.subList(first, columns.size())),
                first);
    }

    public Class<?> type() {
        return type;
    }

    /** The logical fields. */
    public List<Member> members() {
        return members;
    }

    public List<Column> columns() {
        return columns;
    }

    public List<Slot> slots() {
        return List.of(slots);
    }

    int refWidth() {
        return slots.length;
    }

    int graphWidth() {
        return graphWidth;
    }

    public Object newInstance() {
        Object instance = values.catalog().instances().create(type);
        for (Slot slot : slots) {
            if (slot instanceof FlatSlot flat) {
                flat.learnFrom(instance); // before a load puts another object into the field
            }
        }
        return instance;
    }

    /** Generated access, once per class and JVM, unless the game asked for reflection or none can be generated. */
    ColumnAccess access() {
        if (fused == null) {
            fused = values.plainReflection() || Platform.PORTABLE
                    ? reflective
                    : FusedAccess.of(type, columns, slots).orElse(reflective);
        }
        return fused;
    }

    boolean hasGraphSlots() {
        return hasGraphSlots;
    }

    /** Whether the objects that a row's graphs are copies of are surely unchanged. The owner's fields must hold those still. */
    boolean areGraphsSurelySame(Object owner, Rows rows, int row) {
        for (int at = row * graphWidth, end = at + graphWidth; at < end; at++) {
            Graph graph = rows.graphs[at];
            if (graph != null && !values.freezer().isSurelyUnchanged(graph, owner)) {
                return false;
            }
        }
        return true;
    }

    /** Given a cursor, it compares only those parts of values that are marked. */
    void read(Object owner, Rows rows, int row, TrackedMarks.@Nullable Cursor marks) {
        rows.present[row] = true;
        access().read(owner, rows.bits, row * rows.bitWidth);
        for (Slot slot : slots) {
            try {
                if (marks != null && slot instanceof GraphSlot graph) {
                    graph.readMarked(owner, rows, row, marks.beginReading(slot.graphColumn));
                } else {
                    slot.read(owner, rows, row);
                }
            } catch (Refusal refusal) {
                throw refusal.under("." + slot.member.name());
            }
        }
    }

    /** Reads an object into an empty row, and hands over each field's refusal instead of stopping at the first. */
    public void readLeniently(Object owner, Rows rows, int row, BiConsumer<Member, Refusal> refused) {
        rows.present[row] = true;
        access().read(owner, rows.bits, row * rows.bitWidth);
        for (Slot slot : slots) {
            try {
                slot.read(owner, rows, row);
            } catch (Refusal refusal) {
                refused.accept(slot.member, refusal);
            }
        }
    }

    void write(Object owner, int entity, Rows rows, int row) {
        write(owner, entity, rows, row, true);
    }

    /**
     * Writes the first row of {@code target} into an object that is known to be as {@code present} says, and passes over the
     * parts of large values in which the two agree. Says whether that surely ran no constructor or hook of the game's.
     */
    boolean rewrite(Object owner, Rows target, Rows present) {
        values.refills().clear();
        boolean quiet = true;
        for (Slot slot : slots) {
            try {
                if (!(slot instanceof GraphSlot graph && graph.rewrite(owner, target, present))) {
                    slot.write(owner, Table.NO_ENTITY, target, 0, true);
                    quiet &= slot instanceof LeafSlot
                            || (!(slot instanceof ForeignSlot)
                                    && slot.recorded(target, 0) == slot.recorded(present, 0));
                }
            } catch (Refusal refusal) {
                throw refusal.under("." + slot.member.name());
            }
        }
        access().write(owner, target.bits, 0);
        values.refills().run();
        return quiet;
    }

    /** Fills an object that is not part of the world, and shares nothing mutable with it. */
    public void copyInto(Object copy, Rows rows, int row) {
        try {
            write(copy, Table.NO_ENTITY, rows, row, false);
        } catch (Refusal refusal) {
            throw refusal.at(type.getSimpleName());
        }
    }

    private void write(Object owner, int entity, Rows rows, int row, boolean inPlace) {
        values.refills().clear();
        for (Slot slot : slots) {
            try {
                slot.write(owner, entity, rows, row, inPlace);
            } catch (Refusal refusal) {
                throw refusal.under("." + slot.member.name());
            }
        }
        access().write(owner, rows.bits, row * rows.bitWidth);
        values.refills().run();
    }

    long weigh(int refColumn, Object value) {
        return slots[refColumn].weigh(value);
    }

    /**
     * Completes a row that was read from an object which a load has built.
     *
     * @param loaded the captured states of its foreign fields
     * @param tracked whether its owner lives on, so that the objects in its final fields are to be kept
     */
    public void adoptLoaded(Object owner, Map<Member, @Nullable Object> loaded, boolean tracked, Rows rows, int row) {
        for (Slot slot : slots) {
            if (slot instanceof ForeignSlot && loaded.containsKey(slot.member)) {
                slot.record(
                        rows,
                        row,
                        values.freezer()
                                .freeze(loaded.get(slot.member), null, ForeignSlot.asOwner(owner), Origins.NONE));
            } else if (tracked && slot.member.isFinal()) {
                slot.forgetOrigin(rows, row);
            }
        }
    }

    boolean hasForeign() {
        return !foreign.isEmpty();
    }

    void releaseForeign(Object owner) {
        foreign.forEach(slot -> slot.release(owner));
    }

    /** Gives an instance that is used again the foreign fields of a new one, and if asked the derived ones. */
    void renew(Object kept, Object fresh, boolean derivedToo) {
        for (Field field : Member.fieldsOf(type)) {
            Treatment treatment = values.catalog().rules().of(field);
            if (treatment == Treatment.FOREIGN || (treatment == Treatment.DERIVED && derivedToo)) {
                Member.write(field, kept, Member.read(field, fresh));
            }
        }
    }

    void forgetForeign(Object owner) {
        for (int i = 0; i < foreign.size(); i++) {
            foreign.get(i).forget(owner);
        }
    }

    long hash(Rows rows, int row, Hasher hasher) {
        long hash = 0;
        for (int i = 0; i < rows.bitWidth; i++) {
            long bits = rows.bits[row * rows.bitWidth + i];
            hash = Hasher.mix(hash, columns.get(i).member().isEntityId() ? hasher.ofEntity((int) bits) : bits);
        }
        for (Slot slot : slots) {
            try {
                hash = Hasher.mix(hash, slot.hash(slot.recorded(rows, row), hasher));
            } catch (Refusal refusal) {
                throw refusal.under("." + slot.member.name());
            }
        }
        return hash;
    }

    void describe(Rows rows, int row, Describer describer) {
        for (int i = 0; i < rows.bitWidth; i++) {
            Column column = columns.get(i);
            long bits = rows.bits[row * rows.bitWidth + i];
            Primitive primitive = column.member().primitive();
            if (primitive == null) {
                describer.addText(column.path(), String.valueOf(column.decode(bits)));
            } else {
                describer.addBits(
                        column.path(), primitive, bits, column.member().isEntityId());
            }
        }
        for (Slot slot : slots) {
            slot.describe(slot.recorded(rows, row), describer);
        }
    }
}
