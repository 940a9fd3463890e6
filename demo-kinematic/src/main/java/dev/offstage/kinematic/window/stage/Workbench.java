package dev.offstage.kinematic.window.stage;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Shape;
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
    private static final double HANDLE_REACH = 2 * TurnSketch.HANDLE_RADIUS;

    private final Session session;
    private final Game game;
    private final Scene scene;
    private final SelectedObject selected;
    private final Blueprints blueprints;
    private Tool tool = Tool.AIM;
    private @Nullable Drag drag;
    private @Nullable Question question;

    Workbench(Session session, Scene scene, RecipeForm form) {
        this.session = session;
        this.scene = scene;
        game = session.game();
        selected = new SelectedObject(session, form);
        blueprints = new Blueprints(session, scene, form, asked -> question = asked, () -> use(Tool.AIM));
    }

    public Tool tool() {
        return tool;
    }

    /** Takes up a tool, and calls off whatever another was in the middle of. */
    public void use(Tool chosen) {
        if (chosen != tool) {
            cancel();
            tool = chosen;
        }
    }

    /** Calls off a drag, or a portal or door that is half built. Says whether there was one of the latter. */
    public boolean cancel() {
        if (drag != null) {
            drag.cancel();
            drag = null;
        }
        boolean asked = question != null;
        question = null;
        return asked;
    }

    public SelectedObject selected() {
        return selected;
    }

    Gesture press(Camera camera, Box floor, Point onScreen, boolean secondary) {
        View view = camera.view();
        Point at = Drag.whole(view.inner(onScreen));
        Question asked = question;
        question = null;
        if (asked != null) {
            if (!secondary) {
                session.attempt(() -> asked.answer().accept(at));
            }
            return Gesture.NONE;
        }
        if (secondary || tool == Tool.REMOVE) {
            int fixture = scene.pick(at, false);
            if (fixture >= 0) {
                selected.remove(fixture);
            }
            return Gesture.NONE;
        }
        session.following().stop();
        Sketch sketch = switch (tool) {
            case AIM -> grabToThrow(at);
            case MOVE -> grabToMove(at, floor);
            default -> blueprints.start(tool, at);
        };
        if (sketch == null) {
            return camera.pan(onScreen, clicked -> {});
        }
        drag = new Drag(session, sketch, view, onScreen);
        return drag;
    }

    /** Draws the selection, and what the mouse is doing or over. Returns a line about it. */
    String paint(Canvas canvas, @Nullable Point mouse) {
        scene.highlight(canvas, session.selection().entity(), Ink.WHITE);
        if (drag != null && drag.isUnderWay()) {
            return drag.paint(canvas);
        } else if (question != null) {
            question.paint(canvas, game.focus(), mouse);
            return question.text();
        }
        int hovered = mouse == null ? -1 : scene.pick(mouse, tool == Tool.AIM);
        Shot shot = shotOf(
                tool == Tool.AIM && hovered >= 0 ? hovered : session.selection().entity());
        if (shot != null) {
            shot.paint(canvas, 0.8);
        }
        Shape turnable = turnable();
        if (turnable != null) {
            TurnSketch.paintHandle(canvas, turnable.centre(), TurnSketch.handle(turnable));
        }
        if (mouse != null && blueprints.start(tool, mouse) instanceof BoxSketch box) {
            BoxSketch.ghost(canvas, box.usual(), box.colour());
        } else if (hovered >= 0 && (tool == Tool.AIM || tool == Tool.MOVE || tool == Tool.REMOVE)) {
            scene.highlight(canvas, hovered, tool == Tool.REMOVE ? Ink.ERROR : Ink.fade(Ink.WHITE, 0.4));
        }
        return hovered >= 0 && tool == Tool.AIM ? describe(hovered, shot) : tool.hint();
    }

    private String describe(int entity, @Nullable Shot shot) {
        Render render = scene.render(entity);
        if (render.part == null) {
            return render.label + ": drag to flick it, or click it and press F to follow it.";
        }
        String name = render.label.isEmpty() ? render.part.className() : render.label;
        if (!(render.part instanceof Part.Machine)) {
            return name + ": click for its properties. Tool 6 moves and turns it.";
        }
        String why = session.standstills()
                .of(entity)
                .map(still -> " " + still.text())
                .orElse("");
        String fate = shot == null
                ? ""
                : " Its " + shot.product() + " " + shot.forecast().describe() + ".";
        return name + ":" + why + fate + (shot != null ? " Drag to aim." : why.isEmpty() ? " It is working." : "");
    }

    private @Nullable Shot shotOf(int entity) {
        return scene.shows(entity) && !scene.isResource(entity) ? Shot.of(game, entity, session.room()) : null;
    }

    /** The shape of the selected object, while it has a handle. */
    private @Nullable Shape turnable() {
        int entity = session.selection().entity();
        return tool == Tool.MOVE && scene.shows(entity) && !scene.isResource(entity)
                ? game.planOf(entity).shape()
                : null;
    }

    private @Nullable Sketch grabToThrow(Point at) {
        int entity = scene.pick(at, true);
        session.selection().set(entity);
        if (entity >= 0 && scene.isResource(entity)) {
            session.transport().hold(true);
            return new Throw(session, entity, scene.centre(entity), scene.render(entity).label);
        }
        Shot shot = shotOf(entity);
        return shot == null ? null : new Throw(session, entity, scene.centre(entity), shot.product());
    }

    private @Nullable Sketch grabToMove(Point at, Box floor) {
        Shape turnable = turnable();
        if (turnable != null && Outlines.distance(at, TurnSketch.handle(turnable)) <= HANDLE_REACH) {
            return new TurnSketch(
                    session, ObjectName.of(game.idOf(session.selection().entity())), turnable, at);
        }
        int fixture = scene.pick(at, false);
        session.selection().set(fixture);
        return fixture < 0
                ? null
                : new MoveSketch(
                        session,
                        ObjectName.of(game.idOf(fixture)),
                        game.planOf(fixture).shape(),
                        at,
                        floor);
    }
}
