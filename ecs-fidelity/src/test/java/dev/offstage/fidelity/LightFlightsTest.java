package dev.offstage.fidelity;

import static dev.offstage.fidelity.Level.ABSTRACT;
import static dev.offstage.fidelity.Level.PHYSICS;
import static dev.offstage.fidelity.Level.REAL;
import static dev.offstage.fidelity.Range.CARGO;
import static dev.offstage.fidelity.Range.barAt;
import static dev.offstage.fidelity.Range.empty;
import static dev.offstage.fidelity.Range.shot;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import com.artemis.ArtemisPlugin;
import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.EntitySubscription.SubscriptionListener;
import com.artemis.annotations.EntityId;
import com.artemis.link.EntityLinkManager;
import com.artemis.managers.TagManager;
import com.artemis.utils.Bag;
import com.artemis.utils.IntBag;
import dev.offstage.OffstageException;
import dev.offstage.core.Alarm;
import dev.offstage.core.Difference;
import dev.offstage.core.Snapshot;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What is particular to light flights. The rules that they share with ordinary ones are tested with those. */
class LightFlightsTest {
    public static final class Collider extends Component {}

    public static final class Sprite extends Component {
        long cargo;
    }

    public static final class Trail extends Component {}

    public static final class Aim extends Component {
        @EntityId
        public int target = -1;
    }

    private final List<Long> released = new ArrayList<>();
    private Range range = newRange();
    private int room = range.room("a", empty().sensor(0, barAt(10)).wall(barAt(30)));

    private Range newRange(ArtemisPlugin... more) {
        return new Range(
                Way.LIGHT_FROM_A_LAUNCHER,
                Fidelity.builder()
                        .facet(Facet.ofLight(Levels.atLeast(PHYSICS), cargo -> true, Collider.class))
                        .facet(Facet.ofLight(Levels.only(REAL), cargo -> cargo >= 0, Sprite.class)
                                .onAttach(entity -> sprite(entity).cargo = range.flights.cargo(entity))
                                .onRelease(entity -> released.add(range.flights.cargo(entity))))
                        .facet(Facet.of(Levels.only(REAL), Aspect.exclude(Resident.class), Trail.class)),
                more);
    }

    private void restartWith(ArtemisPlugin plugin) {
        range = newRange(plugin);
        room = range.room("a", empty().sensor(0, barAt(10)).wall(barAt(30)));
    }

    private Sprite sprite(int entity) {
        return range.world.getMapper(Sprite.class).get(entity);
    }

    private List<String> components(int entity) {
        Bag<Component> all = range.world.getComponentManager().getComponentsFor(entity, new Bag<>());
        return StreamSupport.stream(all.spliterator(), false)
                .map(component -> component.getClass().getSimpleName())
                .sorted()
                .toList();
    }

