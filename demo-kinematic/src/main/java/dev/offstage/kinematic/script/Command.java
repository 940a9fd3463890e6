package dev.offstage.kinematic.script;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Limits;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.input.Words;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Recipe;
import dev.offstage.kinematic.plan.Settings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One thing that a player or a script does. {@code toString} gives the script line that parses back to it. */
public sealed interface Command {
    /** How many new ticks it plays. */
    default int ticksRun() {
        return this instanceof Run run ? run.ticks() : this instanceof Sleep sleep ? sleep.ticks() : 0;
    }

    /** A command that changes the factory. Made in the past, it replaces the future. */
    sealed interface Edit extends Command {}

    /** A command that goes to another moment of the game's history. */
    sealed interface Travel extends Command {}

    /** Advances the game. */
    record Run(int ticks) implements Command {
        public Run {
            Numbers.require("the number of ticks", ticks, 0, Limits.TICKS);
        }

        @Override
        public String toString() {
            return Line.of("run", ticks);
        }
    }

    /** As {@link Run}, with the same outcome, by the fastest way there is. */
    record Sleep(int ticks) implements Command {
        public Sleep {
            Numbers.require("the number of ticks", ticks, 0, Limits.TICKS);
        }

        @Override
        public String toString() {
            return Line.of("sleep", ticks);
        }
    }

    /** Looks at a room, or at none. */
    record Focus(@Nullable String room) implements Command {
        @Override
        public String toString() {
            return room == null
                    ? "focus none"
                    : room.equalsIgnoreCase("none") ? "focus \"" + room + '"' : Line.of("focus", room);
        }
    }

    /** Changes how levels of fidelity are chosen. */
    record SetDetail(Detail detail) implements Command {
        @Override
        public String toString() {
            return Line.of("fidelity", detail);
        }
    }

    /** Holds one room at a level while the game follows the focus; {@link Detail#AUTO} lets it go. */
    record Pin(String room, Detail detail) implements Command {
        @Override
        public String toString() {
            return Line.of("pin", room, detail);
        }
    }

    /** Empties the memo of flights, which costs time and changes nothing else. */
    record Forget() implements Command {
        @Override
        public String toString() {
            return "forget";
        }
    }

    /** Points a machine: degrees, and px/s. */
    record Aim(ObjectName machine, double angle, double speed) implements Edit {
        public Aim {
            requireLaunch(angle, speed);
        }

        @Override
        public String toString() {
            return Line.of("aim", machine, angle, speed);
        }
    }

    /** Gives a machine another recipe. */
    record SetRecipe(ObjectName machine, Recipe recipe) implements Edit {
        @Override
        public String toString() {
            return Line.of("recipe", machine) + " " + recipe;
        }
    }

    /** Builds a wall or a mirror along a line. */
    record PlaceLine(String room, boolean mirror, Point from, Point to) implements Edit {
        public PlaceLine {
            requireEnds(from, to);
        }

        @Override
        public String toString() {
            return Line.of("place", room, mirror ? "mirror" : "wall", from.x(), from.y(), to.x(), to.y());
        }
    }

    /** Builds a machine with the default properties between two opposite corners. */
    record PlaceMachine(String room, Point from, Point to, Recipe recipe) implements Edit {
        public PlaceMachine {
            requireCorners("machine", from, to);
        }

        @Override
        public String toString() {
            return Line.of("place", room, "machine", from.x(), from.y(), to.x(), to.y()) + " " + recipe;
        }
    }

    /** Builds a fan with the default properties between two opposite corners. */
    record PlaceFan(String room, Point from, Point to) implements Edit {
        public PlaceFan {
            requireCorners("fan", from, to);
        }

        @Override
        public String toString() {
            return Line.of("place", room, "fan", from.x(), from.y(), to.x(), to.y());
        }
    }

    /** Builds a portal between two opposite corners, and a marker in any room for it to lead to. */
    record PlacePortal(String room, Point from, Point to, String exitRoom, Point exit) implements Edit {
        public PlacePortal {
            requireCorners("portal", from, to);
            requirePoint(exit);
        }

