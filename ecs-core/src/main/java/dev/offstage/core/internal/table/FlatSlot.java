package dev.offstage.core.internal.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.artemis.Component;
import com.artemis.PooledComponent;
import dev.offstage.core.internal.graph.Describer;
import dev.offstage.core.internal.graph.Freezer.Origins;
import dev.offstage.core.internal.graph.FrozenValue;
import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.graph.Hasher;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.shape.ValueKind;
import dev.offstage.core.internal.types.Instances;
import dev.offstage.core.internal.types.Machinery;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.ObjectWalk;
import dev.offstage.core.internal.types.Rules;
import dev.offstage.core.internal.types.Treatment;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A field that holds a small value, such as a vector, whose fields are columns of the row. The slot says only which
 * object they belong in: none, {@link #OWN}, or a given instance, so that {@code color = Color.RED} is undone by
 * pointing elsewhere and not by repainting the constant. An instance of a subclass is a graph.
 */
@SuppressWarnings("ReferenceEquality")
public final class FlatSlot extends Slot {
    /** Whichever object the owner's constructor put in the field. */
    public static final Object OWN = new Object();

    /** In a row that is copied out: the object that is in the field already, which the caller knows to be its own. */
    static final Object KEEP = new Object();

    /** Whose object is in the field. */
    enum Ownership {
        /** Other code may have put it there, and may hold it too. */
        ANY,
        /** The owner's constructor made it. An owner that is made anew gets the recorded one, which others may hold. */
        OWN,
        /** The owner's constructor made it, and an owner that is made anew keeps the one that it has. */
        IN_PLACE,
        /** One of the last two. The first owner shows which, by whether a derived field of its own holds the object. */
        UNDECIDED
    }

    /** A derived field that leads to this many objects or more is assumed to hold the value. */
    private static final int VISITED = 256;

    private static final int MAX_FIELDS = 20;

    private final Class<?> type;
    private final FieldsShape shape;
    private Ownership ownership;

    /** Whether an object has gone, with a pooled component, to an entity that a restore of this one leaves alone. */
    BiPredicate<Integer, Object> takenOutside = (entity, object) -> false;

    /** The columns of the value's fields, which lie side by side in the row from {@link #firstField} on. */
    private final List<Column> fields;

    private final int firstField;

    FlatSlot(
            Member member,
            int column,
            int graphColumn,
            ValueTools values,
            Ownership ownership,
            List<Column> fields,
            int firstField) {
        super(member, column, graphColumn, values);
        type = member.type();
        shape = (FieldsShape) requireNonNull(values.catalog().shapeOf(type));
        this.ownership = ownership;
        this.fields = fields;
        this.firstField = firstField;
    }

    /** The fields to flatten, or none if the type is not a small value. */
    static List<Member> fieldsOf(Class<?> type, Catalog catalog) {
        if (Modifier.isAbstract(type.getModifiers())
                || Component.class.isAssignableFrom(type)
                || !(catalog.kindOf(type) instanceof ValueKind.Mutable mutable)
                || !(mutable.shape() instanceof FieldsShape shape)) {
            return List.of();
        }
        List<Member> fields = shape.members();
        return fields.size() <= MAX_FIELDS && fields.stream().allMatch(Column::fits) ? fields : List.of();
    }

    /** Whether a small value's reference column says that its fields are in the row: it is neither null nor a subclass. */
    public static boolean isFlat(@Nullable Object recorded) {
        return recorded != null && recorded != IN_GRAPH;
    }

    @Override
    public @Nullable Object frozenValue(Rows rows, int row) {
        Object recorded = super.frozenValue(rows, row);
        if (recorded == null || recorded instanceof FrozenValue) {
            return recorded instanceof FrozenValue wrapper ? wrapper.children()[0] : null;
        }
        int start = row * rows.bitWidth + firstField;
        @Nullable Object[] enums = new Object[shape.references().size()];
        int primitives = fields.size() - enums.length;
        for (int i = 0; i < enums.length; i++) {
            enums[i] = fields.get(primitives + i).decode(rows.bits[start + primitives + i]);
        }
        long[] bits = Arrays.copyOfRange(rows.bits, start, start + primitives);
        return FrozenValue.ofFields(shape, recorded == OWN ? null : recorded, bits, enums);
    }

    /** Whether an owner that is made anew gets the very object again, which others may therefore hold. */
    public boolean keepsAliases() {
        return ownership == Ownership.OWN || ownership == Ownership.UNDECIDED;
    }

    /** The derived fields that a constructor fills, which may count on what is in a final field. */
    static List<Field> finalDerivedFields(Class<?> owner, Rules rules) {
        return Member.fieldsOf(owner).stream()
                .filter(field -> Modifier.isFinal(field.getModifiers())
                        && !field.getType().isPrimitive()
                        && rules.of(field) == Treatment.DERIVED)
                .collect(toList());
    }

    /** Decides the ownership, if that is still open. The owner's field has to hold what its constructor made. */
    void learnFrom(Object owner) {
        if (ownership == Ownership.UNDECIDED) {
            Object value = member.get(owner);
            boolean held = finalDerivedFields(owner.getClass(), values.catalog().rules()).stream()
                    .anyMatch(field ->
                            !Member.isOpen(field.getDeclaringClass()) || mayHold(Member.read(field, owner), value));
            ownership = held ? Ownership.IN_PLACE : Ownership.OWN;
        }
    }

    /** False only if all that the holder leads to can be seen, apart from assets and components. */
    private boolean mayHold(@Nullable Object holder, @Nullable Object value) {
        Rules rules = values.catalog().rules();
        int[] left = {VISITED};
        boolean[] held = {false};
        ObjectWalk.visit(holder, rules, VISITED, (object, path, opaque) -> {
            boolean hidden = opaque
                    ? !(object instanceof Component || Machinery.isAsset(object.getClass()))
                    : Member.fieldsOf(object.getClass()).stream().anyMatch(rules::isMarkedDerived);
            held[0] |= object == value || hidden || --left[0] == 0;
        });
        return held[0];
    }

    @Override
    Class<?> flatType() {
        return type;
    }

    @Override
    void read(Object owner, Rows rows, int row) {
        learnFrom(owner);
        Object live = member.get(owner);
        if (live == null) {
            record(rows, row, null);
        } else if (live.getClass() == type) {
            if (shape.pooled && ownership == Ownership.OWN && live != recorded(rows, row)) {
                values.catalog().noteConstructed(live);
            }
            record(
                    rows,
                    row,
                    ownership == Ownership.IN_PLACE ? OWN : values.catalog().originOf(live));
        } else {
            // In an array, so that a constant of a subclass makes a graph too.
            record(
                    rows,
                    row,
                    values.freezer().freeze(new Object[] {live}, recorded(rows, row), owner, Origins.BELOW_ROOT));
        }
    }

    @Override
    void write(Object owner, int entity, Rows rows, int row, boolean inPlace) {
        Object recorded = recorded(rows, row);
        if (recorded == KEEP) {
            return;
        }
        Object live = member.get(owner);
        if (recorded == null || (inPlace && isSurelySame(type, live, recorded))) {
            setIfDifferent(owner, recorded == OWN ? live : recorded);
        } else if (recorded instanceof Graph) {
            setIfDifferent(
                    owner, ((Object[]) requireNonNull(thawer(owner, inPlace).thaw(recorded)))[0]);
        } else if (inPlace && ownership == Ownership.OWN && owner instanceof PooledComponent && recorded != OWN) {
            // The object that it has now may be one that another entity gets back.
            setIfDifferent(
                    owner,
                    takenOutside.test(entity, recorded)
                            ? values.catalog().instances().create(type)
                            : recorded);
        } else if (inPlace && recorded != OWN && (isShared(recorded) || !isReused(owner, recorded))) {
            setIfDifferent(owner, recorded);
        } else {
            setIfDifferent(owner, own(owner, live, inPlace));
        }
    }

    private boolean isReused(Object owner, Object recorded) {
        return isRecycled(owner) || values.catalog().isPooled(shape, recorded);
    }

    private boolean isShared(Object instance) {
        return values.catalog().sharedObjects().isShared(instance);
    }

    private Object own(Object owner, @Nullable Object live, boolean inPlace) {
        boolean usable = live != null
                && live.getClass() == type
                && !isShared(live)
                && (ownership != Ownership.ANY || isConstructed(owner));
        if (usable) {
            return requireNonNull(live);
        }
        Instances instances = values.catalog().instances();
        return inPlace ? instances.create(type) : instances.createQuietly(type);
    }

    @Override
    void forgetOrigin(Rows rows, int row) {
        Object recorded = recorded(rows, row);
        if (recorded != null && recorded.getClass() == type && !isShared(recorded)) {
            record(rows, row, OWN);
        }
    }

    @Override
    long weigh(Object recorded) {
        return recorded == OWN || recorded == IN_GRAPH ? 0 : values.weigher().ofOrigin(recorded);
    }

    @Override
    public long hash(@Nullable Object recorded, Hasher hasher) {
        return recorded == null || recorded instanceof Graph ? super.hash(recorded, hasher) : 1;
    }

    @Override
    void describe(@Nullable Object recorded, Describer describer) {
        if (recorded == null) {
            super.describe(null, describer);
        } else if (recorded instanceof Graph wrapper) {
            describer.addWrapped(member.name(), wrapper);
        } else {
            describer.addText(member.name(), "a " + type.getSimpleName());
        }
    }
}
