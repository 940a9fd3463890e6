package dev.offstage.fidelity.model;

import static dev.offstage.fidelity.model.Session.DELTA;
import static dev.offstage.fidelity.model.Session.SAVES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.OffstageException;
import dev.offstage.core.Edit;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.model.Expected.Line;
import dev.offstage.fidelity.model.Expected.Waiting;
import dev.offstage.fidelity.model.Meadow.Critter;
import dev.offstage.fidelity.model.Meadow.Purse;
import dev.offstage.fidelity.model.Session.Sound;
import dev.offstage.history.Branch;
import dev.offstage.history.check.SyncTest;
import dev.offstage.history.playback.Event;
import dev.offstage.history.save.Capture;
import dev.offstage.history.save.Replay;
import dev.offstage.history.save.ReplayRecorder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.joml.Vector2d;

/** All that can happen to the world under test. Each does its thing, and tells the model what that should mean. */
@SuppressWarnings("ImmutableEnumChecker")
enum Operation {
    PLAY(5, Ticks.LIVE, Operation::play),
    SLEEP(2, Ticks.LIVE, Operation::sleep),
    PLAYHEAD(2, Ticks.LIVE, Operation::stepPlayhead),
    PLAY_ONLINE(2, Ticks.LIVE, Operation::playOnline),
    SUBMIT(2, Ticks.NONE, Operation::submit),
    APPLY(2, Ticks.NONE, (session, random) -> apply(session, Commands.random(random), random)),
    RESTART_ROOM(2, Ticks.NONE, (session, random) -> apply(session, new Commands.Restart(random.nextInt(2)), random)),
    WRITE(2, Ticks.NONE, Operation::write),
    SEEK(3, Ticks.NONE, Operation::seek),
    STEP(2, Ticks.NONE, Operation::step),
    HOLD_REWIND(3, Ticks.NONE, Operation::holdRewind),
    UNDOABLE(4, Ticks.NONE, Operation::undoable),
    TURN(2, Ticks.LIVE, Operation::takeTurn),
    UNDO(5, Ticks.NONE, Operation::undo),
    REDO(6, Ticks.NONE, Operation::redo),
    KEEP_FUTURE(2, Ticks.NONE, Operation::keepFuture),
    SWITCH(4, Ticks.NONE, Operation::switchBranch),
    ROLLBACK(3, Ticks.NONE, Operation::rollBack),
    LOOK_AHEAD(2, Ticks.NONE, Operation::lookAhead),
    QUERY(
            2,
            Ticks.NONE,
            (session, random) ->
                    query(session, random) && Questions.askWhy(session, random) && askTheWay(session, random)),
    SYNC_TEST(4, Ticks.NONE, Operation::syncTest),
    RERUN(2, Ticks.NONE, Operation::rerun),
    SAVE(3, Ticks.NONE, Operation::save),
    LOAD(2, Ticks.NONE, Operation::load),
    REPLAY(2, Ticks.NONE, Operation::replay),
    FOCUS(2, Ticks.NONE, Operation::focus),
    DECORATE(2, Ticks.NONE, Operation::decorate),
    THROW(5, Ticks.LIVE, Throwing::run);

    /** Whether it may run live ticks. If not, it must leave what is outside the simulation alone. */
    enum Ticks {
        LIVE,
        NONE
    }

    interface Action {
        /** Returns false if there was nothing to do, which the statistics then do not count. */
        boolean run(Session session, Random random);
    }

    /** How often it is chosen, compared with the others. */
    final int weight;

    final Ticks ticks;
    final Action action;

    Operation(int weight, Ticks ticks, Action action) {
        this.weight = weight;
        this.ticks = ticks;
        this.action = action;
    }

    boolean runAndCheck(Session session, Random random) {
        List<Object> before = session.surroundings();
        boolean happened = action.run(session, random);
        if (ticks == Ticks.NONE) {
            assertThat(session.surroundings()).as("what is outside").isEqualTo(before);
        }
        session.check();
        return happened;
    }

    private static boolean play(Session session, Random random) {
        float delta = random.nextInt(4) == 0 ? 2 * DELTA : DELTA;
        boolean records = random.nextInt(8) > 0;
        for (int left = 1 + random.nextInt(6); left > 0; left--) {
            while (random.nextInt(3) == 0) {
                session.submit(session.simulation.tick() + 1, random.nextInt(2), Commands.random(random));
            }
            session.tick(delta);
            if (records) {
                session.record();
            }
        }
        return true;
    }

