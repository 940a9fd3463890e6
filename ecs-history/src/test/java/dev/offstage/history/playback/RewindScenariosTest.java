package dev.offstage.history.playback;

import static dev.offstage.history.playback.Stage.TICK;
import static dev.offstage.history.playback.Stage.play;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.utils.IntBag;
import dev.offstage.core.state.Derived;
import dev.offstage.history.History;
import dev.offstage.history.playback.Stage.Kind;
import dev.offstage.history.playback.Stage.Spot;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The ways in which rewinds go wrong, as a player would meet them. Angles and teleports are in {@link SamplerTest}. */
class RewindScenariosTest {
    @Derived
    public static class Sprite extends Component {}

    private final Stage stage = new Stage(History.builder().keepTicks(100));
    private final Playhead playhead = stage.playhead();

    private IntBag spots() {
        return stage.world
                .getAspectSubscriptionManager()
                .get(Aspect.all(Spot.class))
                .getEntities();
    }

    @Test
    void aResurrectedEntityHasItsOldIdAndItsSprite() {
        stage.simulation.state().rebuild(Spot.class, entity -> stage.add(entity, Sprite.class));
        int hero = stage.world.create();
        long stableId = stage.simulation.stableId(hero);
        stage.add(hero, Spot.class).x = 5;
        playhead.step(2);
        stage.world.delete(hero);
        playhead.step(2);
        assertThat(stage.world.create()).isEqualTo(hero);
        playhead.step(2);

        play(playhead, -1, 4.5);

        assertThat(stage.simulation.entity(stableId)).isEqualTo(hero);
        assertThat(stage.get(hero, Spot.class).x).isEqualTo(5);
        assertThat(stage.get(hero, Sprite.class)).isNotNull();
    }

    @Test
    void aCosmeticChildGoesWithItsRewoundParentAndHoldsNoIdOfTheGames() {
        playhead.step(2);
        int parent = stage.world.create();
        int glow = stage.simulation.createOutside(parent);
        playhead.step(2);
        playhead.seek(1.5);
        assertThat(stage.simulation.isAlive(glow)).isFalse();
        assertThat(stage.simulation.createOutside()).isNotEqualTo(parent);
        playhead.seek(4);
        assertThat(stage.simulation.stableId(parent)).isEqualTo(1);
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
}