        @Override
        public String toString() {
            return Line.of("place", room, "portal", from.x(), from.y(), to.x(), to.y(), exitRoom, exit.x(), exit.y());
        }
    }

    /** Builds a door along a line. Without an opener it stays shut. */
    record PlaceDoor(
            String room, Point from, Point to, @Nullable ObjectName opener) implements Edit {
        public PlaceDoor {
            requireEnds(from, to);
        }

        @Override
        public String toString() {
            return Line.of("place", room, "door", from.x(), from.y(), to.x(), to.y())
                    + (opener == null ? "" : " " + Line.of(opener));
        }
    }

    /** Puts an object's centre at a point of its room. */
    record Move(ObjectName object, Point centre) implements Edit {
        public Move {
            requirePoint(centre);
        }

        @Override
        public String toString() {
            return Line.of("move", object, centre.x(), centre.y());
        }
    }

    /** Turns an object's shape clockwise about its centre. As in Tiled, its {@code angle} stays. */
    record Turn(ObjectName object, double degrees) implements Edit {
        public Turn {
            Numbers.requireWithin("degrees", degrees, Limits.MAGNITUDE);
        }

        @Override
        public String toString() {
            return Line.of("turn", object, degrees);
        }
    }

    /** Changes one of an object's {@link Settings}. */
    record SetProperty(ObjectName object, String property, String value) implements Edit {
        public SetProperty {
            property = Words.key(property);
            value = Words.tidy(value);
        }

        @Override
        public String toString() {
            return Line.of("set", object, property, value);
        }
    }

    /** Takes an object away. */
    record Remove(ObjectName object) implements Edit {
        @Override
        public String toString() {
            return Line.of("remove", object);
        }
    }

    /** Gives the resource in the room that is nearest to a point a new velocity. With none there, does nothing. */
    record Flick(String room, Point near, double angle, double speed) implements Edit {
        public Flick {
            requirePoint(near);
            requireLaunch(angle, speed);
        }

        @Override
        public String toString() {
            return Line.of("flick", room, near.x(), near.y(), angle, speed);
        }
    }

    /** Goes back in time. */
    record Rewind(int ticks) implements Travel {
        public Rewind {
            Numbers.require("the number of ticks", ticks, 0, Limits.TICKS);
        }

        @Override
        public String toString() {
            return Line.of("rewind", ticks);
        }
    }

    /** Goes back to just before the last edit. */
    record Undo() implements Travel {
        @Override
        public String toString() {
            return "undo";
        }
    }

    /** Goes to just after the edit that was last undone. */
    record Redo() implements Travel {
        @Override
        public String toString() {
            return "redo";
        }
    }

    /** Goes to the end of a future that was replaced. They are counted from the one that was left last, which is 1. */
    record SwitchBranch(int number) implements Travel {
        public SwitchBranch {
            Numbers.require("the number of a branch", number, 1, Integer.MAX_VALUE);
        }

        @Override
        public String toString() {
            return Line.of("branch", number);
        }
    }

    /** Writes the game to a file. */
    record Save(Path file) implements Command {
        @Override
        public String toString() {
            return Line.of("save", file);
        }
    }

    /** Replaces the game with a saved one, brought up to date with the maps. */
    record Load(Path file) implements Command {
        @Override
        public String toString() {
            return Line.of("load", file);
        }
    }

    private static void requireLaunch(double angle, double speed) {
        Numbers.requireWithin("angle", angle, Limits.MAGNITUDE);
        Numbers.require("speed", speed, 0, Limits.MAGNITUDE);
    }

    private static void requireEnds(Point from, Point to) {
        requirePoint(from);
        requirePoint(to);
        if (from.equals(to)) {
            throw new BadInputException("the two ends are the same point");
        }
    }

    private static void requireCorners(String what, Point from, Point to) {
        requirePoint(from);
        requirePoint(to);
        if (from.x() == to.x() || from.y() == to.y()) {
            throw new BadInputException("a " + what + " needs a width and a height; give two opposite corners");
        }
    }

    private static void requirePoint(Point point) {
        Numbers.requireWithin("x", point.x(), Limits.COORDINATE);
        Numbers.requireWithin("y", point.y(), Limits.COORDINATE);
    }
}
