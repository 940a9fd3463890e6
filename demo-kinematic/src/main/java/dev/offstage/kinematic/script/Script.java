package dev.offstage.kinematic.script;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.TextFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Commands in order, each with the place that it came from. */
public record Script(List<Step> steps) {
    /** A command, and its file and line for messages. */
    public record Step(String place, Command command) {}

    public Script {
        steps = List.copyOf(steps);
    }

    /** Reads the whole file, so that a slip on its last line is found before anything runs. */
    public static Script read(Path file) {
        return parse(file.toString(), TextFile.read(file));
    }

    /** Parses {@code text}, which messages call {@code source}. */
    public static Script parse(String source, String text) {
        List<Step> steps = new ArrayList<>();
        int number = 0;
        for (String written : text.lines().toList()) {
            String place = source + ": line " + ++number;
            Line line = BadInputException.within(place, () -> new Line(written));
            if (line.size() > 0) {
                steps.add(new Step(place, BadInputException.within(place, new CommandParser(line)::parse)));
            }
        }
        return new Script(steps);
    }

    public static Script of(List<? extends Command> commands) {
        return new Script(IntStream.range(0, commands.size())
                .mapToObj(i -> new Step("line " + (i + 1), commands.get(i)))
                .toList());
    }

    public List<Command> commands() {
        return steps.stream().map(Step::command).toList();
    }

    /** Whether a game needs history to play this. */
    public boolean rewinds() {
        return commands().stream().anyMatch(Command.Travel.class::isInstance);
    }

    /** The ticks that its {@code run} and {@code sleep} commands add up to. */
    public long ticks() {
        return commands().stream().mapToLong(Command::ticksRun).sum();
    }

    /** Gives each command to {@code player}, and names the line if one is refused. */
    public void play(Consumer<Command> player) {
        for (Step step : steps) {
            try {
                player.accept(step.command());
            } catch (BadInputException e) {
                throw e.at(step.place());
            }
        }
    }

    @Override
    public String toString() {
        return commands().stream().map(command -> command + "\n").collect(Collectors.joining());
    }
}
