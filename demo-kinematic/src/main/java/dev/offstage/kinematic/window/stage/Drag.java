package dev.offstage.kinematic.window.stage;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Gesture;
import dev.offstage.kinematic.window.draw.View;
import dev.offstage.kinematic.window.play.Session;
import org.jspecify.annotations.Nullable;

/** The mouse drawing a sketch. It comes to nothing if the room, the object or the factory changes under it. */
final class Drag implements Gesture {
    /** How far the mouse must move on the screen before a click becomes a drag. */
    private static final double SLOP = 8;

    private final Session session;
    private final Sketch sketch;
    private final View view;
    private final Point start;
    private final int room;
    private final int entity;
    private final int revision;
    private final int edits;
    private @Nullable Consequences consequences;
    private Point to;
    private boolean moved;
    private boolean over;

    Drag(Session session, Sketch sketch, View view, Point start) {
        this.session = session;
        this.sketch = sketch;
        this.view = view;
        this.start = start;
        room = session.room();
        entity = sketch instanceof BoxSketch || sketch instanceof LineSketch
                ? -1
                : session.selection().entity();
        revision = session.revision();
        edits = editsSoFar();
        to = view.inner(start);
    }

    static Point whole(Point point) {
        return new Point(Math.rint(point.x()), Math.rint(point.y()));
    }

    /** Whether there is something to {@link #paint}. */
    boolean isUnderWay() {
        return moved && isCurrent();
    }

    /** Draws the sketch and what would come of it, and returns that in words. */
    String paint(Canvas canvas) {
        String text = sketch.preview(canvas, to);
        try {
            Command.Edit edit = sketch.supposed(to);
            if (edit == null) {
                return text;
            }
            if (consequences == null) {
                consequences = new Consequences(session.game(), room);
            }
            return text + consequences.paint(canvas, edit);
        } catch (BadInputException e) {
            return "Not here: " + e.getMessage();
        }
    }

    @Override
    public void drag(Point onScreen) {
        moved |= Outlines.distance(start, onScreen) > SLOP;
        to = whole(view.inner(onScreen));
    }

    @Override
    public void release(Point onScreen) {
        drag(onScreen);
        boolean current = isCurrent();
        cancel();
        if (current) {
            session.attempt(moved ? () -> sketch.finish(to) : sketch::click);
        }
    }

    @Override
    public void cancel() {
        if (!over) {
            over = true;
            session.transport().hold(false);
        }
    }

    private boolean isCurrent() {
        return !over
                && room == session.room()
                && revision == session.revision()
                && edits == editsSoFar()
                && (entity < 0 || entity == session.selection().entity());
    }

    /** Changes when the playhead crosses an edit, which may have built or removed a machine. */
    private int editsSoFar() {
        return session.game().edits().headMap(session.game().tick(), true).size();
    }
}
