package dev.offstage.fidelity;

import static dev.offstage.fidelity.Level.ABSTRACT;
import static dev.offstage.fidelity.Level.PHYSICS;
import static dev.offstage.fidelity.Level.REAL;
import static dev.offstage.fidelity.Range.empty;
import static dev.offstage.fidelity.Range.shot;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.EntitySubscription.SubscriptionListener;
import com.artemis.utils.IntBag;
import dev.offstage.core.Core;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The focus, neighbours and facets through rewinds and loads, and what a game takes away behind the library's back. */
class RestoredRoomsTest {
    public static final class Unit extends Component {
        int steps;
    }

    public static final class Shadow extends Component {
        int entity;
    }

    private final List<Integer> released = new ArrayList<>();
    private final Range range = new Range(
            Way.ORDINARY,
            Fidelity.builder()
                    .neighbours(PHYSICS, 1)
                    .facet(Facet.of(Levels.only(REAL), Aspect.all(Unit.class), Shadow.class)
                            .onAttach(this::castShadow)
                            .onRelease(this::dropShadow)),
            Core.builder().outsideEntities(10).build(),
            new History());
    private final Rooms rooms = range.rooms;
    private final Timeline timeline = range.world.getSystem(Timeline.class);

    private void castShadow(int entity) {
        range.world.getMapper(Shadow.class).get(entity).entity = range.simulation.createOutside(entity);
    }

    private void dropShadow(int entity) {
        released.add(entity);
        range.world.delete(range.world.getMapper(Shadow.class).get(entity).entity);
    }

    private int unitIn(int room) {
        int unit = range.world.create();
        range.world.getMapper(Unit.class).create(unit);
        rooms.join(unit, room);
        return unit;
    }

    private void tick() {
        range.run(1);
        timeline.record();
    }

    /** The flight is anchored on that tick both before and after the edit, so the rewind finds no change in it. */
    @ParameterizedTest
    @EnumSource
    void aFlightLaunchedOnTheTickOfAnEditPassesTheWallThatARewindTakesAway(Way way) {
        int room = range.room("range", empty());
        tick();
        int flight = range.launch(way, room, shot(), 0);
        timeline.record();
        rooms.setLayout(room, empty().wall(Range.barAt(20)).build());
        range.run(5);
        timeline.record();

        timeline.seek(1);
        range.run(30);

        assertThat(range.log).isEmpty();
        assertThat(range.body(flight).x).isEqualTo(40);
    }

    private Level level(String room) {
        return rooms.level(rooms.find(room));
    }

    @Test
    void theFocusAndPinsOutliveARewindPastTheirRoomsCreation() {
        tick();
        rooms.focus(range.room("cave", empty()));
        rooms.pin(range.room("mine", empty()), PHYSICS);
        tick();
        timeline.seek(1);
        assertThat(rooms.focused()).isEmpty();
        timeline.seek(2);
        assertThat(List.of(level("cave"), level("mine"))).containsExactly(REAL, PHYSICS);

        timeline.seek(1);
        List.of("attic", "mine", "cave").forEach(name -> range.room(name, empty()));
        assertThat(List.of(level("attic"), level("mine"), level("cave"))).containsExactly(ABSTRACT, PHYSICS, REAL);
    }

    @Test
    void theFocusComesBackWithARoomThatWasRemoved() {
        int cave = range.room("cave", empty());
        rooms.focus(cave);
        tick();
        rooms.remove(cave);
        tick();
        timeline.seek(1);

        assertThat(rooms.focused()).containsExactly(cave);
        assertThat(level("cave")).isEqualTo(REAL);
    }

    @Test
    void aLoadThatSwapsTwoRoomsIdsLeavesEachItsOwnLevel(@TempDir Path folder) {
        Saves saves = Saves.builder("game").allow(Layout.class).build();
        Range other = new Range(
                Way.ORDINARY,
                Fidelity.builder(),
                Core.builder().outsideEntities(10).build());
        other.room("mine", empty());
        int cave = other.room("cave", empty());
        saves.save(other.world, folder.resolve("game.sav"));
        rooms.focus(range.room("cave", empty()));
        rooms.pin(range.room("mine", empty()), PHYSICS);
        assertThat(rooms.find("mine")).isEqualTo(cave);

        saves.load(range.world, folder.resolve("game.sav"));
        assertThat(rooms.focused()).containsExactly(cave);
        assertThat(List.of(level("cave"), level("mine"))).containsExactly(REAL, PHYSICS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"connection", "portal", "edge"})
    void aRoomThatComesBackIsANeighbourAgain(String way) {
        int hall = range.room("hall", empty());
        int cellar = range.room("cellar", empty());
        switch (way) {
            case "connection" -> rooms.connect(hall, cellar);
            case "portal" -> rooms.portal(hall, 0, cellar, 1, 1, 0);
            default -> {
                rooms.place(hall, 0, 0, 600, 600);
                rooms.place(cellar, 0, 600, 600, 600);
            }
        }
        rooms.focus(hall);
        tick();
        rooms.remove(cellar);
        tick();
        assertThat(rooms.neighbours(hall)).isEmpty();
        timeline.seek(1);

        assertThat(rooms.neighbours(hall)).containsExactly(cellar);
        assertThat(rooms.neighbours(cellar)).containsExactly(hall);
        assertThat(level("cellar")).isEqualTo(PHYSICS);
    }

