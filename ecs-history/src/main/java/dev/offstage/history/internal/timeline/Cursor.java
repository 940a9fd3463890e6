package dev.offstage.history.internal.timeline;

import com.artemis.World;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.world.RunningTotals;
import dev.offstage.history.internal.ticks.Attachment;
import dev.offstage.history.internal.ticks.Line;
import java.util.List;

/** Keeps the input, the delta, the game time and the attachments in step when the world is moved to a kept tick. */
final class Cursor {
    private final Line line;
    private final InputLog input;
    private final World world;
    private final RunningTotals totals;
    private final List<Attachment> attachments;
    /** {@link RunningTotals#seconds} when the world was last at the cursor. */
    private double secondsThen;

    Cursor(Line line, InputLog input, World world, RunningTotals totals, List<Attachment> attachments) {
        this.line = line;
        this.input = input;
        this.world = world;
        this.totals = totals;
        this.attachments = attachments;
    }

    /** The game time that has passed since the world was at the cursor. */
    double elapsed() {
        return totals.seconds() - secondsThen;
    }

    /** Takes the time since {@link #elapsed} had this value for none. */
    void resetElapsed(double elapsed) {
        secondsThen = totals.seconds() - elapsed;
    }

    /** Call when a move can no longer be refused, before the world is written. */
    void beginMove(long tick) {
        line.beginMove(tick);
        resetElapsed(0);
        if (line.isSimulation()) {
            input.moveTo(line.path().at(tick));
            world.setDelta(line.ticks().delta(line.ticks().floor(tick)));
        }
        for (int i = 0; i < attachments.size(); i++) {
            attachments.get(i).moved(tick);
        }
    }

    void endMove() {
        line.restAt(line.cursor());
    }

    /** A record is about to drop the ticks after this one, unless it is refused. */
    void cutting(long tick) {
        attachments.forEach(attachment -> attachment.cutting(tick));
    }

    /** A tick was recorded on top of {@code previous}. */
    void recorded(long previous, long tick) {
        line.restAt(tick);
        resetElapsed(0);
        for (int i = 0; i < attachments.size(); i++) {
            attachments.get(i).recorded(previous, tick);
        }
    }

    /** The line has begun anew with this tick. */
    void restarted(long oldest) {
        attachments.forEach(attachment -> attachment.evicted(oldest));
    }

    void cleared() {
        attachments.forEach(Attachment::cleared);
    }
}
