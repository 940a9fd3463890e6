package dev.offstage.kinematic.window.panel;

import dev.offstage.fidelity.Counters;
import dev.offstage.fidelity.Level;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.window.draw.Camera;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Pointer;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.View;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.Atlas;
import dev.offstage.kinematic.window.play.Flows;
import dev.offstage.kinematic.window.play.Session;
import java.util.Locale;

/**
 * The rooms, coloured by level, with what flows between them. Click one to go there, drag to move the map, and turn the
 * wheel to zoom. It follows the focus.
 */
public final class MapPanel {
    private final Session session;
    private final Atlas atlas;
    private final Flows flows;
    private final double leastRoomWidth;
    private final Runnable afterChoice;
    private final Camera camera = new Camera();
    private boolean started;
    private int followed = -1;

    /**
     * Starts with the whole world in view, or as much as leaves a room {@code leastRoomWidth} wide.
     *
     * @param afterChoice runs when a room has been clicked
     */
    public MapPanel(Session session, Atlas atlas, Flows flows, double leastRoomWidth, Runnable afterChoice) {
        this.session = session;
        this.atlas = atlas;
        this.flows = flows;
        this.leastRoomWidth = leastRoomWidth;
        this.afterChoice = afterChoice;
    }

    public void draw(Widgets ui, Box box) {
        Box inside = ui.card(box, "ROOMS");
        Canvas canvas = ui.canvas();
        Box frame = new Box(inside.x() - 2, inside.y() - 2, inside.width() + 4, inside.height() - 15);
        View view = aim(frame);
        int hovered = ui.pointer().hovers(frame)
                ? atlas.roomAt(view.inner(ui.pointer().at()))
                : -1;
        MapPainter painter = new MapPainter(canvas, session.game(), atlas, view, frame);
        canvas.clipped(frame, () -> {
            painter.rooms(session.room(), hovered);
            painter.flows(flows.current(), session.transport().playhead().position());
        });
        String note = hovered < 0
                ? "click to visit, wheel to zoom"
                : session.game().rooms().name(hovered);
        canvas.text(
                canvas.fit(note, inside.width() - 60, Style.NOTE),
                inside.right(),
                box.y() + 20,
                Style.NOTE.in(hovered < 0 ? Ink.FAINT : Ink.TEXT).right());
        legend(canvas, inside.x(), inside.bottom() - 4);
        Pointer pointer = ui.pointer();
        pointer.onPress(frame, at -> camera.pan(at, this::visit), notches -> camera.scroll(pointer.at(), notches));
    }

    private View aim(Box frame) {
        Box world = atlas.extent();
        Box room = session.room() < 0 ? world : atlas.bounds(session.room());
        camera.frame(world, frame, View.fitting(room, frame).zoom());
        if (!started) {
            camera.zoomTo(leastRoomWidth / room.width());
            started = true;
        }
        if (session.room() != followed) {
            followed = session.room();
            camera.lookAt(room.centre());
        }
        return camera.view();
    }

    private void visit(Point place) {
        int room = atlas.roomAt(place);
        if (room >= 0) {
            session.focus(room);
            afterChoice.run();
        }
    }

    private void legend(Canvas canvas, double left, double y) {
        Counters counters = session.game().flights().counters();
        double x = left;
        for (Level level : LevelInk.HIGHEST_FIRST) {
            canvas.rounded(new Box(x, y - 5, 10, 10), 3, LevelInk.of(level));
            String label = String.format(Locale.ROOT, "%,d %s", counters.rooms(level), LevelInk.name(level));
            x += 32 + canvas.text(label, x + 16, y, Style.NOTE.in(Ink.TEXT));
        }
    }
}
