package dev.offstage.core.internal.table;

import static java.util.stream.Collectors.toList;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A component's recorded columns: which ones the name of a field means, and which hold quantities or a quaternion. */
public final class FieldColumns {
    private static final List<String> QUATERNION = List.of("w", "x", "y", "z");

    public final ComponentTable table;
    private final List<Column> columns;
    private final int[] holders;

    public FieldColumns(ComponentTable table) {
        this.table = table;
        columns = table.schema().columns();
        holders = findHolders();
    }

    /** The columns of fields such as {@code angle}, {@code position} or {@code position.x}. */
    public int[] named(String... names) {
        if (names.length == 0) {
            throw new OffstageException("No field of " + table.label() + " is named. Name some of " + paths() + ".");
        }
        return Arrays.stream(names).flatMapToInt(this::columnsOf).distinct().toArray();
    }

    private IntStream columnsOf(String name) {
        List<String> paths = paths();
        int[] found = placesOf(name, paths);
        if (found.length == 0) {
            throw new OffstageException(
                    table.label() + " has no recorded number, boolean or enum '" + name + "'. It has " + paths + ".");
        }
        return Arrays.stream(found);
    }

    /** The columns of bits, references and graphs, counted in that order, that hold some fields, or all if none is named. */
    public static BitSet allOf(ComponentTable table, String[] fields) {
        List<String> paths = new ArrayList<>();
        table.schema().columns().forEach(column -> paths.add(column.path()));
        List<Slot> slots = table.schema().slots();
        slots.forEach(slot -> paths.add(slot.member().name()));
        slots.stream()
                .filter(slot -> slot.graphColumn() >= 0)
                .forEach(slot -> paths.add(slot.member().name()));
        BitSet wanted = new BitSet();
        wanted.set(0, fields.length == 0 ? paths.size() : 0);
        for (String field : fields) {
            int[] columns = placesOf(field, paths);
            if (columns.length == 0) {
                throw new OffstageException(table.label() + " has no recorded field '" + field + "'. It has "
                        + new LinkedHashSet<>(paths) + ".");
            }
            Arrays.stream(columns).forEach(wanted::set);
        }
        return wanted;
    }

    private static int[] placesOf(String name, List<String> paths) {
        return IntStream.range(0, paths.size())
                .filter(i -> paths.get(i).equals(name) || paths.get(i).startsWith(name + "."))
                .toArray();
    }

    private List<String> paths() {
        return columns.stream().map(Column::path).collect(toList());
    }

    /** The type of a column that has to hold a quantity. */
    public Primitive number(int index) {
        Member member = columns.get(index).member();
        Primitive type = member.primitive();
        if (type == null || type == Primitive.BOOLEAN || type == Primitive.CHAR || member.isEntityId()) {
            throw new OffstageException(table.label() + "." + columns.get(index).path()
                    + " is not a quantity, so nothing lies between two of its values. Leave it stepwise.");
        }
        return type;
    }

    /** Whether a column holds a {@code float} or a {@code double}. */
    public boolean isFloating(int index) {
        Primitive type = columns.get(index).member().primitive();
        return type == Primitive.FLOAT || type == Primitive.DOUBLE;
    }

    /** False where the small value that would hold the column is null, or of a subclass. */
    public boolean isPresent(Rows rows, int row, int column) {
        return holders[column] < 0 || FlatSlot.isFlat(rows.refs[row * rows.refWidth + holders[column]]);
    }

    /** The first column of the quaternion that this one is part of, or -1. */
    public int quaternionOf(int index) {
        return IntStream.rangeClosed(Math.max(0, index - 3), index)
                .filter(this::startsQuaternion)
                .findFirst()
                .orElse(-1);
    }

    /** A four-element vector has the same fields, so it also takes a telling name or method. */
    @SuppressWarnings("ReferenceEquality")
    private boolean startsQuaternion(int first) {
        Member holder = columns.get(first).holder();
        Primitive type = columns.get(first).member().primitive();
        return holder != null
                && isFloating(first)
                && columns.stream()
                        .skip(first)
                        .limit(4)
                        .filter(column ->
                                column.holder() == holder && column.member().primitive() == type)
                        .map(column -> column.member().name())
                        .sorted()
                        .collect(toList())
                        .equals(QUATERNION)
                && (holder.type().getSimpleName().toLowerCase(Locale.ROOT).startsWith("quat")
                        || Arrays.stream(holder.type().getMethods())
                                .anyMatch(method -> method.getName().equals("slerp")));
    }

    /** By column: the reference column of the small value that holds it, or -1. */
    @SuppressWarnings("ReferenceEquality")
    private int[] findHolders() {
        return columns.stream()
                .mapToInt(column -> table.schema().slots().stream()
                        .filter(slot -> slot.member() == column.holder())
                        .mapToInt(Slot::column)
                        .findFirst()
                        .orElse(-1))
                .toArray();
    }
}
