package dev.offstage.fidelity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Core;
import dev.offstage.core.StateModel;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.playback.Playhead;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The quick rewind of the watched rooms in a game whose mappers mark its writes. */
class WatchedRewindMarksTest {
    private static final int ROOMS = 40;
    private static final float DELTA = 1 / 64f;

    public static class Clock extends Component {
        int ticks;
    }

    /** The first room has two clocks that go: one is got from its mapper, and one is kept in a field. */
    static final class Clocks extends BaseSystem {
        Rooms rooms;
        ComponentMapper<Clock> clocks;
        final int[] inRoom = new int[ROOMS];
        Clock kept;

        @Override
        protected void initialize() {
            for (int i = 0; i < ROOMS; i++) {
                inRoom[i] = world.create();
                clocks.create(inRoom[i]);
                rooms.join(inRoom[i], rooms.create("room " + i));
            }
            int second = world.create();
            kept = clocks.create(second);
            rooms.join(second, rooms.find("room 0"));
        }

        @Override
        protected void processSystem() {
            clocks.get(inRoom[0]).ticks++;
            clocks.get(inRoom[1]).ticks++;
            kept.ticks++;
        }
    }

    private final Clocks game = new Clocks();
    private final World world = new World(new WorldConfigurationBuilder()
            .with(Core.builder().state(StateModel::markOnAccess).build())
            .with(
                    Fidelity.builder().build(),
                    History.builder().rewindWatchedRooms().build())
            .with(game)
            .build());
    private final Timeline timeline = world.getSystem(Timeline.class);
    private final Playhead playhead =
            Playhead.builder(timeline).fixedStep(DELTA).rewind(1, 0).build();

    WatchedRewindMarksTest() {
        game.rooms.focus(game.rooms.find("room 0"));
        for (int i = 0; i < 20; i++) {
            playhead.update(DELTA);
        }
    }

    @Test
    void onlyTheWatchedRoomMoves() {
        playhead.holdRewind(true);
        for (int tick = 19; tick >= 10; tick--) {
            playhead.update(DELTA);
            assertThat(game.clocks.get(game.inRoom[0]).ticks).isEqualTo(tick);
            assertThat(game.kept.ticks).isEqualTo(tick);
            assertThat(timeline.isRewoundInPart()).isTrue();
        }

        assertThat(game.clocks.get(game.inRoom[1]).ticks).isEqualTo(10);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aBrokenPromiseIsRefusedInAnyRoom(int room) {
        int entity = world.create();
        Clock stale = game.clocks.create(entity);
        game.rooms.join(entity, game.rooms.find("room " + room));

        assertThatThrownBy(() -> {
                    for (int i = 0; i < 50; i++) {
                        playhead.update(DELTA);
                        stale.ticks++;
                    }
                })
                .hasMessageContaining("Clock.ticks of entity " + entity + " changed");
    }
}
