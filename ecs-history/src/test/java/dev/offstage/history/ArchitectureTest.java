package dev.offstage.history;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Holds history's main code to docs/contributing.md. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ArchitectureTest {
    /** Not static, so that the tests which follow do not carry it through every collection. */
    private final JavaClasses main = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.offstage.history");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(main);
    }

    @Test
    void addsOnlyKryoJomlAndLibGdx() {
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
                        "dev.offstage.history..",
                        "com.esotericsoftware.kryo..",
                        "org.joml..",
                        "com.badlogic.gdx..")
                .check(main);
    }

    @Test
    void onlyThePresetsNeedLibGdx() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..history.preset..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("com.badlogic..", "..history.preset")
                .check(main);
    }
}
