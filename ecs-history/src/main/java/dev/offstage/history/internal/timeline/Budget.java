package dev.offstage.history.internal.timeline;

import dev.offstage.OffstageException;
import dev.offstage.history.internal.memory.Limits;
import dev.offstage.history.internal.ticks.Attachment;
import dev.offstage.history.internal.ticks.Ticks;
import java.util.List;

/** Counts a recording's heap, and evicts its oldest ticks to keep it within its limits. */
public final class Budget {
    /** What a history takes before it holds anything. */
    private static final long FIXED_BYTES = 96 << 10;

    /** One part in so many is added to what is counted, for the small things that are not. */
    private static final int MARGIN = 64;

    private final Recording recording;
    private final List<Attachment> attachments;
    private final Limits limits;

    /** Whether it was the byte limit that dropped the tick before the oldest. */
    private boolean cutShort;

    Budget(Recording recording, List<Attachment> attachments, Limits limits) {
        this.recording = recording;
        this.attachments = attachments;
        this.limits = limits;
    }

    public Limits limits() {
        return limits;
    }

    /** What the byte limit allows to be counted, beside the fixed part. */
    public long forContent() {
        return limits.bytes() - limits.bytes() / MARGIN - FIXED_BYTES;
    }

    /** What all else leaves of that. */
    public long forStates() {
        return forContent() - besideStates();
    }

    /** The heap that the recording holds. */
    public long used() {
        long counted =
                besideStates() + recording.states().bytes() + (recording.ticks().size() == 0 ? 0 : FIXED_BYTES);
        return counted + counted / MARGIN;
    }

    private long besideStates() {
        long bytes = recording.ticks().bytes()
                + recording.path().bytes()
                + recording.packedImages().bytes();
        for (int i = 0; i < attachments.size(); i++) {
            bytes += attachments.get(i).bytes();
        }
        return bytes;
    }

    public OffstageException tooSmallFor(long content) {
        long needed = FIXED_BYTES + content;
        return new OffstageException("History's budget of " + limits.bytes() + " bytes cannot hold one keyframe of this"
                + " world. Raise maxBytes to " + (needed + needed / 8) + " at the very least.");
    }

    /** Gets within the limits. The world has to be at the newest tick. */
    public void enforce() {
        Ticks ticks = recording.ticks();
        int last = ticks.size() - 1;
        double earliest = ticks.seconds(last) - limits.seconds();
        int oldest = 0;
        while (oldest < last
                && (ticks.seconds(oldest + 1) <= earliest
                        || ticks.tick(last) - ticks.tick(oldest + 1) >= limits.ticks())) {
            oldest++;
        }
        dropFirst(oldest);
        cutShort &= oldest == 0;
        recording.states().fit();
    }

    /** Drops so many of the oldest ticks, but not the newest, for the sake of the bytes. */
    public void giveUp(int count) {
        cutShort |= recording.ticks().size() > 1;
        dropFirst(Math.min(count, recording.ticks().size() - 1));
    }

    /** Drops an undo point or a branch, and says whether there was one. */
    public boolean dropAside() {
        return attachments.stream().anyMatch(Attachment::dropAside);
    }

    private void dropFirst(int count) {
        if (count > 0) {
            recording.ticks().dropFirst(count);
            long oldest = recording.ticks().oldest();
            recording.path().dropBefore(recording.states().evicted(oldest));
            for (int i = 0; i < attachments.size(); i++) {
                attachments.get(i).evicted(oldest);
            }
        }
    }

    /** Whether it is the byte limit that decides the oldest tick. */
    public boolean isCutShort() {
        return cutShort;
    }

    void clear() {
        cutShort = false;
    }
}
