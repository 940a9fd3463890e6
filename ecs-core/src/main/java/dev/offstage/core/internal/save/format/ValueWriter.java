package dev.offstage.core.internal.save.format;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.graph.FrozenValue;
import dev.offstage.core.internal.graph.OwnLambda;
import dev.offstage.core.internal.graph.Thawer;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.save.bytes.Encoder;
import dev.offstage.core.internal.save.names.KnownTypes;
import dev.offstage.core.internal.save.names.Namer;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.shape.LambdaShape;
import dev.offstage.core.internal.shape.ValueKind;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.types.ComponentRef;
import dev.offstage.core.internal.types.HeldReference;
import dev.offstage.core.internal.types.Machinery;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.SavedNames;
import dev.offstage.core.internal.types.Treatment;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes frozen values and the immutable ones in them. Each object is written once, so what was one object is one object
 * again after loading. Whatever it needs to know of the live world, it asks the {@link Namer}.
 */
@SuppressWarnings("ReferenceEquality")
public final class ValueWriter {
    /** An object, container or lambda whose values are being written. */
    private static final class Unfinished {
        final int number;
        final @Nullable Object[] values;
        final Encoder holder;

        /** Null unless it is an object of plain fields. */
        @Nullable
        WrittenClass fields;

        /** Null for a lambda. */
        @Nullable
        ValueShape shape;

        int begun;

        Unfinished(int number, @Nullable Object[] values, Encoder holder) {
            this.number = number;
            this.values = values;
            this.holder = holder;
        }

        @Nullable
        Member member(int index) {
            return fields != null ? fields.members.get(index) : shape == null ? null : shape.member(index);
        }
    }

    private final Deque<Unfinished> unfinished = new ArrayDeque<>();
    private final Namer namer;

    private final Catalog catalog;
    private final KnownTypes types;
    private final Consumer<ComponentRef> checkComponent;
    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
    private final Map<Class<?>, WrittenClass> classes = new HashMap<>();

    private final Map<ValueShape, Boolean> builtLast = new HashMap<>();

    /** By number, the unfinished objects that a load can only build once it has all that is in them. */
    private final IntSet unbuilt = new IntOpenHashSet();

    private int objects;
    private int layouts;
    private int rowNumber;

    /** @param checkComponent refuses a reference to a component that will not be there when the value is read */
    public ValueWriter(Namer namer, Consumer<ComponentRef> checkComponent) {
        this.namer = namer;
        this.checkComponent = checkComponent;

        catalog = namer.catalog();
        types = namer.types();
    }

    /** Writes a component or tracked state up to its values, which the caller writes into the table's columns. */
    void beginRow(WrittenClass table, Encoder out) {
        rowNumber = objects++;
        layouts += table.begin(out, layouts) ? 1 : 0;
    }

    /** After a refusal the output is useless, but the writer can go on to find others. */
    public void write(@Nullable Object value, Treatment treatment, Encoder out) {
        begin(value, treatment, out);
        writeRest();
    }

    /** Writes the content of a tracked object, which everywhere else is shared. */
    void writeTracked(FrozenValue tracked, Encoder out) {
        beginContent(tracked, out);
        writeRest();
    }

    private void writeRest() {
        try {
            for (Unfinished last = unfinished.peek(); last != null; last = unfinished.peek()) {
                if (last.begun == last.values.length) {
                    unbuilt.remove(unfinished.pop().number);
                } else {
                    Member member = last.member(last.begun);
                    Encoder out = last.fields != null ? last.fields.column(last.begun) : last.holder;
                    Object value = last.values[last.begun++];
                    if (value != null && member != null && member.primitive() != null) {
                        AtomWriter.write(member.primitive(), value, out);
                    } else {
                        begin(value, member == null ? Treatment.COPIED : member.treatment(), out);
                    }
                }
            }
        } catch (Refusal refusal) {
            for (Unfinished last = unfinished.poll(); last != null; last = unfinished.poll()) {
                Member member = last.member(last.begun - 1);
                if (last.fields != null
                        && member != null
                        && !refusal.isSettled()
                        && namer.omissions().giveUp(member, refusal)) {
                    refusal.settle();
                }
                refusal.under(member == null ? "[" + (last.begun - 1) + "]" : "." + member.name());
            }
            unbuilt.clear();
            throw refusal;
        }
    }

    /** Writes a value up to what is inside it. */
    private void begin(@Nullable Object value, Treatment treatment, Encoder out) {
        if (value == null) {
            out.number(ValueTag.NULL.code);
        } else if (value == FrozenValue.OWNER) {
            writeAgain(rowNumber, out);
        } else if (value instanceof HeldReference held) {
            beginShared(held.object(), held.object().getClass(), out);
        } else if (value instanceof FrozenValue frozen) {
            if (isShared(frozen)) {
                beginShared(frozen.identity(), frozen.shape().type, out);
            } else {
                beginCopied(frozen, frozen.identity(), frozen.shape().type, treatment, out);
            }
        } else if (!(value instanceof ComponentRef) && catalog.kindOf(value.getClass()) instanceof ValueKind.Atom) {
            AtomWriter.write(value, types, out);
        } else if (namer.isShared(value, treatment)) {
            beginShared(value, value.getClass(), out);
        } else if (namer.substituteFor(value) != null) {
            begin(namer.substituteFor(value), Treatment.COPIED, out);
        } else if (value instanceof ComponentRef ref
                && ref.store().field() != null
                && !unfinished.isEmpty()
                && !namer.omissions().isWritten(ref.store().type())) {
            out.number(ValueTag.NULL.code); // a body of a transient component is gone after a load
        } else if (value instanceof ComponentRef ref) {
            checkComponent.accept(ref);
            out.number(ValueTag.COMPONENT.code);
            Member field = ref.store().field();
            out.name(SavedNames.of(ref.store().type()) + (field == null ? "" : "#" + field.name()));
            out.number(ref.entity());
        } else {
            beginCopied(value, value, value.getClass(), treatment, out);
        }
    }

