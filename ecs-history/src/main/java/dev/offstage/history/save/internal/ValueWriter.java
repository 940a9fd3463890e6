package dev.offstage.history.save.internal;

import static java.util.Objects.requireNonNull;

import com.artemis.Entity;
import com.artemis.annotations.Transient;
import dev.offstage.core.internal.engine.table.Model;
import dev.offstage.core.internal.engine.table.ObjectTable;
import dev.offstage.core.internal.engine.table.TrackedTable;
import dev.offstage.core.internal.engine.value.Catalog;
import dev.offstage.core.internal.engine.value.ComponentRef;
import dev.offstage.core.internal.engine.value.FieldsShape;
import dev.offstage.core.internal.engine.value.Kind;
import dev.offstage.core.internal.engine.value.Leaves;
import dev.offstage.core.internal.engine.value.Member;
import dev.offstage.core.internal.engine.value.Primitive;
import dev.offstage.core.internal.engine.value.Refusal;
import dev.offstage.core.internal.engine.value.Thawer;
import dev.offstage.core.internal.engine.value.Treatment;
import dev.offstage.core.internal.engine.value.ValueShape;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.platform.Platform;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes live values. Each object is written once, so what was one object is one object again after loading. */
@SuppressWarnings("ReferenceEquality")
final class ValueWriter {
    /** An object or container whose values are being written. The members are null for a container. */
    private static final class Unfinished {
        final Object object;
        final ValueShape shape;
        final @Nullable List<Member> members;
        final @Nullable Object[] values;
        int begun;

        Unfinished(Object object, ValueShape shape, @Nullable List<Member> members, @Nullable Object[] values) {
            this.object = object;
            this.shape = shape;
            this.members = members;
            this.values = values;
        }

        @Nullable
        Member member(int index) {
            return members != null ? members.get(index) : shape.member(index);
        }
    }

    private final Deque<Unfinished> unfinished = new ArrayDeque<>();
    private final Catalog catalog;
    private final Leaves leaves;
    private final Names names;
    private final KnownTypes types;
    private final IdBlock block;
    private final Encoder out;
    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
    private final Map<List<Member>, Integer> layouts = new HashMap<>();
    private final Map<FieldsShape, List<Member>> savedMembers = new HashMap<>();
    private final Map<String, String> problems = new TreeMap<>();
    private final Map<Class<?>, String> classNames = new HashMap<>();
    private final Map<ValueShape, Boolean> builtLast = new HashMap<>();
    /** The unfinished objects that a load can only build once it has all that is in them. */
    private final Set<Object> unbuilt = Collections.newSetFromMap(new IdentityHashMap<>());

    private @Nullable ObjectTable rowTable;
    private @Nullable Object row;
    private int objects;

    ValueWriter(Model model, IdBlock block, Names names, Encoder out) {
        catalog = model.catalog();
        leaves = model.leaves();
        this.block = block;
        this.names = names;
        types = names.types;
        this.out = out;
    }

    /** Writes a component or tracked state. The members are those of its schema that are saved. */
    void writeRow(ObjectTable table, List<Member> members, int entity) {
        Object instance = table.instance(entity);
        rowTable = table;
        row = instance;
        beginObject(instance, rowType(table), members);
        for (Member member : members) {
            Object value = member.get(instance);
            try {
                if (value != null && table instanceof TrackedTable tracked && value == tracked.boxedObject()) {
                    beginContent(value); // everywhere else it is shared
                    writeRest();
                } else if (value != null && member.treatment() == Treatment.FOREIGN) {
                    write(catalog.rules().foreign(member.type()).capture(value), Treatment.COPIED);
                } else {
                    write(value, member.treatment());
                }
            } catch (Refusal refusal) {
                problems.putIfAbsent(table.label() + "." + member.name(), refusal.detail());
            }
        }
    }

    /** What could not be written, by field. The output is useless unless this is empty. */
    Map<String, String> problems() {
        return problems;
    }

    /** The format has names of its own for the library's row classes, so that those are free to move. */
    private static String rowType(ObjectTable table) {
        if (table instanceof TrackedTable tracked && tracked.isBoxed()) {
            return "dev.offstage.core.internal.table.TrackedTable$Box";
        }
        Class<?> type = table.schema().type();
        return type == IdBlock.Counter.class ? "dev.offstage.core.internal.ids.IdBlock$Counter" : type.getName();
    }

    private void beginObject(Object object, String type, List<Member> members) {
        numbers.put(object, objects++);
        out.number(Tag.OBJECT.code);
        out.name(type);
        Integer known = layouts.putIfAbsent(members, layouts.size());
        out.number(known != null ? known : layouts.size() - 1);
        if (known == null) {
            out.number(members.size());
            members.forEach(member -> out.name(member.name()));
        }
    }

    void write(@Nullable Object value, Treatment treatment) {
        begin(value, treatment);
        writeRest();
    }

    private void writeRest() {
        try {
            for (Unfinished last = unfinished.peek(); last != null; last = unfinished.peek()) {
                if (last.begun == last.values.length) {
                    unfinished.pop();
                    if (!unbuilt.isEmpty()) {
                        unbuilt.remove(last.object);
                    }
                } else {
                    Member member = last.member(last.begun);
                    begin(last.values[last.begun++], member == null ? Treatment.COPIED : member.treatment());
                }
            }
        } catch (Refusal refusal) {
            for (Unfinished last = unfinished.poll(); last != null; last = unfinished.poll()) {
                Member member = last.member(last.begun - 1);
                refusal.under(member == null ? last.shape.step(last.begun - 1) : "." + member.name());
            }
            unbuilt.clear();
            throw refusal;
        }
    }