    @Test
    void aRestoreNeedsNoMoreOutsideIdsThanItsTwoTicks() {
        int hall = range.room("hall", empty());
        rooms.focus(hall);
        int[] units = IntStream.range(0, 10).map(i -> unitIn(hall)).toArray();
        for (int i = 0; i < 3; i++) {
            IntStream.of(units)
                    .forEach(unit -> range.world.getMapper(Unit.class).get(unit).steps++);
            tick();
        }
        timeline.step(-1);

        assertThat(released).hasSize(10);
        assertThat(IntStream.of(units)
                        .map(unit -> range.world.getMapper(Shadow.class).get(unit).entity)
                        .filter(range.simulation::isAlive)
                        .distinct())
                .hasSize(10);
    }

    @Test
    void aCallbackInARestoreFindsTheFlightThatItIsToldOf() {
        int ball = range.launch(range.room("hall", empty()), shot(), 5);
        List<Double> places = new ArrayList<>();
        IntStream.range(0, 8).forEach(i -> tick());
        range.world
                .getAspectSubscriptionManager()
                .get(Aspect.all(Flight.class))
                .addSubscriptionListener(new SubscriptionListener() {
                    @Override
                    public void inserted(IntBag entities) {
                        places.add(range.body(ball).x);
                    }

                    @Override
                    public void removed(IntBag entities) {}
                });
        timeline.seek(3);

        assertThat(places).containsExactly(13.0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void deletingARoomThroughArtemisTakesItsEntitiesAtOnce(boolean recording) {
        int hall = range.room("hall", empty());
        rooms.focus(hall);
        int unit = unitIn(hall);
        int light = range.launch(Way.LIGHT, hall, shot(), 0);
        tick();
        range.world.delete(hall);
        if (recording) {
            timeline.record();
        }

        assertThat(IntStream.of(unit, light)).noneMatch(range.simulation::isAlive);
        range.run(1);
        assertThat(released).containsExactly(unit);
        assertThat(List.of(range.world.create(), range.world.create())).containsExactly(hall, unit);
    }

    @Test
    void aFlightWhoseComponentGoesBeforeAnyFlushLeavesNothingBehind() {
        Range small = new Range(Fidelity.builder()
                .maxFlights(1)
                .facet(Facet.of(Levels.only(ABSTRACT), Aspect.all(Unit.class), Shadow.class)));
        int hall = small.room("hall", empty());
        int unit = small.world.create();
        small.world.getMapper(Unit.class).create(unit);
        small.flights.launch(unit, hall, shot());
        small.world.getMapper(Flight.class).remove(unit);
        small.run(1);

        assertThat(small.world.getMapper(Shadow.class).has(unit)).isFalse();
        assertThat(small.flights.isFlying(small.launch(hall, shot()))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(classes = {Flight.class, Resident.class})
    void removingTheLibrarysComponentByHandLeavesNoFacetBehind(Class<? extends Component> type) {
        int hall = range.room("hall", empty());
        rooms.focus(hall);
        int[] units = {unitIn(hall), unitIn(hall)};
        if (type == Flight.class) {
            IntStream.of(units).forEach(unit -> range.flights.launch(unit, hall, shot()));
        }
        tick();
        range.world.getMapper(type).remove(units[0]);
        timeline.record();
        range.world.getMapper(type).remove(units[1]);
        range.run(1);

        assertThat(released).containsExactly(units[0], units[1]);
        assertThat(IntStream.of(units)).noneMatch(range.world.getMapper(Shadow.class)::has);
        assertThat(rooms.entities(hall, new IntBag()).size()).isZero();
        range.run(700);
        assertThat(range.log).isEmpty();
    }
}
