package dev.offstage.kinematic.script;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.input.TextFile;
import dev.offstage.kinematic.input.Words;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Recipe;
import dev.offstage.kinematic.plan.Settings;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;

/** Reads one command. Names with spaces need no quotes wherever the words after them show where they end. */
final class CommandParser {
    private static final Map<String, String> FORMS = Map.ofEntries(
            Map.entry("run", "run TICKS"),
            Map.entry("focus", "focus ROOM, or focus none"),
            Map.entry("fidelity", "fidelity auto|real|physics|abstract"),
            Map.entry("pin", "pin ROOM auto|real|physics|abstract"),
            Map.entry("forget", "forget"),
            Map.entry("aim", "aim ROOM:OBJECT ANGLE SPEED"),
            Map.entry("recipe", "recipe ROOM:OBJECT RECIPE"),
            Map.entry(
                    "place",
                    "place ROOM wall|mirror|fan X1 Y1 X2 Y2, place ROOM machine X1 Y1 X2 Y2 RECIPE,"
                            + " place ROOM portal X1 Y1 X2 Y2 ROOM X Y, or place ROOM door X1 Y1 X2 Y2 [ROOM:OPENER]"),
            Map.entry("move", "move ROOM:OBJECT X Y"),
            Map.entry("turn", "turn ROOM:OBJECT DEGREES"),
            Map.entry("set", "set ROOM:OBJECT PROPERTY VALUE"),
            Map.entry("remove", "remove ROOM:OBJECT"),
            Map.entry("flick", "flick ROOM X Y ANGLE SPEED"),
            Map.entry("rewind", "rewind TICKS"),
            Map.entry("undo", "undo"),
            Map.entry("redo", "redo"),
            Map.entry("branch", "branch NUMBER"),
            Map.entry("sleep", "sleep TICKS"),
            Map.entry("save", "save FILE"),
            Map.entry("load", "load FILE"));
    private static final Set<String> PLACEABLE = Set.of("wall", "mirror", "machine", "fan", "portal", "door");

    private final Line line;
    private final String verb;
    private final int end;

    CommandParser(Line line) {
        this.line = line;
        this.verb = Words.key(line.word(0));
        this.end = line.size();
    }

    Command parse() {
        return switch (verb) {
            case "run" -> new Command.Run(Numbers.parseWhole("the number of ticks", onlyWord()));
            case "rewind" -> new Command.Rewind(Numbers.parseWhole("the number of ticks", onlyWord()));
            case "sleep" -> new Command.Sleep(Numbers.parseWhole("the number of ticks", onlyWord()));
            case "undo" -> alone(new Command.Undo());
            case "redo" -> alone(new Command.Redo());
            case "branch" -> new Command.SwitchBranch(Numbers.parseWhole("the number of a branch", onlyWord()));
            case "focus" ->
                new Command.Focus(name(end).equalsIgnoreCase("none") && !line.hasQuotes() ? null : name(end));
            case "fidelity" -> new Command.SetDetail(Detail.parse(onlyWord()));
            case "pin" -> new Command.Pin(name(end - 1), Detail.parse(line.word(end - 1)));
            case "forget" -> alone(new Command.Forget());
            case "aim" -> new Command.Aim(object(end - 2), number("angle", end - 2), number("speed", end - 1));
            case "recipe" -> recipe();
            case "place" -> place();
            case "move" -> new Command.Move(object(end - 2), point(end - 2));
            case "turn" -> new Command.Turn(object(end - 1), number("degrees", end - 1));
            case "set" -> set();
            case "remove" -> new Command.Remove(object(end));
            case "flick" ->
                new Command.Flick(name(end - 4), point(end - 4), number("angle", end - 2), number("speed", end - 1));
            case "save" -> new Command.Save(path());
            case "load" -> new Command.Load(path());
            default -> {
                String hint = Words.suggestion(verb, FORMS.keySet());
                throw new BadInputException("unknown command " + Words.quote(line.word(0))
                        + (hint.isEmpty()
                                ? "; the commands are " + String.join(", ", new TreeSet<>(FORMS.keySet()))
                                : hint));
            }
        };
    }

    private Command recipe() {
        expect(end > 2);
        int start = line.find(2, i -> line.word(i).matches("(?s)(\\d|->|→).*"));
        start = start == end ? 2 : start;
        return new Command.SetRecipe(object(start), Recipe.parse(line.words(start, end)));
    }

    private Command set() {
        expect(end > 3);
        int at = line.find(2, i -> i < end - 1 && Settings.NAMES.contains(Words.key(line.word(i))));
        at = at == end ? end - 2 : at;
        return new Command.SetProperty(object(at), line.word(at), line.words(at + 1, end));
    }

    private Command place() {
        // A room may be called "the fan room", so a class counts only if a number follows it.
        IntPredicate isClass = i -> PLACEABLE.contains(Words.key(line.word(i)));
        int kindAt = line.find(2, isClass.and(i -> i + 1 < end && Numbers.isNumber(line.word(i + 1))));
        kindAt = kindAt == end ? line.find(2, isClass) : kindAt;
        int rest = kindAt + 5;
        expect(rest <= end);
        String kind = Words.key(line.word(kindAt));
        expect(
                switch (kind) {
                    case "machine" -> rest < end;
                    case "portal" -> rest < end - 2;
                    case "door" -> true;
                    default -> rest == end;
                });
        String room = name(kindAt);
        Point from = point(kindAt + 1);
        Point to = point(kindAt + 3);
        return switch (kind) {
            case "machine" -> new Command.PlaceMachine(room, from, to, Recipe.parse(line.words(rest, end)));
            case "fan" -> new Command.PlaceFan(room, from, to);
            case "portal" ->
                new Command.PlacePortal(room, from, to, Words.tidy(line.words(rest, end - 2)), point(end - 2));
            case "door" ->
                new Command.PlaceDoor(
                        room, from, to, rest == end ? null : ObjectName.parse(line.words(rest, end), room));
            default -> new Command.PlaceLine(room, kind.equals("mirror"), from, to);
        };
    }

    private Command alone(Command command) {
        expect(end == 1);
        return command;
    }

    private String onlyWord() {
        expect(end == 2);
        return line.word(1);
    }

    /** The words between the verb and {@code before}. */
    private String name(int before) {
        expect(before > 1);
        return Words.tidy(line.words(1, before));
    }

    private ObjectName object(int before) {
        return ObjectName.parse(name(before));
    }

    private Path path() {
        expect(end > 1);
        return TextFile.resolve(Path.of(""), line.words(1, end));
    }

    private Point point(int at) {
        return new Point(number("x", at), number("y", at + 1));
    }

    private double number(String what, int at) {
        return Numbers.parse(what, line.word(at));
    }

    private void expect(boolean wellFormed) {
        if (!wellFormed) {
            throw new BadInputException(
                    "cannot read " + Words.quote(line.words(0, end)) + "; write " + FORMS.get(verb));
        }
    }
}
