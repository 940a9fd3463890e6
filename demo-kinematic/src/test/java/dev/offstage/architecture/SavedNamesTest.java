package dev.offstage.architecture;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaEnumConstant;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.types.SavedNames;
import dev.offstage.core.state.Derived;
import dev.offstage.core.state.Foreign;
import dev.offstage.core.state.Immutable;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.history.History;
import java.util.Collections;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Saves, digests and replays hold the names of hidden classes. It lives in the demo, which has every library. */
class SavedNamesTest {
    /** What players' files hold. A line may be added, but never changed. */
    private static final String RELEASED = """
            core.Clock: edits seed tick
            core.internal.ids.IdBlock$Counter: nextStableId
            core.internal.table.TrackedTable$Box: value
            fidelity.Flight: data expires radius resting room tick vx vy x y
            fidelity.Launcher: lifetime motion room start
            fidelity.Layouts: layouts names
            fidelity.Resident: room
            fidelity.Room: collisions height layout name width wiring x y
            fidelity.Wiring$Slot: portal target turn x y
            fidelity.Wiring: links slots
            fidelity.ballistics.Layout: gravityX gravityY height obstacles width
            fidelity.ballistics.Obstacle$Kind: FIELD MIRROR SENSOR WALL
            fidelity.ballistics.Obstacle: ax ay kind on period restitution shape slot
            fidelity.ballistics.Shape: closed points rounding
            fidelity.internal.meetings.Company: seconds
            fidelity.internal.paths.Route: corners legs
            fidelity.internal.walkers.Door: open room toRoom toX toY x y
            fidelity.internal.walkers.Keyring: keys
            fidelity.internal.walkers.NearGoal: within x y
            fidelity.internal.walkers.RuledDoor: rule
            fidelity.internal.walkers.Walk: effort leg news route speed tick walking x y
            fidelity.motion.Body: data radius vx vy x y
            fidelity.walking.DoorRule: back cost delay forward keys
            fidelity.walking.TileGrid: columns costs tileSize
            history.preset.Box2dBodies$Mass: centerX centerY inertia mass
            history.preset.Box2dBodies$Motion: angle awake spin vx vy x y
            history.preset.Box2dBodies$Settings: active angularDamping bullet fixedRotation gravityScale linearDamping sleepingAllowed type
            history.preset.Box2dBodies$State: fixtures mass motion settings userData
            history.preset.Box2dJoints$End: angle body isHeld x y
            history.preset.Box2dJoints$State: a b collideConnected fixed geared settings type userData
            history.preset.Box2dLinks$Force: body torque x y
            history.preset.Box2dLinks$Holder: body field index owner
            history.preset.Box2dLinks$Links: forces holders joints
            history.preset.FixtureState$Outline: flags points radius type
            history.preset.FixtureState: category density friction group mask outline restitution sensor userData
            """;

    private static final Set<JavaClass> LOGICAL = classesOfLogicalState();

    @Test
    void theTableListsExactlyTheHiddenClassesOfLogicalState() {
        assertThat(LOGICAL.stream()
                        .filter(type -> !type.getModifiers().contains(JavaModifier.PUBLIC)
                                || type.getName().contains(".internal."))
                        .map(JavaClass::getName))
                .containsExactlyInAnyOrderElementsOf(SavedNames.listed());
    }

    @Test
    void noSavedNameOfAClassOrOfItsFieldsHasChanged() {
        assertThat(LOGICAL.stream()
                        .filter(type -> !type.isInterface())
                        .map(SavedNamesTest::describe)
                        .sorted()
                        .collect(joining("\n", "", "\n")))
                .isEqualTo(RELEASED);
    }

    @Test
    void aSavedNameLeadsBackToItsClassAndToArraysOfIt() {
        for (String present : SavedNames.listed()) {
            String array = "[[L" + present + ";";
            assertThat(SavedNames.presentName(SavedNames.of(present))).isEqualTo(present);
            assertThat(SavedNames.of(array)).isEqualTo("[[L" + SavedNames.of(present) + ";");
            assertThat(SavedNames.presentName(SavedNames.of(array))).isEqualTo(array);
        }
    }

    private static String describe(JavaClass type) {
        Stream<String> parts = type.isEnum()
                ? type.getEnumConstants().stream().map(JavaEnumConstant::name)
                : savedFields(type).map(JavaField::getName);
        return SavedNames.of(type.getName()).replace("dev.offstage.", "") + ": "
                + parts.sorted().collect(joining(" "));
    }

    private static Stream<JavaField> savedFields(JavaClass type) {
        return type.getFields().stream()
                .filter(field ->
                        Collections.disjoint(field.getModifiers(), Set.of(JavaModifier.STATIC, JavaModifier.TRANSIENT)))
                .filter(field -> !field.isAnnotatedWith(Derived.class));
    }

    /** All that the libraries' components, layouts, foreign states and tracked objects lead to. */
    private static Set<JavaClass> classesOfLogicalState() {
        JavaClasses libraries = new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .importPackages("dev.offstage.core", "dev.offstage.fidelity", "dev.offstage.history");
        Set<JavaClass> found = new HashSet<>();
        for (JavaClass type : libraries) {
            if (type.isAssignableTo(Component.class) || type.isAnnotatedWith(Immutable.class)) {
                follow(type, found);
            } else if (type.isAssignableTo(Foreign.class)) {
                type.getInterfaces()
                        .forEach(hooks -> hooks.getAllInvolvedRawTypes().forEach(state -> follow(state, found)));
            }
        }
        // A getter's value, which no declaration leads to.
        follow(libraries.get("dev.offstage.history.preset.internal.Box2dLinks$Links"), found);
        World world = new World(new WorldConfigurationBuilder()
                .with(Fidelity.builder().build(), new History())
                .build());
        world.getSystem(Simulation.class).state().track("boxed", new Random(1));
        world.getSystem(Kernel.class).engine().model().tracked().stream()
                .map(table -> table.schema().type())
                .filter(libraries::contain)
                .forEach(type -> follow(libraries.get(type), found));
        return found;
    }

    private static void follow(JavaClass type, Set<JavaClass> found) {
        if (type.getName().startsWith("dev.offstage.") && !type.isAnnotatedWith(Derived.class) && found.add(type)) {
            savedFields(type)
                    .flatMap(field -> field.getAllInvolvedRawTypes().stream())
                    .forEach(held -> follow(held, found));
        }
    }
}
