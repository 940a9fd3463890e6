package dev.offstage.kinematic.window.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.core.Simulation;
import dev.offstage.history.save.Autosaves;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Proof;
import dev.offstage.kinematic.factory.Screening;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Script;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Undo, branches, sleep and the files of a session, in the six built-in rooms. */
class SessionFilesTest {
    private static final WorldPlan PLAN = TiledWorld.builtIn().plan();

    @TempDir
    Path folder;

    private Session session;
    private Game game;

    @BeforeEach
    void start() {
        session = new Session(PLAN, folder.resolve("my.sav"));
        game = session.game();
    }

    @Test
    void undoAndRedoSayWhatTheyDidOrThatTheyCannot() {
        play("run 20\nremove foundry:press\nrun 20");

        session.undo();
        assertThat(notices()).containsExactly("Went back to before: remove foundry:press");
        assertThat(game.digest()).isEqualTo(digestOf("run 20"));
        session.undo();
        assertThat(notices()).contains("There is no edit to undo");
        frames(5);

        session.redo();
        assertThat(game.digest()).isEqualTo(digestOf("run 20\nremove foundry:press"));
    }

    @Test
    void playingOnFromThePastKeepsTheFutureAsABranch() {
        play("run 20\nremove foundry:press\nrun 20\nrewind 30");
        session.dropFuture();
        frames(5);
        assertThat(notices()).singleElement().asString().contains("branch");

        session.apply(new Command.SwitchBranch(1));

        assertThat(game.digest()).isEqualTo(digestOf("run 20\nremove foundry:press\nrun 20"));
    }

    @Test
    void aSleepThatIsCutShortEndsAsPlayingWouldAndCanBeInspectedAndRewound() {
        session.selection().showpieceOf(session.room());
        session.sleeper().start();
        while (game.tick() < 2000) {
            frames(1);
        }
        assertThat(session.sleeper().progress()).isEqualTo(game.tick() / 216_000.0);
        session.sleeper().wake();

        assertThat(game.digest()).isEqualTo(digestOf("run " + game.tick()));
        frames(10);
        assertThat(new Dossier(game, session.selection().entity()).entries()).isNotEmpty();
        session.transport().scrubTo(1000.5);
        session.advance(0);
        assertThat(session.transport().playhead().position()).isEqualTo((double) game.tick());
        assertThat(new Dossier(game, session.selection().entity()).entries()).isNotEmpty();
        assertThat(session.notices().shown()).noneMatch(Notices.Notice::error);
    }

    @Test
    void theLastSecondsCanBeComparedWhateverThePlayerDidInThem() {
        play("run 20\nfocus quarry\nrun 5\nplace quarry wall 10 10 20 20\nrun 5");
        game.suppose(new Command.Remove(ObjectName.parse("quarry:crusher")), () -> 0);
        play("run 10\nrewind 5");
        session.dropFuture();
        play("run 5");

        Proof proof = game.prove(600);

        assertThat(proof.allReal().digest()).isEqualTo(game.digest());
        assertThat(proof.holds()).isTrue();
    }

    @Test
    void closingAutosavesThePresentAndTheNextSessionKeepsThatToo() {
        session.files().autosave().every(60);
        play("run 20\nremove foundry:press\nrun 20\nrewind 30");
        session.close();

        start();
        session.files().autosave().every(0.1);
        frames(10);
        session.close();

        session.files().load(session.files().autosave().ofLastSession());
        assertThat(game.digest()).isEqualTo(digestOf("run 20\nremove foundry:press\nrun 20"));
        session.files().load(session.files().autosave().latest());
        assertThat(game.digest()).isEqualTo(digestOf("run 10"));
    }

    @Test
    void aLoadCanBeTakenBackToThePresentThatItReplacedEvenWithoutAutosaves() {
        play("run 20");
        session.files().quickSave();
        session.files().load(folder.resolve("none.sav"));
        assertThat(session.files().canTakeBackLoad()).isFalse();
        play("remove foundry:press\nrun 20\nrewind 5");

        session.files().quickLoad();
        session.files().takeBackLoad();
        assertThat(game.digest()).isEqualTo(digestOf("run 20\nremove foundry:press\nrun 20"));
        session.files().takeBackLoad();
        assertThat(game.digest()).isEqualTo(digestOf("run 20"));
    }

