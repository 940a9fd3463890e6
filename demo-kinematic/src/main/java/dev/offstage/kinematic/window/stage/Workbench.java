package dev.offstage.kinematic.window.stage;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Recipe;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.view.Render;
import dev.offstage.kinematic.window.draw.Camera;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Gesture;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.View;
import dev.offstage.kinematic.window.play.RecipeForm;
import dev.offstage.kinematic.window.play.Session;
import org.jspecify.annotations.Nullable;

/** Turns the mouse on the stage into commands, the same ones that scripts use. */
public final class Workbench {
    /** How far the mouse must move on the screen before a click becomes a drag. */
    private static final double SLOP = 8;

    private final Session session;
    private final Game game;
    private final Scene scene;
    private final RecipeForm form;
    private Tool tool = Tool.AIM;
    private @Nullable Drag drag;

    Workbench(Session session, Scene scene, RecipeForm form) {
        this.session = session;
        this.scene = scene;
        this.form = form;
        game = session.game();
    }

    public Tool tool() {
        return tool;
    }

    public void use(Tool tool) {
        this.tool = tool;
    }

    public void removeSelected() {
        if (session.selection().entity() < 0
                || scene.isResource(session.selection().entity())) {
            session.notices().tell("Click an object first, to say which to remove");
        } else {
            remove(session.selection().entity());
        }
    }

    public void changeSelectedRecipe() {
        int entity = session.selection().entity();
        if (entity < 0 || scene.isResource(entity) || !(game.planOf(entity).part() instanceof Part.Machine machine)) {
            session.notices().tell("Click a machine first, to say whose recipe to change");
            return;
        }
        ObjectName name = ObjectName.of(game.idOf(entity));
        form.open("Change the recipe", machine.recipe(), recipe -> session.apply(new Command.SetRecipe(name, recipe)));
    }

    Gesture press(Camera camera, Point onScreen, boolean secondary) {
        View view = camera.view();
        Point at = whole(view.inner(onScreen));
        if (secondary || tool == Tool.REMOVE) {
            int fixture = scene.pick(at, false);
            if (fixture >= 0) {
                remove(fixture);
            }
            return Gesture.NONE;
        }
        Sketch sketch = switch (tool) {
            case MACHINE -> new MachineSketch(at, this::buildMachine);
            case MIRROR, WALL -> new LineSketch(session, tool == Tool.MIRROR, at);
            default -> grab(at);
        };
        if (sketch == null) {
            return camera.pan(onScreen, clicked -> {});
        }
        drag = new Drag(sketch, view, onScreen);
        return drag;
    }

    /** Draws the selection, and what the mouse is doing or over. Returns a line about it. */
    String paint(Canvas canvas, @Nullable Point mouse) {
        scene.highlight(canvas, session.selection().entity(), Ink.WHITE);
        if (drag != null && drag.moved && drag.isCurrent()) {
            return drag.sketch.preview(canvas, drag.to);
        }
        int hovered = mouse == null ? -1 : scene.pick(mouse, tool == Tool.AIM);
        String fate = forecast(
                canvas,
                tool == Tool.AIM && hovered >= 0 ? hovered : session.selection().entity());
        if (mouse != null && tool == Tool.MACHINE) {
            MachineSketch.ghost(canvas, MachineSketch.usual(mouse));
        } else if (hovered >= 0 && tool == Tool.REMOVE) {
            scene.highlight(canvas, hovered, Ink.ERROR);
        } else if (hovered >= 0 && tool == Tool.AIM) {
            scene.highlight(canvas, hovered, Ink.fade(Ink.WHITE, 0.4));
            return describe(scene.render(hovered), fate);
        }
        return tool.hint();
    }

    private String forecast(Canvas canvas, int entity) {
        if (!scene.shows(entity) || !(scene.render(entity).part instanceof Part.Machine machine) || isSink(machine)) {
            return "";
        }
        Forecast forecast =
                new Forecast(game, game.predict(entity, machine.angle(), machine.speed(), product(machine)));
        forecast.paint(canvas, session.room(), Ink.fade(scene.render(entity).colour, 0.8));
        return " Its " + product(machine) + " " + forecast.describe(session.room()) + ". Drag to aim.";
    }

    private static String describe(Render render, String fate) {
        if (render.part == null) {
            return render.label + ": drag to flick it.";
        }
        String what = render.part instanceof Part.Machine machine
                ? machine.recipe().toString().replace("->", "→")
                : render.part.className();
        return (render.label.isEmpty() ? "" : render.label + ": ") + what + "." + fate;
    }

    private @Nullable Sketch grab(Point at) {
        int entity = scene.pick(at, true);
        session.selection().set(entity);
        if (entity >= 0 && scene.isResource(entity)) {
            session.transport().hold(true);
            return new Throw(session, entity, scene.centre(entity), scene.render(entity).label);
        } else if (entity >= 0 && scene.render(entity).part instanceof Part.Machine machine && !isSink(machine)) {
            return new Throw(session, entity, scene.centre(entity), product(machine));
        }
        return null;
    }

    private void buildMachine(Box box) {
        String room = game.rooms().name(session.room());
        Point from = new Point(box.x(), box.y());
        Point to = new Point(box.right(), box.bottom());
        form.open("Build a machine", Recipe.NONE, recipe -> {
            if (session.apply(new Command.PlaceMachine(room, from, to, recipe))) {
                int[] fixtures = game.fixturesIn(game.room(room));
                session.selection().set(fixtures[fixtures.length - 1]);
                tool = Tool.AIM;
            }
        });
    }

    private void remove(int fixture) {
        String what = game.planOf(fixture).part().className();
        if (session.apply(new Command.Remove(ObjectName.of(game.idOf(fixture))))) {
            session.notices().tell("Removed a " + what + ". To undo that, hold R to rewind, then press Enter.");
        }
    }

    private static boolean isSink(Part.Machine machine) {
        return machine.recipe().outputs().isEmpty();
    }

    private static String product(Part.Machine machine) {
        return machine.recipe().outputs().get(0).resource();
    }

    private static Point whole(Point point) {
        return new Point(Math.rint(point.x()), Math.rint(point.y()));
    }

    private final class Drag implements Gesture {
        final Sketch sketch;
        final View view;
        final Point start;
        final int room = session.room();
        final int entity = session.selection().entity();
        Point to;
        boolean moved;

        Drag(Sketch sketch, View view, Point start) {
            this.sketch = sketch;
            this.view = view;
            this.start = start;
            to = view.inner(start);
        }

        /** False once a rewind, a load or a key has taken away what is being dragged. */
        boolean isCurrent() {
            return room == session.room()
                    && (!(sketch instanceof Throw)
                            || entity == session.selection().entity());
        }

        @Override
        public void drag(Point onScreen) {
            moved |= Outlines.distance(start, onScreen) > SLOP;
            to = whole(view.inner(onScreen));
        }

        @Override
        public void release(Point onScreen) {
            drag(onScreen);
            cancel();
            if (isCurrent()) {
                session.attempt(moved ? () -> sketch.finish(to) : sketch::click);
            }
        }

        @Override
        public void cancel() {
            drag = null;
            session.transport().hold(false);
        }
    }
}
