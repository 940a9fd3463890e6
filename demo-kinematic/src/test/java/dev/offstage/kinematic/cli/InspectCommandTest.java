package dev.offstage.kinematic.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

@Timeout(120)
class InspectCommandTest {
    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private Thread serving = new Thread(() -> {});

    @AfterEach
    void end() throws InterruptedException {
        serving.interrupt();
        serving.join();
    }

    private int execute(String... arguments) {
        return Main.execute(new PrintWriter(out), new PrintWriter(err), arguments);
    }

    private String serve(String... arguments) throws InterruptedException {
        out.getBuffer().setLength(0);
        serving = new Thread(() -> execute(arguments));
        serving.start();
        while (!out.toString().endsWith("\n") && serving.isAlive()) {
            Thread.sleep(10);
        }
        assertThat(out.toString()).as(err.toString()).hasLineCount(1);
        return out.toString().substring(out.toString().indexOf("http://")).strip();
    }

    private static String ask(String address, String call) throws IOException {
        try (InputStream in = URI.create(address + "api/" + call).toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private String record(String name, String script) throws IOException {
        String replay = folder.resolve(name).toString();
        String file = Files.writeString(folder.resolve(name + ".txt"), script).toString();
        assertThat(execute("run", "--script", file, "--record", replay)).isZero();
        return replay;
    }

    @Test
    void aSaveIsServedAsItWasSaved() throws Exception {
        Game game = Game.builder(TiledWorld.builtIn().plan()).build();
        game.apply(new Command.Run(200));
        game.apply(new Command.Save(folder.resolve("a.sav")));

        assertThat(ask(serve("inspect", folder.resolve("a.sav").toString()), "digest"))
                .contains("%016x".formatted(game.digest()));
    }

    @Test
    void twoReplaysAreServedFromTheEditInWhichTheyDiffer() throws Exception {
        String left = record("a.replay", "run 100\nrun 50");
        String address =
                serve("inspect", left, "--against", record("b.replay", "run 100\nremove foundry:press\nrun 50"));

        assertThat(ask(address, "comparison"))
                .contains("The input differs on tick 100: no edit / the edit remove foundry:");
        assertThat(ask(address, "differences?tick=100")).contains("Machine");
    }

    @Test
    void aMissingFileOrAPortThatIsTakenIsBadInput() throws IOException {
        String replay = record("a.replay", "run 1");
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(execute("inspect", replay, "--port", "" + taken.getLocalPort()))
                    .isEqualTo(Main.BAD_INPUT);
        }
        assertThat(execute("inspect", folder.resolve("none.sav").toString())).isEqualTo(Main.BAD_INPUT);
        assertThat(execute("inspect", "--against", replay)).isEqualTo(Main.BAD_INPUT);
        assertThat(execute("inspect", "--port", "70000")).isEqualTo(Main.BAD_INPUT);
        assertThat(err.toString())
                .hasLineCount(4)
                .containsSubsequence("another port", "none.sav", "the first", "70000");
    }

    @Test
    void playTakesWhatFollowsInspectForAPortOnlyIfItIsANumber() {
        CommandLine play = new CommandLine(new PlayCommand());
        for (List<String> arguments : List.of(
                List.of("--inspect", "a.world"),
                List.of("--inspect", "7007", "a.world"),
                List.of("a.world", "--inspect=7007"))) {
            CommandLine.ParseResult parsed = play.parseArgs(arguments.toArray(String[]::new));
            assertThat(parsed.<Path>matchedPositionalValue(0, null)).isEqualTo(Path.of("a.world"));
            assertThat(play.getCommandSpec().findOption("--inspect").<Integer>getValue())
                    .isEqualTo(arguments.toString().contains("7007") ? 7007 : 0);
        }
    }
}
