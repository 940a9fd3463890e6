package dev.offstage.core.internal.save.format;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.annotations.Transient;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.classes.GameClasses;
import dev.offstage.core.internal.save.format.SavedWorld.Batch;
import dev.offstage.core.internal.save.names.Renames;
import dev.offstage.core.internal.save.names.Resolver;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a load does with saved state that the game no longer has. If the game has nothing new of the same sort, it was removed, and
 * gets a note. Otherwise it may have been renamed, and the load is refused until the game says which.
 */
final class Losses {
    private final Kernel kernel;
    private final SavedWorld saved;
    private final Resolver names;
    private final boolean olderVersion;
    private final LostFields fields;

    /** The rows of the systems whose classes are gone, by those classes. */
    private final SortedMap<String, SavedFields> goneSystems = new TreeMap<>();

    /** The same for components. */
    private final Map<String, SavedFields> goneComponents = new TreeMap<>();

    /** What the game that saved is known to have had, under the present names. */
    private final Set<String> known = new HashSet<>();

    private final SortedSet<String> gone = new TreeSet<>();

    Losses(Kernel kernel, SavedWorld saved, Resolver names, boolean olderVersion) {
        this.kernel = kernel;
        this.saved = saved;
        this.names = names;
        this.olderVersion = olderVersion;
        fields = new LostFields(names);
        saved.manifest()
                .keys()
                .forEach(key -> known.add(saved.migrations().renames().key(key)));
    }

    /** Notes the key of something that the save has state for. */
    void met(String key) {
        known.add(key);
    }

    /** The same, if the game neither has it nor has dropped it. */
    void gone(String key) {
        gone.add(key);
    }

    /** Notes the fields that a table and its saved rows do not share. */
    void compare(ObjectTable table, Batch batch) {
        if (table instanceof TrackedTable tracked && !tracked.isActive()) {
            return;
        }
        boolean undeclared = batch.savedName().startsWith(TrackedTable.UNDECLARED);
        List<String> had = undeclared ? saved.manifest().table(batch.savedName()) : null;
        fields.compare(table, firstRow(batch), had == null ? List.of() : had);
    }

    /** For a component whose class is gone, and for undeclared state that has no table. */
    void goneWithFields(Batch batch) {
        String owner = batch.name().replace(TrackedTable.UNDECLARED, "").replaceFirst("#.*", "");
        boolean classGone = names.find(owner) == null;
        if (classGone && batch.name().equals(TrackedTable.UNDECLARED + owner)) {
            goneSystems.put(owner, firstRow(batch));
        } else if (classGone && batch.kind() == WorldWriter.COMPONENT) {
            goneComponents.put(owner, firstRow(batch));
        }
        if (olderVersion || !classGone) { // Within one version it is another build, such as a server's.
            fields.lose(batch.name(), firstRow(batch));
        }
    }

    private static SavedFields firstRow(Batch batch) {
        return (SavedFields)
                batch.rows().stream().filter(Objects::nonNull).findFirst().orElseThrow();
    }

    /** Call when the whole save has been met. */
    void refuseWhatLooksRenamed() {
        List<String> refusals = new ArrayList<>();
        for (String key : gone) {
            Renames.Sort sort = Renames.Sort.of(key);
            List<String> added = Stream.concat(present(), unmappedLike(goneComponents.get(key)))
                    .distinct()
                    .filter(it -> Renames.Sort.of(it) == sort && !known.contains(it))
                    .map(it -> it.substring(sort.prefix.length()))
                    .sorted()
                    .collect(toList());
            if (!added.isEmpty()) {
                String name = key.substring(sort.prefix.length());
                String to = sort == Renames.Sort.CLASS ? literal(added.get(0)) : quoted(added.get(0));
                String what = sort == Renames.Sort.TRACKED ? "tracked state" : sort.word.toLowerCase(Locale.ROOT);
                refusals.add(sentence("the " + what + " " + name, added, sort, quoted(name), to));
            }
        }
        goneSystems.forEach((name, row) -> {
            List<String> added = newTables()
                    .filter(it -> BaseSystem.class.isAssignableFrom(it.schema().type()))
                    .filter(it -> olderVersion
                            || Manifest.namesOf(it.schema().members()).containsAll(row.names()))
                    .map(it -> it.schema().type().getName())
                    .distinct()
                    .sorted()
                    .collect(toList());
            if (!added.isEmpty()) {
                refusals.add(
                        sentence("the system " + name, added, Renames.Sort.CLASS, quoted(name), literal(added.get(0))));
            }
        });
        if (!refusals.isEmpty()) {
            throw new OffstageException(String.join(" Also, ", refusals));
        }
        newTables().forEach(fields::gain);
        fields.refuseWhatLooksRenamedOrMoved();
    }

