package dev.offstage.kinematic.window.stage;

import dev.offstage.fidelity.Level;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.view.Palette;
import dev.offstage.kinematic.window.draw.Camera;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Pointer;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.View;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.Atlas;
import dev.offstage.kinematic.window.play.RecipeForm;
import dev.offstage.kinematic.window.play.Session;
import java.util.List;

/** The room in focus, whole until the wheel zooms in, with a line of help and a key to the colours under it. */
public final class Stage {
    /** The height of the line under the room. */
    public static final double FOOTER = 30;

    private static final int MOST_IN_KEY = 7;
    private static final double CLOSEST = 4;

    private final Session session;
    private final Atlas atlas;
    private final Scene scene;
    private final Workbench workbench;
    private final Camera camera = new Camera();
    private int framed = -1;
    private String hint = "";

    public Stage(Session session, Atlas atlas, RecipeForm form) {
        this.session = session;
        this.atlas = atlas;
        scene = new Scene(session);
        workbench = new Workbench(session, scene, form);
    }

    public Workbench workbench() {
        return workbench;
    }

    /** The names of the resources that the room's machines take and make. */
    public List<String> resourceNames() {
        return session.room() < 0 ? List.of() : scene.resourceNames();
    }

    /** Draws the room in {@code frame}, and the footer below that. Returns what the room covers. */
    public Box draw(Widgets ui, Box frame) {
        Canvas canvas = ui.canvas();
        int room = session.room();
        if (room < 0) {
            canvas.text(
                    "No room is in focus", frame.centre().x(), frame.centre().y(), Style.NOTE.centred());
            return frame;
        }
        Box bounds = atlas.bounds(room);
        Box floor = new Box(0, 0, bounds.width(), bounds.height());
        if (room != framed) {
            framed = room;
            camera.zoomTo(0);
        }
        camera.frame(floor, frame, CLOSEST);
        View view = camera.view();
        Box whole = view.outer(floor);
        Box shown = Box.around(List.of(
                new Point(Math.max(whole.x(), frame.x()), Math.max(whole.y(), frame.y())),
                new Point(Math.min(whole.right(), frame.right()), Math.min(whole.bottom(), frame.bottom()))));
        Pointer pointer = ui.pointer();
        pointer.onPress(
                shown,
                at -> workbench.press(camera, floor, at, pointer.isSecondary()),
                notches -> camera.scroll(pointer.at(), notches));
        backdrop(canvas, shown, view);
        canvas.clipped(
                shown,
                () -> canvas.through(view, () -> {
                    scene.paint(canvas, floor);
                    hint = session.isRewoundInPart()
                            ? ""
                            : workbench.paint(canvas, pointer.hovers(shown) ? view.inner(pointer.at()) : null);
                }));
        canvas.frame(shown, 0, 1, Ink.EDGE);
        if (session.game().rooms().level(room) != Level.REAL) {
            Point centre = shown.centre();
            canvas.text(
                    "This room is held below the real level, so it has nothing to draw",
                    centre.x(),
                    centre.y(),
                    Style.NOTE.centred());
        }
        footer(canvas, new Box(frame.x(), frame.bottom(), frame.width(), FOOTER));
        return shown;
    }

    private static void backdrop(Canvas canvas, Box shown, View view) {
        canvas.shade(shown, Ink.mix(Palette.BACKGROUND, Ink.DESK, 0.45), Ink.mix(Palette.BACKGROUND, Ink.EDGE, 0.25));
        double pitch = 32 * view.zoom();
        while (pitch < 24) {
            pitch *= 2;
        }
        int line = Ink.fade(Ink.MUTED, 0.04);
        for (double x = pitch - (shown.x() - view.left()) % pitch; x < shown.width() - 1; x += pitch) {
            canvas.block(new Box(shown.x() + x, shown.y(), 0, shown.height()), line);
        }
        for (double y = pitch - (shown.y() - view.top()) % pitch; y < shown.height() - 1; y += pitch) {
            canvas.block(new Box(shown.x(), shown.y() + y, shown.width(), 0), line);
        }
    }

    private void footer(Canvas canvas, Box box) {
        double y = box.centre().y() + 1;
        double x = box.right();
        List<String> names = scene.resourceNames();
        double hintEnd = box.x() + canvas.width(hint, Style.BODY) + 100;
        for (int i = Math.min(MOST_IN_KEY, names.size()) - 1; i >= 0 && x > hintEnd; i--) {
            x -= canvas.text(canvas.fit(names.get(i), 70, Style.NOTE), x, y, Style.NOTE.right());
            session.looks().of(names.get(i)).paint(canvas, x - 10, y, 4);
            x -= 26;
        }
        canvas.text(canvas.fit(hint, x - box.x(), Style.BODY), box.x(), y, Style.BODY);
    }
}
