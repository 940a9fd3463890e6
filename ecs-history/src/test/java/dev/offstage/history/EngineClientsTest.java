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
 * Holds history to the door of the state engine: the types through which it records, rewinds and reads rows. Saves and
 * checks take objects apart as well, and have lists of their own. A longer list is a wider contract: think before adding.
 */
class EngineClientsTest {
    private static final String ENGINE = "dev.offstage.core.internal.(image|table|types|shape|graph).*";
    private static final String SAVES = "dev.offstage.history.save.internal.*";
    private static final String CHECKS = "dev.offstage.history.(check|preset|internal.classes).*";

    /** Capture, restore, compare and hash. */
    private static final List<String> IMAGES =
            names("StateEngine Image FrozenImage WatchedImage TableImage Diff Digest FieldDigests");

    /** The tables, and their rows. */
    private static final List<String> TABLES =
            names("ComponentTable IdTable LongTable Model ObjectTable Row Rows Table TrackedTable");

    /** Which column is which field. */
    private static final List<String> FIELDS = names("Schema Column Slot FlatSlot Member Primitive Instances");

    /** Differences between frozen values, and what they weigh. */
    private static final List<String> PATCHES = names("Graph PatchWriter PatchPlayer Weigher HeapSizes");

    private static final List<String> DOOR = join(IMAGES, TABLES, FIELDS, PATCHES);

    /** What is done with each class, and why a value is refused. */
    private static final List<String> TREATMENTS = names(
            "Freezer Catalog Kind ForeignFields TrackableTypes Tracking UndeclaredState ComponentRef"
                    + " InitialObjects Machinery ObjectWalk Refusal Rules SharedObjects Treatment Vendor WeakIdentityMap");

    /** Taking live objects apart, naming them and building them. */
    private static final List<String> OBJECTS =
            names("FrozenValue Hasher Leaves OwnLambda Thawer CollectionShape FieldsShape LambdaShape Refills"
                    + " SizedShape ValueShape Comparators ComponentIndex FirstValues ForeignSlot InstanceGroups Atoms"
                    + " Codec CodedNames DeclaredTypes EnabledSystems Held Pools SavedNames");

    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.offstage.history");

    private static List<String> names(String words) {
        return List.of(words.split(" "));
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
                .filter(type -> type.getPackageName().matches(ENGINE))
                .map(EngineClientsTest::topLevelName)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static String topLevelName(JavaClass type) {
        return type.getName().substring(type.getPackageName().length() + 1).replaceFirst("\\$.*", "");
    }

    @Test
    void allButSavesAndChecksUseOnlyTheDoor() {
        assertThat(usedBy(name -> !name.matches(SAVES) && !name.matches(CHECKS)))
                .isNotEmpty()
                .isSubsetOf(DOOR);
    }

    @Test
    void theApiHandlesNoRows() {
        assertThat(usedBy(name -> name.matches("dev.offstage.history(.save)?")))
                .isNotEmpty()
                .doesNotContain("TableImage", "Rows", "Row", "Slot", "Graph");
    }

    @Test
    void theLogAndTheCodecsStoreRowsWithoutKnowingTheirFields() {
        assertThat(usedBy(name -> name.matches("dev.offstage.history.internal.(log|codec)")))
                .isNotEmpty()
                .isSubsetOf(join(IMAGES, TABLES, PATCHES, names("Primitive")));
    }

    @Test
    void theChecksAndPresetsAlsoAskWhatIsDoneWithAField() {
        assertThat(usedBy(name -> name.matches(CHECKS))).isNotEmpty().isSubsetOf(join(DOOR, TREATMENTS));
    }

    @Test
    void onlySavesBuildObjects() {
        assertThat(usedBy(name -> name.matches(SAVES))).isNotEmpty().isSubsetOf(join(DOOR, TREATMENTS, OBJECTS));
    }
}
