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
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import dev.offstage.OffstageException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the main code to docs/architecture.md. It lives in the demo, which has every library on its class path. */
class ArchitectureTest {
    private static final String CORE = "dev.offstage.core..";
    private static final String FIDELITY = "dev.offstage.fidelity..";
    private static final String HISTORY = "dev.offstage.history..";
    private static final String DEMO = "dev.offstage.kinematic..";
    private static final String INTERNAL = "dev.offstage..internal..";

    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.offstage");

    @Test
    void coreNeedsOnlyArtemisFastutilAndObjenesis() {
        mayUse(CORE, "org.objenesis..");
    }

    @Test
    void fidelityAddsOnlyJomlAndJqwik() {
        mayUse(FIDELITY, "org.joml..", "net.jqwik.api..");
    }

    @Test
    void historyAddsOnlyKryoJomlAndForItsPresetsLibGdx() {
        mayUse(HISTORY, "com.esotericsoftware.kryo..", "org.joml..", "com.badlogic.gdx..");
        noClasses()
                .that()
                .resideOutsideOfPackages(DEMO, "..history.preset")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("com.badlogic..", "..history.preset")
                .check(MAIN);
    }

    /** Any other method of JOML's may come to depend on its system properties. */
    @Test
    void fidelityOnlyReadsAndFillsJomlsVectors() {
        assertThat(MAIN.stream()
                        .filter(resideInAPackage(FIDELITY))
                        .flatMap(type -> type.getCodeUnitAccessesFromSelf().stream())
                        .filter(call -> call.getTargetOwner().getPackageName().startsWith("org.joml"))
                        .map(call -> call.getName()))
                .containsOnly("<init>", "set", "x", "y");
    }

    private static void mayUse(String module, String... others) {
        String[] common = {
            module, CORE, "dev.offstage", "java..", "org.jspecify..", "com.artemis..", "it.unimi.dsi.fastutil.."
        };
        classes()
                .that()
                .resideInAPackage(module)
                .should()
                .onlyDependOnClassesThat(resideInAnyPackage(common).or(resideInAnyPackage(others)))
                .check(MAIN);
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

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(MAIN);
    }

    /** A class and those nested in it count as one. */
    @Test
    void fidelitysClassesHaveNoCycles() {
        SliceAssignment byOutermostClass = new SliceAssignment() {
            @Override
            public SliceIdentifier getIdentifierOf(JavaClass type) {
                return resideInAPackage(FIDELITY).test(type)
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
    void theDemoUsesOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAPackage(DEMO)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(INTERNAL)
                .check(MAIN);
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
                .check(MAIN);
    }

    @Test
    void noStaticFieldCanBeAssigned() {
        fields().that().areStatic().should().beFinal().check(MAIN);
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

    private static Stream<JavaClass> api() {
        return MAIN.stream().filter(resideInAnyPackage(INTERNAL, DEMO).negate()).filter(ArchitectureTest::isVisible);
    }

    private static boolean isVisible(JavaClass type) {
        return isVisible(type.getModifiers())
                && type.getEnclosingClass().map(ArchitectureTest::isVisible).orElse(true);
    }

    private static boolean isVisible(Set<JavaModifier> modifiers) {
        return modifiers.contains(JavaModifier.PUBLIC) || modifiers.contains(JavaModifier.PROTECTED);
    }
}
