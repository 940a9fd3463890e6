package dev.offstage.kinematic.window.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.kinematic.component.Machine;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Script;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionTest {
    private static final String MAP = """
            <map width="30" height="17" tilewidth="32" tileheight="32">
             <objectgroup>
              <object id="1" name="drill" type="machine" x="%s" y="400" width="40" height="40">
               <properties><property name="recipe" value="-> 1 ore"/></properties>
              </object>
             </objectgroup>
            </map>
            """;

    @TempDir
    Path folder;

    private Path map;
    private Path save;
    private Session session;
    private Game game;

    @BeforeEach
    void start() throws IOException {
        map = Files.writeString(folder.resolve("mine.tmx"), MAP.formatted("100"));
        save = folder.resolve("quick.sav");
        use(new Session(TiledWorld.read(map), map, save));
    }

    @Test
    void aFactoryThatIsLeftAloneDoesNotReachItsGoalInItsFirstMinute() throws IOException {
        Files.writeString(map, MAP.formatted("100").replace("</objectgroup>", """
                <object id="2" type="machine" x="180" y="300" width="600" height="200">
                 <properties><property name="recipe" value="1 ore ->"/></properties>
                </object></objectgroup>"""));
        use(new Session(TiledWorld.read(map), map, save));
        session.apply(new Command.Run(600));
        for (int second = 10; second < 50; second++) {
            session.apply(new Command.Run(60));
            frames(1);
            assertThat(session.goal().perMinute())
                    .isPositive()
                    .isLessThan(session.goal().target());
        }
        assertThat(session.notices().shown()).isEmpty();
    }

    @Test
    void aMapSavedWhilePlayingIsPickedUp() throws IOException {
        frames(30);
        Files.writeString(map, MAP.formatted("250.5"));
        frames(30);

        assertThat(game.planOf(drill()).shape().x()).isEqualTo(250.5);
        assertThat(game.edits().values()).containsExactly("map reloaded");
    }

    @Test
    void aBrokenMapIsReportedAndPickedUpOnceMended() throws IOException {
        Files.writeString(map, "<map");
        frames(60);
        assertThat(errors()).singleElement().asString().contains("not reloaded", "mine.tmx");
        assertThat(game.tick()).isEqualTo(60);

        Files.writeString(map, MAP.formatted("7"));
        frames(30);
        assertThat(game.planOf(drill()).shape().x()).isEqualTo(7);
        assertThat(errors()).isEmpty();
    }

    @Test
    void aMapThatTheWorldGainsIsPickedUpOnceItCanBeRead(@TempDir Path maps) throws IOException {
        String listing = "{\"maps\": [{\"fileName\": \"%s.tmx\"}]}";
        Files.writeString(maps.resolve("a.tmx"), MAP.formatted("7"));
        Path world = Files.writeString(maps.resolve("my.world"), listing.formatted("a"));
        Session playing = new Session(TiledWorld.read(world), world, maps.resolve("my.sav"));

        Files.writeString(world, listing.formatted("later"));
        playing.advance(0);
        playing.advance(0.3);
        Files.writeString(maps.resolve("later.tmx"), MAP.formatted("7"));
        playing.advance(0);
        playing.advance(0.3);

        assertThat(playing.game().rooms().find("later")).isNotNegative();
    }

    @Test
    void quickLoadReturnsToTheSavedMomentAndPlaysOn() {
        frames(100);
        long digest = game.digest();
        session.files().quickSave();
        session.apply(new Command.Remove(ObjectName.parse("mine:drill")));
        frames(50);

        session.files().quickLoad();

        assertThat(errors()).isEmpty();
        assertThat(game.digest()).isEqualTo(digest);
        assertThat(game.edits()).isEmpty();
        frames(10);
        assertThat(game.tick()).isEqualTo(110);
    }

    @Test
    void aFailedLoadOrSaveIsReportedAndLosesNothing() throws IOException {
        frames(100);
        long digest = game.digest();
        session.files().quickLoad();
        Files.writeString(save, "not a save");
        session.files().quickLoad();
        Files.delete(save);
        Files.createDirectories(save.resolve("in the way"));
        session.files().quickSave();

        assertThat(errors()).hasSize(3).allMatch(error -> error.contains("quick.sav"));
        assertThat(game.digest()).isEqualTo(digest);
        assertThat(game.timeline().oldest()).isZero();
        frames(10);
        assertThat(game.tick()).isEqualTo(110);
    }

    @Test
    void anEditInThePastReplacesTheFutureAndItsMarks() {
        play("run 10\naim mine:1 -10 100\nrun 40\naim mine:1 -20 100\nrun 50\nrewind 70");
        assertThat(game.edits()).containsOnlyKeys(10L, 50L);

        play("aim mine:1 -30 100");

        assertThat(game.timeline().newest()).isEqualTo(30);
        assertThat(game.edits().values()).containsExactly("aim mine:1 -10 100", "aim mine:1 -30 100");
    }

    @Test
    void replayingRepeatsAnEditAndDroppingTheFutureUndoesIt() {
        play("run 20\nremove mine:1\nrun 20\nrewind 30");
        frames(20);
        assertThat(game.fixturesIn(session.room())).isEmpty();
        assertThat(game.edits()).containsOnlyKeys(20L);

        play("rewind 20");
        session.dropFuture();
        frames(20);

        assertThat(game.fixturesIn(session.room())).hasSize(1);
        assertThat(game.edits()).isEmpty();
    }

    @Test
    void theSelectionComesBackWithItsEntity() {
        int drill = drill();
        session.selection().set(drill);
        play("run 5\nremove mine:1\nrun 5");
        assertThat(session.selection().entity()).isEqualTo(-1);

        play("rewind 8");

        assertThat(session.selection().entity()).isEqualTo(drill);
    }

    @Test
    void theDossierSaysWhenAFieldLastChanged() {
        play("run 25\naim mine:1 0 100\nrun 10");

        assertThat(new Dossier(game, drill()).entries()).contains(new Dossier.Entry("velocity", "100, 0", 25));
    }

    @Test
    void theDossierSaysWhenEachIngredientsStockLastChanged() {
        use(new Session(TiledWorld.builtIn(), null, save));
        session.selection().showpieceOf(game.room("foundry"));
        int entity = session.selection().entity();
        Machine machine = game.world().getMapper(Machine.class).get(entity);
        long[] changed = new long[machine.storage.length];
        while (game.tick() < 900) {
            int[] before = machine.storage.clone();
            game.step();
            Arrays.setAll(changed, i -> before[i] == machine.storage[i] ? changed[i] : game.tick());
            if (game.tick() > 600 && game.tick() % 20 == 0) {
                assertThat(new Dossier(game, entity)
                                .entries().stream()
                                        .filter(entry -> entry.value().contains(" of "))
                                        .map(Dossier.Entry::changed))
                        .containsExactlyElementsOf(
                                Arrays.stream(changed).boxed().toList());
            }
        }
        assertThat(changed.length).isGreaterThan(1);
    }

    @Test
    void flowsAreSeenBetweenRoomsThatNobodyWatches() {
        use(new Session(TiledWorld.builtIn(), null, save));
        play("focus assembly\nrun 600");

        assertThat(new Flows(session).current())
                .extracting(flow -> game.rooms().name(flow.from()) + " " + game.resourceName(flow.kind()) + " "
                        + game.rooms().name(flow.to()))
                .contains("quarry ore foundry", "quarry coal foundry", "quarry sand tumbler");
    }

    @Test
    void theArrowKeysLeadToTheRoomOnThatSide() {
        use(new Session(TiledWorld.builtIn(), null, save));
        Atlas atlas = new Atlas(game);

        assertThat(atlas.next(game.room("foundry"), 1, 0)).isEqualTo(game.room("updraft"));
        assertThat(atlas.next(game.room("foundry"), 0, 1)).isEqualTo(game.room("prism"));
        assertThat(atlas.next(game.room("foundry"), 0, -1)).isEqualTo(-1);
    }

    private void use(Session started) {
        session = started;
        game = started.game();
    }

    private int drill() {
        return game.entity(ObjectName.parse("mine:drill"));
    }

    private void play(String script) {
        session.play(Script.parse("test", script));
    }

    private void frames(int count) {
        for (int i = 0; i < count; i++) {
            session.advance(1f / 60);
        }
    }

    private List<String> errors() {
        return session.notices().shown().stream()
                .filter(Notices.Notice::error)
                .map(Notices.Notice::text)
                .toList();
    }
}
