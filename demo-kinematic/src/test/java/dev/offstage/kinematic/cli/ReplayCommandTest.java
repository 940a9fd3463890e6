package dev.offstage.kinematic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.offstage.kinematic.component.Machine;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Recorder;
import dev.offstage.kinematic.factory.Screening;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Script;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayCommandTest {
    private static final WorldPlan WORKS = TiledWorld.builtIn().plan();

    @TempDir
    Path folder;

    private Path file;
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @BeforeEach
    void chooseFile() {
        file = folder.resolve("session.replay");
    }

    private int execute(Object... arguments) {
        out.getBuffer().setLength(0);
        return Main.execute(
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    }

    private JsonNode report(Object... arguments) throws IOException {
        assertThat(execute(arguments)).as("%s", err).isZero();
        return new ObjectMapper().readTree(out.toString());
    }

    private Path script(String lines) throws IOException {
        return Files.writeString(folder.resolve("script.txt"), lines.replace(';', '\n'));
    }

    private JsonNode record(String lines) throws IOException {
        return report("run", "--json", "--script", script(lines), "--record", file);
    }

    @Test
    void aReplayEndsAsItsScriptDidAtAnyLevel() throws IOException {
        JsonNode run =
                record("run 400; remove foundry:press; run 300; rewind 350; place prism fan 0 0 300 300; sleep 900;"
                        + "remove quarry:crusher; undo; set foundry:press ticks 9; run 100; rewind 30");

        for (String level : List.of("abstract", "real")) {
            JsonNode replayed = report("replay", file, "--json", "--fidelity", level);

            assertThat(replayed.get("digest")).isEqualTo(run.get("digest"));
            assertThat(replayed.get("resources")).isEqualTo(run.get("resources"));
            assertThat(replayed.at("/levels/" + level).asInt()).isGreaterThan(4);
            assertThat(replayed.at("/replay/verifiedTick").asInt()).isEqualTo(1320);
        }
        assertThat(report("replay", file, "--json", "--to", 360).get("digest"))
                .isEqualTo(report("run", "--json", "--script", script("run 350; place prism fan 0 0 300 300; run 10"))
                        .get("digest"));
        assertThat(err.toString()).isEmpty();
        assertThat(execute("replay", file, "--to", 1321)).isEqualTo(2);
        assertThat(err.toString()).contains("no tick 1321; it runs from 0 to 1320");
    }

    @Test
    void aLoadIsPartOfTheReplay() throws IOException {
        String save = '"' + folder.resolve("game.sav").toString() + '"';
        JsonNode run = record("run 50; save " + save + "; run 400; load " + save + "; run 9");
        Files.delete(folder.resolve("game.sav"));

        assertThat(report("replay", file, "--json").get("digest")).isEqualTo(run.get("digest"));
    }

    @Test
    void aDamagedFileIsRefusedAndACutOnePlaysAsFarAsItIsWhole() throws IOException {
        record("run 1000");
        byte[] bytes = Files.readAllBytes(file);

        Files.write(file, Arrays.copyOf(bytes, bytes.length - 30));
        assertThat(report("replay", file, "--json").get("tick").asInt()).isBetween(1, 1000);
        assertThat(err.toString()).contains("session.replay: it is cut off");

        bytes[bytes.length / 2] ^= 4;
        Files.write(file, bytes);
        assertThat(execute("replay", file)).isEqualTo(2);
        assertThat(execute("replay", folder.resolve("missing"))).isEqualTo(2);
        assertThat(execute("run", "--ticks", 1, "--record", folder)).isEqualTo(2);
        assertThat(err.toString()).hasLineCount(4);
    }

    @Test
    void aGameThatWasChangedBehindItsBackDivergesInANamedField() {
        Game game = Game.builder(WORKS).build();
        int press = game.entity(ObjectName.parse("foundry:press"));
        game.flights()
                .onArrival(arrival -> game.world().getMapper(Machine.class).get(press).rolls++);
        Recorder recorder = game.record(file);
        game.apply(new Command.Run(700));
        recorder.close();

        assertThat(execute("replay", file)).isEqualTo(1);
        assertThat(err.toString()).contains("Machine.rolls", "300");
    }

    @Test
    void aTickThatALoadLeapsOverIsRefusedAsSuch() throws IOException {
        String save = '"' + folder.resolve("game.sav").toString() + '"';
        record("run 50; save " + save + "; rewind 45; run 1; load " + save + "; run 9");

        assertThat(execute("replay", file, "--to", 20)).isEqualTo(2);
        assertThat(err.toString()).contains("no tick 20; a load leaps over that, to tick 50");
    }

    @Test
    void aRecordingOverwritesNothingThatTheSessionNeeds() throws IOException {
        Path map = Files.writeString(
                folder.resolve("room.tmx"), "<map width='9' height='9' tilewidth='9' tileheight='9'/>");
        Path save = Files.writeString(folder.resolve("old.sav"), "a save");
        Path unwritten = folder.resolve("new.sav");
        Path script = script("load \"" + save + "\"; save \"" + unwritten + '"');

        for (Path needed : List.of(map, script, save, unwritten)) {
            assertThat(execute("run", map, "--script", script, "--record", needed))
                    .isEqualTo(2);
        }

        assertThat(err.toString().lines()).hasSize(4).allMatch(line -> line.endsWith("give --record another"));
        assertThat(save).hasContent("a save");
    }

    @Test
    void aSessionWithAReloadedMapIsWrittenAfterwardsAndCanBeScrubbedAndUndone() {
        Game game = Game.builder(WORKS).unlimitedHistory().build();
        Script.parse("script", "run 200\nmove foundry:press 300 300\nrun 100").play(game::apply);
        long beforeReload = game.digest();
        game.reload(new WorldPlan(WORKS.rooms().subList(0, 3)));
        game.apply(new Command.Run(100));
        game.writeReplay(file);

        Screening screening = new Screening(file, Game.Builder::unlimitedHistory);
        screening.playTo(Long.MAX_VALUE, ticks -> {});
        Game replayed = screening.game();

        assertThat(screening.divergence()).isEmpty();
        assertThat(replayed.digest()).isEqualTo(game.digest());
        assertThat(replayed.plan()).isEqualTo(game.plan());
        assertThat(replayed.edits()).isEqualTo(game.edits());
        replayed.apply(new Command.Undo());
        assertThat(replayed.digest()).isEqualTo(beforeReload);
    }
}