    private static boolean sleep(Session session, Random random) {
        long morning = session.simulation.tick() + 10 + random.nextInt(30);
        advanceTo(session, morning);
        while (session.expected.here.tick < morning) {
            session.expected.tick(DELTA);
        }
        session.record();
        return true;
    }

    private static void advanceTo(Session session, long tick) {
        session.world.setDelta(DELTA);
        while (session.simulation.tick() < tick) {
            Commands.tolerating(() -> session.simulation.advance(tick - session.simulation.tick()));
        }
    }

    private static boolean stepPlayhead(Session session, Random random) {
        Expected expected = session.expected;
        if (!expected.isAtRecord()) {
            session.record();
        }
        Long next = random.nextBoolean() ? expected.records().higherKey(expected.cursor) : null;
        if (next == null && expected.cursor == expected.newest()) {
            for (int left = 1 + random.nextInt(3); left > 0; left--) {
                Commands.tolerating(() -> session.playhead.step(1));
                expected.tick(DELTA);
                session.record();
            }
            return true;
        }
        Long target = next != null ? next : expected.records().lowerKey(expected.cursor);
        if (target != null) {
            session.move(() -> session.playhead.step(target > expected.cursor ? 1 : -1));
            expected.seek(target);
        }
        return target != null;
    }

    /** Hears some ticks and corrects one. The listener then has to have heard what happens, and nothing twice. */
    private static boolean playOnline(Session session, Random random) {
        Expected expected = session.expected;
        session.record();
        session.playhead.step(0);
        session.lately.clear();
        long start = expected.cursor;
        for (int left = 4; left > 0; left--) {
            session.submit(session.simulation.tick() + 1, 0, new Commands.Hatch(random.nextInt(2), 1 + 2 * left));
            Commands.tolerating(() -> session.playhead.step(1));
            expected.tick(DELTA);
            session.record();
        }
        session.playhead.step(0);
        List<Event<Sound>> before = List.copyOf(session.lately);
        long tick = start + 1 + random.nextInt(4);
        Edit late = random.nextBoolean() ? new Commands.Hatch(0, 2) : Commands.random(random);
        boolean[] changed = {true};
        Commands.tolerating(() -> changed[0] = session.timeline.rollback(tick, 1, late));
        if (changed[0]) {
            expected.rollBack(tick, 1, List.of(late));
        }
        session.playhead.step(0);

        List<String> logged = new ArrayList<>();
        session.events.forEach(0, start + 1, start + 4, event -> logged.add(event.tick() + ": " + event.value()));
        assertThat(session.lately.stream()
                        .filter(event -> event.tick() > start)
                        .map(event -> event.tick() + ": " + event.value()))
                .as("what has been heard")
                .containsExactlyInAnyOrderElementsOf(logged);
        List<Integer> own = List.of(103, 105, 107, 109);
        assertThat(session.lately.stream()
                        .filter(event -> own.contains(event.value()))
                        .filter(before::contains))
                .as("the player's own events, which no correction has withdrawn")
                .hasSizeGreaterThanOrEqualTo(4);
        return changed[0];
    }

    /** Holds the key for some frames, and then lets go, or does something that needs the whole world. */
    private static boolean holdRewind(Session session, Random random) {
        Expected expected = session.expected;
        if (!expected.isAtRecord()) {
            session.record();
        }
        long start = expected.cursor;
        session.playhead.step(0);
        session.playhead.holdRewind(true);
        for (int frames = 1 + random.nextInt(4); frames > 0; frames--) {
            session.playhead.update(0.03 * (1 + random.nextInt(3)));
            if (session.timeline.tick() != expected.cursor) {
                expected.seek(session.timeline.tick());
            }
            boolean inPart = session.timeline.isRewoundInPart();
            for (int room : session.game.rooms.focused()) {
                String name = session.game.rooms.name(room);
                assertThat(session.game.dumpRoom(name))
                        .as("the room on show")
                        .isEqualTo(session.twin.at(expected.here).dumpRoom(name));
            }
            assertThat(session.timeline.isRewoundInPart()).isEqualTo(inPart);
        }
        switch (random.nextInt(4)) {
            case 0 -> session.simulation.digest();
            case 1 -> session.apply(Commands.random(random));
            case 2 -> {
                session.write(new Commands.SetWarmth(session.freshNumber()));
                session.record();
            }
            default -> {
                if (random.nextBoolean()) {
                    assertThat(session.game.healthByMapper())
                            .isEqualTo(session.twin.at(expected.here).healthByMapper());
                }
            }
        }
        session.playhead.step(0);
        return expected.cursor != start;
    }