    @Test
    void workSurvivesTwoLoadsInARowTakingThemBackAndClosingAtOnce() {
        session.files().autosave().every(60);
        session.files().quickSave();
        play("remove foundry:press\nrun 20");
        long work = game.digest();

        session.files().quickLoad();
        frames(5);
        session.files().quickLoad();
        session.files().takeBackLoad();
        assertThat(game.digest()).isEqualTo(work);

        session.close();
        start();
        session.files().load(session.files().autosave().ofLastSession());
        assertThat(game.digest()).isEqualTo(work);
    }

    @Test
    void anEditBetweenTwoLoadsIsWhatTheSecondIsTakenBackTo() {
        session.files().quickSave();
        session.files().quickLoad();
        play("remove foundry:press");
        long work = game.digest();

        session.files().quickLoad();
        session.files().takeBackLoad();

        assertThat(game.digest()).isEqualTo(work);
    }

    @Test
    void aLoadIsRefusedWhileTheGameThatItReplacesCannotBeKept() throws IOException {
        Path inTheWay = Files.createDirectory(folder.resolve("my.before-load.sav"));
        session.files().quickSave();
        play("remove foundry:press\nrun 20\nrewind 5");
        long work = game.digest();

        session.files().quickLoad();
        assertThat(game.digest()).isEqualTo(work);
        assertThat(game.timeline().newest()).isEqualTo(20);
        assertThat(notices()).last().asString().contains("Not loaded", "my.before-load.sav", "try again");

        Files.delete(inTheWay);
        session.files().quickLoad();
        assertThat(game.tick()).isZero();
    }

    @Test
    void aLoadThatFailsLeavesTheLastOneToTakeBack() {
        session.files().quickSave();
        play("remove foundry:press");
        long work = game.digest();
        session.files().quickLoad();
        play("remove quarry:crusher");

        session.files().load(folder.resolve("none.sav"));
        session.files().takeBackLoad();

        assertThat(game.digest()).isEqualTo(work);
    }

    @Test
    void withoutAutosavesThereIsAWayBackPastOtherWorldsThatWereOnlyGlancedAt() {
        play("remove foundry:press\nrun 20");
        long work = game.digest();
        open(oneRoom(0));
        frames(5);
        open(oneRoom(1));

        open(session.files().goBack());
        assertThat(game.digest()).isEqualTo(work);
        assertThat(game.plan()).isEqualTo(PLAN);

        open(session.files().goBack());
        assertThat(game.plan().rooms()).containsExactly(PLAN.rooms().get(1));
        open(session.files().goBack());
        open(oneRoom(0));
        open(session.files().goBack());
        assertThat(game.digest()).isEqualTo(work);
    }

    @Test
    void aGameThatThePlayerWentBackToIsTheLastAutosave() {
        play("remove foundry:press");
        long work = game.digest();
        open(oneRoom(0));
        open(session.files().goBack());
        session.files().autosave().every(60);
        session.close();

        start();
        session.files().load(session.files().autosave().ofLastSession());
        assertThat(game.digest()).isEqualTo(work);
    }

    @Test
    void nothingIsOpenedWhileThisGameCannotBeKeptAndItsRecordingGoesOn() throws IOException {
        Files.createDirectory(folder.resolve("my.before-open.sav"));
        session.files().record(folder.resolve("all.replay"));

        assertThat(session.handOverTo(oneRoom(0))).isFalse();
        assertThat(notices()).last().asString().contains("Not opened", "my.before-open.sav", "try again");

        play("run 20");
        session.close();
        assertThat(new Screening(folder.resolve("all.replay"), options -> options)
                        .replay()
                        .lastTick())
                .isEqualTo(20);
    }

    @Test
    void theLastGameIsSetAsideEvenIfItsUsualFileCannotBeWritten() throws IOException {
        Files.createDirectory(folder.resolve("my.auto-earlier.sav"));
        Game.autosaves(folder.resolve("my.autosaves"), 5).save(game.world());
        long last = game.digest();
        session.files().autosave().every(60);
        play("remove foundry:press");
        session.close();

        session.files().load(session.files().autosave().ofLastSession());
        assertThat(game.digest()).isEqualTo(last);
    }

    @Test
    void closingTwiceAutosavesOnce() {
        session.files().autosave().every(60);
        play("remove foundry:press");
        session.close();
        session.close();

        assertThat(folder.resolve("my.autosaves").toFile().list()).hasSize(1);
    }

