package dev.offstage.fidelity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.ArtemisPlugin;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.walking.TileGrid;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.ReplayRecorder;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import org.joml.Vector2d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One thing is taken for another, and the refusal says what it is and what to do. */
class MixUpsTest {
    private final Saves saves = Saves.builder("heist").build();
    private final World world = worldWith(fidelity(), new History());
    private final int hall = world.getSystem(Rooms.class)
            .create("hall", TileGrid.parse(1, "...."), Layout.builder(4, 1).build());

    private static Fidelity fidelity() {
        return Fidelity.builder().motion(new Ballistics()).build();
    }

    private static World worldWith(ArtemisPlugin... plugins) {
        return new World(new WorldConfigurationBuilder().with(plugins).build());
    }

    @Test
    void aFlightForAWalker() {
        Walkers walkers = world.getSystem(Walkers.class);
        int coin = world.create();
        world.getSystem(Flights.class).launch(coin, hall, new Body().at(1, 0.5).radius(0.1));
        assertThatThrownBy(() -> walkers.position(coin, new Vector2d()))
                .hasMessageContainingAll("is flying", "Flights.body", "Walkers.put");

        walkers.put(coin, hall, new Vector2d(2, 0.5));
        assertThat(walkers.position(coin, new Vector2d())).isEqualTo(new Vector2d(2, 0.5));
    }

    @Test
    void aReplayForASave(@TempDir Path folder) {
        Path file = folder.resolve("run.replay");
        ReplayRecorder.of(saves, world).start(file).close();
        assertThatThrownBy(() -> saves.load(world, file)).hasMessageContainingAll("is a replay", "Replay.read");
    }

    @Test
    void aWorldWithoutThePluginThatSaved(@TempDir Path folder) {
        Path file = folder.resolve("slot.sav");
        saves.save(world, file);
        assertThatThrownBy(() -> saves.load(worldWith(new History()), file))
                .hasMessageContaining("with the plugins that the saved one had");
    }

    @Test
    void aSystemForAComponent() {
        Timeline timeline = world.getSystem(Timeline.class);
        timeline.record();
        long id = world.getSystem(Simulation.class).stableId(hall);
        assertThatThrownBy(() -> timeline.past().value(id, "Heist.score", 0))
                .hasMessageContaining("the fields of systems under 0");
    }
}
