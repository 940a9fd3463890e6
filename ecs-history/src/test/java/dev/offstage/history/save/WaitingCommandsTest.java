package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commands that wait for a later tick are part of a save. */
class WaitingCommandsTest {
    private final Pond live = Pond.plain().run(3);

    private Pond submit() {
        live.input.submit(new Pond.Release("next", 1));
        live.input.submit(9, 1, new Pond.Feed(2));
        live.input.submit(9, 0, new Pond.Release("later", 2));
        return live;
    }

    @Test
    void theyApplyAfterALoadAsTheyWouldHaveAndReplaceThoseThatWaited() {
        Capture capture = Pond.SAVES.capture(submit().world());
        long expected = live.run(10).simulation.digest();
        Pond other = Pond.plain();
        for (Pond pond : List.of(live, other)) {
            pond.input.submit(new Pond.Release("of another game", 0));
            assertThat(capture.restore(pond.world()).notes()).isEmpty();
            assertThat(pond.run(10).simulation.digest()).isEqualTo(expected);
        }
        assertThat(other.simulation.snapshot().toString()).contains("next", "later");
    }

    @Test
    void aReplayHasThemOnceAsInput(@TempDir Path folder) {
        try (ReplayRecorder recorder = submit().recorder().start(folder.resolve("a.replay"))) {
            live.run(10);
        }
        Pond copy = Pond.plain();
        assertThat(copy.load(folder.resolve("a.replay")).play()).isTrue();
        assertThat(copy.run(5).simulation.digest())
                .isEqualTo(live.run(5).simulation.digest());
    }

    @Test
    void oneThatCannotBeSavedIsAProblem() {
        live.input.submit(world -> {});
        assertThat(Pond.SAVES.problems(live.world())).containsOnlyKeys("A waiting command");
        assertThatThrownBy(Pond.SAVES.capture(live.world())::toBytes).hasMessageContaining("make it a record");
    }
}
