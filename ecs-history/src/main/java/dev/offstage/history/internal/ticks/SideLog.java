package dev.offstage.history.internal.ticks;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An attachment that the game writes to while it ticks: an event log. Resimulating a tick writes the same again. */
public interface SideLog extends Attachment {
    /** What it has of some ticks that are set aside. */
    interface Copy {
        long bytes();
    }

    Copy copy(long from, long to);

    /** Takes a copy, or nothing, in place of what it has from a tick on. */
    void replace(long from, long newest, @Nullable Copy copy);

    /** Ignores what is logged from now on. Returns the action that ends that and puts back what was waiting for a record. It may be run more than once. */
    Runnable setAside();

    /** Says that the record under way will not be resimulated, so that what was logged for it has to stay. */
    void pinNext();

    /** Forgets what lies farthest from the cursor and can be logged again, so as to take no more than this. */
    void fit(long maxBytes);

    /** Seconds before the tick being shown for which it is read. */
    double lookBack();

    /** The first tick of a range that it has forgotten, or {@code Long.MAX_VALUE}. */
    long firstForgotten(long from, long to);

    /** The same for several logs. */
    static long firstForgotten(List<SideLog> logs, long from, long to) {
        long first = Long.MAX_VALUE;
        for (int i = 0; i < logs.size(); i++) {
            first = Math.min(first, logs.get(i).firstForgotten(from, to));
        }
        return first;
    }

    /** While it is set aside: begins to take what is logged for a kept tick, if it has forgotten that. */
    void beginAgain(long tick);

    /** The world has come to that record. */
    void endAgain(long tick);

    /** The run leaps to that record, so that it is not logged again after all. */
    void cancelAgain();

    /** Keeps what was logged again, as all that there is for these ticks. */
    void confirm(long from, long to);
}
