package dev.offstage.core.internal.table;

import static java.lang.invoke.MethodHandles.collectArguments;
import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodHandles.permuteArguments;
import static java.lang.invoke.MethodType.methodType;

import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.platform.NewerApi;
import dev.offstage.core.internal.types.Member;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Fuses the accessors of all of a class's columns into three method handles, and gives them a class of their own. */
@NewerApi
final class FusedAccess {
    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

    /** (owner, bits, at) */
    private static final MethodType MOVE = methodType(void.class, Object.class, long[].class, int.class);

    /** (owner, bits, at, refs, refAt, graphs, graphAt), returning zero if nothing differs. */
    private static final MethodType DIFFER = methodType(
            long.class, Object.class, long[].class, int.class, Object[].class, int.class, Graph[].class, int.class);

    /** Generated code holds no state, so worlds that map a class alike share it, and the JIT compiles it once. */
    private static final ClassValue<Map<List<Object>, Optional<ColumnAccess>>> GENERATED = new ClassValue<>() {
        @Override
        protected Map<List<Object>, Optional<ColumnAccess>> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private FusedAccess() {}

    /** Empty where the JVM or the class loader does not allow it. */
    static Optional<ColumnAccess> of(Class<?> type, List<Column> columns, Slot[] slots) {
        List<Object> mapping = new ArrayList<>();
        columns.forEach(
                column -> mapping.add(List.of(column.path(), column.member().field())));
        for (Slot slot : slots) {
            mapping.add(List.of(slot.member.field(), slot.getClass()));
        }
        return GENERATED.get(type).computeIfAbsent(mapping, unused -> generate(columns, slots));
    }

    private static Optional<ColumnAccess> generate(List<Column> columns, Slot[] slots) {
        try (InputStream template = FusedAccess.class.getResourceAsStream("FusedTemplate.class")) {
            if (template == null) {
                return Optional.empty();
            }
            Class<?> generated = LOOKUP.defineHiddenClassWithClassData(
                            template.readAllBytes(), constants(columns, slots), true)
                    .lookupClass();
            return Optional.of((ColumnAccess) generated.getDeclaredConstructor().newInstance());
        } catch (IOException | ReflectiveOperationException | LinkageError | UnsupportedOperationException e) {
            return Optional.empty();
        }
    }

    /** The class data of the template, in the order of its constants. */
    private static List<Object> constants(List<Column> columns, Slot[] slots) throws ReflectiveOperationException {
        List<MethodHandle> reads = new ArrayList<>(List.of(MethodHandles.empty(MOVE)));
        List<MethodHandle> writes = new ArrayList<>(reads);
        List<MethodHandle> differs = new ArrayList<>(List.of(MethodHandles.empty(DIFFER)));
        for (int i = 0; i < columns.size(); i++) {
            MethodHandle getter = getter(columns.get(i));
            reads.add(filterArguments(insertArguments(own("store"), 0, i), 0, getter));
            writes.add(collectArguments(setter(columns.get(i)), 1, insertArguments(own("load"), 0, i)));
            MethodHandle differ = filterArguments(insertArguments(own("bitsDiffer"), 0, i), 0, getter);
            differs.add(dropArguments(differ, 3, Object[].class, int.class, Graph[].class, int.class));
        }
        for (Slot slot : slots) {
            MethodHandle differ = slot instanceof GraphSlot
                    ? insertArguments(own("originsDiffer"), 0, slot.column, slot.graphColumn)
                    : dropArguments(
                            insertArguments(own("refsDiffer"), 0, slot.column, slot.flatType()),
                            3,
                            Graph[].class,
                            int.class);
            differs.add(dropArguments(filterArguments(differ, 0, reference(slot.member)), 1, long[].class, int.class));
        }
        MethodHandle or = own("or");
        int[] twice = IntStream.range(0, 2 * DIFFER.parameterCount())
                .map(i -> i % DIFFER.parameterCount())
                .toArray();
        return List.of(
                fuse(reads, (a, b) -> foldArguments(b, a)),
                fuse(writes, (a, b) -> foldArguments(b, a)),
                fuse(
                        differs,
                        (a, b) -> permuteArguments(collectArguments(collectArguments(or, 1, b), 0, a), DIFFER, twice)),
                columns.size(),
                slots.length,
                (int) Arrays.stream(slots)
                        .filter(slot -> slot.graphColumn != Slot.NO_GRAPH)
                        .count(),
                Arrays.stream(slots).anyMatch(GraphSlot.class::isInstance));
    }

    /** As a balanced tree, which keeps wide components within the JIT's inlining depth. */
    private static MethodHandle fuse(List<MethodHandle> handles, BinaryOperator<MethodHandle> join) {
        int half = handles.size() / 2;
        return half == 0
                ? handles.get(0)
                : join.apply(fuse(handles.subList(0, half), join), fuse(handles.subList(half, handles.size()), join));
    }

    /** (owner) to bits. */
    private static MethodHandle getter(Column column) throws ReflectiveOperationException {
        Class<?> type = column.member().type();
        MethodHandle getter = LOOKUP.unreflectGetter(column.member().field());
        if (type == float.class) {
            getter = filterReturnValue(
                    getter, LOOKUP.findStatic(Float.class, "floatToRawIntBits", methodType(int.class, type)));
        } else if (type == double.class) {
            getter = filterReturnValue(
                    getter, LOOKUP.findStatic(Double.class, "doubleToRawLongBits", methodType(long.class, type)));
        } else if (type.isEnum()) {
            MethodHandle ordinal = LOOKUP.findStatic(Column.class, "ordinal", methodType(long.class, Enum.class));
            getter = filterReturnValue(getter, ordinal.asType(methodType(long.class, type)));
        }
        return reach(column, MethodHandles.explicitCastArguments(getter, methodType(long.class, Object.class)));
    }

    /** (owner, bits). */
    private static MethodHandle setter(Column column) throws ReflectiveOperationException {
        if (column.member().isFinal()) {
            // To ask for a final field's setter counts as writing it, which the column does only if it has to.
            return LOOKUP.bind(column, "set", methodType(void.class, Object.class, long.class));
        }
        Class<?> type = column.member().type();
        MethodHandle setter = LOOKUP.unreflectSetter(column.member().field());
        if (type == float.class) {
            setter = filterArguments(
                    setter, 1, LOOKUP.findStatic(Float.class, "intBitsToFloat", methodType(type, int.class)));
        } else if (type == double.class) {
            setter = filterArguments(
                    setter, 1, LOOKUP.findStatic(Double.class, "longBitsToDouble", methodType(type, long.class)));
        } else if (type.isEnum()) {
            MethodHandle constant = LOOKUP.findStatic(
                            Column.class, "constant", methodType(Object.class, Object[].class, long.class))
                    .bindTo(column.constants());
            setter = filterArguments(setter, 1, constant.asType(methodType(type, long.class)));
        }
        return reach(
                column, MethodHandles.explicitCastArguments(setter, methodType(void.class, Object.class, long.class)));
    }

    /** Leads an accessor from the owner to the small value that it holds. Where that is null, it does nothing. */
    private static MethodHandle reach(Column column, MethodHandle accessor) throws ReflectiveOperationException {
        Member holder = column.holder();
        if (holder == null) {
            return accessor;
        }
        MethodHandle isNull = LOOKUP.findStatic(Objects.class, "isNull", methodType(boolean.class, Object.class));
        MethodHandle guarded = MethodHandles.guardWithTest(isNull, MethodHandles.empty(accessor.type()), accessor);
        return filterArguments(guarded, 0, reference(holder));
    }

    private static MethodHandle reference(Member member) throws IllegalAccessException {
        return LOOKUP.unreflectGetter(member.field()).asType(methodType(Object.class, Object.class));
    }

    private static MethodHandle own(String name) throws IllegalAccessException {
        return LOOKUP.unreflect(Arrays.stream(FusedAccess.class.getDeclaredMethods())
                .filter(method -> method.getName().equals(name))
                .findFirst()
                .orElseThrow());
    }

    static void store(int column, long value, long[] bits, int at) {
        bits[at + column] = value;
    }

    static long load(int column, long[] bits, int at) {
        return bits[at + column];
    }

    static long bitsDiffer(int column, long value, long[] bits, int at) {
        return bits[at + column] ^ value;
    }

    static long refsDiffer(
            int column, @Nullable Class<?> flatType, @Nullable Object live, @Nullable Object[] refs, int at) {
        return Slot.isSurelySame(flatType, live, refs[at + column]) ? 0 : 1;
    }

    /** What is inside a value that has a graph is left to the caller. */
    static long originsDiffer(
            int column,
            int graphColumn,
            @Nullable Object live,
            @Nullable Object[] refs,
            int at,
            @Nullable Graph[] graphs,
            int graphAt) {
        return GraphSlot.isSameObject(live, refs[at + column], graphs[graphAt + graphColumn]) ? 0 : 1;
    }

    static long or(long a, long b) {
        return a | b;
    }

    /** Field accessors throw nothing checked. */
    static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException exception ? exception : new IllegalStateException(thrown);
    }
}
