package dev.offstage.history.playback;

import static dev.offstage.history.playback.Stage.TICK;
import static dev.offstage.history.playback.Stage.play;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.Entity;
import com.artemis.utils.IntBag;
import dev.offstage.core.state.Derived;
import dev.offstage.core.state.Marked;
import dev.offstage.history.History;
import dev.offstage.history.playback.Stage.Kind;
import dev.offstage.history.playback.Stage.Spot;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The ways in which rewinds go wrong, as a player would meet them. Angles and teleports are in {@link SamplerTest}. */
class RewindScenariosTest {
    @Derived
    public static class Sprite extends Component {
        float drawnAt;
    }

    public static class Aim extends Component {
        int target;
        Entity handle;
    }

    public static class Cargo extends Component {
        String name;
        int[] stock;
    }

    @Marked
    public static class Score extends Component {
        int points;
    }

    private final Stage stage = new Stage(History.builder().keepTicks(100));
    private final Playhead playhead = stage.playhead();

    private IntBag spots() {
        return stage.world
                .getAspectSubscriptionManager()
                .get(Aspect.all(Spot.class))
                .getEntities();
    }

    @Test
    void aResurrectedEntityHasItsOldIdsAndHandle() {
        int victim = stage.world.create();
        long stableId = stage.simulation.stableId(victim);
        stage.add(victim, Spot.class).x = 5;
        Aim aim = stage.add(stage.world.create(), Aim.class);
        aim.target = victim;
        aim.handle = stage.world.getEntity(victim);
        playhead.step(2);
        stage.world.delete(victim);
        playhead.step(2);
        assertThat(stage.world.create()).isEqualTo(victim);
        stage.add(victim, Cargo.class);
        playhead.step(2);

        play(playhead, -1, 4.5);

        assertThat(stage.simulation.entity(stableId)).isEqualTo(victim);
        assertThat(stage.get(aim.target, Spot.class).x).isEqualTo(5);
        assertThat(aim.handle.isActive()).isTrue();
        assertThat(aim.handle.getComponent(Cargo.class)).isNull();
    }

    @Test
    void aResurrectedEntityGetsItsSpriteBackAndTheIdsLastOwnerTakesItsOwnAway() {
        stage.simulation
                .state()
                .rebuild(Spot.class, it -> stage.add(it, Sprite.class).drawnAt = stage.get(it, Spot.class).x);
        int entity = stage.world.create();
        stage.add(entity, Spot.class).x = 5;
        playhead.step(1);
        stage.world.delete(entity);
        playhead.step(1);
        stage.add(stage.world.create(), Spot.class).x = 5;
        stage.add(entity, Sprite.class).drawnAt = 99;
        playhead.step(1);

        playhead.seek(1);

        assertThat(stage.get(entity, Sprite.class).drawnAt).isEqualTo(5);
    }

    @Test
    void aCosmeticChildGoesWithItsRewoundParentAndHoldsNoIdThatThePastNeeds() {
        int old = stage.world.create();
        playhead.step(2);
        stage.world.delete(old);
        playhead.step(1);
        int camera = stage.simulation.createOutside();
        stage.add(camera, Spot.class).x = 5;
        int parent = stage.world.create();
        int glow = stage.simulation.createOutside(parent);
        playhead.step(2);

        playhead.seek(1.5);

        assertThat(stage.simulation.isAlive(glow)).isFalse();
        assertThat(stage.simulation.stableId(old)).isEqualTo(1);
        assertThat(stage.get(camera, Spot.class).x).isEqualTo(5);
        assertThat(stage.simulation.createOutside()).isNotEqualTo(parent);
        playhead.seek(5);
        assertThat(stage.simulation.stableId(parent)).isEqualTo(2);
    }

    @Test
    void restoringOneTickTwiceHandsOutTheSameFreeIds() {
        int[] first = IntStream.range(0, 6).map(i -> stage.world.create()).toArray();
        for (int index : new int[] {4, 1, 3}) {
            stage.world.delete(first[index]);
            playhead.step(1);
        }
        Supplier<List<Integer>> spawn = () -> {
            stage.world.process();
            return IntStream.range(0, 5).mapToObj(i -> stage.world.create()).toList();
        };
        List<Integer> original = spawn.get();
        stage.timeline.record();
        for (int i = 0; i < 3; i++) {
            stage.timeline.seek(3);
            stage.timeline.seek(3);
            assertThat(spawn.get()).isEqualTo(original).startsWith(first[4], first[1], first[3]);
        }
    }

