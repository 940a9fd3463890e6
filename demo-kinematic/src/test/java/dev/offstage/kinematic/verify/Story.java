package dev.offstage.kinematic.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.history.UndoPoint;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.script.Command;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/** A model of history as a plain list: the edits and single ticks that lead straight to where a game is. */
final class Story {
    private static final Command TICK = new Command.Run(1);

    private final Deque<List<Command>> undone = new ArrayDeque<>();
    private final List<List<Command>> everTold = new ArrayList<>();
    private List<Command> told = new ArrayList<>();

    List<Command> commands() {
        return List.copyOf(told);
    }

    /** Follows a command that the game has just carried out. */
    void follow(Command command, Game game) {
        told.addAll(Collections.nCopies(command.ticksRun(), TICK));
        if (command instanceof Command.Edit) {
            told.add(command);
        } else if (command instanceof Command.Rewind rewind) {
            for (int left = rewind.ticks(); left > 0; ) {
                left -= told.remove(told.size() - 1) instanceof Command.Run ? 1 : 0;
            }
        } else if (command instanceof Command.Undo) {
            while (told.get(told.size() - 1) instanceof Command.Run) {
                told.remove(told.size() - 1);
            }
            undone.push(commands());
            told.remove(told.size() - 1);
        } else if (command instanceof Command.Redo) {
            told = new ArrayList<>(undone.pop());
        } else if (command instanceof Command.SwitchBranch) {
            // Which branch has that number is the timeline's business, but it must be something that was played.
            List<List<Command>> matches =
                    everTold.stream().filter(story -> leadsTo(story, game)).toList();
            assertThat(matches).as("stories that end at tick %d", game.tick()).isNotEmpty();
            told = new ArrayList<>(matches.get(0));
        }
        everTold.add(commands());
    }

    private static boolean leadsTo(List<Command> story, Game game) {
        List<UndoPoint> edits = new ArrayList<>();
        long tick = 0;
        for (Command command : story) {
            tick += command.ticksRun();
            if (command instanceof Command.Edit) {
                edits.add(new UndoPoint(command.toString(), tick));
            }
        }
        return tick == game.tick() && edits.equals(game.timeline().undoPoints());
    }
}
