package dev.offstage.kinematic.window.panel;

import dev.offstage.kinematic.factory.Trail;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Look;
import dev.offstage.kinematic.window.draw.View;
import dev.offstage.kinematic.window.play.Atlas;
import dev.offstage.kinematic.window.play.Session;
import dev.offstage.kinematic.window.play.Swarm;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every resource in view, whatever its room's level. A click on one follows it from room to room. */
public final class SwarmLayer implements MapLayer {
    /** In a room that is narrower than this on the map, resources are too crowded to pick one. */
    private static final double LEAST_PICKABLE = 90;

    /** In a narrower room they are specks. */
    private static final double LEAST_SHAPED = 240;

    private static final double REACH = 10;

    private record Pointed(long stableId, int kind, Point at, double distance) {}

    private final Session session;
    private final Atlas atlas;
    private final Swarm swarm;
    private @Nullable Pointed pointed;

    public SwarmLayer(Session session, Atlas atlas) {
        this.session = session;
        this.atlas = atlas;
        swarm = new Swarm(session, atlas);
    }

    @Override
    public void paint(Canvas canvas, View view, List<Integer> rooms, @Nullable Point mouse) {
        swarm.refresh(rooms);
        pointed = null;
        for (int room : rooms) {
            Box box = view.outer(atlas.bounds(room));
            swarm.forEach(room, (stableId, kind, x, y) -> {
                Point at = new Point(box.x() + x * view.zoom(), box.y() + y * view.zoom());
                paintResource(canvas, session.looks().of(kind), at, box.width());
                if (mouse != null && box.width() >= LEAST_PICKABLE) {
                    double distance = Math.hypot(mouse.x() - at.x(), mouse.y() - at.y());
                    if (distance < (pointed == null ? REACH : pointed.distance)) {
                        pointed = new Pointed(stableId, kind, at, distance);
                    }
                }
            });
        }
        if (pointed != null) {
            canvas.ring(pointed.at.x(), pointed.at.y(), 7, 1.5, Ink.fade(Ink.WHITE, 0.6));
        }
        Point subject = subject();
        Trail.Sighting followed = session.following().sighting();
        if (subject != null && followed != null) {
            Point at = view.outer(subject);
            Look look = session.looks().of(followed.resource());
            canvas.glow(at.x(), at.y(), 26, Ink.fade(look.colour(), 0.5));
            look.paint(canvas, at.x(), at.y(), 4.5);
            canvas.ring(at.x(), at.y(), 11, 2, Ink.WHITE);
        }
    }

    @Override
    public String note(String room) {
        if (pointed != null) {
            return "click to follow this " + session.game().resourceName(pointed.kind);
        }
        return "click a resource to follow it, or " + (room.isEmpty() ? "a room" : room)
                + " to visit it; drag to move, wheel to zoom";
    }

    @Override
    public boolean press() {
        int resource = pointed == null ? -1 : swarm.entity(pointed.stableId);
        if (resource >= 0) {
            session.following().start(resource);
        }
        return pointed != null;
    }

    @Override
    public @Nullable Point subject() {
        Trail.Sighting followed = session.following().sighting();
        return followed == null ? null : swarm.place(followed.entity());
    }

    private static void paintResource(Canvas canvas, Look look, Point at, double roomWidth) {
        if (roomWidth >= LEAST_SHAPED) {
            look.paint(canvas, at.x(), at.y(), Math.min(4.5, 1.8 + roomWidth / 350));
        } else {
            double side = Math.min(3, 1 + roomWidth / 70);
            canvas.block(new Box(at.x() - side / 2, at.y() - side / 2, side, side), look.colour());
        }
    }
}
