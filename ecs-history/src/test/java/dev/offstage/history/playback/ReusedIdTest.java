package dev.offstage.history.playback;

import static dev.offstage.history.playback.Stage.TICK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.history.playback.Stage.Kind;
import dev.offstage.history.playback.Stage.Spot;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One id is a crate's on ticks 1 and 2, and a bird's on ticks 5 and 6. */
class ReusedIdTest {
    private final Stage stage = new Stage();
    private final Playhead playhead = stage.playhead();
    private final Sampler<Spot> spots = Sampler.builder(playhead, Spot.class).build();
    private final Spot out = new Spot();
    private int id;

    @BeforeEach
    void live() {
        stage.logic = tick -> {
            if (tick == 1 || tick == 5) {
                int entity = stage.world.create();
                assertThat(id).isIn(0, entity);
                id = entity;
                stage.add(id, Spot.class).x = tick;
            } else if (tick == 3 || tick == 7) {
                stage.world.delete(id);
            }
            stage.log.log(Kind.SMOKE, 0, id, 0, 0, 0);
        };
        playhead.step(8);
    }

    private int[] ticksWhere(DoublePredicate found) {
        return IntStream.rangeClosed(0, 8)
                .filter(tick -> found.test(tick * TICK))
                .toArray();
    }

    private int[] trailAt(int tick) {
        playhead.seek(tick);
        return ticksWhere(seconds -> spots.sampleAt(id, seconds, out));
    }

    private long[] changesAt(int tick) {
        playhead.seek(tick);
        return stage.timeline.changes(id, Spot.class, 0, 8);
    }

    @Test
    void aTrailFollowsTheIdsPresentOwnerOrTheNearest() {
        assertThat(trailAt(6)).containsExactly(5, 6);
        assertThat(trailAt(1)).containsExactly(1, 2);
        assertThat(trailAt(8)).containsExactly(5, 6);
        assertThat(trailAt(0)).containsExactly(1, 2);
    }

    @Test
    void changesAreThoseOfOneEntityFromItsBirthToItsDeath() {
        assertThat(changesAt(8)).containsExactly(5, 7);
        assertThat(changesAt(6)).containsExactly(5, 7);
        assertThat(changesAt(4)).containsExactly(1, 3);
        assertThat(changesAt(2)).containsExactly(1, 3);
        assertThat(changesAt(0)).containsExactly(1, 3);
    }

    @Test
    void anEventsSubjectIsFollowedWhoeverHasItsIdNow() {
        List<Event<Kind>> events = new ArrayList<>();
        stage.log.forEach(0, 1, 3, events::add);
        playhead.seek(6);
        assertThat(events)
                .hasSize(3)
                .allSatisfy(event -> assertThat(ticksWhere(seconds -> spots.sampleSubject(event, seconds, out)))
                        .containsExactly(1, 2));
    }
}