    private static boolean submit(Session session, Random random) {
        session.submit(session.simulation.tick() + 1 + random.nextInt(8), random.nextInt(2), Commands.random(random));
        return true;
    }

    /** Applies a command, and some that change doors, floors and walks. */
    private static boolean apply(Session session, Edit command, Random random) {
        session.apply(command);
        boolean records = random.nextBoolean();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            session.apply(Commands.randomForWalkers(random));
        }
        if (records) {
            session.record();
        }
        return true;
    }

    private static boolean askTheWay(Session session, Random random) {
        int room = random.nextInt(2);
        Vector2d goal = Meadow.FLOOR.centre(random.nextInt(4), random.nextInt(3));
        Function<Meadow, List<Long>> ticks = game -> Arrays.stream(game.having(Critter.class))
                .mapToObj(critter -> game.walkers.ticksTo(critter, game.room(room), goal, 0.4))
                .toList();
        List<Long> answer = session.ask(() -> ticks.apply(session.game));
        assertThat(answer).as("the ticks to a goal").isEqualTo(ticks.apply(session.twin.at(session.expected.here)));
        return true;
    }

    private static boolean write(Session session, Random random) {
        int number = session.freshNumber();
        session.write(random.nextBoolean() ? new Commands.SetWarmth(number) : new Commands.Bury(number));
        if (random.nextBoolean()) {
            session.record();
        }
        return true;
    }

    private static boolean seek(Session session, Random random) {
        session.move(() -> session.seek(session.anyKeptTick(random)));
        return true;
    }

    private static boolean step(Session session, Random random) {
        Expected expected = session.expected;
        int by = (1 + random.nextInt(3)) * (random.nextInt(3) == 0 ? 1 : -1);
        List<Long> kept = new ArrayList<>(expected.records().keySet());
        int from = kept.indexOf(expected.cursor) + (expected.here.tick != expected.cursor && by < 0 ? 1 : 0);
        int to = Math.max(0, Math.min(kept.size() - 1, from + by));
        session.move(() -> assertThat(session.timeline.step(by)).isEqualTo(to != from));
        if (to != from) {
            expected.seek(kept.get(to));
        }
        return to != from;
    }

    private static boolean undoable(Session session, Random random) {
        Expected expected = session.expected;
        Past before = expected.here;
        List<Waiting> waitingBefore = List.copyOf(expected.waiting);
        int choice = random.nextInt(8);
        if (choice < 2) {
            expected.recordUnlessInPast();
        }
        if (choice == 0) {
            assertThatThrownBy(() -> session.timeline.undoable("refused", () -> {
                        new Commands.Hatch(0, 3).apply(session.world);
                        throw new Commands.TooPoor();
                    }))
                    .isInstanceOf(Commands.TooPoor.class);
            return true;
        } else if (choice == 1) {
            session.timeline.undoable("nothing", () -> {});
            return true;
        }
        session.timeline.undoable("step", () -> {
            if (choice == 2) {
                session.write(new Commands.SetWarmth(session.freshNumber()));
            } else if (choice == 3) {
                submit(session, random);
            } else {
                session.apply(new Commands.Hatch(random.nextInt(2), 2 + random.nextInt(8)));
            }
        });
        expected.record();
        expected.markPoint(before, waitingBefore);
        return true;
    }

    /** An undoable step that runs ticks. */
    private static boolean takeTurn(Session session, Random random) {
        Expected expected = session.expected;
        expected.recordUnlessInPast();
        Past before = expected.here;
        List<Waiting> waitingBefore = List.copyOf(expected.waiting);
        session.timeline.undoable("turn", () -> play(session, random));
        expected.record();
        expected.markPoint(before, waitingBefore);
        return true;
    }

    private static boolean undo(Session session, Random random) {
        int redoPoints = session.timeline.redoPoints().size();
        session.expected.recordUnlessInPast();
        session.ifItHappened = () -> {
            if (session.timeline.redoPoints().size() != redoPoints) {
                session.expected.undo();
            }
        };
        boolean undone = session.timeline.undo();
        assertThat(undone).isEqualTo(session.expected.undo());
        return undone;
    }

    private static boolean redo(Session session, Random random) {
        if (session.expected.redoPoints() == 0 && random.nextBoolean()) {
            undo(session, random);
        }
        int redoPoints = session.timeline.redoPoints().size();
        session.ifItHappened = () -> {
            if (session.timeline.redoPoints().size() != redoPoints) {
                session.expected.redo();
            }
        };
        boolean redone = session.timeline.redo();
        assertThat(redone).isEqualTo(session.expected.redo());
        return redone;
    }

    private static boolean keepFuture(Session session, Random random) {
        Expected expected = session.expected;
        if (expected.cursor == expected.newest()) {
            session.seek(session.anyKeptTick(random));
        }
        if (expected.cursor == expected.newest()) {
            return false;
        }
        expected.branches.put(session.timeline.keepFuture("other").id(), expected.copyOfLine());
        expected.record();
        return true;
    }

    private static boolean switchBranch(Session session, Random random) {
        List<Branch> branches = session.timeline.branches();
        assertThat(branches).extracting(Branch::id).hasSameElementsAs(session.expected.branches.keySet());
        if (branches.isEmpty()) {
            return false;
        }
        Branch target = branches.get(random.nextInt(branches.size()));
        session.ifItHappened = () -> {
            if (!session.timeline.branches().contains(target)) {
                Line left = session.expected.switchTo(target.id());
                session.timeline.branches().forEach(it -> session.expected.branches.putIfAbsent(it.id(), left));
            }
        };
        session.timeline.switchTo(target);
        assertThat(session.timeline.branches()).doesNotContain(target);
        session.ifItHappened.run();
        return true;
    }

    /** Across a direct write it may refuse, as long as nothing is lost. */
    private static boolean rollBack(Session session, Random random) {
        Expected expected = session.expected;
        if (!expected.isAtRecord()) {
            session.record();
        }
        long span = Math.min(12, expected.newest() - expected.records().firstKey());
        if (span == 0) {
            return false;
        }
        long tick = expected.newest() - random.nextInt((int) span);
        int player = random.nextInt(2);
        List<Edit> commands = random.nextInt(4) == 0 ? List.of() : List.of(Commands.random(random));
        Past present = expected.records().lastEntry().getValue();
        boolean[] changed = {true};
        try {
            session.timeline.correct(
                    tick, player, commands.stream().map(session::asHandedIn).toArray(Edit[]::new));
            session.asHandedIn(new Commands.Hatch(0, 20));
            Commands.tolerating(() -> changed[0] = session.timeline.rollback());
        } catch (OffstageException refusal) {
            if (session.game.probe.trap.thrown != null
                    || !present.hasWriteSince(
                            expected.records().lowerEntry(tick).getValue())) {
                throw refusal;
            }
            return false;
        }
        if (changed[0]) {
            expected.rollBack(tick, player, commands);
        } else {
            assertThat(present.since(null).stream()
                            .filter(step -> step.kind == Past.Kind.TICK && step.tick == tick)
                            .flatMap(step -> step.orders.stream())
                            .filter(order -> order.player() == player)
                            .map(Past.Order::command))
                    .as("the commands that needed no correction")
                    .isEqualTo(commands);
        }
        return changed[0];
    }

    private static boolean lookAhead(Session session, Random random) {
        Edit command = Commands.random(random);
        int ticks = random.nextInt(25);
        boolean looksElsewhere = random.nextInt(4) == 0;
        String answer = session.ask(() -> session.timeline.lookAhead(() -> {
            Commands.tolerating(() -> session.simulation.input().apply(command));
            if (looksElsewhere) {
                session.game.rooms.focus(session.game.room(1));
            }
            advanceTo(session, session.simulation.tick() + ticks);
            return session.game.dump();
        }));
        Past future = session.expected.here.then(Past.Kind.APPLIED, command);
        List<Waiting> waiting = new ArrayList<>(session.expected.waiting);
        for (int i = 0; i < ticks; i++) {
            future = Expected.tickAfter(future, DELTA, waiting);
        }
        assertThat(answer).as("the future").isEqualTo(session.twin.at(future).dump());
        return true;
    }

    private static boolean query(Session session, Random random) {
        long tick = session.anyKeptTick(random);
        long other = session.anyKeptTick(random);
        int farm = session.game.farm();
        Past then = session.expected.records().get(tick);
        session.twin.at(session.expected.records().lastEntry().getValue());
        assertThat(session.ask(() -> session.timeline.valueAt(farm, Purse.class, tick)).gold)
                .isEqualTo(then.gold);
        assertThat(session.ask(() -> session.timeline.diff(tick, other)).stream()
                        .anyMatch(difference -> difference.field().equals("gold")))
                .isEqualTo(then.gold != session.expected.records().get(other).gold);
        return true;
    }

    private static boolean syncTest(Session session, Random random) {
        Expected expected = session.expected;
        long end = expected.here.tick;
        int ticks =
                (int) Math.min(1 + random.nextInt(8), end - expected.records().firstKey());
        if (end != expected.cursor
                || ticks < 1
                || expected.records()
                        .get(end)
                        .hasWriteSince(
                                expected.records().floorEntry(end - ticks).getValue())) {
            return false;
        }
        assertThat(session.ask(() -> SyncTest.runExactly(session.world, ticks))).isEmpty();
        return true;
    }

    private static boolean rerun(Session session, Random random) {
        Expected expected = session.expected;
        if (!expected.isAtRecord()) {
            session.record();
        }
        long from = Math.min(expected.cursor, session.anyKeptTick(random));
        if (expected.here.hasWriteSince(expected.records().get(from))) {
            return false;
        }
        assertThat(session.timeline.rerun(from, session.game::dump)).isEqualTo(session.game.dump());
        return true;
    }

    private static boolean save(Session session, Random random) {
        Capture capture = session.ask(() -> SAVES.capture(session.world));
        byte[] bytes = session.ask(capture::toBytes);
        session.saved.add(
                new Session.Saved(session.expected.here, List.copyOf(session.expected.waiting), capture, bytes));
        return true;
    }

    private static boolean load(Session session, Random random) {
        if (session.saved.isEmpty()) {
            save(session, random);
        }
        Session.Saved saved = session.saved.get(random.nextInt(session.saved.size()));
        (random.nextBoolean() ? saved.capture() : SAVES.read(saved.bytes())).restore(session.world);
        session.timeline.record();
        session.expected.load(saved.past(), saved.waiting());
        return true;
    }

    private static boolean replay(Session session, Random random) {
        Expected expected = session.expected;
        if (!expected.isAtRecord()) {
            session.record();
        }
        Past present = expected.records().lastEntry().getValue();
        if (present.hasWriteSince(expected.root)) {
            return false;
        }
        Meadow viewer = Meadow.build(null, state -> {});
        try {
            Path file = Files.createTempFile("meadow", ".replay");
            try {
                ReplayRecorder.of(SAVES, session.world).fromOldest().start(file).close();
                Replay replay = Replay.read(SAVES, file);
                replay.load(viewer.world());
                Commands.tolerating(replay::play);
                assertThat(replay.divergence()).isEmpty();
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        assertThat(viewer.dump())
                .as("the replay")
                .isEqualTo(session.twin.at(present).dump());
        return true;
    }

    private static boolean focus(Session session, Random random) {
        int room = session.game.room(random.nextInt(2));
        switch (random.nextInt(5)) {
            case 0 -> session.game.rooms.pin(room, List.of(Level.values()).get(random.nextInt(3)));
            case 1 -> session.game.rooms.unpin(room);
            default -> session.game.rooms.focus(room);
        }
        return true;
    }

    /** Gives critters a derived component and an outside child that nothing would make again. */
    private static boolean decorate(Session session, Random random) {
        int[] critters = session.game.having(Critter.class);
        for (int critter : critters) {
            if (!session.world.getMapper(Meadow.Hat.class).has(critter)) {
                session.world.getMapper(Meadow.Hat.class).create(critter);
                session.simulation.createOutside(critter);
            }
        }
        return critters.length > 0;
    }
}