    @Test
    void itKeepsBothIdsWhileItsComponentsComeAndGo() {
        int ball = range.launch(room, shot());
        int unseen = range.flights.launchLight(room, shot(), 99, -1);
        long stableId = range.simulation.stableId(ball);
        assertThat(components(ball)).isEmpty();

        range.rooms.pin(room, PHYSICS);
        assertThat(components(ball)).containsExactly("Collider");
        range.run(1);
        range.rooms.pin(room, REAL);
        assertThat(components(ball)).containsExactly("Collider", "Sprite");
        assertThat(components(unseen)).containsExactly("Collider");
        assertThat(sprite(ball).cargo).isEqualTo(CARGO);
        range.run(1);
        range.rooms.pin(room, ABSTRACT);
        range.run(1);

        assertThat(components(ball)).isEmpty();
        assertThat(range.simulation.entity(stableId)).isEqualTo(ball);
        assertThat(range.world.getEntityManager().isActive(ball)).isTrue();
        assertThat(range.rooms.roomOf(ball)).isEqualTo(room);
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void deletingItThroughArtemisEndsItAndItsAlarms(Level level) {
        range.rooms.pinAll(level);
        Alarm fuse = range.simulation.alarm("fuse", entity -> range.log.add("bang"));
        int[] balls = {range.launch(room, shot()), range.launch(room, shot())};
        fuse.set(balls[0], 8);
        range.run(5);
        range.world.delete(balls[0]);
        range.world.getEntity(balls[1]).deleteFromWorld();

        assertThat(range.flights.isFlying(balls[0])).isFalse();
        assertThat(range.flights.in(room, new IntBag()).size()).isZero();
        range.run(40);
        assertThat(range.log).isEmpty();
        assertThat(released).hasSize(level == REAL ? 2 : 0).allMatch(cargo -> cargo == CARGO);
        assertThat(range.world.getEntityManager().isActive(balls[0])).isFalse();
        assertThat(range.simulation.stableId(balls[0])).isZero();
        assertThat(components(balls[0])).isEmpty();
        assertThat(fuse.due(balls[0])).isEqualTo(Alarm.NEVER);
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aDeletedOnesWakeUpDoesNotReachTheNextOwnerOfItsId(Level level) {
        range.rooms.pinAll(level);
        range.target(room, 0);
        int[] first =
                IntStream.range(0, 64).map(i -> range.launch(room, shot())).toArray();
        range.run(2);
        IntStream.of(first).forEach(range.world::delete);
        range.run(1);

        assertThat(range.launch(room, shot())).isEqualTo(first[0]);
        range.run(20);
        assertThat(range.log).containsExactly("13 SENSOR");
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void itTurnsIntoAnOrdinaryFlightAndBackOnTheSamePath(Level level) {
        range.rooms.pinAll(level);
        int ball = range.launch(room, shot(), 25);
        range.run(4);
        range.flights.makeOrdinary(ball);
        range.run(4);

        assertThat(range.flights.isLight(ball)).isFalse();
        assertThat(components(ball)).isEqualTo(level == REAL ? List.of("Flight", "Trail") : List.of("Flight"));
        assertThatThrownBy(() -> range.flights.cargo(ball)).hasMessageContaining("Flights.isLight");
        range.flights.makeLight(ball, 5);
        range.run(4);
        assertThat(range.flights.cargo(ball)).isEqualTo(5);
        assertThat(components(ball)).doesNotContain("Flight", "Trail");
        assertThat(range.body(ball).x).isCloseTo(22, within(1e-4));
        range.run(20);
        assertThat(range.log).containsExactly("25 EXPIRED");
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aListenerGetsItsCargoAndMayLandItOrLaunchItAgain(Level level) {
        range.rooms.pinAll(level);
        range.target(room, 0);
        int kept = range.launch(room, shot());
        int landed = range.launch(room, shot());
        List<String> heard = new ArrayList<>();
        range.flights.onArrival(arrival -> {
            if (arrival.entity() == landed) {
                range.flights.land(landed);
            } else {
                range.flights.launch(kept, room, shot().velocity(0, 1));
            }
            heard.add(arrival.cargo() + " in " + arrival.room() + " slot " + arrival.slot() + " at "
                    + Math.round(arrival.body().x * 2));
        });
        range.run(40);

        assertThat(heard).hasSize(2).containsOnly(CARGO + " in " + room + " slot 0 at 39");
        assertThat(range.flights.cargo(kept)).isEqualTo(CARGO);
        assertThat(components(landed)).containsExactly("Resident");
        assertThat(range.flights.isLight(landed)).isFalse();
    }

    private List<String> listenTo(Aspect.Builder aspect, IntPredicate whom) {
        List<String> heard = new ArrayList<>();
        range.world.getAspectSubscriptionManager().get(aspect).addSubscriptionListener(new SubscriptionListener() {
            @Override
            public void inserted(IntBag entities) {
                Arrays.stream(entities.getData(), 0, entities.size())
                        .filter(whom)
                        .forEach(entity -> heard.add("inserted"));
            }

            @Override
            public void removed(IntBag entities) {
                Arrays.stream(entities.getData(), 0, entities.size())
                        .filter(whom)
                        .forEach(entity -> heard.add("removed"));
            }
        });
        return heard;
    }

    private int count(Aspect.Builder aspect) {
        return range.world
                .getAspectSubscriptionManager()
                .get(aspect)
                .getEntities()
                .size();
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void managersHearOnlyOfItsLaunchAndItsDeletionAtAnyLevel(Level level) {
        restartWith(builder -> builder.with(new TagManager()));
        TagManager tags = range.world.getSystem(TagManager.class);
        List<String> all = listenTo(Aspect.all(), entity -> entity != room);
        List<String> excluding = listenTo(Aspect.exclude(Resident.class, Flight.class), entity -> entity != room);
        range.rooms.pinAll(level);
        int ball = range.launch(room, shot());
        tags.register("ball", ball);
        range.run(2);
        range.flights.makeOrdinary(ball);
        range.run(2);
        range.flights.makeLight(ball, 1);
        range.run(2);
        range.rooms.pinAll(ABSTRACT);
        range.run(2);
        assertThat(tags.getEntityId("ball")).isEqualTo(ball);

        range.run(30);
        assertThat(tags.isRegistered("ball")).isFalse();
        assertThat(all).containsExactly("inserted", "removed");
        assertThat(excluding).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aLinkToItHoldsUntilItIsDeleted(Level level) {
        restartWith(builder -> builder.with(new EntityLinkManager()));
        range.rooms.pinAll(level);
        Aim aim = range.world.getMapper(Aim.class).create(range.world.create());
        int ball = range.launch(room, shot());
        aim.target = ball;
        range.run(29);
        assertThat(List.of(aim.target, count(Aspect.all()))).containsExactly(ball, 3);

        range.run(2);
        assertThat(List.of(aim.target, count(Aspect.all()))).containsExactly(-1, 2);
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aSubscriptionThatOnlyExcludesHasItOnceItIsNoLongerLight(Level level) {
        range.rooms.pinAll(level);
        int ball = range.launch(room, shot());
        range.world.getMapper(Aim.class).create(ball);
        range.run(1);
        assertThat(count(Aspect.exclude(Room.class)))
                .as("straight after it is made")
                .isZero();
        range.run(1);
        assertThat(count(Aspect.exclude(Room.class))).isZero();

        range.rooms.leave(ball);
        range.run(1);
        assertThat(count(Aspect.exclude(Room.class))).isEqualTo(1);
    }

    @Test
    void aReleaseHookGetsTheCargoOfItsFacetWhateverASeekHasMadeOfTheFlight() {
        restartWith(new History());
        Timeline timeline = range.world.getSystem(Timeline.class);
        range.rooms.focus(room);
        int ball = range.launch(Way.ORDINARY, room, shot(), 0);
        List<Runnable> changes = List.of(
                () -> {},
                () -> range.flights.makeLight(ball, 7),
                () -> range.flights.makeLight(ball, 9),
                () -> range.flights.land(ball));
        for (Runnable change : changes) {
            change.run();
            range.run(1);
            timeline.record();
        }
        released.clear();
        IntStream.of(3, 2, 1, 3, 4).forEach(timeline::seek);

        assertThat(released).containsExactly(9L, 7L, 9L);
    }

    @Test
    void aLaterListenerGetsTheCargoThatAnEarlierOneGaveIt() {
        range.target(room, 0);
        List<Long> heard = new ArrayList<>();
        range.flights.onArrival(arrival -> range.flights.makeLight(arrival.entity(), arrival.cargo() + 1));
        range.flights.onArrival(arrival -> heard.add(arrival.cargo() - CARGO));
        range.launch(room, shot());
        range.run(30);

        assertThat(heard).containsExactly(1L, 2L);
    }

    @Test
    void aDiffNamesItsFields() {
        int ball = range.launch(room, shot());
        Snapshot before = range.simulation.snapshot();
        long digest = range.simulation.digest();
        range.flights.push(ball, 30, 0);
        range.flights.makeLight(ball, 8);

        assertThat(range.simulation.digest()).isNotEqualTo(digest);
        assertThat(before.diff(range.simulation.snapshot()))
                .extracting(Difference::field, Difference::right)
                .containsExactly(tuple("cargo", "8"), tuple("vx", "30.0"));
    }

    @Test
    void aRewindGivesBackItsIdsItsFacetsAndTheIdsOfLaterOnes() {
        restartWith(new History());
        Timeline timeline = range.world.getSystem(Timeline.class);
        range.rooms.focus(room);
        List<Integer> ids = new ArrayList<>();
        Runnable volley = () -> {
            IntStream.range(0, 70).forEach(i -> ids.add(i == 0 ? range.world.create() : range.launch(room, shot())));
            range.run(1);
            timeline.record();
        };
        IntStream.range(0, 80).forEach(i -> volley.run());
        List<Integer> expected = List.copyOf(ids);
        timeline.seek(5);

        assertThat(sprite(expected.get(1)).cargo).isEqualTo(CARGO);
        assertThat(range.body(expected.get(1)).x).isEqualTo(15);
        ids.subList(5 * 70, ids.size()).clear();
        IntStream.range(5, 80).forEach(i -> volley.run());
        assertThat(ids).isEqualTo(expected);
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void oneFlightPastTheLimitIsRefusedAndChangesNothing(Way way) {
        Range small = new Range(way, Fidelity.builder().maxFlights(3));
        int only = small.room("a", empty().wall(barAt(5)));
        int ordinary = small.launch(Way.ORDINARY, only, shot(), 0);
        small.launch(Way.LIGHT, only, shot(), 0);
        int third = small.launch(only, shot());
        int spare = small.world.create();
        Launcher launcher = small.flights.launcher(only, shot());
        long digest = small.simulation.digest();

        List<Runnable> launches = List.of(
                () -> small.flights.launch(spare, only, shot()),
                () -> small.flights.launch(spare, launcher),
                () -> small.flights.launchLight(only, shot(), 9, 0),
                () -> small.flights.launchLight(launcher, 0));
        for (Runnable launch : launches) {
            assertThatThrownBy(launch::run)
                    .isInstanceOf(OffstageException.class)
                    .hasMessageContainingAll("limit of 3 flights", "maxFlights");
        }
        assertThat(small.simulation.digest()).isEqualTo(digest);
        small.flights.launch(ordinary, launcher);
        small.world.delete(third);
        small.launch(only, shot());
        small.run(5);
        launches.subList(1, 4).forEach(Runnable::run);
        assertThat(small.flights.in(only, new IntBag()).size()).isEqualTo(3);
    }

    @Test
    void misuseIsRefusedBeforeAnEntityIsMade() {
        long digest = range.simulation.digest();

        assertThatThrownBy(() -> range.flights.launchLight(-1, shot(), 5, 0)).hasMessageContaining("not a room");
        assertThatThrownBy(() -> range.flights.launchLight(room, shot(), 0, 0)).hasMessageContaining("lifetime");
        assertThatThrownBy(() -> range.flights.launchLight(room, shot().radius(-1), 5, 0))
                .hasMessageContaining("radius");
        assertThatThrownBy(() -> range.flights.makeLight(room, 0)).hasMessageContaining("not flying");
        assertThatThrownBy(() -> range.flights.cargo(-1)).hasMessageContaining("no cargo");
        assertThatThrownBy(() -> Facet.ofLight(Levels.atMost(PHYSICS), cargo -> true, Sprite.class))
                .hasMessageContaining("Levels.atLeast(Level.PHYSICS)");
        assertThat(range.simulation.digest()).isEqualTo(digest);
    }
}
