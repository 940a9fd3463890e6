package dev.offstage.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import com.artemis.annotations.Fluid;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.offstage.OffstageException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Holds the demo and the API to docs/contributing.md. Only the demo has every library on its class path. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ArchitectureTest {
    private static final String DEMO = "dev.offstage.kinematic..";
    private static final String INTERNAL = "dev.offstage..internal..";

    /** Not static, so that the tests which follow do not carry it through every collection. */
    private final JavaClasses main = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.offstage");

    @Test
    void theDemosPackagesHaveNoCycles() {
        slices().matching("dev.offstage.kinematic.(**)")
                .should()
                .beFreeOfCycles()
                .check(main);
    }

    @Test
    void theDemoUsesOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAPackage(DEMO)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(INTERNAL)
                .check(main);
    }

    /** The generator would take them for the game's, and abort if the game has one of the same name. */
    @Test
    void theLibrariesComponentsAreHiddenFromTheFluidGenerator() {
        classes()
                .that()
                .resideOutsideOfPackage(DEMO)
                .and()
                .areAssignableTo(Component.class)
                .should()
                .beAnnotatedWith(Fluid.class)
                .check(main);
    }

    @Test
    void noStaticFieldCanBeAssigned() {
        fields().that().areStatic().should().beFinal().check(main);
    }

    @Test
    void thePublicApiNamesNoInternalType() {
        List<String> leaks = api().flatMap(type -> type.getMembers().stream())
                .filter(member -> isVisible(member.getModifiers()))
                .filter(member -> member.getAllInvolvedRawTypes().stream().anyMatch(resideInAPackage(INTERNAL)))
                .map(JavaMember::getFullName)
                .toList();
        assertThat(leaks).isEmpty();
    }

    @Test
    void onlyTheExceptionCanBeExtended() {
        assertThat(api().filter(type -> !type.isInterface() && !type.isEnum())
                        .filter(type -> !type.getModifiers().contains(JavaModifier.FINAL))
                        .map(JavaClass::getName))
                .containsExactly(OffstageException.class.getName());
    }

    private Stream<JavaClass> api() {
        return main.stream().filter(resideInAnyPackage(INTERNAL, DEMO).negate()).filter(ArchitectureTest::isVisible);
    }

    private static boolean isVisible(JavaClass type) {
        return isVisible(type.getModifiers())
                && type.getEnclosingClass().map(ArchitectureTest::isVisible).orElse(true);
    }

    private static boolean isVisible(Set<JavaModifier> modifiers) {
        return modifiers.contains(JavaModifier.PUBLIC) || modifiers.contains(JavaModifier.PROTECTED);
    }
}