    /** The components that the game's code mentions and that have the fields of a row. The world may not have met them. */
    private Stream<String> unmappedLike(@Nullable SavedFields row) {
        if (row == null) {
            return Stream.empty();
        }
        return GameClasses.withBuilders(kernel.engine().model()).all().stream()
                .filter(it -> Component.class.isAssignableFrom(it)
                        && !Modifier.isAbstract(it.getModifiers())
                        && !it.isAnnotationPresent(Transient.class)
                        && resembles(it, row))
                .map(Class::getName);
    }

    /** Whether the class has most of the row's fields, or neither has any. */
    private static boolean resembles(Class<?> type, SavedFields row) {
        List<Field> fields = Member.fieldsOf(type);
        return row.names().isEmpty()
                ? fields.isEmpty()
                : 2 * fields.stream().filter(it -> row.has(it.getName())).count()
                        > row.names().size();
    }

    /** Those that the game which saved is known not to have had. */
    private Stream<ObjectTable> newTables() {
        Model model = kernel.engine().model();
        return Stream.<ObjectTable>concat(
                        model.components().stream(), model.tracked().stream().filter(TrackedTable::isActive))
                .filter(it -> !saved.manifest().isEmpty()
                        && !known.contains(it.name())
                        && !known.contains(Resolver.otherWayTracked(it.name())));
    }

    private static String literal(String className) {
        return className.replaceFirst(".*[.$]", "") + ".class";
    }

    /** The keys of what the game itself has declared. */
    private Stream<String> present() {
        Model model = kernel.engine().model();
        List<String> keys = new ArrayList<>();
        for (ComponentTable table : model.components()) {
            Class<?> type = table.schema().type();
            if (Vendor.of(type) != Vendor.OFFSTAGE && !type.isAnnotationPresent(Transient.class)) {
                keys.add(table.name());
            }
        }
        // The world may not have met it yet, and a mistyped old name would then lose it.
        names.renames().of(Renames.Sort.CLASS).stream()
                .filter(it -> it.type() != null && Component.class.isAssignableFrom(it.type()))
                .map(it -> requireNonNull(it.to()))
                .filter(it -> !keys.contains(it))
                .forEach(keys::add);
        model.longTables().stream()
                .filter(it -> Renames.Sort.of(it.name()) != Renames.Sort.CLASS)
                .forEach(it -> keys.add(it.name()));
        model.trackedInDigest().stream()
                .filter(it -> it.role() == TrackedTable.Role.GAME)
                .forEach(it -> keys.add(it.name()));
        kernel.codedNames().forEach(coded -> coded.names().forEach(name -> keys.add(coded.sort() + ":" + name)));
        return keys.stream();
    }

    /** The refusal for a class that has lost a field and gained others. */
    static OffstageException ofField(Class<?> owner, String label, String field, List<String> added) {
        String arguments = owner.getSimpleName() + ".class, " + quoted(field);
        return new OffstageException(
                sentence(label + "." + field, added, Renames.Sort.FIELD, arguments, quoted(added.get(0))));
    }

    private static String sentence(String what, List<String> added, Renames.Sort sort, String from, String to) {
        return "it holds " + what + ", which the game no longer has, and lacks " + String.join(", ", added)
                + ", so that may be a rename. Say which it is: raise Saves.Builder.version, and in that version's update call rename"
                + sort.word + "(" + from + ", " + to + ") or drop" + sort.word + "(" + from + ").";
    }

    private static String quoted(String name) {
        return '"' + name + '"';
    }
}
