package dev.offstage.kinematic.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.utils.IntBag;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.tiled.TiledWorld;
import dev.offstage.kinematic.tiled.TiledWriter;
import dev.offstage.kinematic.view.Collider;
import dev.offstage.kinematic.view.Render;
import dev.offstage.kinematic.window.play.Dossier;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedGameTest {
    private static final String PLAY =
            "run 700\naim quarry:crusher -50 640\nplace prism mirror 300 100 380 180\nrun 33\n";

    @TempDir
    Path folder;

    private final StringWriter err = new StringWriter();

    private Path script(String text) throws IOException {
        return Files.writeString(
                folder.resolve("script.txt"),
                text.replace("FILE", '"' + folder.resolve("game.sav").toString() + '"'));
    }

    private int run(StringWriter out, String script, String... more) throws IOException {
        String[] arguments = Stream.concat(
                        Stream.of("run", "--json", "--script", script(script).toString()), Stream.of(more))
                .toArray(String[]::new);
        return Main.execute(new PrintWriter(out), new PrintWriter(err), arguments);
    }

    private JsonNode report(String script, String... more) throws IOException {
        StringWriter out = new StringWriter();
        assertThat(run(out, script, more)).as("%s", err).isZero();
        return new ObjectMapper().readTree(out.toString());
    }

    @Test
    void aSecondJvmRunsOnFromASaveAsIfThereHadBeenNone() throws Exception {
        String unbroken = report(PLAY + "save FILE\nrun 500").get("digest").asText();

        assertThat(OtherJvm.digestOfRun(
                        List.of(),
                        "--fidelity",
                        "real",
                        "--script",
                        script("load FILE\nrun 500").toString()))
                .isEqualTo(unbroken);
    }

    @Test
    void aSaveFollowsMapsThatWereEditedOnDisk() throws IOException {
        Path world = folder.resolve("works.world");
        TiledWriter.write(TiledWorld.builtIn().plan(), world);
        JsonNode saved = report(PLAY + "save FILE", world.toString());
        Path quarry = folder.resolve("quarry.tmx");
        Files.writeString(quarry, Files.readString(quarry).replace("1 coal", "1 peat"));

        JsonNode later = report("load FILE\nrun 80", world.toString());

        assertThat(err.toString()).hasLineCount(1).contains("note: ", "machine quarry:6 has changed");
        assertThat(later.at("/resources/coal/produced")).isEqualTo(saved.at("/resources/coal/produced"));
        assertThat(later.at("/resources/peat/produced").asInt()).isEqualTo(2);
    }

    /** The file is never written again: players have saves like it. */
    @Test
    void aSaveOfTheFirstVersionStillLoads() throws Exception {
        Path saves = Path.of(getClass().getResource("/saves").toURI());
        String yard = saves.resolve("yard.tmx").toString();
        Files.copy(saves.resolve("version-1.sav"), folder.resolve("game.sav"));

        JsonNode loaded = report("load FILE\nrun 300", yard);

        assertThat(err.toString()).isEmpty();
        assertThat(loaded.get("resources"))
                .isEqualTo(report(Files.readString(saves.resolve("yard.txt")) + "run 300", yard)
                        .get("resources"));
    }

    @Test
    void theResourcesOfAFirstVersionSaveGoOnAsLightFlightsAndSaveAgain() throws Exception {
        Path saves = Path.of(getClass().getResource("/saves").toURI());
        Game game = Game.builder(TiledWorld.read(saves.resolve("yard.tmx")).plan())
                .history(true)
                .checkMarks(true)
                .build();
        game.load(saves.resolve("version-1.sav"));
        IntBag flying = game.flights().in(game.room("yard"), new IntBag());
        long digest = game.digest();

        assertThat(Arrays.copyOf(flying.getData(), flying.size())).isNotEmpty();
        for (int i = 0; i < flying.size(); i++) {
            assertThat(Dossier.components(game, flying.get(i)))
                    .<Class<?>>extracting(Object::getClass)
                    .containsExactly(Collider.class, Render.class);
        }
        game.apply(new Command.Run(90));
        game.apply(new Command.Rewind(90));
        game.apply(new Command.Save(folder.resolve("again.sav")));
        assertThat(game.load(folder.resolve("again.sav"))).isEmpty();
        assertThat(game.digest()).isEqualTo(digest);
    }

    @Test
    void aFileOfTheWrongKindIsNamedForWhatItIsAndNeverOverwritten() throws IOException {
        String save = folder.resolve("game.sav").toString();
        String replay = folder.resolve("game.replay").toString();
        String map = Files.writeString(folder.resolve("mine.tmx"), "<map/>").toString();
        report("save FILE\nsave FILE", "--record", replay);

        assertThat(refusal("run", "--record", save)).contains("is a save, which a replay would overwrite");
        assertThat(refusal("run", "--record", map)).contains("is a Tiled file, which a replay would");
        assertThat(refusal("play", "--save", map)).contains("is a Tiled file, which a save would");
        assertThat(refusal("play", "--screenshot", map)).contains("is a Tiled file, which a picture would");
        assertThat(refusal("play", "--film", replay)).contains("is a replay, which a picture would");
        assertThat(refusal("run", "--script", script("save \"" + map + '"').toString()))
                .contains("is a Tiled file");
        assertThat(refusal("run", save)).contains("is a save", "play --save");
        assertThat(refusal("run", "--script", script("load \"" + replay + '"').toString()))
                .contains("play --replay");
        assertThat(Path.of(map)).hasContent("<map/>");
    }

    private static String refusal(String... arguments) {
        StringWriter complaint = new StringWriter();
        assertThat(Main.execute(new PrintWriter(new StringWriter()), new PrintWriter(complaint), arguments))
                .isEqualTo(Main.BAD_INPUT);
        return complaint.toString();
    }

    @Test
    void historyStartsAfreshAtALoad() throws IOException {
        assertThat(report("run 50\nsave FILE\nrun 9\nload FILE\nrun 20\nrewind 20")
                        .get("tick")
                        .asInt())
                .isEqualTo(50);
        assertThat(run(new StringWriter(), "run 60\nload FILE\nrewind 1")).isEqualTo(2);
        assertThat(err.toString()).contains("line 3: ", "history holds ticks 50 to 50");
    }

    @Test
    void aDamagedSaveIsRefusedAndTheGameGoesOn() throws IOException {
        Path file = folder.resolve("game.sav");
        Game game = Game.builder(TiledWorld.builtIn().plan()).history(true).build();
        game.apply(new Command.Save(file));
        game.apply(new Command.Run(100));
        long before = game.digest();
        byte[] whole = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(whole, whole.length / 2));

        assertThatThrownBy(() -> game.load(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("game.sav");
        assertThat(game.digest()).isEqualTo(before);
        assertThat(game.timeline().oldest()).isZero();
        assertThat(run(new StringWriter(), "load FILE")).isEqualTo(2);
        assertThat(err.toString()).hasLineCount(1).contains("line 1: ", "game.sav");
    }
}
