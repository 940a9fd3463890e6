package dev.offstage.kinematic.window.stage;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Recipe;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.view.Palette;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.play.RecipeForm;
import dev.offstage.kinematic.window.play.Session;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The sketch that each building tool starts, and the command that it ends in.
 *
 * @param ask takes the question that a portal or a door leaves open
 * @param builtMachine runs when a machine stands, which will want aiming
 */
record Blueprints(Session session, Scene scene, RecipeForm form, Consumer<Question> ask, Runnable builtMachine) {
    private static final double MACHINE_SIDE = 56;
    private static final double FAN_SIDE = 120;
    private static final double PORTAL_SIDE = 48;

    /** Null for a tool that builds nothing. */
    @Nullable
    Sketch start(Tool tool, Point at) {
        String room = room();
        return switch (tool) {
            case MACHINE -> new BoxSketch(at, MACHINE_SIDE, Ink.ACCENT, box -> null, box -> machine(room, box));
            case FAN ->
                new BoxSketch(at, FAN_SIDE, Palette.FAN, box -> fan(room, box), box -> build(room, fan(room, box)));
            case PORTAL -> new BoxSketch(at, PORTAL_SIDE, Palette.PORTAL, box -> null, box -> portal(room, box));
            case MIRROR, WALL -> {
                boolean mirror = tool == Tool.MIRROR;
                Function<Point, Command.Edit> line = to -> new Command.PlaceLine(room, mirror, at, to);
                int colour = mirror ? Palette.MIRROR : Ink.MUTED;
                yield new LineSketch(session.notices(), at, colour, line, to -> build(room, line.apply(to)));
            }
            case DOOR ->
                new LineSketch(
                        session.notices(),
                        at,
                        Palette.DOOR,
                        to -> new Command.PlaceDoor(room, at, to, null),
                        to -> door(room, at, to));
            case AIM, REMOVE, MOVE -> null;
        };
    }

    private void machine(String room, Box box) {
        form.open("Build a machine", Recipe.NONE, recipe -> {
            if (build(room, new Command.PlaceMachine(room, corner(box), opposite(box), recipe))) {
                builtMachine.run();
            }
        });
    }

    private static Command.Edit fan(String room, Box box) {
        return new Command.PlaceFan(room, corner(box), opposite(box));
    }

    private void portal(String room, Box box) {
        ask.accept(new Question(
                "Click where the portal leads, here or in any other room. Esc cancels.",
                room,
                canvas -> BoxSketch.ghost(canvas, box, Palette.PORTAL),
                box.centre(),
                exit -> build(room, new Command.PlacePortal(room, corner(box), opposite(box), room(), exit))));
    }

    private void door(String room, Point from, Point to) {
        ask.accept(new Question(
                "Click the machine whose work opens the door, or anywhere else to leave it shut. Esc cancels.",
                room,
                canvas -> canvas.line(from, to, 4, Ink.fade(Palette.DOOR, 0.75)),
                Box.around(List.of(from, to)).centre(),
                at -> build(room, new Command.PlaceDoor(room, from, to, machineAt(at)))));
    }

    private @Nullable ObjectName machineAt(Point at) {
        int fixture = scene.pick(at, false);
        return fixture >= 0 && scene.render(fixture).part instanceof Part.Machine
                ? ObjectName.of(session.game().idOf(fixture))
                : null;
    }

    /** Selects what was built, so that the selection panel offers its properties. */
    private boolean build(String room, Command.Edit edit) {
        boolean built = session.apply(edit);
        if (built) {
            Game game = session.game();
            IntStream.of(game.fixturesIn(game.room(room)))
                    .filter(fixture -> !(game.planOf(fixture).part() instanceof Part.Marker))
                    .reduce((older, newer) -> newer)
                    .ifPresent(session.selection()::set);
        }
        return built;
    }

    private String room() {
        return session.game().rooms().name(session.room());
    }

    private static Point corner(Box box) {
        return new Point(box.x(), box.y());
    }

    private static Point opposite(Box box) {
        return new Point(box.right(), box.bottom());
    }
}
