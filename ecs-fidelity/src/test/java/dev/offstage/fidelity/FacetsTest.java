package dev.offstage.fidelity;

import static dev.offstage.fidelity.Level.ABSTRACT;
import static dev.offstage.fidelity.Level.PHYSICS;
import static dev.offstage.fidelity.Level.REAL;
import static dev.offstage.fidelity.Levels.atLeast;
import static dev.offstage.fidelity.Levels.only;
import static dev.offstage.fidelity.Range.barAt;
import static dev.offstage.fidelity.Range.empty;
import static dev.offstage.fidelity.Range.shot;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FacetsTest {
    public static final class Turret extends Component {
        int kind;
    }

    public static final class Sprite extends Component {
        int image;
    }

    public static final class Position extends Component {}

    public static final class Asleep extends Component {}

    private final List<String> hooks = new ArrayList<>();
    private final Range range = new Range(Fidelity.builder()
            .facet(Facet.of(atLeast(PHYSICS), Aspect.all(Turret.class), Position.class))
            .facet(Facet.of(only(REAL), Aspect.all(Turret.class), Sprite.class, Position.class)
                    .onAttach(this::attach)
                    .onRelease(this::release))
            .facet(Facet.of(only(ABSTRACT), Aspect.all(Turret.class), Asleep.class)));
    private final ComponentMapper<Turret> turrets = range.world.getMapper(Turret.class);
    private final ComponentMapper<Sprite> sprites = range.world.getMapper(Sprite.class);
    private final int cave = range.room("cave", empty().sensor(0, barAt(5)));
    private final int hall = range.room("hall", empty());

    private void attach(int entity) {
        sprites.get(entity).image = turrets.get(entity).kind;
        hooks.add("attach " + sprites.get(entity).image);
    }

    private void release(int entity) {
        hooks.add("release " + sprites.get(entity).image);
    }

    private int turret(int room) {
        int turret = range.world.create();
        turrets.create(turret).kind = 7;
        range.rooms.join(turret, room);
        return turret;
    }

    private List<String> facetsOf(int entity) {
        return Stream.of(Position.class, Sprite.class, Asleep.class)
                .filter(type -> range.world.getMapper(type).has(entity))
                .map(Class::getSimpleName)
                .toList();
    }

    /** Rewinds over a change of a turret from kind 7 to 8, and returns the image of its sprite, which was set to 99. */
    private static int imageAfterRewind(UnaryOperator<Facet> declare) {
        World world = worldWith(declare.apply(Facet.of(only(REAL), Aspect.all(Turret.class), Sprite.class)));
        Rooms rooms = world.getSystem(Rooms.class);
        Timeline timeline = world.getSystem(Timeline.class);
        rooms.pinAll(REAL);
        int turret = world.create();
        world.getMapper(Turret.class).create(turret).kind = 7;
        rooms.join(turret, rooms.create("cave"));
        world.process();
        timeline.record();
        world.getMapper(Turret.class).get(turret).kind = 8;
        world.process();
        timeline.record();
        world.getMapper(Sprite.class).get(turret).image = 99;
        timeline.seek(1);
        return world.getMapper(Sprite.class).get(turret).image;
    }

    private static World worldWith(Facet facet) {
        return new World(new WorldConfigurationBuilder()
                .with(Fidelity.builder().facet(facet).build(), new History())
                .build());
    }

    /** Attaching copies the turret's kind to the image. Updating adds it. */
    private record Painter(World world, boolean updates) implements Facet.Hooks {
        @Override
        public void attach(int entity) {
            world.getMapper(Sprite.class).get(entity).image =
                    world.getMapper(Turret.class).get(entity).kind;
        }

        @Override
        public boolean update(int entity) {
            world.getMapper(Sprite.class).get(entity).image +=
                    world.getMapper(Turret.class).get(entity).kind;
            return updates;
        }
    }

    @Test
    void aRewindBuildsAFacetAgainUnlessItIsKeptOrUpdated() {
        List<Integer> updated = new ArrayList<>();

        assertThat(imageAfterRewind(facet -> facet)).isZero();
        assertThat(imageAfterRewind(facet -> facet.onUpdate(updated::add))).isEqualTo(99);
        assertThat(updated).hasSize(1);
        assertThat(imageAfterRewind(facet -> facet.hooks(world -> new Painter(world, true))))
                .isEqualTo(106);
        assertThat(imageAfterRewind(facet -> facet.hooks(world -> new Painter(world, false))))
                .isEqualTo(7);
    }

    @Test
    void aFacetWithoutHooksOrFieldsIsAlwaysUpToDate() {
        Facet asleep = Facet.of(only(ABSTRACT), Aspect.all(Turret.class), Asleep.class);

        assertThat(asleep.hooksIn(range.world).update(0)).isTrue();
        assertThat(asleep.onAttach(this::attach).hooksIn(range.world).update(0)).isFalse();
        assertThat(asleep.onRelease(this::release).hooksIn(range.world).update(0))
                .isFalse();
    }

    @Test
    void aRoomHasFacetsOfItsOwnAtItsLevelUntilItGoes() {
        World world = worldWith(Facet.of(only(REAL), Aspect.all(Room.class), Sprite.class)
                .onAttach(room -> hooks.add("attach"))
                .onRelease(room -> hooks.add("release"))
                .onUpdate(room -> {}));
        Rooms rooms = world.getSystem(Rooms.class);
        Timeline timeline = world.getSystem(Timeline.class);
        int inn = rooms.create("inn");
        world.process();
        timeline.record();
        assertThat(hooks).isEmpty();

        rooms.focus(inn);
        assertThat(world.getMapper(Sprite.class).has(inn)).isTrue();
        rooms.focus();
        rooms.pinAll(REAL);
        rooms.remove(inn);
        world.process();
        timeline.record();
        timeline.seek(1);
        assertThat(hooks).containsExactly("attach", "release", "attach", "release", "attach");
        assertThat(world.getMapper(Sprite.class).has(rooms.create("barn"))).isTrue();
    }

    @Test
    void componentsFollowTheLevelAndLeaveTheDigestAndTheIdsAlone() {
        int turret = turret(cave);
        long stableId = range.simulation.stableId(turret);
        long digest = range.simulation.digest();
        assertThat(facetsOf(turret)).containsExactly("Asleep");

        range.rooms.focus(cave);
        assertThat(facetsOf(turret)).containsExactly("Position", "Sprite");
        assertThat(range.simulation.digest()).isEqualTo(digest);

        range.rooms.pin(cave, PHYSICS);
        assertThat(facetsOf(turret)).as("a shared component stays").containsExactly("Position");
        assertThat(hooks).containsExactly("attach 7", "release 7");
        assertThat(range.simulation.entity(stableId)).isEqualTo(turret);
    }

    @Test
    void anEntityTakesTheLevelOfTheRoomItMovesOrFliesTo() {
        range.rooms.focus(hall);
        range.rooms.portal(cave, 0, hall, 10, 10, 0);
        int turret = turret(hall);
        range.flights.launch(turret, cave, shot());
        assertThat(facetsOf(turret)).containsExactly("Asleep");

        range.run(5);
        assertThat(facetsOf(turret)).containsExactly("Position", "Sprite");
        range.flights.land(turret);
        assertThat(range.rooms.roomOf(turret)).isEqualTo(hall);
        range.rooms.leave(turret);
        assertThat(facetsOf(turret)).isEmpty();
    }

    @Test
    void anEntityMadeDuringATickIsWholeBeforeItsHookRuns() {
        range.rooms.focus(cave);
        range.simulation
                .alarm("spawn", room -> {
                    int entity = range.world.create();
                    Turret turret = turrets.create(entity);
                    range.rooms.join(entity, room);
                    turret.kind = 3;
                })
                .set(cave, 1);
        range.run(1);
        assertThat(hooks).containsExactly("attach 3");
    }

    @Test
    void facetsFollowComponentsThatComeAndGo() {
        range.rooms.focus(cave);
        int entity = range.world.create();
        range.rooms.join(entity, cave);
        range.run(1);
        turrets.create(entity).kind = 2;
        range.run(1);
        turrets.get(entity).kind = 4;
        range.rooms.refresh(entity);
        turrets.remove(entity);
        range.run(1);
        assertThat(hooks).containsExactly("attach 2", "release 2", "attach 4", "release 4");
        assertThat(facetsOf(entity)).isEmpty();
    }

    @Test
    void aDeletedEntityIsReleasedOnceEvenIfItNeverSawATick() {
        range.rooms.focus(cave);
        int turret = turret(cave);
        range.world.delete(turret);
        range.run(2);
        assertThat(hooks).containsExactly("attach 7", "release 7");
        assertThat(turret(cave)).as("the id's next owner").isEqualTo(turret);
        assertThat(facetsOf(turret)).containsExactly("Position", "Sprite");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPlainConfigurationWorksWithRemovalsDelayedOrNot(boolean delayed) {
        WorldConfiguration configuration = new WorldConfiguration().setSystem(new BaseSystem() {
            @Override
            protected void initialize() {
                world.getSystem(Rooms.class)
                        .create("yard", empty().wall(barAt(5)).build());
            }

            @Override
            protected void processSystem() {}
        });
        configuration.setAlwaysDelayComponentRemoval(delayed);
        World world = new World(Fidelity.builder()
                .motion(new Ballistics())
                .facet(Facet.of(only(ABSTRACT), Aspect.all(Flight.class), Asleep.class))
                .build()
                .addTo(configuration));
        Flights flights = world.getSystem(Flights.class);
        flights.onArrival(arrival -> flights.land(arrival.entity()));
        int ball = world.create();
        flights.launch(ball, world.getSystem(Rooms.class).find("yard"), shot());

        IntStream.range(0, 4).forEach(tick -> world.process());
        assertThat(world.getMapper(Asleep.class).has(ball)).isTrue();
        world.process();
        assertThat(world.getSystem(Simulation.class).isAlive(ball)).isTrue();
        assertThat(flights.isFlying(ball)).isFalse();
        assertThat(world.getMapper(Asleep.class).has(ball)).isFalse();
    }

    @Test
    void aGameNeedsNoMotion() {
        World world = new World(new WorldConfigurationBuilder()
                .with(Fidelity.builder()
                        .facet(Facet.of(only(REAL), Aspect.all(), Sprite.class))
                        .build())
                .build());
        Rooms rooms = world.getSystem(Rooms.class);
        int room = rooms.create("inn");
        int guest = world.create();
        rooms.join(guest, room);
        rooms.focus(room);
        world.process();

        assertThat(world.getMapper(Sprite.class).has(guest)).isTrue();
        assertThat(world.getMapper(Sprite.class).has(room)).isFalse();
        assertThatThrownBy(() -> world.getSystem(Flights.class).launch(guest, room, shot()))
                .hasMessageContaining("Fidelity.builder().motion");
    }

    @Test
    void aRangeOfLevelsIncludesItsBound() {
        assertThat(Level.values()).filteredOn(Levels.atMost(PHYSICS)::contains).containsExactly(ABSTRACT, PHYSICS);
        assertThat(Level.values()).filteredOn(atLeast(PHYSICS)::contains).containsExactly(PHYSICS, REAL);
    }
}
