package dev.offstage.history.save.internal;

import com.artemis.Entity;
import dev.offstage.core.internal.engine.table.Model;
import dev.offstage.core.internal.engine.table.ObjectTable;
import dev.offstage.core.internal.engine.table.TrackedTable;
import dev.offstage.core.internal.engine.value.Catalog;
import dev.offstage.core.internal.engine.value.FieldsShape;
import dev.offstage.core.internal.engine.value.Leaves;
import dev.offstage.core.internal.engine.value.Member;
import dev.offstage.core.internal.engine.value.Primitive;
import dev.offstage.core.internal.engine.value.Refusal;
import dev.offstage.core.internal.engine.value.Treatment;
import dev.offstage.core.internal.engine.value.ValueShape;
import dev.offstage.core.internal.ids.IdBlock;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes live values. Each object is written once, so what was one object is one object again after loading. */
final class ValueWriter {
    /** An object or container whose values are being written. The members are null for a container. */
    private static final class Unfinished {
        final ValueShape shape;
        final @Nullable List<Member> members;
        final @Nullable Object[] values;
        int begun;

        Unfinished(ValueShape shape, @Nullable List<Member> members, @Nullable Object[] values) {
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
    private final KnownTypes types;
    private final Encoder out;
    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
    private final Map<List<Member>, Integer> layouts = new HashMap<>();
    private final Map<FieldsShape, List<Member>> savedMembers = new HashMap<>();
    private final Map<String, String> problems = new TreeMap<>();
    private int objects;

    ValueWriter(Model model, KnownTypes types, Encoder out) {
        catalog = model.catalog();
        leaves = model.leaves();
        this.types = types;
        this.out = out;
    }

    /** Writes a component or tracked state. The members are those of its schema that are saved. */
    void writeRow(ObjectTable table, List<Member> members, int entity) {
        Object instance = table.instance(entity);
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
            writeShared(value);
        } else if (numbers.containsKey(value)) {
            out.number(Tag.AGAIN.code);
            out.number(numbers.get(value));
        } else {
            beginContent(value);
        }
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

    private void writeShared(Object shared) {
        String key = catalog.sharedObjects().keyOf(shared);
        if (key == null) {
            String what = shared.getClass().isHidden()
                    ? "lambda"
                    : "shared " + shared.getClass().getSimpleName();
            throw new Refusal("is a " + what + " without a key: give it one with StateModel.shared, or make the field"
                    + " derived or transient");
        }
        Class<?> declarer = catalog.sharedObjects().declarerOf(shared);
        if (declarer != null) {
            types.admit(declarer);
        }
        out.number(Tag.SHARED.code);
        out.name(key);
    }

    private void beginContent(Object value) {
        ValueShape shape = catalog.shapeOf(value.getClass());
        if (shape == null) {
            throw new Refusal("cannot be saved: mark it shared, derived or transient");
        }
        types.admit(value.getClass());
        if (shape instanceof FieldsShape fields) {
            List<Member> members = savedMembers.computeIfAbsent(fields, it -> KnownTypes.saved(it.members()));
            beginObject(value, value.getClass().getName(), members);
            @Nullable Object[] values = new Object[members.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = members.get(i).get(value);
            }
            unfinished.push(new Unfinished(shape, members, values));
            return;
        }
        numbers.put(value, objects++);
        ValueShape.Content content = shape.takeApart(value);
        out.number(Tag.CONTAINER.code);
        out.name(value.getClass().getName());
        out.number(content.bits().length);
        Arrays.stream(content.bits()).forEach(out::signed);
        out.number(content.children().length);
        unfinished.push(new Unfinished(shape, null, content.children()));
    }
}
