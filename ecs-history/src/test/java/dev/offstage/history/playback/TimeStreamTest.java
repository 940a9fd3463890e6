package dev.offstage.history.playback;

import static dev.offstage.history.playback.Stage.TICK;
import static dev.offstage.history.playback.Stage.play;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.annotations.EntityId;
import com.artemis.utils.IntBag;
import dev.offstage.OffstageException;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.playback.Stage.Kind;
import dev.offstage.history.playback.Stage.Spot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TimeStreamTest {
    public static class Leash extends Component {
        @EntityId
        public int target = -1;
    }

    private final Stage stage = staged();
    private final Timeline ghosts = stage.timeline.stream("ghosts");
    private final Playhead playhead = stage.playhead();

    private static Stage staged() {
        return new Stage(
                History.builder().stream("ghosts", 8, 20 * TICK, 1 << 20).stream("weather", 1500, 60, 8 << 20));
    }

    private int ghost() {
        int ghost = ghosts.create();
        stage.add(ghost, Spot.class);
        stage.logic = stage.logic.andThen(tick -> stage.get(ghost, Spot.class).x++);
        return ghost;
    }

    /** The x of each entity whose room is the number of a timeline. */
    private static Map<Integer, Float> census(Stage stage, int line) {
        Map<Integer, Float> found = new TreeMap<>();
        IntBag all = stage.world
                .getAspectSubscriptionManager()
                .get(Aspect.all(Spot.class))
                .getEntities();
        for (int i = 0; i < all.size(); i++) {
            Spot spot = stage.get(all.get(i), Spot.class);
            if (spot.room == line) {
                found.put(all.get(i), spot.x);
            }
        }
        return found;
    }

    private static void churn(Stage stage, Timeline timeline, int line, Random random) {
        Map<Integer, Float> living = census(stage, line);
        for (int entity : living.keySet()) {
            switch (random.nextInt(4)) {
                case 0 -> stage.world.delete(entity);
                case 1 -> stage.get(entity, Spot.class).x++;
                default -> {}
            }
        }
        for (int i = random.nextInt(line == 1 ? 9 - living.size() : 30); i > 0; i--) {
            Spot spot = stage.add(timeline.create(), Spot.class);
            spot.room = line;
            spot.x = random.nextInt(1000);
        }
    }

    @Property(tries = 40, seed = "6")
    void rewindingOneTimelineLeavesTheOthersUntouched(@ForAll long seed) {
        Stage game = staged();
        List<Timeline> lines = List.of(game.timeline, game.timeline.stream("ghosts"), game.timeline.stream("weather"));
        List<Map<Long, Map<Integer, Float>>> kept = List.of(new HashMap<>(), new HashMap<>(), new HashMap<>());
        Random random = new Random(seed);
        for (int move = 0; move < 150; move++) {
            if (move == 0 || random.nextInt(3) > 0) {
                game.logic = tick -> lines.forEach(line -> churn(game, line, lines.indexOf(line), random));
                game.world.process();
                for (int i = 0; i < 3; i++) {
                    lines.get(i).record();
                    kept.get(i).put(lines.get(i).tick(), census(game, i));
                }
                continue;
            }
            int moved = random.nextInt(3);
            Timeline line = lines.get(moved);
            long digest = game.simulation.digest();
            if (random.nextBoolean()) {
                line.seek(random.nextLong(line.oldest(), line.newest() + 1));
            } else {
                line.step(random.nextInt(-3, 4));
            }
            for (int i = 0; i < 3; i++) {
                assertThat(census(game, i))
                        .isEqualTo(kept.get(i).get(lines.get(i).tick()));
            }
            if (moved > 0) {
                assertThat(game.simulation.digest()).isEqualTo(digest);
            }
        }
    }

    @Property(tries = 20, seed = "6")
    void aStreamsChurnAndRewindsNeverChangeTheSimulationsIds(@ForAll long seed) {
        Stage alone = staged();
        Stage haunted = staged();
        Timeline weather = haunted.timeline.stream("weather");
        Random random = new Random(seed);
        alone.logic = tick -> churn(alone, alone.timeline, 0, new Random(seed + tick));
        haunted.logic = tick -> {
            churn(haunted, weather, 2, random);
            churn(haunted, haunted.timeline, 0, new Random(seed + tick));
        };
        for (int tick = 0; tick < 60; tick++) {
            alone.world.process();
            haunted.world.process();
            weather.record();
            weather.step(-random.nextInt(2));
            assertThat(census(haunted, 0)).isEqualTo(census(alone, 0));
            assertThat(haunted.simulation.digest()).isEqualTo(alone.simulation.digest());
        }
    }

    @Test
    void streamsRewindTogetherAndAShorterOneWaitsAtItsOldestTick() {
        int ghost = ghost();
        playhead.step(7);
        playhead.add(ghosts);
        playhead.step(93);
        Sampler<Spot> sampler = Sampler.builder(playhead, Spot.class).build();
        Spot seen = new Spot();
        for (double position : new double[] {90.25, 30, 85.5, 100}) {
            play(playhead, position - playhead.position(), 1);
            sampler.sample(ghost, seen);
            assertThat((double) seen.x).isEqualTo(Math.max(80, position));
        }
        stage.timeline.seek(95);
        play(playhead, 0, 1);
        assertThat(stage.get(ghost, Spot.class).x).isEqualTo(95);

        playhead.dropFuture();
        play(playhead, 1, 2.5);
        sampler.sample(ghost, seen);
        assertThat(seen.x).isEqualTo(97.5f);
        assertThat(ghosts.isInPast()).isFalse();
    }

    @Test
    void aStreamRewindsAloneWhileTheGameRunsOnAndThenJoinsItAgain() {
        int ghost = ghost();
        playhead.add(ghosts);
        playhead.step(20);
        playhead.remove(ghosts);
        Playhead own = Playhead.builder(ghosts).build();
        for (int frame = 1; frame <= 10; frame++) {
            play(playhead, 1, 1);
            play(own, -0.25, 1);
            assertThat(stage.get(ghost, Spot.class).x).isEqualTo(20 - frame / 4);
        }
        playhead.add(ghosts);
        playhead.step(5);
        playhead.step(-2);
        assertThat(stage.timeline.tick()).isEqualTo(33);
        assertThat(stage.get(ghost, Spot.class).x).isEqualTo(21);
    }

    @Test
    void anEditInThePastMayTouchAStreamThatFollows() {
        int ghost = ghost();
        playhead.add(ghosts);
        playhead.step(10);
        playhead.step(-5);
        stage.simulation.edit(world -> stage.get(ghost, Spot.class).x = 100);
        stage.timeline.record();
        playhead.update(1);
        playhead.step(1);
        assertThat(stage.get(ghost, Spot.class).x).isEqualTo(101);
    }

    @Test
    void aStreamsOwnPlayheadStopsAtThePresent() {
        playhead.add(ghosts);
        playhead.step(5);
        Playhead own = Playhead.builder(ghosts).build();
        own.seek(2);
        own.update(1);
        own.step(3);
        assertThat(own.position()).isEqualTo(5);
        assertThat(stage.timeline.tick()).isEqualTo(5);
    }

    @Test
    void aTickThatRecordsAStreamItselfIsNotRecordedTwice() {
        Playhead head = stage.builder()
                .tick(() -> {
                    stage.world.process();
                    ghosts.record();
                })
                .build();
        head.add(ghosts);
        head.step(5);
        assertThat(ghosts.newest()).isEqualTo(5);
    }

    @Test
    void aStreamHasItsOwnEvents() {
        EventLog<Kind> log = EventLog.of(ghosts, Kind.class);
        List<String> heard = new ArrayList<>();
        log.listen(playhead, (event, forward) -> heard.add((forward ? "+" : "-") + event.value()));
        stage.logic = tick -> log.log(Kind.BELL, 0, 0, (int) tick, 0, 0);
        playhead.add(ghosts);
        playhead.step(3);
        playhead.step(-1);
        playhead.seek(0);
        playhead.step(1);
        assertThat(heard).containsExactly("+1", "+2", "+3", "-3", "+1");
    }

    @Test
    void aReferenceAcrossStreamsKeepsItsNumberWhileItsTargetComesAndGoes() {
        playhead.add(ghosts);
        playhead.step(1);
        int ghost = ghosts.create();
        Leash leash = stage.add(stage.world.create(), Leash.class);
        leash.target = ghost;
        playhead.step(1);

        ghosts.step(-1);
        assertThat(leash.target).isEqualTo(ghost);
        assertThat(stage.simulation.isAlive(ghost)).isFalse();
        ghosts.step(1);
        assertThat(stage.simulation.isAlive(leash.target)).isTrue();
        ghosts.step(-1);
        assertThat(ghosts.create()).as("another ghost, under the old number").isEqualTo(leash.target);
    }

    @Test
    void aFullStreamSaysHowToEnlargeItAndWorksAgainWhenThereIsRoom() {
        int last = -1;
        for (int i = 0; i < 8; i++) {
            last = ghosts.create();
        }
        assertThatThrownBy(ghosts::create)
                .isInstanceOf(OffstageException.class)
                .hasMessageContainingAll("'ghosts'", "full at 8", "History.builder().stream(");
        assertThat(stage.simulation.stableId(stage.world.create())).isEqualTo(1);
        stage.world.delete(last);
        stage.world.process();
        assertThat(ghosts.create()).isEqualTo(last);
    }

    @Test
    void timelinesThatCannotFollowAreRefused() {
        assertThatThrownBy(() -> stage.timeline.stream("ghost")).hasMessageContaining("[ghosts, weather]");
        assertThatThrownBy(() -> playhead.add(staged().timeline.stream("ghosts")))
                .hasMessageContaining("another world");
        assertThatThrownBy(() -> playhead.remove(stage.timeline)).hasMessageContaining("Pause it");
        assertThatThrownBy(() -> Playhead.builder(ghosts).build().add(stage.timeline))
                .hasMessageContaining("cannot follow a stream");
    }
}
