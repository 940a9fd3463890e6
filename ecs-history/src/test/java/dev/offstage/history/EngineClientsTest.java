package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Lists what each client may use of the state engine. A longer list is a wider contract: think before adding to one. */
class EngineClientsTest {
    private static final String ENGINE = "dev.offstage.core.internal.(image|table|types|shape|graph).*";

    /** Capture, restore, rebuild, and the list of tables. */
    private static final String CONTRACT = "StateEngine Image FrozenImage Model";
    /** Reading and moving the rows of an image, without knowing what is in them. */
    private static final String ROWS = "TableImage Table ObjectTable ComponentTable TrackedTable LongTable Rows Row";
    /** Which column is which field. */
    private static final String FIELDS = "Schema Column Slot FlatSlot Member Primitive";
    /** Differences between frozen values, and what they weigh. */
    private static final String PATCHES = "Graph PatchWriter PatchPlayer Weigher Hasher";
    /** What is done with each class, and why a value is refused. */
    private static final String KINDS =
            "Catalog Vendor Rules Treatment SharedObjects ComponentRef Freezer Refusal Tracking"
                    + " UndeclaredState ObjectWalk Kind ForeignFields InitialObjects WeakIdentityMap Machinery Pools DeclaredTypes";
    /** Taking live objects apart and building them. */
    private static final String OBJECTS = "Kind ValueShape FieldsShape LambdaShape Atoms Leaves Instances Refills Codec"
            + " Hasher ForeignSlot ComponentIndex InstanceGroups FrozenValue OwnLambda IdTable Held Comparators InitialObjects FirstValues ForeignFields ObjectWalk SavedNames FieldDigests";

    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.offstage.history");

    private static void mayUse(String packages, String... lists) {
        Set<String> used = MAIN.stream()
                .filter(type -> type.getPackageName().matches("dev.offstage." + packages))
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .map(dependency -> dependency.getTargetClass().getBaseComponentType())
                .filter(type -> type.getPackageName().matches(ENGINE))
                .map(EngineClientsTest::topLevelName)
                .collect(Collectors.toCollection(TreeSet::new));
        assertThat(used)
                .as(packages)
                .isNotEmpty()
                .isSubsetOf(String.join(" ", lists).split(" "));
    }

    private static String topLevelName(JavaClass type) {
        return type.getName().substring(type.getPackageName().length() + 1).replaceFirst("\\$.*", "");
    }

    @Test
    void theTimelineAndSavesUseOnlyTheContract() {
        mayUse("history|dev.offstage.history.save", CONTRACT, "FieldDigests Digest");
    }

    @Test
    void recordingAndPlaybackReadRows() {
        mayUse(
                "history.internal.timeline|dev.offstage.history.playback.*",
                CONTRACT,
                ROWS,
                FIELDS,
                "Instances Weigher Graph");
    }

    @Test
    void queriesReadAndCompareRows() {
        mayUse("history.internal.query", CONTRACT, ROWS, "Diff");
    }

    @Test
    void runningAgainPatchesAndComparesRows() {
        mayUse("history.internal.keyframe", CONTRACT, ROWS, FIELDS, "Graph Hasher");
    }

    @Test
    void theLogStoresRowsAndPatches() {
        mayUse("history.internal.log", CONTRACT, ROWS, FIELDS, PATCHES);
    }

    @Test
    void theChecksAndPresetsAskWhatIsDoneWithAField() {
        mayUse("history.(check|preset.*|internal.classes)", CONTRACT, ROWS, FIELDS, KINDS, "Graph TrackableTypes");
    }

    @Test
    void onlyTheSaveFormatBuildsObjects() {
        mayUse("history.save.internal.*", CONTRACT, ROWS, FIELDS, KINDS, OBJECTS);
    }
}