    @Test
    void aGlanceAtTheGameLeavesTheLastAutosaveAlone() {
        Path last = Game.autosaves(folder.resolve("my.autosaves"), 5).save(game.world());
        session.files().autosave().every(60);
        frames(10);
        session.close();

        assertThat(last.getParent().toFile().list())
                .containsExactly(last.getFileName().toString());
        assertThat(session.files().autosave().ofLastSession()).isEqualTo(last.getParent());
    }

    @Test
    void aDamagedAutosaveGivesWayToTheOneBeforeAndThePlayerIsTold() throws IOException {
        session.files().autosave().every(60);
        Autosaves slots = Game.autosaves(folder.resolve("my.autosaves"), 5);
        play("run 20");
        slots.save(game.world());
        play("run 20");
        Files.write(slots.save(game.world()), new byte[100]);

        session.files().load(session.files().autosave().ofLastSession());
        assertThat(game.digest()).isEqualTo(digestOf("run 20"));
        assertThat(notices()).anyMatch(it -> it.contains("autosave-000002.sav was skipped"));
    }

    @Test
    void anAutosaveThatFailsIsReported() throws IOException {
        Files.writeString(folder.resolve("my.autosaves"), "in the way");
        session.files().autosave().every(60);
        play("remove foundry:press");

        assertThatThrownBy(session::close).isInstanceOf(BadInputException.class).hasMessageContaining("my.autosaves");
    }

    @Test
    void goingBackThroughRecentPlayRunsNoTickAgain() {
        play("run 400");
        List<Long> ran = new ArrayList<>();
        game.world().getSystem(Simulation.class).afterTick(() -> ran.add(game.tick()));

        session.transport().rewind(true);
        frames(120);

        assertThat(game.tick()).isLessThan(100);
        session.transport().rewind(false);
        session.transport().toOldest();
        frames(60);

        assertThat(ran).as("only new ticks, as the playhead brakes").allMatch(tick -> tick > 400);
    }

    @Test
    void watchingASessionWithEditsLeavesTheLastAutosaveAlone() {
        Path last = Game.autosaves(folder.resolve("my.autosaves"), 5).save(game.world());
        play("run 20\nremove foundry:press\nrun 20");

        session.files().autosave().every(60);
        session.transport().toOldest();
        frames(10);
        session.close();

        assertThat(last.getParent().toFile().list())
                .containsExactly(last.getFileName().toString());
    }

    @Test
    void eachSavedReplayHasItsOwnFileAndPlaysTheSession() {
        play("run 20\nremove foundry:press\nrun 20");
        session.files().saveReplay();
        play("run 5");
        session.files().saveReplay();

        Screening first = new Screening(folder.resolve("my-1.replay"), options -> options);
        first.playTo(Long.MAX_VALUE, ticks -> {});
        assertThat(first.game().digest()).isEqualTo(digestOf("run 20\nremove foundry:press\nrun 20"));
        assertThat(folder.resolve("my-2.replay")).exists();
    }

    @Test
    void aReplayHasNoMapsToDifferFromOrToChangeALoadedSave() {
        play("aim foundry:press -10 500\nrun 20");
        session.files().quickSave();
        long saved = game.digest();
        play("run 5\nremove foundry:press\nrun 5");
        session.files().saveReplay();

        open(session.files().newSessions().replay(folder.resolve("my-1.replay")));
        assertThat(game.differsFromMap(game.room("foundry"))).isFalse();
        session.files().quickLoad();
        assertThat(game.digest()).isEqualTo(saved);

        open(oneRoom(0));
        open(session.files().goBack());
        assertThat(game.digest()).isEqualTo(saved);
    }

    private Session oneRoom(int index) {
        return new Session(WorldPlan.of(PLAN.rooms().get(index)), folder.resolve("my.sav"));
    }

    private void open(Session next) {
        assertThat(session.handOverTo(next)).isTrue();
        session = next;
        game = next.game();
    }

    private static long digestOf(String script) {
        Game plain = Game.builder(PLAN).build();
        Script.parse("plain", script).play(plain::apply);
        return plain.digest();
    }

    private void play(String script) {
        session.play(Script.parse("test", script));
    }

    private void frames(int count) {
        for (int i = 0; i < count; i++) {
            session.advance(1f / 60);
        }
    }

    private List<String> notices() {
        return session.notices().shown().stream().map(Notices.Notice::text).toList();
    }
}
