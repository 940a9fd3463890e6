package dev.offstage.fidelity;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Holds fidelity's main code to docs/contributing.md. */
class ArchitectureTest {
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.offstage.fidelity");

    /** The internals use the API's value types, which therefore count as a package of their own, below them. */
    @Test
    void packagesHaveNoCycles() {
        requireNoCycles(type -> isValue(type) ? "the API's values" : type.getPackageName());
    }

    private static boolean isValue(JavaClass type) {
        return type.getPackageName().equals("dev.offstage.fidelity")
                && (type.isEnum()
                        || (type.isInterface() && !type.isEquivalentTo(ArrivalListener.class))
                        || type.isAssignableTo(Component.class)
                        || type.getName().matches(".*\\.(Facet|Levels|Wiring)(\\$.*)?"));
    }

    private static void requireNoCycles(Function<JavaClass, String> sliceOf) {
        SliceAssignment assignment = new SliceAssignment() {
            @Override
            public SliceIdentifier getIdentifierOf(JavaClass type) {
                return type.getPackageName().startsWith("dev.offstage.fidelity")
                        ? SliceIdentifier.of(sliceOf.apply(type.getBaseComponentType()))
                        : SliceIdentifier.ignore();
            }

            @Override
            public String getDescription() {
                return "fidelity";
            }
        };
        slices().assignedFrom(assignment).should().beFreeOfCycles().check(MAIN);
    }

    @Test
    void addsOnlyJomlAndJqwik() {
        classes()
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "dev.offstage",
                        "dev.offstage.core..",
                        "java..",
                        "org.jspecify..",
                        "com.artemis..",
                        "it.unimi.dsi.fastutil..",
                        "dev.offstage.fidelity..",
                        "org.joml..",
                        "net.jqwik.api..")
                .check(MAIN);
    }

    /** Any other method of JOML's may come to depend on its system properties. */
    @Test
    void onlyReadsAndFillsJomlsVectors() {
        assertThat(MAIN.stream()
                        .flatMap(type -> type.getCodeUnitAccessesFromSelf().stream())
                        .filter(call -> call.getTargetOwner().getPackageName().startsWith("org.joml"))
                        .map(call -> call.getName()))
                .containsOnly("<init>", "set", "x", "y");
    }

    @Test
    void onlyTheScriptGeneratorsNeedJqwik() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..equivalence.jqwik")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("net.jqwik..", "..equivalence.jqwik")
                .check(MAIN);
    }

    /** A class and those nested in it count as one, apart from the API's enums. */
    @Test
    void classesHaveNoCycles() {
        requireNoCycles(type ->
                type.isEnum() && isValue(type) ? type.getName() : type.getName().replaceAll("\\$.*", ""));
    }

    @Test
    void onlyAddsATableOfItsOwnToTheStateEngine() {
        assertThat(MAIN.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .map(dependency -> dependency.getTargetClass().getBaseComponentType())
                        .filter(type -> type.getPackageName()
                                .matches(".*core.internal.(engine|image|table|types|shape|graph).*"))
                        .map(type -> type.getName().replaceAll(".*\\.|\\$.*", "")))
                .isNotEmpty()
                .isSubsetOf(
                        "StateEngine",
                        "Model",
                        "Table",
                        "LongTable",
                        "Rows",
                        "Leaves",
                        "Catalog",
                        "SharedObjects",
                        "CodedNames",
                        "SavedNames");
    }
}
