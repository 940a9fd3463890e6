package dev.offstage.core.internal.save.format;

import static java.util.stream.Collectors.toList;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.save.names.Omissions;
import dev.offstage.core.internal.save.names.Resolver;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Vendor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the fields that components and systems have lost with those that they have gained. One looks renamed if its class
 * has gained another, and moved if another class has gained one of its name.
 */
final class LostFields {
    /** The type is null for a class that is gone. */
    private record Field(String owner, @Nullable Class<?> type, String name, boolean isStatic) {
        String label() {
            return owner.replaceFirst(".*[.$]", "") + "." + name;
        }
    }

    private final Resolver names;
    private final List<Field> lost = new ArrayList<>();
    private final List<Field> gained = new ArrayList<>();
    private final Set<ObjectTable> compared = new HashSet<>();

    LostFields(Resolver names) {
        this.names = names;
    }

    /**
     * Takes a table's first row for all of them.
     *
     * @param had fields that the game which saved had, although the row may lack them
     */
    void compare(ObjectTable table, SavedFields row, List<String> had) {
        Class<?> type = table.schema().type();
        if (compared.add(table) && Vendor.of(type) == Vendor.GAME && !isBox(table)) {
            fieldsOf(row)
                    .filter(name -> Member.fieldsOf(type).stream()
                            .noneMatch(it -> it.getName().equals(name)))
                    .forEach(name -> lost.add(new Field(type.getName(), type, name, false)));
            fieldsOf(table)
                    .filter(it -> !row.has(it.name) && !had.contains(it.name))
                    .forEach(gained::add);
        }
    }

    /** For a table that the game which saved did not have. */
    void gain(ObjectTable table) {
        String[] parts = ownerAndField(table.name());
        if (parts.length > 1) {
            gained.add(new Field(parts[0], null, parts[1], true));
        } else if (Vendor.of(table.schema().type()) == Vendor.GAME && !isBox(table)) {
            fieldsOf(table).forEach(gained::add);
        }
    }

    /** For the table of a component, a system or a static field, which the game no longer has. */
    void lose(String table, SavedFields row) {
        String[] parts = ownerAndField(table);
        Class<?> type = names.find(parts[0]);
        if (Vendor.of(parts[0]) != Vendor.GAME && type == null && parts.length > 1) {
            return; // a library's, and this world runs without that library
        }
        (parts.length > 1 ? Stream.of(parts[1]) : fieldsOf(row))
                .filter(name -> type == null
                        || (parts.length > 1 ? Member.staticsOf(type) : Member.fieldsOf(type))
                                .stream().noneMatch(it -> it.getName().equals(name)))
                .forEach(name -> lost.add(new Field(parts[0], type, name, parts.length > 1)));
    }

    private static String[] ownerAndField(String table) {
        return table.startsWith(TrackedTable.UNDECLARED)
                ? table.substring(TrackedTable.UNDECLARED.length()).split("#", 2)
                : new String[] {table};
    }

    private static boolean isBox(ObjectTable table) {
        return table instanceof TrackedTable tracked && tracked.isBoxed();
    }

    private static Stream<String> fieldsOf(SavedFields row) {
        return row.names().stream().filter(name -> !name.startsWith(Omissions.TRANSIENT));
    }

    private static Stream<Field> fieldsOf(ObjectTable table) {
        Class<?> type = table.schema().type();
        return table.schema().members().stream()
                .filter(Member::isSaved)
                .map(it -> new Field(type.getName(), type, it.name(), false));
    }

    /** Call when the whole save has been met. */
    void refuseWhatLooksRenamedOrMoved() {
        for (Field field : lost) {
            List<String> beside = gained.stream()
                    .filter(it -> it.owner.equals(field.owner) && it.isStatic == field.isStatic)
                    .map(Field::name)
                    .collect(toList());
            if (field.type != null && !beside.isEmpty()) {
                throw Losses.ofField(field.type, field.type.getSimpleName(), field.name, beside);
            }
            for (Field other : gained) {
                if (other.name.equals(field.name)) {
                    throw moved(field, other);
                }
            }
        }
    }

    private static OffstageException moved(Field from, Field to) {
        String drop = from.type == null
                ? "dropClass(\"" + from.owner + "\"), or renameClass if that is all,"
                : "dropField(" + from.type.getSimpleName() + ".class, \"" + from.name + "\")";
        return new OffstageException("it holds " + from.label() + ", which the game no longer has, and lacks "
                + to.label()
                + ", so that may have moved. Raise Saves.Builder.version, and in that version's update call "
                + drop + " and carry the value over with migrateWorld if it has.");
    }
}
