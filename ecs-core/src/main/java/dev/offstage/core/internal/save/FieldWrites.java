package dev.offstage.core.internal.save;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.graph.FrozenValue;
import dev.offstage.core.internal.save.bytes.Decoder;
import dev.offstage.core.internal.save.bytes.Encoder;
import dev.offstage.core.internal.save.names.Resolver;
import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.shape.SizedShape;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.ComponentRef;
import dev.offstage.core.internal.types.HeldReference;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes to the undeclared fields of systems, as the bytes that a replay holds. Each goes into an object that is there
 * already, and brings only numbers, strings and enum constants, or puts that object's elements in another order.
 *
 * <p>A <em>path</em> is the name of a table, and then the names of fields and the indexes of elements.
 */
final class FieldWrites {
    private static final int FIELD = 0;
    private static final int CONTENT = 1;

    private static final int NULL = 0;
    private static final int STRING = 1;
    private static final int CONSTANT = 2;
    private static final int ELEMENT = 3;
    private static final int FIRST_PRIMITIVE = 4;
    private static final List<Primitive> PRIMITIVES = List.of(Primitive.values());

    private final Encoder out = new Encoder();

    static boolean isLiteral(@Nullable Object value) {
        return value == null
                || value instanceof String
                || value instanceof Enum
                || Primitive.ofBox(value.getClass()) != null;
    }

    /** Equal for two copies of one object, for references to one component, and for equal atoms. */
    static @Nullable Object identityOf(@Nullable Object frozen) {
        return frozen == null || frozen instanceof ComponentRef || Atoms.isAtom(frozen.getClass())
                ? frozen
                : new HeldReference(frozen instanceof FrozenValue copy ? copy.identity() : frozen);
    }

    byte[] toBytes() {
        return out.toBytes();
    }

    /** Adds the assignment of a literal to the field that a path ends with. */
    void addField(List<String> path, @Nullable Object literal) {
        begin(FIELD, path);
        writeLiteral(literal);
    }

    /** Adds the new content of an array or a collection. False, with nothing added, if an object has joined it. */
    boolean addContent(List<String> path, FrozenValue before, FrozenValue after) {
        Map<@Nullable Object, Integer> places = new HashMap<>();
        @Nullable Object[] old = before.children();
        IntStream.range(0, old.length).forEach(i -> places.put(identityOf(old[i]), i));
        @Nullable Object[] children = after.children();
        if (!Arrays.stream(children).allMatch(it -> isLiteral(it) || places.containsKey(identityOf(it)))) {
            return false;
        }
        begin(CONTENT, path);
        long[] from = before.bits();
        long[] to = after.bits();
        // Capacity and size go together, since another world may change a static list before this is played.
        int always = after.shape() instanceof SizedShape ? 2 : 0;
        int[] changed = IntStream.range(0, to.length)
                .filter(i -> i < always || i >= from.length || from[i] != to[i])
                .toArray();
        out.number(to.length);
        out.number(changed.length);
        for (int word : changed) {
            out.number(word);
            out.signed(to[word]);
        }
        out.number(children.length);
        for (Object child : children) {
            if (isLiteral(child)) {
                writeLiteral(child);
            } else {
                out.number(ELEMENT);
                out.number(requireNonNull(places.get(identityOf(child))));
            }
        }
        return true;
    }

    private void begin(int kind, List<String> path) {
        out.number(kind);
        out.number(path.size());
        path.forEach(out::name);
    }

    private void writeLiteral(@Nullable Object literal) {
        if (literal == null) {
            out.number(NULL);
        } else if (literal instanceof String text) {
            out.number(STRING);
            out.name(text);
        } else if (literal instanceof Enum<?> constant) {
            out.number(CONSTANT);
            out.name(constant.getDeclaringClass().getName());
            out.name(constant.name());
        } else {
            Primitive type = requireNonNull(Primitive.ofBox(literal.getClass()));
            out.number(FIRST_PRIMITIVE + PRIMITIVES.indexOf(type));
            out.signed(type.unbox(literal));
        }
    }

    /** Finds what paths lead to in a world, and makes writes there. One to a field that the game has lost is passed over. */
    static final class Player {
        private final Model model;

        Player(Model model) {
            this.model = model;
        }

        void play(byte[] writes, Resolver names) {
            Decoder in = new Decoder(writes);
            while (in.remaining() > 0) {
                int kind = in.upTo(CONTENT);
                List<String> path = new ArrayList<>();
                IntStream.range(0, in.count()).forEach(unused -> path.add(in.name()));
                path.set(0, names.renames().key(path.get(0)));
                path.set(1, names.renames().path(path.get(0), "." + path.get(1)).substring(1));
                if (kind == FIELD) {
                    assign(path, readValue(in, names, new Object[0]));
                } else {
                    fill(find(path), in, names);
                }
            }
        }

