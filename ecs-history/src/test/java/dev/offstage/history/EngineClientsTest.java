package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Lists every internal type of core that history uses, by the part of history that may use it. A longer list is a wider
 * contract: before adding a type, see whether core could answer the question itself.
 */
class EngineClientsTest {
    private static final String INTERNAL = "dev.offstage.core.internal";
    private static final String SAVES = "dev.offstage.history.save.*";
    private static final String CHECKS = "dev.offstage.history.check.*";
    private static final String PRESETS = "dev.offstage.history.preset.*";

    /** Capture, restore, compare and hash. */
    private static final List<String> IMAGES =
            names("image", "Diff FieldDigests FrozenImage Image LargestField StateEngine TableImage WatchedImage");

    /** The tables, and their rows. */
    private static final List<String> TABLES = join(
            names("table", "ComponentTable IdTable LongTable Model Row Rows Table"),
            names("ids", "IdAllocator IdBlock"));

    /** Differences between frozen values, their bytes, and what they weigh. */
    private static final List<String> PATCHES = join(
            names("graph", "Graph PatchPlayer PatchWriter Weigher"),
            names("types", "HeapSizes Primitive"),
            names("platform", "LittleEndian Platform"));

    /** Which column is which field, for samplers and queries. */
    private static final List<String> FIELDS = names("table", "FieldColumns RowCopier");

    /** What the world is doing, and which part of it is watched. */
    private static final List<String> WORLD = join(
            List.of("Kernel"),
            names("world", "Activity Entities Failures PartialWorld RunningTotals Watched"),
            names("tick", "IdleTicks Passive"));

    /** Keeping input, and resimulating it. */
    private static final List<String> INPUT = names(
            "input",
            "EditFinder EditedRows InputEntry InputLog InputPath InputRunner LostWrites PlayerCommand Resimulation");

    /** Reading the past, and finding who wrote it. */
    private static final List<String> QUESTIONS =
            join(names("inspect", "LiveState Part PartIndex StateView"), names("trace", "AnnouncingStrategy Trace"));

    private static final List<String> DOOR = join(IMAGES, TABLES, PATCHES, FIELDS, WORLD, INPUT, QUESTIONS);

    /** For the audit alone. */
    private static final List<String> AUDIT = names("audit", "Note StateAudit");

    /** For presets alone: another library's objects, and keys for them. */
    private static final List<String> FOREIGN = join(
            List.of("Kernel", "shape.Catalog", "table.ForeignType", "table.Model", "image.StateEngine"),
            names("types", "Member SharedObjects WeakIdentityMap"));

    /** For saves alone: a world or its commands as bytes, and what the game's updates do to those. */
    private static final List<String> SERIALIZER = join(
            names("save", "CapturedWorld CommandCodec DryRun FieldWatch FormerVersion Loading SaveOptions"),
            names("save", "bytes.Decoder bytes.Encoder names.Renames"),
            names("save.format", "Migrations Migrator SavedFields SavedWorld"));

    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.offstage.history");

    private static List<String> names(String inPackage, String types) {
        return Stream.of(types.split(" ")).map(type -> inPackage + "." + type).toList();
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    private static List<String> join(List<String>... lists) {
        return Stream.of(lists).flatMap(List::stream).toList();
    }

    private static Set<String> usedBy(Predicate<String> packages) {
        return MAIN.stream()
                .filter(type -> packages.test(type.getPackageName()))
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .map(dependency -> dependency.getTargetClass().getBaseComponentType())
                .filter(type -> type.getPackageName().startsWith(INTERNAL))
                .map(EngineClientsTest::topLevelName)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static String topLevelName(JavaClass type) {
        return type.getName().substring(INTERNAL.length() + 1).replaceFirst("\\$.*", "");
    }

    @Test
    void historyProperUsesOnlyTheDoor() {
        assertThat(usedBy(name -> Stream.of(SAVES, CHECKS, PRESETS).noneMatch(name::matches)))
                .isNotEmpty()
                .isSubsetOf(DOOR);
    }

    @Test
    void theApiHandlesNoRows() {
        assertThat(usedBy(name -> name.matches("dev.offstage.history(.save)?")))
                .isNotEmpty()
                .doesNotContain("image.TableImage", "table.Rows", "table.Row", "table.Slot", "graph.Graph");
    }

    @Test
    void theLogAndTheCodecsStoreRowsWithoutKnowingTheirFields() {
        assertThat(usedBy(name -> name.matches("dev.offstage.history.internal.(log|codec)")))
                .isNotEmpty()
                .isSubsetOf(join(IMAGES, TABLES, PATCHES));
    }

    @Test
    void theChecksAlsoUseTheAudit() {
        assertThat(usedBy(name -> name.matches(CHECKS))).isNotEmpty().isSubsetOf(join(DOOR, AUDIT));
    }

    @Test
    void thePresetsOnlyDescribeOtherLibraries() {
        assertThat(usedBy(name -> name.matches(PRESETS))).isNotEmpty().isSubsetOf(FOREIGN);
    }

    @Test
    void savesAlsoUseTheSerializer() {
        assertThat(usedBy(name -> name.matches(SAVES))).isNotEmpty().isSubsetOf(join(DOOR, SERIALIZER));
    }
}