    @Test
    void recordingDoesNotChangeWhichIdsEntitiesGet() {
        Function<Boolean, List<Integer>> play = recording -> {
            Stage other = new Stage();
            int a = other.world.create();
            int b = other.world.create();
            other.world.delete(b);
            if (recording) {
                other.timeline.record();
            }
            other.world.delete(a);
            int early = other.world.create();
            other.world.process();
            return List.of(early, other.world.create(), other.world.create());
        };
        assertThat(play.apply(true)).isEqualTo(play.apply(false));
    }

    @Test
    void spawningAfterTheSameRestoreAgainAndAgainGivesTheSameIdsInTheSameOrder() {
        List<String> orders = new ArrayList<>();
        stage.logic = tick -> {
            IntBag spots = spots();
            orders.add(spots.toString());
            if (tick % 3 == 0) {
                stage.world.delete(spots.get((int) (tick * 7 % spots.size())));
            }
            stage.add(stage.world.create(), Spot.class);
        };
        playhead.step(10);
        orders.clear();
        playhead.step(30);
        List<String> original = List.copyOf(orders);
        for (int again = 0; again < 3; again++) {
            stage.world.create();
            playhead.seek(10);
            playhead.dropFuture();
            orders.clear();
            playhead.step(30);
            assertThat(orders).isEqualTo(original);
        }
    }

    @Test
    void aFullBufferRewindsToItsVeryStartWithValuesWrittenLongAgo() {
        int statue = stage.world.create();
        stage.add(statue, Spot.class).y = 42;
        int walker = stage.walker();
        playhead.step(2000);
        stage.world.delete(statue);
        playhead.step(1);
        playhead.holdRewind(true);
        for (int frame = 0; frame < 200; frame++) {
            playhead.update(1 / 60.0);
        }
        assertThat(playhead.position()).isEqualTo(1901);
        assertThat(stage.get(walker, Spot.class).x).isEqualTo(1901);
        assertThat(stage.get(statue, Spot.class).y).isEqualTo(42);
    }

    @Test
    void aBufferOfSecondsStepsToItsVeryStart() {
        Stage bounded = new Stage(History.builder().keepSeconds(2));
        int walker = bounded.walker();
        bounded.add(walker, Cargo.class).name = "written once";
        Playhead player = bounded.playhead();
        player.step(1000);
        bounded.logic = tick -> bounded.world.delete(walker);
        player.step(1);
        while (bounded.timeline.step(-1)) {
            assertThat(bounded.get(walker, Spot.class).x).isEqualTo((float) bounded.timeline.tick());
        }
        assertThat(bounded.timeline.tick()).isEqualTo(bounded.timeline.oldest()).isEqualTo(1001 - 128);
        assertThat(bounded.get(walker, Cargo.class).name).isEqualTo("written once");
    }

    @Test
    void resumingBetweenTicksCarriesNoSampledValueIntoTheSimulation() {
        int ball = stage.world.create();
        Spot spot = stage.add(ball, Spot.class);
        stage.logic = tick -> spot.x = spot.x * 1.01f + 1;
        playhead.step(50);
        long digest = stage.simulation.digest();
        Sampler<Spot> sampler = Sampler.builder(playhead, Spot.class).build();
        Spot drawn = new Spot();

        playhead.seek(20.5);
        sampler.sample(ball, drawn);
        assertThat(drawn.x).isLessThan(spot.x);
        playhead.dropFuture();
        for (int frame = 0; frame < 118; frame++) {
            play(playhead, 1, 0.25);
            sampler.sample(ball, drawn);
        }
        assertThat(stage.simulation.digest()).isEqualTo(digest);
    }

    @Test
    void rewindingAndSamplingKeepWorkingAsTheWorldGrows() {
        stage.logic = tick -> {
            IntBag spots = spots();
            for (int i = 0; i < spots.size(); i++) {
                stage.get(spots.get(i), Spot.class).x = tick;
            }
            for (int i = 0; i < tick * 3; i++) {
                stage.add(stage.world.create(), Spot.class).x = tick;
            }
        };
        Sampler<Spot> sampler = Sampler.builder(playhead, Spot.class).build();
        Spot drawn = new Spot();
        for (int tick : new int[] {3, 20, 60, 5, 40, 2}) {
            play(playhead, tick - 0.5 - playhead.position(), 1);
            IntBag spots = spots();
            assertThat(spots.size()).isEqualTo(3 * tick * (tick + 1) / 2);
            for (int i = 0; i < spots.size(); i++) {
                sampler.sample(spots.get(i), drawn);
                assertThat(drawn.x).isEqualTo(i < spots.size() - 3 * tick ? tick - 0.5f : tick);
            }
        }
    }