    /** A row has the fields of a small value even if it is a shared one. */
    private boolean isShared(FrozenValue frozen) {
        Object origin = frozen.origin();
        return frozen.shape() instanceof LambdaShape
                || (origin != null && catalog.sharedObjects().isShared(origin));
    }

    private void beginShared(Object identity, Class<?> type, Encoder out) {
        Namer.Lambda lambda = namer.lambdaOf(identity);
        String key = lambda != null ? null : namer.keyOf(identity);
        if (lambda != null) {
            out.number(ValueTag.LAMBDA.code);
            out.name(lambda.holder());
            out.name(lambda.path());
            beginChildren(objects++, lambda.captured(), out);
        } else if (key != null) {
            out.number(ValueTag.SHARED.code);
            out.name(key);
        } else {
            namer.requireNotRefused(identity);
            String what =
                    Platform.isLambda(type) || type == OwnLambda.class ? "lambda" : "shared " + type.getSimpleName();
            String how = Machinery.isAsset(type) ? "GdxPreset.assets or StateModel.shared" : "StateModel.shared";
            throw new Refusal("is a " + what + " without a key: give it one with " + how
                            + ", or make the field derived or transient")
                    .forLackOfKey();
        }
    }

    private void beginCopied(Object value, Object identity, Class<?> type, Treatment treatment, Encoder out) {
        Integer number = numbers.get(identity);
        if (number != null) {
            writeAgain(number, out);
            return;
        }
        String constant = namer.constantOf(identity);
        if (constant != null) {
            types.allow(type);
            out.number(ValueTag.CONSTANT.code);
            out.name(constant);
            out.signed(namer.hashOfConstant(value));
        } else if (value instanceof FrozenValue && namer.initialKeyOf(identity) != null) {
            out.number(ValueTag.CONSTANT.code);
            out.name(requireNonNull(namer.initialKeyOf(identity)));
            out.signed(0);
        } else if (treatment == Treatment.IMMUTABLE) {
            types.allowImmutable(type);
        }
        beginContent(value, out);
    }

    private void writeAgain(int number, Encoder out) {
        if (unbuilt.contains(number)) {
            throw new Refusal(Thawer.UNBUILDABLE_CYCLE);
        }
        out.number(ValueTag.AGAIN.code);
        out.number(number);
    }

    private void beginContent(Object value, Encoder out) {
        FrozenValue frozen = value instanceof FrozenValue it ? it : null;
        Object identity = frozen != null ? frozen.identity() : value;
        Class<?> type = frozen != null ? frozen.shape().type : value.getClass();
        ValueShape shape = catalog.shapeOf(type);
        if (shape == null) {
            throw new Refusal("cannot be saved: mark it shared, derived or transient");
        }
        types.admit(type);
        namer.requireNotRefused(identity);
        int number = objects++;
        numbers.put(identity, number);
        if (shape.isFixed()) {
            unbuilt.add(number);
        }
        if (shape instanceof FieldsShape fields) {
            WrittenClass written =
                    classes.computeIfAbsent(type, it -> new WrittenClass(namer.nameOf(it), fields.members(), namer));
            layouts += written.begin(out, layouts) ? 1 : 0;
            Unfinished object = new Unfinished(number, written.valuesOf(value, fields), out);
            object.fields = written;
            unfinished.push(object);
            return;
        }
        ValueShape.Content content = frozen != null
                ? new ValueShape.Content(namer.bitsOf(frozen), frozen.children())
                : shape.takeApart(value);
        out.number(ValueTag.CONTAINER.code);
        out.name(namer.nameOf(type));
        out.number(content.bits().length);
        for (long word : content.bits()) {
            out.signed(word);
        }
        beginChildren(number, content.children(), out).shape = shape;
        if (isBuiltLast(shape, content)) {
            unbuilt.add(number);
        }
    }

    private boolean isBuiltLast(ValueShape shape, ValueShape.Content content) {
        return builtLast.computeIfAbsent(
                shape,
                it -> Platform.isJdk(it.type)
                        && !it.type.isArray()
                        && it.blank(content.bits(), content.children().length) == null);
    }

    private Unfinished beginChildren(int number, @Nullable Object[] children, Encoder out) {
        out.number(children.length);
        Unfinished container = new Unfinished(number, children, out.items());
        unfinished.push(container);
        return container;
    }
}
