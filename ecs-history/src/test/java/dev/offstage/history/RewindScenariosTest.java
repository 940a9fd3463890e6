package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.Entity;
import com.artemis.World;
import dev.offstage.core.ChangeMarks;
import dev.offstage.core.Core;
import dev.offstage.core.state.Derived;
import dev.offstage.history.RandomWorld.Counted;
import dev.offstage.history.RandomWorld.Numbers;
import dev.offstage.history.RandomWorld.Things;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Ways in which rewind has failed elsewhere. */
public class RewindScenariosTest {
    @Derived
    public static class Sprite extends Component {
        String image;
    }

    public static class Aim extends Component {
        int target;
        Entity handle;
    }

    private final Game game = new Game();
    private final World world = game.world;
    private final Timeline timeline = game.timeline;

    @Test
    void aResurrectedEntityHasItsOldIdAndHandle() {
        int victim = world.create();
        game.add(victim, Numbers.class).whole = 42;
        Aim aim = game.add(world.create(), Aim.class);
        aim.target = victim;
        aim.handle = world.getEntity(victim);
        game.tick();
        world.delete(victim);
        game.tick(2);
        game.add(world.create(), Things.class);
        game.tick();
        timeline.seek(1);
        assertThat(game.get(aim.target, Numbers.class).whole).isEqualTo(42);
        assertThat(aim.handle.isActive()).isTrue();
        assertThat(aim.handle.getComponent(Things.class)).isNull();
    }

    @Test
    void aResurrectedEntityGetsItsSpriteBackAndTheIdsLastOwnerTakesItsOwnAway() {
        game.simulation
                .state()
                .rebuild(
                        Things.class,
                        entity -> game.add(entity, Sprite.class).image = game.get(entity, Things.class).name);
        int entity = world.create();
        game.add(entity, Things.class).name = "bat";
        game.tick();
        world.delete(entity);
        game.tick();
        game.add(world.create(), Things.class).name = "bat";
        game.add(entity, Sprite.class).image = "impostor";
        game.tick();
        timeline.seek(1);
        assertThat(game.get(entity, Sprite.class).image).isEqualTo("bat");
    }

    @Test
    void aCosmeticChildGoesWithItsRewoundParentAndHoldsNoIdThatThePastNeeds() {
        int old = world.create();
        game.tick();
        world.delete(old);
        game.tick();
        int camera = game.simulation.createOutside();
        game.add(camera, Numbers.class).whole = 5;
        int smoke = game.simulation.createOutside(world.create());
        game.tick();
        timeline.seek(1);
        assertThat(game.simulation.isAlive(smoke)).isFalse();
        assertThat(game.simulation.stableId(old)).isEqualTo(1);
        assertThat(game.get(camera, Numbers.class).whole).isEqualTo(5);
    }

    @Test
    void newEntitiesGetTheSameIdsAfterARestoreHoweverOftenItIsRepeated() {
        int[] first = IntStream.range(0, 6).map(i -> world.create()).toArray();
        for (int index : new int[] {4, 1, 3}) {
            world.delete(first[index]);
            game.tick();
        }
        Supplier<List<Integer>> spawn = () -> {
            world.process();
            return IntStream.range(0, 5).mapToObj(i -> world.create()).toList();
        };
        List<Integer> original = spawn.get();
        game.tick();
        for (int i = 0; i < 3; i++) {
            timeline.seek(3);
            timeline.seek(3);
            assertThat(spawn.get()).isEqualTo(original).startsWith(first[4], first[1], first[3]);
        }
    }

    @Test
    void recordingDoesNotChangeWhichIdsEntitiesGet() {
        Function<Boolean, List<Integer>> play = recording -> {
            Game other = new Game();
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
    void aFullBufferRewindsToItsVeryStartAndKeepsWhatWasWrittenLongAgo() {
        Game bounded = new Game(Core.builder(), History.builder().keepSeconds(2));
        int entity = bounded.world.create();
        bounded.add(entity, Things.class).name = "written once";
        Numbers numbers = bounded.add(entity, Numbers.class);
        bounded.logic = () -> numbers.whole++;
        bounded.tick(1000);
        bounded.world.delete(entity);
        bounded.tick();
        while (bounded.timeline.step(-1)) {
            assertThat(bounded.get(entity, Numbers.class).whole).isEqualTo(bounded.timeline.tick());
        }
        assertThat(bounded.timeline.tick()).isEqualTo(bounded.timeline.oldest()).isEqualTo(1001 - 128);
        assertThat(bounded.get(entity, Things.class).name).isEqualTo("written once");
    }

    @Test
    void rewindKeepsWorkingAsTheStateGrows() {
        int first = world.create();
        game.tick();
        game.logic = () -> IntStream.range(0, 2000).forEach(i -> game.add(world.create(), Numbers.class).whole = i);
        game.tick(20);
        game.add(first, Things.class).stock = new int[200_000];
        game.tick();
        long digest = game.simulation.digest();
        timeline.seek(1);
        assertThat(world.getAspectSubscriptionManager()
                        .get(Aspect.all())
                        .getEntities()
                        .size())
                .isEqualTo(1);
        timeline.seek(22);
        assertThat(game.simulation.digest()).isEqualTo(digest);
    }

    @Test
    void anEditInThePastLeavesNoStaleFuture() {
        int entity = world.create();
        Numbers numbers = game.add(entity, Numbers.class);
        game.logic = () -> numbers.whole++;
        game.tick(10);
        timeline.seek(4);
        assertThat(timeline.isInPast()).isTrue();
        numbers.whole = 100;
        game.tick();
        assertThat(timeline.newest()).isEqualTo(5);
        assertThatThrownBy(() -> timeline.seek(6)).hasMessage("Tick 6 is not kept. Choose one from 1 to 5.");
        game.tick(3);
        assertThat(timeline.valueAt(entity, Numbers.class, 7).whole).isEqualTo(103);
        assertThat(timeline.valueAt(entity, Numbers.class, 4).whole).isEqualTo(4);
    }

    @Test
    void aNewLevelStartsWithNoHistory() {
        int entity = world.create();
        ChangeMarks marks = game.simulation.marks(Counted.class);
        game.add(entity, Counted.class).count = 3;
        game.tick(5);
        timeline.clear();
        assertThat(timeline.step(-1)).isFalse();
        assertThatThrownBy(() -> timeline.seek(3)).hasMessageContaining("Nothing has been recorded");
        game.tick();
        game.get(entity, Counted.class).count = 4;
        marks.mark(entity);
        game.tick();
        timeline.step(-10);
        assertThat(timeline.tick()).isEqualTo(6);
        assertThat(game.get(entity, Counted.class).count).isEqualTo(3);
    }

    @Test
    void aComponentLeakedOntoADeletedEntityDoesNotBreakHistory() {
        int entity = world.create();
        game.tick();
        game.logic = () -> {
            world.delete(entity);
            game.add(entity, Numbers.class);
        };
        game.tick();
        timeline.seek(1);
        assertThat(game.get(entity, Numbers.class)).isNull();
    }
}
