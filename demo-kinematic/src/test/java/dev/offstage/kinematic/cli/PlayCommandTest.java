package dev.offstage.kinematic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code play} in a process that has no display, which only Linux can arrange. */
@EnabledOnOs(OS.LINUX)
class PlayCommandTest {
    private record Result(int status, String output) {}

    @Test
    void withNoDisplayItSaysSoAndReportsAsRunDoes() throws Exception {
        Game run = Game.builder(TiledWorld.builtIn().plan()).build();
        run.apply(new Command.Run(RunCommand.DEFAULT_TICKS));

        Result result = play();

        assertThat(result.status()).isZero();
        assertThat(result.output()).contains("no display", "%016x".formatted(run.digest()));
    }

    @Test
    void aScreenshotWithNoDisplayIsRefused(@TempDir Path folder) throws Exception {
        Result result = play("--screenshot", folder.resolve("frame.png").toString());

        assertThat(result.status()).isEqualTo(Main.BAD_INPUT);
        assertThat(result.output()).hasLineCount(1).contains("frame.png", "needs a display");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void whatItRecordsItCanOpenAndPlayOnFrom(@TempDir Path folder) throws Exception {
        String lines = "run 50\nremove foundry:press\nrun 50\n";
        String script = Files.writeString(folder.resolve("script.txt"), lines).toString();
        String more =
                Files.writeString(folder.resolve("more.txt"), "undo\nrun 7").toString();
        String replay = folder.resolve("session.replay").toString();
        Game run = Game.builder(TiledWorld.builtIn().plan()).build();
        run.apply(new Command.Run(57));

        assertThat(play("--script", script, "--record", replay).status()).isZero();
        Result result = play("--replay", replay, "--script", more);

        assertThat(result.status()).isZero();
        assertThat(result.output()).contains("%016x".formatted(run.digest()));
    }

    private static Result play(String... options) throws Exception {
        List<String> command = new ArrayList<>(List.of("play"));
        command.addAll(List.of(options));
        ProcessBuilder builder = OtherJvm.of(List.of(), command);
        builder.environment().keySet().removeAll(Set.of("DISPLAY", "WAYLAND_DISPLAY", "JAVA_TOOL_OPTIONS"));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Result(process.waitFor(), output);
    }
}
