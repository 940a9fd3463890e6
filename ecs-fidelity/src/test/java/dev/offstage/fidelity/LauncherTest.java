package dev.offstage.fidelity;

import static dev.offstage.fidelity.Range.barAt;
import static dev.offstage.fidelity.Range.empty;
import static dev.offstage.fidelity.Range.shot;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.OffstageException;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A warm launcher notices whatever changes on its shots' way, with one of them in the air and for the next. */
@ParameterizedClass
@EnumSource(
        value = Way.class,
        names = {"ORDINARY_FROM_A_LAUNCHER", "LIGHT_FROM_A_LAUNCHER"})
class LauncherTest {
    private final Range range;
    private final Rooms rooms;
    private final int near;
    private final int far;
    private final int target;
    private final List<String> heard = new ArrayList<>();

    /** A shot crosses into the far room in step 41, meets its target in step 60 and its wall in step 80. */
    LauncherTest(Way way) {
        range = new Range(way, Fidelity.builder(), new History());
        rooms = range.rooms;
        near = range.room("near", Layout.builder(50.5, 600));
        far = range.room("far", empty().sensor(0, barAt(10)).wall(barAt(30)));
        rooms.place(near, 0, 0, 50.5, 600);
        rooms.place(far, 50.5, 0, 600, 600);
        target = range.target(far, 0);
        range.flights.onArrival(arrival -> heard.add(arrival.kind() + " in " + rooms.name(arrival.room())
                + (arrival.recipient() < 0 ? "" : " at " + range.simulation.stableId(arrival.recipient()))));
        assertThat(shoot(0, () -> {})).containsExactly("CROSSED in far", "SENSOR in far at 3", "DESTROYED in far");
    }

    private List<String> shoot(int ticks, Runnable change) {
        heard.clear();
        range.launch(near, shot());
        range.run(ticks);
        change.run();
        range.run(100 - ticks);
        return List.copyOf(heard);
    }

    private void bothThisShotAndTheNext(int ticks, Runnable change, String... expected) {
        assertThat(shoot(ticks, change)).containsExactly(expected);
        assertThat(shoot(0, () -> {})).containsExactly(expected);
    }

    @Test
    void aWarmShotTakesNoStepsAndCountsItsLegsAsHits() {
        Counters before = range.flights.counters();
        shoot(0, () -> {});

        assertThat(range.flights.counters().steps()).isEqualTo(before.steps());
        assertThat(range.flights.counters().hits()).isEqualTo(before.hits() + 3);
    }

    @Test
    void anEditOfTheNextRoom() {
        bothThisShotAndTheNext(
                20, () -> rooms.setLayout(far, empty().wall(barAt(5)).build()), "CROSSED in far", "DESTROYED in far");
    }

    @Test
    void aSlotThatIsBoundAnew() {
        int other = range.world.create();
        bothThisShotAndTheNext(
                50,
                () -> rooms.bind(far, 0, other),
                "CROSSED in far",
                "SENSOR in far at " + range.simulation.stableId(other),
                "DESTROYED in far");
    }

    @Test
    void aRecipientWhoseIdGoesToAnother() {
        Runnable replace = () -> {
            range.world.delete(target);
            range.run(1);
            while (range.simulation.stableId(target) == 0) {
                range.world.create();
            }
        };
        bothThisShotAndTheNext(50, replace, "CROSSED in far", "DESTROYED in far");
    }

    @Test
    void aRecipientThatARewindBringsBack() {
        Timeline timeline = range.world.getSystem(Timeline.class);
        timeline.record();
        range.world.delete(target);
        range.flights.clearMemo();
        assertThat(shoot(0, () -> {})).containsExactly("CROSSED in far", "DESTROYED in far");
        timeline.seek(100);

        assertThat(shoot(0, () -> {})).contains("SENSOR in far at 3");
    }

    @Test
    void aSlotThatBecomesAPortalAsAShotIsRefusedThere() {
        int cellar = range.room("cellar", empty().wall(barAt(5)));
        range.flights.onArrival(arrival -> {
            if (arrival.kind() == Arrival.Kind.SENSOR) {
                rooms.portal(far, 0, cellar, 10, 300, 0);
            }
        });

        assertThat(shoot(19, () -> range.launch(near, shot())))
                .containsExactly(
                        "CROSSED in far",
                        "SENSOR in far at 3",
                        "CROSSED in far",
                        "PORTAL in cellar",
                        "DESTROYED in far",
                        "DESTROYED in cellar");
        bothThisShotAndTheNext(50, () -> rooms.remove(cellar), "CROSSED in far", "DESTROYED in far");
    }

    @Test
    void aNeighbourThatMovesAwayAndOneThatTakesItsPlace() {
        bothThisShotAndTheNext(20, () -> rooms.place(far, 5000, 0, 600, 600), "LOST in near");
        Runnable build = () -> rooms.place(range.room("new", empty().wall(barAt(5))), 50.5, 0, 600, 600);
        bothThisShotAndTheNext(20, build, "CROSSED in new", "DESTROYED in new");
    }

    @Test
    void aRoomWithPhysicsStepsEveryShotItself() {
        rooms.pinAll(Level.PHYSICS);
        long hits = range.flights.counters().hits();

        assertThat(range.stepsDuring(() -> shoot(0, () -> {}))).isEqualTo(80);
        assertThat(range.flights.counters().hits()).isEqualTo(hits);
    }

    @Test
    void aLauncherWhoseRoomIsGoneIsRefused() {
        Launcher launcher = range.flights.launcher(near, shot());
        range.flights.launchLight(launcher, 0);
        range.run(1);
        rooms.remove(near);
        long digest = range.simulation.digest();

        assertThatThrownBy(() -> range.flights.launchLight(launcher, 0))
                .isInstanceOf(OffstageException.class)
                .hasMessageContainingAll("has been removed", "Flights.launcher");
        assertThat(range.simulation.digest()).isEqualTo(digest);
    }

    @Test
    void aLauncherIsAValueThatCopiesItsBodyAndServesATwinWorld() {
        Body body = shot();
        Launcher launcher = range.flights.launcher(near, body, 50);
        body.at(0, 0);
        range.flights.launchLight(launcher, 0);
        range.run(1);
        Range twin = new Range();
        twin.room("near", empty().wall(barAt(7)));
        twin.flights.launchLight(launcher, 0);
        twin.run(50);

        assertThat(launcher)
                .isEqualTo(range.flights.launcher(near, shot(), 50))
                .hasSameHashCodeAs(range.flights.launcher(near, shot(), 50))
                .isNotEqualTo(range.flights.launcher(near, shot()))
                .isNotEqualTo(range.flights.launcher(far, shot(), 50));
        assertThat(twin.log).containsExactly("7 DESTROYED");
    }
}
