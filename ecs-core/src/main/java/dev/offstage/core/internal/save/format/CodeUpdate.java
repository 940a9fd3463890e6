package dev.offstage.core.internal.save.format;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.save.names.Renames;
import dev.offstage.core.internal.types.CodedNames;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.SavedNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lets the owner of some {@link CodedNames} rewrite a parsed save, and works out for it what became of each name. */
public final class CodeUpdate implements CodedNames.Save {
    private final CodedNames coded;
    private final SavedWorld saved;
    private final Losses losses;
    private final Binder binder;
    private final List<Runnable> afterLoad;
    private final String prefix;

    /** Each name that the save may use, by its code. */
    private final Map<Long, String> savedNames = new HashMap<>();

    private final Map<Long, Long> presentCodes = new HashMap<>();

    CodeUpdate(CodedNames coded, SavedWorld saved, Losses losses, Binder binder, List<Runnable> afterLoad) {
        this.coded = coded;
        this.saved = saved;
        this.losses = losses;
        this.binder = binder;
        this.afterLoad = afterLoad;
        prefix = coded.sort() + ":";
        List<String> names = new ArrayList<>(coded.names());
        renames().of(Renames.Sort.of(prefix)).forEach(it -> names.add(it.from()));
        listed(saved, prefix).forEach(key -> names.add(key.substring(prefix.length())));
        names.forEach(name -> savedNames.put(coded.codeOf(name), name));
    }

    private Renames renames() {
        return saved.migrations().renames();
    }

    private static Stream<String> listed(SavedWorld saved, String prefix) {
        return saved.manifest().keys().stream().filter(key -> key.startsWith(prefix));
    }

    /** False if the save says that all its names of a sort mean what they did. */
    public static boolean isNeeded(SavedWorld saved, String sort, List<String> present) {
        return saved.manifest().isEmpty()
                || listed(saved, sort + ":")
                        .anyMatch(key -> !saved.migrations().renames().key(key).equals(key)
                                || !present.contains(key.substring(sort.length() + 1)));
    }

    void run() {
        coded.update(this);
    }

    @Override
    public @Nullable String name(String savedName) {
        savedNames.putIfAbsent(coded.codeOf(savedName), savedName);
        String key = renames().key(prefix + savedName);
        if (Renames.isDropped(key)) {
            return null;
        }
        String name = key.substring(prefix.length());
        losses.met(key);
        if (!coded.names().contains(name)) {
            losses.gone(key);
            note("The " + coded.sort() + " '" + name + "' is no longer declared, so its state was dropped.");
            return null;
        }
        return name;
    }

    @Override
    public long code(long savedCode) {
        return presentCodes.computeIfAbsent(savedCode, unused -> {
            String name = name(savedName(savedCode));
            return name == null ? -1 : coded.codeOf(name);
        });
    }

    /** A save without a manifest has only the code, and the game knows what name it has given up. */
    private String savedName(long code) {
        return savedNames.getOrDefault(code, "<its old name>");
    }

    @Override
    public void requireDropped(long savedCode, String whatUsesIt) {
        String name = savedName(savedCode);
        if (!Renames.isDropped(renames().key(prefix + name))) {
            String word = Renames.Sort.of(prefix).word;
            throw new OffstageException(
                    whatUsesIt + " has the " + coded.sort() + " '" + name + "', which this world lacks. Add"
                            + " it again, or raise Saves.Builder.version and in that version's update call rename"
                            + word + " or drop" + word + ".");
        }
    }

    @Override
    public List<CodedNames.Fields> objects(Class<?> type) {
        String name = SavedNames.of(type);
        return saved.composites().stream()
                .filter(it -> it instanceof SavedFields && it.type().equals(name))
                .map(it -> new View((SavedFields) it))
                .collect(toList());
    }

    @Override
    public Map<Integer, long[]> rows(String table) {
        return saved.rows(table, long[].class);
    }

    @Override
    public Set<Integer> removeRows(String table, Set<Integer> entities) {
        Set<Integer> removed = new TreeSet<>();
        for (SavedWorld.Batch batch : saved.batches(table)) {
            for (int i = 0; i < batch.rows().size(); i++) {
                if (entities.contains(batch.entities()[i]) && batch.rows().set(i, null) != null) {
                    removed.add(batch.entities()[i]);
                }
            }
        }
        return removed;
    }

    @Override
    public void afterLoad(Runnable action) {
        afterLoad.add(action);
    }

    @Override
    public void note(String sentence) {
        saved.notes().add(sentence);
    }

    private final class View implements CodedNames.Fields {
        private final SavedFields object;

        View(SavedFields object) {
            this.object = object;
        }

        @Override
        public <T> T get(String field, Class<T> type) {
            try {
                return requireNonNull(binder.value(object.get(field), type));
            } catch (Refusal refusal) {
                throw refusal.at(object.type + "." + field);
            }
        }

        @Override
        public void set(String field, Object value) {
            object.set(field, value);
        }

        /** A copy, because another object may share the collection. */
        @Override
        public List<@Nullable Object> elements(String field) {
            SavedValue.Container shared = (SavedValue.Container) requireNonNull(object.get(field));
            SavedValue.Container own =
                    new SavedValue.Container(shared.type, shared.bits.clone(), shared.children.toArray());
            object.set(field, own);
            return saved.migrator().elements(own);
        }
    }
}
