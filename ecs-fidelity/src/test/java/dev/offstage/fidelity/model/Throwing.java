package dev.offstage.fidelity.model;

import static dev.offstage.fidelity.model.Operation.FOCUS;
import static dev.offstage.fidelity.model.Operation.LOAD;
import static dev.offstage.fidelity.model.Operation.LOOK_AHEAD;
import static dev.offstage.fidelity.model.Operation.PLAY;
import static dev.offstage.fidelity.model.Operation.PLAYHEAD;
import static dev.offstage.fidelity.model.Operation.QUERY;
import static dev.offstage.fidelity.model.Operation.REDO;
import static dev.offstage.fidelity.model.Operation.RERUN;
import static dev.offstage.fidelity.model.Operation.ROLLBACK;
import static dev.offstage.fidelity.model.Operation.SEEK;
import static dev.offstage.fidelity.model.Operation.SLEEP;
import static dev.offstage.fidelity.model.Operation.STEP;
import static dev.offstage.fidelity.model.Operation.SWITCH;
import static dev.offstage.fidelity.model.Operation.SYNC_TEST;
import static dev.offstage.fidelity.model.Operation.UNDO;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.model.Trap.Site;
import java.util.List;
import java.util.Random;

/** Has one callback throw an exception or an error during some other operation. One seek then has to mend all. */
final class Throwing {
    private static final List<Operation> VICTIMS = List.of(
            PLAY,
            SLEEP,
            PLAYHEAD,
            SEEK,
            STEP,
            UNDO,
            REDO,
            SWITCH,
            ROLLBACK,
            LOOK_AHEAD,
            QUERY,
            SYNC_TEST,
            RERUN,
            LOAD,
            FOCUS);

    private Throwing() {}

    /** Tries a few operations, until one of them reaches the callback. */
    static boolean run(Session session, Random random) {
        Site site = List.of(Site.values()).get(random.nextInt(Site.values().length));
        for (int left = 4; left > 0; left--) {
            if (runOnce(session, site, VICTIMS.get(random.nextInt(VICTIMS.size())), random)) {
                return true;
            }
        }
        return provoke(session, site, random);
    }

    /** Sets the scene for a callback that chance has not reached. */
    private static boolean provoke(Session session, Site site, Random random) {
        session.apply(new Commands.Hatch(0, 9));
        switch (site) {
            case EVENT -> {
                return runOnce(session, site, PLAYHEAD, random);
            }
            case LEVEL, ATTACH, RELEASE -> {
                int room = session.game.room(0);
                session.game.rooms.pin(room, site == Site.ATTACH ? Level.ABSTRACT : Level.REAL);
                return runOnce(session, site, FOCUS, 0, random, () -> {
                    session.game.rooms.pin(room, site == Site.ATTACH ? Level.REAL : Level.ABSTRACT);
                });
            }
            case MEETING -> session.apply(new Commands.Hatch(0, 5));
            default -> session.apply(new Commands.Send(random.nextInt(9), random.nextInt(2), 1));
        }
        return runOnce(session, site, SLEEP, 0, random, () -> SLEEP.action.run(session, random));
    }

    private static boolean runOnce(Session session, Site site, Operation victim, Random random) {
        return runOnce(session, site, victim, random.nextInt(3) / 2, random, () -> victim.action.run(session, random));
    }

    private static boolean runOnce(
            Session session, Site site, Operation victim, int callsFirst, Random random, Runnable action) {
        if (!session.expected.isAtRecord()) {
            session.record();
        }
        Trap trap = session.game.probe.trap;
        session.ifItHappened = () -> {};
        trap.arm(site, callsFirst, random.nextBoolean());
        Throwable failure = catchThrowable(action::run);
        trap.disarm();
        if (failure == null && trap.thrown == null) {
            session.check();
            return false;
        } else if (!trap.explains(failure)) {
            throw new AssertionError(victim + " ended with " + failure + " and not with " + trap.thrown, failure);
        }
        trap.thrown = null;
        try {
            recover(session, victim, random);
            session.check();
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError("after " + victim + " had ended with " + failure + ": " + e.getMessage(), e);
        }
        return true;
    }

    private static void recover(Session session, Operation victim, Random random) {
        Expected expected = session.expected;
        session.ifItHappened.run();
        if (victim == PLAYHEAD && session.timeline.newest() > expected.newest()) {
            expected.tick(Session.DELTA); // it had recorded the tick when a listener threw
            expected.record();
        } else if (victim.ticks == Operation.Ticks.LIVE
                && session.simulation.tick() > expected.here.tick
                && (victim != PLAYHEAD || !expected.isInPast())) {
            expected.waiting.removeIf(it -> it.due() <= session.simulation.tick()); // the tick that threw took them
        }
        session.seek(session.anyKeptTick(random));
    }
}
