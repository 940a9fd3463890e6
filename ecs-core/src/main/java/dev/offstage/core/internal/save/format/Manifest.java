package dev.offstage.core.internal.save.format;

import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.save.bytes.Decoder;
import dev.offstage.core.internal.save.bytes.Encoder;
import dev.offstage.core.internal.save.names.Renames;
import dev.offstage.core.internal.save.names.Resolver;
import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.table.UndeclaredState;
import dev.offstage.core.internal.tick.GaugeTable;
import dev.offstage.core.internal.tick.GaugeUpdate;
import dev.offstage.core.internal.types.CodedNames;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.SavedNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A save's list of what its game had declared, whether or not there was any state for it. A load compares that with the game that it
 * runs in, to tell what is new. Each entry is a key with some texts; docs/contributing.md lists them.
 */
public final class Manifest {
    private static final String INITIAL_ENTITIES = "initial entities";
    private static final String RENAMED = "renamed:";
    private static final String PARTS = "parts:";
    private static final String UNCHANGED = "unchanged:";

    /** For a save of a format that has none. */
    public static final Manifest NONE = new Manifest(Collections.emptySortedMap());

    private final SortedMap<String, List<String>> entries;

    private Manifest(SortedMap<String, List<String>> entries) {
        this.entries = entries;
    }

    /** Describes a world as it is now, which the image has to be too. */
    public static Manifest of(Kernel kernel, FrozenImage image, Renames renames) {
        SortedMap<String, List<String>> entries = new TreeMap<>();
        entries.put(INITIAL_ENTITIES, List.of(Long.toString(kernel.initialEntities())));
        for (Table table : tablesOf(kernel.engine().model())) {
            entries.put(table.name(), table instanceof GaugeTable gauge ? GaugeUpdate.describe(gauge) : List.of());
        }
        UndeclaredState undeclared = kernel.engine().model().tracking().undeclared();
        for (TrackedTable table : kernel.engine().model().tracked()) {
            if (undeclared.staticObjects().isConstant(undeclared.staticFieldOf(table))) {
                entries.put(table.name(), List.of());
            } else if (!table.isInDigest() && table.isActive()) {
                entries.put(table.name(), namesOf(table.schema().members()));
                List<String> unchanged = Definitions.unchangedIn(kernel.engine().model(), table, image);
                if (!unchanged.isEmpty()) {
                    entries.put(UNCHANGED + table.name(), unchanged);
                }
            }
        }
        for (CodedNames coded : kernel.codedNames()) {
            coded.names().forEach(name -> entries.put(coded.sort() + ":" + name, List.of()));
        }
        for (Renames.Rename rename : renames.all()) {
            if (rename.version() == Renames.UNVERSIONED) {
                entries.put(RENAMED + rename.from(), List.of());
            }
        }
        return new Manifest(entries);
    }

    private static List<Table> tablesOf(Model model) {
        List<Table> tables = new ArrayList<>(model.entityTables());
        tables.addAll(model.trackedInDigest());
        return tables;
    }

    /** Adds the fields of every table and declared class, and the constants of every enum, which a replay's checks go by. */
    public Manifest withParts(Model model, Resolver names) {
        SortedMap<String, List<String>> more = new TreeMap<>(entries);
        for (Table table : tablesOf(model)) {
            if (table instanceof ObjectTable objects) {
                names.types().addTable(objects);
                more.put(table.name(), namesOf(objects.schema().members()));
            }
        }
        for (Class<?> type : names.types().declared()) {
            if (type.isEnum()) {
                more.put(
                        PARTS + SavedNames.of(type),
                        Stream.of(type.getEnumConstants())
                                .map(it -> ((Enum<?>) it).name())
                                .collect(toList()));
            } else if (!type.isInterface() && names.catalog().shapeOf(type) instanceof FieldsShape shape) {
                more.put(PARTS + SavedNames.of(type), namesOf(shape.members()));
            }
        }
        return new Manifest(more);
    }

    static List<String> namesOf(List<Member> members) {
        return members.stream().map(Member::name).collect(toList());
    }

    static Manifest read(Decoder in) {
        SortedMap<String, List<String>> entries = new TreeMap<>();
        for (int left = in.count(); left > 0; left--) {
            String key = in.name();
            String[] texts = new String[in.count()];
            Arrays.setAll(texts, unused -> in.name());
            entries.put(key, List.of(texts));
        }
        return new Manifest(entries);
    }

    void write(Encoder out) {
        out.number(entries.size());
        entries.forEach((key, texts) -> {
            out.name(key);
            out.number(texts.size());
            texts.forEach(out::name);
        });
    }

    /** The names of tables, meetings and motions, among other keys. */
    Set<String> keys() {
        return entries.keySet();
    }

    /** The texts of a table, by its name then. Null if the game did not have it, or the save does not say. */
    public @Nullable List<String> table(String name) {
        return entries.get(name);
    }

    /** The fields of a class or the constants of an enum, in their order. Null if the save does not say. */
    public @Nullable List<String> partsOf(String savedClass) {
        return entries.get(PARTS + savedClass);
    }

    /** By the name of their table then, the undeclared fields that had not changed since {@code initialize()}. */
    SortedMap<String, List<String>> unchanged() {
        SortedMap<String, List<String>> byTable = new TreeMap<>();
        entries.forEach((key, fields) -> {
            if (key.startsWith(UNCHANGED)) {
                byTable.put(key.substring(UNCHANGED.length()), fields);
            }
        });
        return byTable;
    }

    /** The names then of the tables of static fields that were constants, and so have no fields in the save. */
    Stream<String> constants() {
        return entries.entrySet().stream()
                .filter(it -> it.getKey().startsWith(TrackedTable.UNDECLARED)
                        && it.getValue().isEmpty())
                .map(Map.Entry::getKey);
    }

    /** Whether the game had an unversioned rename of this class, so that the name is another class's in this save. */
    boolean hadRenamed(String oldName) {
        return entries.containsKey(RENAMED + oldName);
    }

    /** How many entities the game made in {@code initialize()}, or -1. */
    public long initialEntities() {
        return Long.parseLong(
                entries.getOrDefault(INITIAL_ENTITIES, List.of("-1")).get(0));
    }

    /** Whether the save is one of a replay's, which alone list the fields of declared state. */
    boolean isOfReplay() {
        return !entries.getOrDefault("tracked:offstage.clock", List.of()).isEmpty();
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }
}