    /** Writes a value up to what is inside it. */
    private void begin(@Nullable Object value, Treatment treatment) {
        if (value == null) {
            out.number(Tag.NULL.code);
        } else if (Leaves.isAtom(value)) {
            writeAtom(value);
        } else if (leaves.isShared(value, treatment)) {
            beginShared(value);
        } else if (value == row || !writeComponent(value)) {
            beginCopied(value, treatment);
        }
    }

    private void beginCopied(Object value, Treatment treatment) {
        Integer number = numbers.get(value);
        if (number != null) {
            if (unbuilt.contains(value)) {
                throw new Refusal(Thawer.UNBUILDABLE_CYCLE);
            }
            out.number(Tag.AGAIN.code);
            out.number(number);
            return;
        }
        String constant = names.constants.keyOf(value);
        if (constant != null) {
            types.allow(value.getClass());
            out.number(Tag.CONSTANT.code);
            out.name(constant);
            out.signed(names.constants.hashOf(value));
        } else if (treatment == Treatment.IMMUTABLE) {
            types.allowImmutable(value.getClass());
        }
        beginContent(value);
    }

    /** False unless the value is a component that the save has a row for. */
    private boolean writeComponent(Object value) {
        ComponentRef ref = catalog.refTo(value);
        if (ref == null || value.getClass().isAnnotationPresent(Transient.class)) {
            return false;
        } else if (!block.contains(ref.entity())) {
            throw new Refusal("is a component of an entity outside the simulation, which no save holds: make the field"
                    + " derived or transient");
        }
        out.number(Tag.COMPONENT.code);
        out.name(value.getClass().getName());
        out.number(ref.entity());
        return true;
    }

    private void writeAtom(Object atom) {
        Primitive primitive = Primitive.ofBox(atom.getClass());
        if (primitive != null) {
            out.number(Tag.valueOf(primitive.name()).code);
            out.signed(primitive.unbox(atom));
        } else if (atom instanceof String text) {
            out.number(Tag.STRING.code);
            out.name(text);
        } else if (atom instanceof Entity entity) {
            out.number(Tag.ENTITY.code);
            out.number(entity.getId());
        } else if (atom instanceof Class<?> type) {
            types.admit(type);
            out.number(Tag.CLASS.code);
            out.name(type.getName());
        } else if (atom instanceof Enum<?> constant) {
            types.admit(constant.getDeclaringClass());
            out.number(Tag.ENUM.code);
            out.name(constant.getDeclaringClass().getName());
            out.name(constant.name());
        } else {
            out.number(Tag.TEXT.code);
            out.name(atom.getClass().getName());
            out.text(atom.toString());
        }
    }

    private void beginShared(Object shared) {
        String key = names.keyOf(shared);
        if (key != null) {
            out.number(Tag.SHARED.code);
            out.name(key);
        } else if (!InitialLambdas.isNameless(shared) || !beginLambda(shared)) {
            String what = Platform.isLambda(shared.getClass())
                    ? "lambda"
                    : "shared " + shared.getClass().getSimpleName();
            throw new Refusal("is a " + what + " without a key: give it one with StateModel.shared, or make the field"
                    + " derived or transient");
        }
    }

    /** False unless one of the objects around it makes its like in an initializer. */
    private boolean beginLambda(Object lambda) {
        for (Unfinished around : unfinished) {
            Class<?> holder = around.object.getClass();
            if (around.shape instanceof FieldsShape
                    && !Catalog.isLibrary(holder)
                    && beginLambda(lambda, holder.getName(), names.lambdas.ofNew(holder))) {
                return true;
            }
        }
        ObjectTable table = requireNonNull(rowTable);
        return beginLambda(
                lambda,
                table.name(),
                table instanceof TrackedTable tracked
                        ? names.lambdas.ofTracked(tracked)
                        : names.lambdas.ofNew(table.schema().type()));
    }

    private boolean beginLambda(Object lambda, String holder, Map<String, Object> candidates) {
        String path = InitialLambdas.pathOf(lambda, candidates);
        if (path == null) {
            return false;
        }
        objects++;
        out.number(Tag.INITIAL.code);
        out.name(holder);
        out.name(path);
        if (catalog.kindOf(lambda.getClass()) instanceof Kind.Lambda own) {
            @Nullable Object[] captured = own.shape().takeApart(lambda).children();
            out.number(captured.length);
            unfinished.push(new Unfinished(lambda, own.shape(), null, captured));
        } else {
            out.number(0);
        }
        return true;
    }

    private void beginContent(Object value) {
        ValueShape shape = catalog.shapeOf(value.getClass());
        if (shape == null) {
            throw new Refusal("cannot be saved: mark it shared, derived or transient");
        }
        types.admit(value.getClass());
        String name = classNames.computeIfAbsent(value.getClass(), NumberedClasses::nameOf);
        if (shape.isFixed()) {
            unbuilt.add(value);
        }
        if (shape instanceof FieldsShape fields) {
            List<Member> members = savedMembers.computeIfAbsent(fields, it -> KnownTypes.saved(it.members()));
            beginObject(value, name, members);
            @Nullable Object[] values = new Object[members.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = members.get(i).get(value);
            }
            unfinished.push(new Unfinished(value, shape, members, values));
            return;
        }
        numbers.put(value, objects++);
        ValueShape.Content content = shape.takeApart(value);
        if (Catalog.isJdk(shape.type)
                && !shape.type.isArray()
                && builtLast.computeIfAbsent(
                        shape, it -> it.blank(content.bits(), content.children().length) == null)) {
            unbuilt.add(value);
        }
        out.number(Tag.CONTAINER.code);
        out.name(name);
        out.number(content.bits().length);
        Arrays.stream(content.bits()).forEach(out::signed);
        out.number(content.children().length);
        unfinished.push(new Unfinished(value, shape, null, content.children()));
    }
}
