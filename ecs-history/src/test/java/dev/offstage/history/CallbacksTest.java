package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.Component;
import com.artemis.managers.TagManager;
import dev.offstage.core.state.Derived;
import dev.offstage.core.state.Foreign;
import dev.offstage.history.check.SyncTest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a game's own code may do while a restore is under way, and what is left after it has thrown. */
public class CallbacksTest {
    public static class Life extends Component {
        int points;
        Handle handle;
    }

    @Derived
    public static class Picture extends Component {}

    static final class Handle {
        int value;
    }

    static class Listening extends BaseEntitySystem {
        IntConsumer onInsert = entity -> {};

        Listening(Aspect.Builder aspect) {
            super(aspect);
        }

        @Override
        protected void inserted(int entity) {
            onInsert.accept(entity);
        }

        @Override
        protected void processSystem() {}
    }

    private final Listening living = new Listening(Aspect.all(Life.class));
    private final Listening drawn = new Listening(Aspect.all(Picture.class)) {};
    private final Listening later = new Listening(Aspect.one(Life.class)) {};
    private final TagManager tags = new TagManager();
    private final Game game = new Game(living, drawn, later, tags);
    private final int entity = game.world.create();
    private final Life life = game.add(entity, Life.class);

    /** The entity is alive at tick 1, with five points, and gone at tick 2. */
    private void liveAndDie() {
        life.points = 5;
        game.tick();
        game.world.delete(entity);
        game.tick();
    }

    @Test
    void aCallbackThatThrowsDoesNotCutTheRestoreShort() {
        liveAndDie();
        living.onInsert = unused -> {
            throw new IllegalStateException("no texture");
        };
        assertThatThrownBy(() -> game.timeline.seek(1)).hasMessage("no texture");
        assertThat(game.timeline.tick()).isEqualTo(1);
        assertThat(game.get(entity, Life.class).points).isEqualTo(5);
        assertThat(later.getEntityIds().contains(entity)).isTrue();
        game.timeline.seek(2);
        assertThat(later.getEntityIds().isEmpty()).isTrue();
    }

    @Test
    void aTickThatThrewCanBeRewound() {
        game.logic = () -> {
            if (++life.points == 4) {
                game.world.delete(entity);
                throw new IllegalStateException("bug");
            }
        };
        game.tick(3);
        long digest = game.simulation.digest();
        assertThatThrownBy(game::tick).hasMessage("bug");
        game.timeline.seek(3);
        assertThat(game.simulation.isTicking()).isFalse();
        assertThat(game.simulation.digest()).isEqualTo(digest);
    }

    @Test
    void aSyncTestThatThrowsReturnsToWhereItStarted() {
        game.tick(9);
        game.logic = () -> {
            throw new IllegalStateException("bug");
        };
        assertThatThrownBy(() -> SyncTest.run(game.world, 5, tick -> {})).hasMessage("bug");
        assertThat(game.timeline.tick()).isEqualTo(9);
    }

    @Test
    void aSyncTestKeepsTheHistoryOfAGameThatRecordsByItself() {
        int[] untracked = {0};
        game.logic = () -> life.points = untracked[0]++;
        game.simulation.afterTick(game.timeline::record);
        IntStream.range(0, 9).forEach(unused -> game.world.process());
        assertThat(SyncTest.run(game.world, 5, tick -> {})).isPresent();
        assertThat(game.timeline.newest()).isEqualTo(9);
        assertThat(life.points).isEqualTo(8);
    }

    @Test
    void insertedFindsTheTagsOfTheRestoredTick() {
        tags.register("player", entity);
        liveAndDie();
        List<Integer> found = new ArrayList<>();
        living.onInsert = unused -> found.add(tags.getEntityId("player"));
        game.timeline.seek(1);
        assertThat(found).containsExactly(entity);
    }

    @Test
    void whatACallbackWritesWhenADerivedComponentIsRebuiltIsUndone() {
        game.simulation.state().rebuild(Life.class, back -> game.add(back, Picture.class));
        liveAndDie();
        drawn.onInsert = back -> game.get(back, Life.class).points = 0;
        game.timeline.seek(1);
        assertThat(game.get(entity, Picture.class)).isNotNull();
        assertThat(game.get(entity, Life.class).points).isEqualTo(5);
    }

    @Test
    void aForeignObjectThatInsertedReplacesIsReleased() {
        Set<Handle> open = new HashSet<>();
        Foreign<Handle, Integer> hooks = new Foreign<>() {
            @Override
            public Integer capture(Handle handle) {
                return handle.value;
            }

            @Override
            public void apply(Handle handle, Integer state) {
                handle.value = state;
            }

            @Override
            public Handle create(int owner, Integer state) {
                Handle handle = new Handle();
                handle.value = state;
                open.add(handle);
                return handle;
            }

            @Override
            public void release(Handle handle) {
                assertThat(open.remove(handle)).isTrue();
            }
        };
        game.simulation.state().foreign(Handle.class, hooks);
        living.onInsert = made -> game.get(made, Life.class).handle = hooks.create(made, 0);
        game.logic = () -> life.handle.value = 7;
        liveAndDie();
        hooks.release(life.handle);
        game.timeline.seek(1);
        assertThat(open).containsExactly(game.get(entity, Life.class).handle);
        assertThat(game.get(entity, Life.class).handle.value).isEqualTo(7);
    }
}
