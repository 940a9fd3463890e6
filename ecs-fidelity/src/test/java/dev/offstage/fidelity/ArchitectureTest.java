package dev.offstage.fidelity;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import org.junit.jupiter.api.Test;

/** Holds fidelity's main code to docs/internals.md. */
class ArchitectureTest {
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.offstage.fidelity");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(MAIN);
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

    /** A class and those nested in it count as one. */
    @Test
    void classesHaveNoCycles() {
        SliceAssignment byOutermostClass = new SliceAssignment() {
            @Override
            public SliceIdentifier getIdentifierOf(JavaClass type) {
                return type.getPackageName().startsWith("dev.offstage.fidelity")
                        ? SliceIdentifier.of(
                                type.getBaseComponentType().getName().replaceAll("\\$.*", ""))
                        : SliceIdentifier.ignore();
            }

            @Override
            public String getDescription() {
                return "fidelity's classes";
            }
        };
        slices().assignedFrom(byOutermostClass).should().beFreeOfCycles().check(MAIN);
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
                .isSubsetOf("StateEngine", "Model", "Table", "LongTable", "Rows", "Leaves");
    }
}
