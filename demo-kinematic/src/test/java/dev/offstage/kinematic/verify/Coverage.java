package dev.offstage.kinematic.verify;

import com.artemis.utils.IntBag;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.kinematic.component.Door;
import dev.offstage.kinematic.component.Machine;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Happening;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.script.Command;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsCoverage;

/** Watches the last game that a verifier plays, which switches levels, to show that generated cases make things happen. */
final class Coverage {
    /** What can occur, with the percentage of cases in which it has to. */
    enum Event {
        DELIVERY(50),
        REFUSAL(50),
        OVERFLOW(20),
        CROSSING(40),
        PORTAL(15),
        COLLISION(10),
        DOOR_WORKED_FROM_ANOTHER_ROOM(5),
        EDIT_IN_MID_FLIGHT(60),
        SWITCH_IN_MID_FLIGHT(50),
        REWIND_IN_MID_FLIGHT(40),
        SLEEP_IN_MID_FLIGHT(30),
        UNDO_IN_MID_FLIGHT(20),
        REDO_IN_MID_FLIGHT(10),
        BRANCH_IN_MID_FLIGHT(10);

        final int percent;

        Event(int percent) {
            this.percent = percent;
        }
    }

    private final Set<Event> seen = new HashSet<>();
    private Game game;

    /** As the last command left them. Only runs come between two commands. */
    private Set<Integer> openDoors;

    private void watch(Game next) {
        game = next;
        seen.clear();
        openDoors = doorsOpenedFromAfar();
        game.listen((what, kind, room, machine, x, y) -> {
            note(Event.DELIVERY, what == Happening.DELIVERED);
            note(Event.CROSSING, what == Happening.CROSSED);
            note(Event.PORTAL, what == Happening.TELEPORTED);
            note(Event.REFUSAL, what == Happening.REFUSED);
            note(
                    Event.OVERFLOW,
                    what == Happening.REFUSED
                            && game.world()
                                            .getMapper(Machine.class)
                                            .get(machine)
                                            .input
                                            .needs()
                                            .indexOf(kind)
                                    >= 0);
        });
        game.flights().onCollision((a, b) -> seen.add(Event.COLLISION));
    }

    /** Adds one case to the running property's statistics, which fails if an event is too rare over all cases. */
    void collect() {
        for (Event event : Event.values()) {
            Statistics.label(event.name())
                    .collect(seen.contains(event))
                    .coverage((StatisticsCoverage share) ->
                            share.check(true).percentage(percent -> percent >= event.percent));
        }
    }

    /** Carries out any command but a run. */
    @SuppressWarnings("ReferenceEquality")
    void play(Game playing, Command command) {
        if (playing != game) {
            watch(playing);
        }
        int[] rooms = game.rooms().all();
        List<Level> levels = IntStream.of(rooms).mapToObj(game.rooms()::level).toList();
        List<Layout> layouts = IntStream.of(rooms).mapToObj(this::layout).toList();
        note(Event.DOOR_WORKED_FROM_ANOTHER_ROOM, !openDoors.equals(doorsOpenedFromAfar()));
        Detours.apply(game, command);
        openDoors = doorsOpenedFromAfar();
        for (int i = 0; i < rooms.length; i++) {
            if (!game.flights().in(rooms[i], new IntBag()).isEmpty()) {
                note(
                        Event.EDIT_IN_MID_FLIGHT,
                        command instanceof Command.Edit && !layout(rooms[i]).equals(layouts.get(i)));
                note(
                        Event.SWITCH_IN_MID_FLIGHT,
                        (game.rooms().level(rooms[i]) == Level.ABSTRACT) != (levels.get(i) == Level.ABSTRACT));
                note(Event.REWIND_IN_MID_FLIGHT, command instanceof Command.Rewind rewind && rewind.ticks() > 0);
                note(Event.SLEEP_IN_MID_FLIGHT, command instanceof Command.Sleep);
                note(Event.UNDO_IN_MID_FLIGHT, command instanceof Command.Undo);
                note(Event.REDO_IN_MID_FLIGHT, command instanceof Command.Redo);
                note(Event.BRANCH_IN_MID_FLIGHT, command instanceof Command.SwitchBranch);
            }
        }
    }

    private Layout layout(int room) {
        return game.rooms().layout(room, Layout.class);
    }

    private Set<Integer> doorsOpenedFromAfar() {
        return IntStream.of(game.rooms().all())
                .flatMap(room -> IntStream.of(game.fixturesIn(room)))
                .filter(entity -> game.planOf(entity).part() instanceof Part.Door door
                        && game.world().getMapper(Door.class).get(entity).open
                        && !door.opener().room().equals(game.idOf(entity).room()))
                .boxed()
                .collect(Collectors.toSet());
    }

    private void note(Event event, boolean occurred) {
        if (occurred) {
            seen.add(event);
        }
    }
}
