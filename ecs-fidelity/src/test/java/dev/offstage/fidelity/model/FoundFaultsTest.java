package dev.offstage.fidelity.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.fidelity.model.Session.Keeping;
import dev.offstage.fidelity.model.Trap.Site;
import dev.offstage.history.Branch;
import dev.offstage.history.save.Capture;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Sequences that random ones meet only now and then, written out. The session's checks judge them. */
class FoundFaultsTest {
    private static Session playing(Keeping keeping, int ticks) {
        Session session = new Session(keeping);
        session.submit(2, 0, new Commands.Hatch(0, 9));
        for (int i = 0; i < ticks; i++) {
            session.tick(Session.DELTA);
            session.record();
        }
        return session;
    }

    private static void fails(Session session, Site site, Runnable action) {
        session.game.probe.trap.arm(site, 0, true);
        assertThatThrownBy(action::run).hasMessage("trap in " + site);
        session.game.probe.trap.thrown = null;
    }

    /** At tick 3, where a redo has brought back a purchase that ticks 4 and 5 have behind them. */
    private static Session withRedonePurchase(Keeping keeping) {
        Session session = playing(keeping, 3);
        session.timeline.undoable("order", () -> session.simulation.input().submit(new Commands.Buy(1)));
        session.tick(Session.DELTA);
        session.timeline.record();
        session.tick(Session.DELTA);
        session.timeline.undo();
        session.timeline.redo();
        return session;
    }

    @ParameterizedTest
    @EnumSource
    void aCommandThatARedoHasBroughtBackOutlastsASeekThereAndBack(Keeping keeping) {
        Session session = withRedonePurchase(keeping);
        long score = session.game.score;
        session.timeline.seek(0);
        session.timeline.seek(3);
        session.tick(Session.DELTA);
        assertThat(session.game.score).isEqualTo(score + 1);
    }

    @ParameterizedTest
    @EnumSource
    void aRollbackFromTheTickOfARedoAppliesItsCommandOnce(Keeping keeping) {
        Session session = withRedonePurchase(keeping);
        session.timeline.rollback(4, 1, new Commands.Sweep());
        int gold = session.game.purse().gold;
        session.tick(Session.DELTA);
        assertThat(session.game.purse().gold).isEqualTo(gold);
    }

    @ParameterizedTest
    @EnumSource
    void aCommandThatARedoHasBroughtBackOutlastsAFailedRollback(Keeping keeping) {
        Session session = withRedonePurchase(keeping);
        long score = session.game.score;
        session.game.probe.onTick = () -> {
            if (session.simulation.tick() == 5 && session.game.having(Meadow.Fever.class).length > 0) {
                throw new IllegalStateException("a fever");
            }
        };
        assertThatThrownBy(() -> session.timeline.rollback(4, 1, new Commands.Infect(0, 5)))
                .hasMessage("a fever");
        int gold = session.game.purse().gold;
        session.tick(Session.DELTA);
        assertThat(session.game.purse().gold).isEqualTo(gold);
        session.timeline.seek(3);
        session.tick(Session.DELTA);
        assertThat(session.game.score).isEqualTo(score + 1);
    }

    @ParameterizedTest
    @EnumSource
    void aCommandThatAnUndoHasBroughtBackAppliesOnceOnEachBranch(Keeping keeping) {
        Session session = playing(keeping, 3);
        long score = session.game.score;
        session.simulation.input().submit(new Commands.Buy(1));
        session.timeline.undoable("weather", () -> new Commands.SetWarmth(5).apply(session.world));
        session.tick(Session.DELTA);
        session.timeline.record();
        session.timeline.seek(3);
        Branch bought = session.timeline.keepFuture("bought");
        session.timeline.undo();

        session.timeline.switchTo(bought);
        session.tick(Session.DELTA);
        assertThat(session.game.score).isEqualTo(score + 1);

        session.timeline.switchTo(session.timeline.branches().get(0));
        assertThat(session.game.score).isEqualTo(score);
        session.tick(Session.DELTA);
        assertThat(session.game.score).isEqualTo(score + 1);
    }

    @ParameterizedTest
    @EnumSource
    void aStepAfterAQueryKeepsTheInstancesOfAnEntityThatDiesLater(Keeping keeping) {
        Session session = playing(keeping, 30);
        session.seek(5);
        session.timeline.changes(session.game.farm(), Meadow.Purse.class, 0, 30);
        session.move(() -> session.timeline.step(1));
        session.expected.seek(6);
        session.check();
    }

    @ParameterizedTest
    @EnumSource
    void aRoomThatWasMadeAgainStaysInFocusWhenThatIsRepeated(Keeping keeping) {
        Session session = playing(keeping, 2);
        session.apply(new Commands.Restart(0));
        for (int i = 0; i < 4; i++) {
            session.tick(Session.DELTA);
            session.record();
        }
        session.game.rooms.focus(session.game.room(0));
        session.seek(4);
        session.timeline.rollback(1, 1, new Commands.Sweep());
        session.timeline.rerun(0, () -> 0);
        assertThat(session.game.rooms.focused()).containsExactly(session.game.room(0));
    }

    @ParameterizedTest
    @EnumSource
    void drawingRunsThePresentersAlone(Keeping keeping) {
        Session session = playing(keeping, 3);
        session.timeline.draw(0.5f);
        assertThat(session.game.probe.frames).isEqualTo(4);
        session.check();
    }

    @ParameterizedTest
    @EnumSource
    void aRerunLeavesEachFacetWithItsOwnChild(Keeping keeping) {
        Session session = playing(keeping, 5);
        session.timeline.rerun(0, () -> 0);
        session.check();
    }

    @ParameterizedTest
    @EnumSource
    void oneSeekMendsFacetsAfterAHookHasThrown(Keeping keeping) {
        Session session = playing(keeping, 5);
        fails(session, Site.ATTACH, () -> session.game.rooms.focus(session.game.room(1)));
        session.seek(3);
        session.check();
    }

    @ParameterizedTest
    @EnumSource
    void aLookAheadComesBackThoughACallbackThrowsOnTheWay(Keeping keeping) {
        Session session = playing(keeping, 5);
        Runnable lookAhead = () -> session.timeline.lookAhead(() -> {
            session.simulation.input().apply(new Commands.Hatch(1, 4));
            return 0;
        });
        fails(session, Site.REMOVED, lookAhead);
        session.check();
    }

    @ParameterizedTest
    @EnumSource
    void aLoadThatAnErrorStopsLosesNoTick(Keeping keeping) {
        for (Site site : List.of(Site.REMOVED, Site.RELEASE, Site.REBUILD)) {
            Session session = playing(keeping, 0);
            Capture start = Session.SAVES.capture(session.world);
            for (int i = 0; i < 3; i++) {
                session.tick(Session.DELTA);
                session.record();
            }
            fails(session, site, () -> start.restore(session.world));
            session.check();
            session.seek(2);
            session.check();
        }
    }
}