    @Test
    void rewindKeepsWorkingAfterASuddenGrowth() {
        int first = stage.world.create();
        playhead.step(1);
        stage.logic = tick -> IntStream.range(0, 2000).forEach(i -> stage.add(stage.world.create(), Spot.class).x = i);
        playhead.step(20);
        stage.add(first, Cargo.class).stock = new int[200_000];
        playhead.step(1);
        long digest = stage.simulation.digest();
        playhead.seek(1);
        assertThat(spots().size()).isZero();
        playhead.seek(22);
        assertThat(stage.simulation.digest()).isEqualTo(digest);
    }

    @Test
    void aWriteInThePastLeavesNoStaleFuture() {
        int entity = stage.world.create();
        Spot spot = stage.add(entity, Spot.class);
        stage.logic = tick -> spot.room++;
        playhead.step(10);
        stage.timeline.seek(4);
        assertThat(stage.timeline.isInPast()).isTrue();
        spot.room = 100;
        stage.world.process();
        stage.timeline.record();
        assertThat(stage.timeline.newest()).isEqualTo(5);
        assertThatThrownBy(() -> stage.timeline.seek(6)).hasMessage("Tick 6 is not kept. Choose one from 0 to 5.");
        playhead.step(3);
        assertThat(stage.timeline.valueAt(entity, Spot.class, 7).room).isEqualTo(103);
        assertThat(stage.timeline.valueAt(entity, Spot.class, 4).room).isEqualTo(4);
    }

    @Test
    void anEditInThePastLeavesNoStateEventOrEffectOfTheOldFuture() {
        Spot fuse = stage.add(stage.world.create(), Spot.class);
        stage.logic = tick -> {
            if (tick == 10 && fuse.room == 0) {
                fuse.x = 1;
                stage.log.log(Kind.SPARK, 0, 0, 0, 0, 0);
                stage.log.start(Kind.SPARK, 0, 0, 0, 0, 0);
            }
        };
        Effects<Kind> effects = Effects.builder(playhead, stage.log)
                .closedForm(Kind.SPARK, 1, (event, age, emitted) -> {})
                .build();
        playhead.step(20);
        assertThat(effects.draw(0)).isEqualTo(2);

        playhead.seek(4.5);
        stage.simulation.edit(world -> fuse.room = 1);
        stage.timeline.record();
        assertThat(stage.timeline.newest()).isEqualTo(5);
        play(playhead, 1, 15.5);

        assertThat(playhead.position()).isEqualTo(20);
        assertThat(fuse.x).isZero();
        assertThat(effects.draw(0)).isZero();
    }

    @Test
    void aNewLevelKeepsNothingOfTheOldOnesHistory() {
        List<Long> heard = new ArrayList<>();
        stage.log.listen(playhead, (event, forward) -> heard.add(event.tick()));
        Effects<Kind> effects = Effects.builder(playhead, stage.log)
                .closedForm(Kind.SMOKE, 1, (event, age, emitted) -> {})
                .build();
        stage.log.start(Kind.SMOKE, 0, 0, 0, 0, 0);
        playhead.update(30.5 * TICK);
        assertThat(effects.draw(0)).isEqualTo(1);
        heard.clear();

        stage.timeline.clear();
        assertThat(effects.draw(0)).isZero();
        playhead.step(3);
        play(playhead, -1, 100);

        assertThat(playhead.position()).isEqualTo(31);
        assertThat(effects.draw(0)).isZero();
        assertThat(heard).isEmpty();
    }

    @Test
    void aNewLevelRecordsMarkedComponentsAfresh() {
        int entity = stage.world.create();
        stage.add(entity, Score.class).points = 3;
        playhead.step(5);
        stage.timeline.clear();
        assertThat(stage.timeline.step(-1)).isFalse();
        assertThatThrownBy(() -> stage.timeline.seek(3)).hasMessageContaining("Nothing has been recorded");

        playhead.step(1);
        stage.get(entity, Score.class).points = 4;
        stage.simulation.marks(Score.class).mark(entity);
        playhead.step(1);
        stage.timeline.step(-10);

        assertThat(stage.timeline.tick()).isEqualTo(5);
        assertThat(stage.get(entity, Score.class).points).isEqualTo(3);
    }

    @Test
    void aComponentLeakedOntoADeletedEntityDoesNotBreakHistory() {
        int entity = stage.world.create();
        playhead.step(1);
        stage.logic = tick -> {
            stage.world.delete(entity);
            stage.add(entity, Spot.class);
        };
        playhead.step(1);
        playhead.seek(1);
        assertThat(stage.get(entity, Spot.class)).isNull();
    }
}
