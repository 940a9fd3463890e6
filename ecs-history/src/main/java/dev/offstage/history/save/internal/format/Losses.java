package dev.offstage.history.save.internal.format;

import static java.util.stream.Collectors.toList;

import com.artemis.annotations.Transient;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.types.Vendor;
import dev.offstage.history.save.internal.names.Renames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Decides about saved state that the game no longer has. If the game has nothing new of the same sort, it was removed, and
 * gets a note. Otherwise it may have been renamed, and the load is refused until the game says which.
 */
final class Losses {
    private final Kernel kernel;

    /** What the game that saved is known to have had, under the present names. */
    private final Set<String> known = new HashSet<>();

    private final SortedSet<String> gone = new TreeSet<>();

    Losses(Kernel kernel, SavedWorld saved) {
        this.kernel = kernel;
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

    /** Call when the whole save has been met. */
    void refuseWhatLooksRenamed() {
        List<String> refusals = new ArrayList<>();
        for (String key : gone) {
            Renames.Sort sort = Renames.Sort.of(key);
            List<String> added = present()
                    .filter(it -> Renames.Sort.of(it) == sort && !known.contains(it))
                    .map(it -> it.substring(sort.prefix.length()))
                    .sorted()
                    .collect(toList());
            if (!added.isEmpty()) {
                String name = key.substring(sort.prefix.length());
                String to = sort == Renames.Sort.CLASS
                        ? added.get(0).replaceFirst(".*[.$]", "") + ".class"
                        : quoted(added.get(0));
                String what = sort == Renames.Sort.TRACKED ? "tracked state" : sort.word.toLowerCase(Locale.ROOT);
                refusals.add(sentence("the " + what + " " + name, added, sort, quoted(name), to));
            }
        }
        if (!refusals.isEmpty()) {
            throw new OffstageException(String.join(" Also, ", refusals));
        }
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
