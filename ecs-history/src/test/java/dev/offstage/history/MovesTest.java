package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.Component;
import dev.offstage.core.Core;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Moves from awkward places, and moves that callbacks work against. */
public class MovesTest {
    public static class Head extends Component {
        int teeth;
    }

    static class Hydra extends BaseEntitySystem {
        IntConsumer onRemove = entity -> {};

        Hydra() {
            super(Aspect.all(Head.class));
        }

        @Override
        protected void removed(int entity) {
            onRemove.accept(entity);
        }

        @Override
        protected void processSystem() {}
    }

    private final Hydra hydra = new Hydra();
    private final Game game = new Game(Core.builder(), History.builder().stream("cellar", 2000, 60, 1 << 24), hydra);
    private final Timeline timeline = game.timeline;

    private int grow(int teeth) {
        int entity = game.world.create();
        game.add(entity, Head.class).teeth = teeth;
        return entity;
    }

    @Test
    void aStepBackFromTicksThatWereNotRecordedEndsAtTheLastThatWas() {
        game.tick(5);
        game.world.process();
        game.world.process();

        assertThat(timeline.step(-1)).isTrue();
        assertThat(timeline.tick()).isEqualTo(5);
    }

    @Test
    void aStepOnFromATickThatWasNotRecordedEndsAtTheNextThatWas() {
        game.tick(5);
        timeline.seek(2);
        game.world.process();

        assertThat(timeline.step(1)).isTrue();
        assertThat(timeline.tick()).isEqualTo(3);
    }

    @Test
    void aStepThatFollowsARecordUndoesAWriteWithNoMark() {
        int head = grow(1);
        game.tick(3);
        timeline.step(-1);
        timeline.record();
        game.get(head, Head.class).teeth = 9;

        timeline.step(-1);

        assertThat(game.get(head, Head.class).teeth).isEqualTo(1);
    }

    @Test
    void eachTickKeepsItsDelta() {
        for (float delta : new float[] {0.25f, 0.5f}) {
            game.world.setDelta(delta);
            game.tick();
        }

        assertThat(List.of(timeline.delta(1), timeline.delta(2))).containsExactly(0.25f, 0.5f);
    }

    @Test
    void anEmptyTimelineSaysToRecord() {
        game.tick();
        timeline.clear();

        assertThatThrownBy(timeline::oldest).hasMessageContaining("timeline.record()");
        assertThatThrownBy(timeline::newest).hasMessageContaining("timeline.record()");
        assertThatThrownBy(() -> timeline.tickAt(0)).hasMessageContaining("timeline.record()");
    }

    @Test
    void clearingDuringATickIsRefused() {
        game.tick();
        game.logic = timeline::clear;

        assertThatThrownBy(game::tick).hasMessageContaining("during a tick");
        assertThat(timeline.isEmpty()).isFalse();
    }

    @Test
    void aQuestionAboutAStreamsEntityFindsItsRowOnALaterPage() {
        Timeline cellar = timeline.stream("cellar");
        List<Integer> heads = new ArrayList<>();
        for (int i = 0; i < 1500; i++) {
            heads.add(cellar.create());
            game.add(heads.get(i), Head.class).teeth = i;
        }
        cellar.record();
        cellar.record();

        assertThat(cellar.valueAt(heads.get(1300), Head.class, 0).teeth).isEqualTo(1300);
    }

    /** Each head that the rewind cuts off grows another, which the rewind has to cut off too. */
    @Test
    @Timeout(60)
    void aCallbackThatReplacesWhatIsDeletedCannotKeepARewindFromEnding() {
        int first = grow(1);
        game.tick();
        int second = grow(2);
        game.world.delete(first);
        game.tick();
        long expected = game.simulation.digest();
        grow(3);
        game.tick();
        hydra.onRemove = entity -> grow(4);

        timeline.seek(2);

        assertThat(hydra.getEntityIds().size()).isEqualTo(1);
        assertThat(game.get(second, Head.class).teeth).isEqualTo(2);
        assertThat(game.simulation.digest()).isEqualTo(expected);
        assertThat(grow(5)).isEqualTo(first);
    }

    /** The newcomer gets the very id and stable id that the entity of the kept future had. */
    @Test
    void anEntityBornInThePastIsNotTakenForTheOneThatTheFutureHas() {
        game.tick();
        int original = grow(1);
        game.tick();
        timeline.seek(1);
        int stranger = grow(7);
        game.world.process();
        List<Integer> removed = new ArrayList<>();
        hydra.onRemove = removed::add;

        timeline.seek(2);

        assertThat(stranger).isEqualTo(original);
        assertThat(removed).containsExactly(stranger);
        assertThat(game.get(original, Head.class).teeth).isEqualTo(1);
    }
}
