package dev.offstage.kinematic.window.play;

import dev.offstage.history.playback.EventLog;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What has lately gone from room to room, as of the playhead. */
public final class Flows {
    private static final int WINDOW_TICKS = 240;
    private static final int REFRESH_TICKS = 30;
    private static final Comparator<Flow> ORDER =
            Comparator.comparingInt(Flow::from).thenComparingInt(Flow::to).thenComparingInt(Flow::kind);

    /** A kind of resource that goes from one room's entity to another's. */
    public record Flow(int from, int to, int kind) {}

    private final Session session;
    private List<Flow> flows = List.of();
    private long readAt = -1;
    private int revision;

    public Flows(Session session) {
        this.session = session;
    }

    /** Those between the same two rooms come together. After a rewind some rooms may be gone. */
    public List<Flow> current() {
        long tick = session.game().tick() / REFRESH_TICKS * REFRESH_TICKS;
        if (tick != readAt || revision != session.revision()) {
            Set<Flow> seen = new TreeSet<>(ORDER);
            session.game()
                    .logbook()
                    .traffic()
                    .forEach(
                            EventLog.EVERY_CHANNEL,
                            tick - WINDOW_TICKS,
                            tick,
                            event -> seen.add(new Flow(event.subject(), event.channel(), event.value())));
            flows = List.copyOf(seen);
            readAt = tick;
            revision = session.revision();
        }
        return flows;
    }
}
