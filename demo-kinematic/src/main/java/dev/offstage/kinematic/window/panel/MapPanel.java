package dev.offstage.kinematic.window.panel;

import dev.offstage.fidelity.Counters;
import dev.offstage.fidelity.Level;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.window.draw.Camera;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Gesture;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Pointer;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.View;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.Atlas;
import dev.offstage.kinematic.window.play.Session;
import java.util.List;
import java.util.Locale;

/**
 * The rooms, coloured by level. Click one to go there, drag to move the map, and turn the wheel to zoom. It follows the
 * focus. What is drawn over the rooms is up to a {@link MapLayer}.
 */
public final class MapPanel {
    private final Session session;
    private final Atlas atlas;
    private final MapLayer layer;
    private final double leastRoomWidth;
    private final Runnable afterChoice;
    private final Camera camera = new Camera();
    private double forcedZoom = Double.NaN;
    private boolean started;
    private int centred = -1;

    /**
     * Starts with the whole world in view, or as much as leaves a room {@code leastRoomWidth} wide.
     *
     * @param afterChoice runs when a room has been clicked
     */
    public MapPanel(Session session, Atlas atlas, MapLayer layer, double leastRoomWidth, Runnable afterChoice) {
        this.session = session;
        this.atlas = atlas;
        this.layer = layer;
        this.leastRoomWidth = leastRoomWidth;
        this.afterChoice = afterChoice;
    }

    /** Returns the box for a button in its heading. */
    public Box draw(Widgets ui, Box box) {
        Box inside = ui.card(box, "ROOMS");
        Canvas canvas = ui.canvas();
        Pointer pointer = ui.pointer();
        Box frame = new Box(inside.x() - 2, inside.y(), inside.width() + 4, inside.height() - 15);
        View view = aim(frame);
        Point mouse = pointer.hovers(frame) ? pointer.at() : null;
        int hovered = mouse == null ? -1 : atlas.roomAt(view.inner(mouse));
        List<Integer> rooms = atlas.roomsIn(view.inner(frame));
        canvas.clipped(frame, () -> {
            new MapPainter(canvas, session.game(), atlas, view).rooms(rooms, session.room(), hovered);
            layer.paint(canvas, view, rooms, mouse);
        });
        Box button = new Box(inside.right() - 78, box.y() + 8, 80, 23);
        String note = layer.note(hovered < 0 ? "" : session.game().rooms().name(hovered));
        canvas.text(canvas.fit(note, inside.width() - 140, Style.NOTE), inside.x() + 54, box.y() + 20, Style.NOTE);
        legend(ui, inside.x(), inside.bottom() - 2);
        pointer.onPress(frame, this::press, notches -> camera.scroll(pointer.at(), notches));
        return button;
    }

    /** For the next frame: shows the whole world at 0, and closes in on the room in focus towards 1. */
    public void zoom(double share) {
        forcedZoom = share;
    }

    private Gesture press(Point at) {
        return layer.press() ? Gesture.NONE : camera.pan(at, this::visit);
    }

    private View aim(Box frame) {
        Box world = atlas.extent();
        Box room = session.room() < 0 ? world : atlas.bounds(session.room());
        camera.frame(world, frame, View.fitting(room, frame).zoom());
        if (!Double.isNaN(forcedZoom)) {
            camera.zoomBetween(forcedZoom);
            forcedZoom = Double.NaN;
        } else if (!started) {
            camera.zoomTo(leastRoomWidth / room.width());
            started = true;
        }
        Point subject = layer.subject();
        if (subject != null) {
            camera.keepInView(subject);
        } else if (session.room() != centred) {
            camera.lookAt(room.centre());
        }
        centred = session.room();
        return camera.view();
    }

    private void visit(Point place) {
        int room = atlas.roomAt(place);
        if (room >= 0) {
            session.focus(room);
            afterChoice.run();
        }
    }

    private void legend(Widgets ui, double left, double y) {
        Counters counters = session.game().flights().counters();
        double x = left;
        for (Level level : LevelInk.HIGHEST_FIRST) {
            ui.canvas().rounded(new Box(x, y - 5, 10, 10), 3, LevelInk.of(level));
            String label = String.format(Locale.ROOT, "%,d %s", counters.rooms(level), LevelInk.name(level));
            x += 32 + Term.of(level).label(ui, label, x + 16, y, Style.NOTE.in(Ink.TEXT));
        }
    }
}
