package dev.offstage.history.playback.internal;

import static java.util.stream.Collectors.toList;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.table.Column;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.Slot;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Primitive;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A component's recorded columns: which ones a name means, and how each blends unless the game says otherwise. */
public final class BlendColumns {
    private static final List<String> QUATERNION = List.of("w", "x", "y", "z");

    public final ComponentTable table;
    private final List<Column> columns;

    public BlendColumns(ComponentTable table) {
        this.table = table;
        columns = table.schema().columns();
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
        int[] found = IntStream.range(0, paths.size())
                .filter(i -> paths.get(i).equals(name) || paths.get(i).startsWith(name + "."))
                .toArray();
        if (found.length == 0) {
            throw new OffstageException(
                    table.label() + " has no recorded number, boolean or enum '" + name + "'. It has " + paths + ".");
        }
        return Arrays.stream(found);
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

    /** By column. A quaternion has its blend at the first of its four. */
    @Nullable
    public Blend[] defaults() {
        @Nullable Blend[] blends = new @Nullable Blend[columns.size()];
        for (int i = 0; i < blends.length; i++) {
            Primitive type = columns.get(i).member().primitive();
            if (type != Primitive.FLOAT && type != Primitive.DOUBLE) {
                continue;
            }
            if (startsQuaternion(i)) {
                blends[i] = new Blend.Rotation(i, type);
            } else if (quaternionOf(i) < 0) {
                blends[i] = new Blend.Linear(i, type);
            }
        }
        return blends;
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
                && (type == Primitive.FLOAT || type == Primitive.DOUBLE)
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
    public int[] holders() {
        return columns.stream()
                .mapToInt(column -> table.schema().slots().stream()
                        .filter(slot -> slot.member() == column.holder())
                        .mapToInt(Slot::column)
                        .findFirst()
                        .orElse(-1))
                .toArray();
    }
}
