package dev.offstage.fidelity;

import static dev.offstage.fidelity.Range.barAt;
import static dev.offstage.fidelity.Range.empty;
import static dev.offstage.fidelity.Range.shot;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.utils.IntBag;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Many shots from launchers that arrive on the same ticks, while listeners meddle with those that have yet to be announced. */
class SalvoTest {
    /** Two rooms side by side. Shots cross from the first, or start in the second, and meet two targets and a wall there. */
    private static final class Battery {
        final Range range = new Range(Way.LIGHT_FROM_A_LAUNCHER, Fidelity.builder(), new History());
        final Timeline timeline = range.world.getSystem(Timeline.class);
        final Flights flights = range.flights;
        final int near = range.room("near", Layout.builder(13.5, 600));
        final int far = range.room("far", targetsAt(2));
        final List<Launcher> launchers = new ArrayList<>();
        final List<String> heard = new ArrayList<>();
        final Random random;

        Battery(Level level, long seed) {
            random = new Random(seed);
            range.rooms.place(near, 0, 0, 13.5, 600);
            range.rooms.place(far, 13.5, 0, 600, 600);
            range.target(far, 0);
            range.target(far, 1);
            range.rooms.pinAll(level);
            for (int i = 0; i < 6; i++) {
                launchers.add(flights.launcher(i < 2 ? near : far, shot().at(10 - i, 300), i == 5 ? 7 : 60));
            }
            flights.onArrival(this::meddle);
            flights.onArrival(arrival -> heard.add("still " + arrival.entity() + " with " + arrival.cargo()));
            timeline.record();
        }

        static Layout.Builder targetsAt(int tick) {
            return empty().sensor(0, barAt(tick)).sensor(1, barAt(tick + 4)).wall(barAt(tick + 9));
        }

        void meddle(Arrival arrival) {
            int entity = random.nextBoolean() ? arrival.entity() : anyFlight();
            int roll = random.nextInt(14);
            if (roll < 8 && entity >= 0) {
                disturb(entity, roll);
            }
            heard.add(range.simulation.tick() + " " + arrival + " at " + arrival.recipient() + " with "
                    + arrival.cargo());
        }

        void disturb(int entity, int roll) {
            switch (roll) {
                case 0 -> flights.launch(entity, launchers.get(random.nextInt(launchers.size())));
                case 1 -> flights.makeOrdinary(entity);
                case 2 -> flights.makeLight(entity, random.nextInt(100));
                case 3 -> flights.push(entity, 60, 1);
                case 4 -> heard.add(flights.body(entity, new Body()) + " " + range.simulation.describe(entity));
                default -> range.world.delete(entity);
            }
        }

        int anyFlight() {
            IntBag flying = flights.in(far, new IntBag());
            return flying.isEmpty() ? -1 : flying.get(random.nextInt(flying.size()));
        }

        List<String> play() {
            for (int step = 0; step < 30; step++) {
                for (int shots = random.nextInt(step == 12 ? 150 : 6); shots > 0; shots--) {
                    flights.launchLight(launchers.get(random.nextInt(launchers.size())), shots);
                }
                int roll = random.nextInt(40);
                if (roll == 0) {
                    range.rooms.setLayout(far, targetsAt(1 + random.nextInt(3)).build());
                } else if (roll == 1) {
                    range.target(far, random.nextInt(2));
                } else if (roll < 12 && !flights.in(far, new IntBag()).isEmpty()) {
                    disturb(anyFlight(), random.nextInt(6));
                }
                range.run(1);
                timeline.record();
                if (roll > 36) {
                    timeline.seek(Math.max(0, range.simulation.tick() - 1 - random.nextInt(5)));
                }
            }
            range.simulation.advance(100);
            heard.add("digest " + range.simulation.digest());
            return heard;
        }
    }

    @Property(tries = 100, seed = "1")
    void abstractRoomsAnnounceWhatRoomsWithPhysicsDo(@ForAll long seed) {
        assertThat(new Battery(Level.ABSTRACT, seed).play())
                .hasSizeGreaterThan(30)
                .isEqualTo(new Battery(Level.PHYSICS, seed).play());
    }

    /** A launcher keeps its leg for one world at a time, and a capture can put it in two. */
    @Example
    void worldsOnTwoThreadsCanShareALauncher() {
        Range first = new Range();
        Range second = new Range();
        Launcher launcher = first.flights.launcher(first.room("room", empty().wall(barAt(3))), shot());
        second.room("room", empty().wall(barAt(5)));
        int shots = 20_000;

        CompletableFuture<List<String>> other = CompletableFuture.supplyAsync(() -> fire(second, launcher, shots));
        assertThat(fire(first, launcher, shots)).isEqualTo(destroyedFrom(3, shots));
        assertThat(other.join()).isEqualTo(destroyedFrom(5, shots));
    }

    private static List<String> fire(Range range, Launcher launcher, int shots) {
        for (int i = 0; i < shots; i++) {
            range.flights.launchLight(launcher, 0);
            range.run(1);
        }
        range.run(10);
        return range.log;
    }

    private static List<String> destroyedFrom(int tick, int shots) {
        return IntStream.range(tick, tick + shots)
                .mapToObj(at -> at + " DESTROYED")
                .toList();
    }
}
