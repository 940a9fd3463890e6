package dev.offstage.history.playback;

import static dev.offstage.history.playback.Stage.TICK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.history.playback.Stage.Kind;
import dev.offstage.history.playback.Stage.Spot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** A moment looks the same however it was reached. Times are binary fractions, so "the same" is bit for bit. */
class SameMomentTest {
    private static final int TICKS = 120;

    /** Moments are counted in these parts of a tick. */
    private static final int PARTS = 8;

    /** A random game with births, deaths, teleports, sparks and loops, and a view of it. */
    private static final class Show {
        final Stage stage = new Stage();
        final Playhead playhead;
        final Puffs.Canvas canvas = new Puffs.Canvas();
        final Sampler<Spot> sampler;
        final Effects<Kind> effects;
        final int first = stage.world.create();

        Show(long seed, boolean unevenTicks, boolean forgetful) {
            stage.logic = tick -> act(new Random(seed + tick * 7919));
            playhead = stage.builder()
                    .tick(() -> {
                        stage.world.setDelta(unevenTicks ? TICK * (1 + stage.simulation.tick() % 3) / 2 : TICK);
                        stage.world.process();
                    })
                    .build();
            sampler = Sampler.builder(playhead, Spot.class)
                    .radians("angle")
                    .teleportOnChange("room")
                    .build();
            effects = Effects.builder(playhead, stage.log)
                    .closedForm(Kind.SPARK, 0.3, (event, age, emitted) -> canvas.marks.add(event + " " + age + emitted))
                    .stateful(Kind.SMOKE, 0.2, Puffs.STEP, () -> new Puffs(canvas, sampler, forgetful))
                    .build();
        }

        private void act(Random random) {
            for (int entity = first; entity < first + 12; entity++) {
                if (!stage.simulation.isAlive(entity)) {
                    continue;
                }
                Spot spot = stage.add(entity, Spot.class);
                spot.x += random.nextFloat();
                spot.angle = random.nextFloat(-3.14f, 3.14f);
                Kind kind = random.nextBoolean() ? Kind.SPARK : Kind.SMOKE;
                switch (random.nextInt(24)) {
                    case 0 -> stage.world.delete(entity);
                    case 1 -> spot.room ^= 1;
                    case 2, 3 -> stage.log.log(kind, spot.room, entity, 0, spot.x, 0);
                    case 4 -> stage.log.start(kind, spot.room, entity, 0, spot.x, 0);
                    case 5, 6 -> stage.log.stop(kind, entity);
                    default -> spot.y++;
                }
            }
            if (random.nextInt(3) == 0) {
                stage.world.create();
            }
        }

        List<String> picture() {
            canvas.marks.clear();
            effects.draw(0);
            Spot spot = new Spot();
            for (int entity = first; entity < first + 12; entity++) {
                if (sampler.sample(entity, spot)) {
                    canvas.marks.add(entity + ": " + spot.x + " " + spot.y + " " + spot.angle + " " + spot.room);
                }
            }
            canvas.marks.add("digest " + stage.simulation.digest());
            return List.copyOf(canvas.marks);
        }
    }

    @Property(tries = 24, seed = "6")
    void liveBackwardsByJumpsAndAtOtherFrameRates(
            @ForAll long seed, @ForAll boolean unevenTicks, @ForAll boolean forgetful) {
        // The reference only plays live, and never skips a step of an effect.
        Show live = new Show(seed, unevenTicks, forgetful);
        List<List<String>> pictures = new ArrayList<>();
        for (int moment = 0; moment <= TICKS * PARTS; moment++) {
            live.playhead.update(moment == 0 ? 0 : TICK / PARTS);
            pictures.add(live.picture());
        }

        Show show = new Show(seed, unevenTicks, forgetful);
        Random random = new Random(seed);
        for (int move = 0, moment = 0; move < 150; move++) {
            int reach = random.nextInt(4) == 0 ? 400 : 12;
            int target = Math.max(0, Math.min(TICKS * PARTS, moment + random.nextInt(-reach, reach + reach / 2)));
            double seconds = target * TICK / PARTS;
            if (move > 0
                    && random.nextInt(4) == 0
                    && seconds <= show.stage.timeline.seconds(show.stage.timeline.newest())) {
                show.playhead.seekSeconds(seconds);
            } else {
                double speed = Math.scalb(target < moment ? -1.0 : 1.0, random.nextInt(-2, 3));
                Stage.play(show.playhead, speed, (target - moment) / speed / PARTS);
            }
            moment = target;
            if (random.nextInt(20) == 0) {
                show.playhead.dropFuture();
            } else if (random.nextInt(20) == 0) {
                show.effects.draw(1);
            }
            assertThat(show.playhead.seconds()).isEqualTo(seconds);
            assertThat(show.picture()).as("move %d, to moment %d", move, moment).isEqualTo(pictures.get(moment));
        }
    }

    @Property(tries = 20, seed = "6")
    void frameRatesThatDoNotDivideTheTickMeetOnTheSamePicture(@ForAll long seed) {
        Map<Integer, List<String>> pictures = new HashMap<>();
        for (int rate : new int[] {24, 60, 144}) {
            Show show = new Show(seed, false, false);
            for (int frame = 0; frame < 3 * rate; frame++) {
                show.playhead.setSpeed(frame < 2 * rate ? 1 : -0.75);
                show.playhead.update(1.0 / rate);
                show.effects.draw(0);
            }
            pictures.put(rate, show.picture());
        }
        assertThat(pictures.get(24)).isEqualTo(pictures.get(60)).isEqualTo(pictures.get(144));
    }

    @Property(tries = 20, seed = "6")
    void theEventsHeardAndNotUndoneAreThoseBehindThePlayhead(@ForAll long seed) {
        Show show = new Show(seed, false, false);
        Deque<Event<Kind>> standing = new ArrayDeque<>();
        show.stage.log.listen(show.playhead, (event, forward) -> {
            if (forward) {
                standing.addLast(event);
            } else {
                assertThat(standing.removeLast()).isEqualTo(event);
            }
        });
        Random random = new Random(seed);
        for (int move = 0; move < 100; move++) {
            switch (random.nextInt(8)) {
                case 0 -> show.playhead.step(random.nextInt(-5, 6));
                case 1 -> show.playhead.dropFuture();
                default -> Stage.play(show.playhead, random.nextDouble(-3, 4), random.nextDouble(4));
            }
            List<Event<Kind>> behind = new ArrayList<>();
            show.stage.log.forEach(EventLog.EVERY_CHANNEL, 0, show.stage.timeline.tick(), behind::add);
            assertThat(List.copyOf(standing)).isEqualTo(behind);
        }
    }
}