        private @Nullable TrackedTable tableOf(List<String> path) {
            return model.tracked().stream()
                    .filter(it -> !it.isInDigest() && it.isActive() && it.name().equals(path.get(0)))
                    .findFirst()
                    .orElse(null);
        }

        /** Null also if there is no such value. */
        @Nullable
        Object find(List<String> path) {
            if (path.size() == 1) {
                TrackedTable table = tableOf(path);
                if (table != null) {
                    table.refresh();
                }
                return table == null ? null : table.instance(Table.NO_ENTITY);
            }
            Object holder = find(path.subList(0, path.size() - 1));
            String step = path.get(path.size() - 1);
            if (holder == null || !Character.isDigit(step.charAt(0))) {
                Member member = memberOf(path, holder);
                return member == null ? null : member.get(requireNonNull(holder));
            }
            @Nullable Object[] elements = contentOf(holder).children();
            return Integer.parseInt(step) < elements.length ? elements[Integer.parseInt(step)] : null;
        }

        /** The field that a path ends with, in the object that the rest of it leads to. */
        @Nullable
        Member memberOf(List<String> path, @Nullable Object holder) {
            if (holder == null) {
                return null;
            }
            List<Member> members = path.size() == 2
                    ? requireNonNull(tableOf(path)).schema().members()
                    : model.catalog().shapeOf(holder.getClass()) instanceof FieldsShape shape
                            ? shape.members()
                            : List.of();
            return members.stream()
                    .filter(it -> it.name().equals(path.get(path.size() - 1)))
                    .findFirst()
                    .orElse(null);
        }

        private ValueShape.Content contentOf(@Nullable Object container) {
            ValueShape shape = container == null ? null : model.catalog().shapeOf(container.getClass());
            return shape == null
                    ? new ValueShape.Content(new long[0], new Object[0])
                    : shape.takeApart(requireNonNull(container));
        }

        private void assign(List<String> path, @Nullable Object literal) {
            Object holder = find(path.subList(0, path.size() - 1));
            Member member = memberOf(path, holder);
            if (member == null || holder == null) {
                return;
            }
            member.set(holder, literal);
            TrackedTable table = requireNonNull(tableOf(path));
            if (path.size() == 2 && table.isBoxed()) { // which only mirrors a setter
                Rows row = new Rows(table, 0);
                row.ensureRow(0);
                table.readFrom(holder, row, 0);
                table.write(Table.NO_ENTITY, row, 0);
            }
        }

        private void fill(@Nullable Object container, Decoder in, Resolver names) {
            ValueShape.Content old = contentOf(container);
            int length = in.upTo(Integer.MAX_VALUE);
            int changed = in.count();
            long[] bits = Arrays.copyOf(old.bits(), Math.min(length, old.bits().length + changed));
            for (int i = 0; i < changed; i++) {
                int word = in.upTo(length - 1);
                long value = in.signed();
                if (word < bits.length) {
                    bits[word] = value;
                }
            }
            @Nullable Object[] children = new Object[in.count()];
            Arrays.setAll(children, unused -> readValue(in, names, old.children()));
            ValueShape shape = container == null ? null : model.catalog().shapeOf(container.getClass());
            if (container != null && shape != null && bits.length == length) {
                shape.checkSaved(bits, children.length);
                if (shape.fits(container, bits, children.length)) {
                    shape.write(container, bits, children);
                }
            }
        }

        private static @Nullable Object readValue(Decoder in, Resolver names, @Nullable Object[] elements) {
            int tag = in.upTo(FIRST_PRIMITIVE + PRIMITIVES.size() - 1);
            if (tag == ELEMENT) {
                int index = in.upTo(Integer.MAX_VALUE);
                return index < elements.length ? elements[index] : null;
            } else if (tag == CONSTANT) {
                Class<?> type = names.require(names.renames().className(in.name()));
                String name = names.renames().constant(type.getName(), in.name(), 0, Integer.MAX_VALUE);
                return Arrays.stream(type.getEnumConstants())
                        .filter(it -> ((Enum<?>) it).name().equals(name))
                        .findFirst()
                        .orElse(null);
            }
            return tag == NULL
                    ? null
                    : tag == STRING
                            ? in.name()
                            : PRIMITIVES.get(tag - FIRST_PRIMITIVE).box(in.signed());
        }
    }
}
