package dev.offstage.fidelity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.core.Alarm;
import dev.offstage.core.Gauge;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Saves;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Jumping over idle ticks, with flights, gauges, levels, rewinds and saves. */
class SleepTest {
    private static final int TICKS = 12_000;
    private static final List<Way> WAYS = List.of(Way.values());

    /** Guns that fire when their pressure is up, and which an alarm slows down or speeds up, and moves their target. */
    private static final class Battery {
        final Range range = new Range(Way.ORDINARY, Fidelity.builder().linger(70), new History());
        final Simulation simulation = range.simulation;
        final Timeline timeline = range.world.getSystem(Timeline.class);
        final Gauge pressure = simulation.gauge("pressure", 0, 3000).onRise(2500, this::fire);
        final Alarm shift = simulation.alarm("shift", this::changeShift);

        Battery(long seed) {
            Random random = new Random(seed);
            for (int i = 0; i < 3; i++) {
                int gun = range.world.create();
                int room = range.room("room" + i, target(100));
                range.rooms.place(room, 600.0 * i, 0, 600, 600);
                range.rooms.join(gun, room);
                range.target(room, 0);
                pressure.set(gun, random.nextInt(2500));
                pressure.setRate(gun, 1 + i);
                shift.set(gun, 1L + random.nextInt(5000));
            }
        }

        static Layout.Builder target(int distance) {
            return Range.empty().sensor(0, Range.barAt(distance));
        }

        int roll(int entity, int sides) {
            return simulation.dice().roll(simulation.stableId(entity), simulation.tick(), sides);
        }

        void fire(int gun) {
            pressure.add(gun, -1000L - roll(gun, 2000));
            range.launch(WAYS.get(roll(gun, 4)), range.rooms.roomOf(gun), Range.shot(), 1 + roll(gun, 900));
        }

        void changeShift(int gun) {
            pressure.setRate(gun, roll(gun, 7) - 1L);
            range.rooms.setLayout(
                    range.rooms.roomOf(gun), target(roll(gun, 500)).build());
            shift.set(gun, simulation.tick() + 1 + roll(gun, 2500));
        }
    }

    @Property(tries = 12, seed = "18")
    void sleepingThroughRewindsAndSavesEqualsTickingInRealRooms(@ForAll long seed) {
        Battery real = new Battery(seed);
        real.range.rooms.pinAll(Level.REAL);
        long[] digests = new long[TICKS / 100 + 1];
        for (int i = 0; i < digests.length; i++) {
            digests[i] = real.simulation.digest();
            real.range.run(100);
        }

        Random random = new Random(seed);
        Saves saves = Saves.builder("battery").build();
        Battery game = new Battery(seed);
        game.timeline.record();
        long skipped = 0;
        while (game.simulation.tick() < TICKS) {
            long before = game.simulation.tick();
            long ticks = Math.min(TICKS - before, 100L * (1 + random.nextInt(12)));
            skipped += game.simulation.advance(ticks).skipped();
            assertThat(game.simulation.digest()).isEqualTo(digests[(int) (game.simulation.tick() / 100)]);
            game.timeline.record();
            switch (random.nextInt(6)) {
                case 0 -> game.timeline.step(-1);
                case 1 -> game.range.rooms.focus(game.range.rooms.all()[random.nextInt(3)]);
                case 2 -> {
                    Battery next = new Battery(0);
                    saves.read(saves.capture(game.range.world).toBytes()).restore(next.range.world);
                    game = next;
                    game.timeline.record();
                }
                default -> game.range.rooms.focus();
            }
        }

        assertThat(real.range.log).hasSizeGreaterThan(10);
        assertThat(skipped).isGreaterThan(TICKS / 2);
    }

    @Test
    void aRoomLingersForAsLongAsItWouldHaveByTicking() {
        List<List<String>> changes = new ArrayList<>();
        for (boolean jump : new boolean[] {false, true}) {
            Range range = new Range(Fidelity.builder().linger(500));
            int room = range.room("range", Range.empty());
            range.rooms.focus(room);
            range.simulation.advance(jump ? 77 : 0);
            range.run(jump ? 0 : 77);
            range.rooms.onLevelChange((which, from, to) -> range.log.add(range.simulation.tick() + " " + to));
            range.rooms.focus();
            range.simulation.advance(jump ? 2000 : 0);
            range.run(jump ? 0 : 2000);
            changes.add(range.log);
        }

        assertThat(changes.get(1)).isEqualTo(changes.get(0)).containsExactly("577 ABSTRACT");
    }

    @Test
    void aRealRoomIsTickedOnlyWhileSomethingIsInItsAir() {
        Range range = Range.at(Level.REAL);
        int room = range.room("range", Battery.target(100));
        range.sink(room, 0);
        range.launch(room, Range.shot());

        assertThat(range.simulation.advance(10_000).skipped()).isBetween(9_895L, 9_899L);
        assertThat(range.log).containsExactly("100 SENSOR");
    }

    @Test
    void aSaveFromBeforeAThresholdWasLoweredHearsTheNewOne() {
        Saves saves = Saves.builder("battery").build();
        Range old = new Range();
        Gauge pressure = old.simulation.gauge("pressure", 0, 1000).onRise(900, gun -> {});
        int gun = old.world.create();
        pressure.set(gun, 0);
        pressure.setRate(gun, 1);
        old.simulation.advance(300);

        Range updated = new Range();
        updated.simulation
                .gauge("pressure", 0, 1000)
                .onRise(500, entity -> updated.log.add("at " + updated.simulation.tick()));
        saves.read(saves.capture(old.world).toBytes()).restore(updated.world);
        updated.simulation.advance(1000);

        assertThat(updated.log).containsExactly("at 500");
    }
}
