package dev.offstage.history.internal.timeline;

import dev.offstage.history.internal.keyframe.Keyframes;
import dev.offstage.history.internal.log.DenseWindow;
import dev.offstage.history.internal.log.PackedImages;
import dev.offstage.history.internal.memory.Budget;
import dev.offstage.history.internal.memory.Limits;
import dev.offstage.history.internal.ticks.Attachment;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.SideLog;
import dev.offstage.history.internal.ticks.Ticks;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Decides what a timeline forgets to stay within its limits. It asks the stores, which never evict by themselves. */
public final class Retention {
    /** Events that can be logged again get one part in so many of the capacity. */
    private static final int EVENT_SHARE = 8;
    /** Rather than thin fewer keyframes, the oldest ticks go. */
    private static final int LEAST_KEYFRAMES = 8;
    /** Input that takes less than one part in so many of the capacity is not what fills it. */
    private static final int SPENT_INPUT_SHARE = 16;

    private static final int LITTLE_BYTES = 64 << 10;
    private static final int FEW_ROWS = 2048;

    private final Limits limits;
    private final Budget budget;
    private final Line line;
    private final DenseWindow window;
    private final @Nullable Keyframes keyframes;
    private final PackedImages packed;
    private final List<Attachment> attachments;
    private final List<SideLog> logs;
    private final List<BooleanSupplier> remedies =
            List.of(this::dropRedundant, this::dropOutlived, this::dropOldestTicks, this::dropAside);
    /** Whether it was the byte limit that dropped the tick before the oldest. */
    private boolean cutShort;

    /** The bytes of the input when the byte limit last dropped ticks, and with them perhaps what had filled it. */
    private long inputWhenFull;

    /** The bytes of the packed images when they were last known to fit. */
    private long packedThatFit;

    Retention(
            Limits limits,
            Budget budget,
            Line line,
            DenseWindow window,
            @Nullable Keyframes keyframes,
            PackedImages packed,
            List<Attachment> attachments,
            List<SideLog> logs) {
        this.limits = limits;
        this.budget = budget;
        this.line = line;
        this.window = window;
        this.keyframes = keyframes;
        this.packed = packed;
        this.attachments = attachments;
        this.logs = logs;
        budget.add(line);
        budget.add(keyframes != null ? keyframes : window);
        budget.add(packed::bytes);
    }

    public Limits limits() {
        return limits;
    }

    /** The heap that the timeline holds. */
    public long bytes() {
        return line.isEmpty() ? 0 : budget.used();
    }

    /** What undo points and futures may take, so that they cannot push out the very past that they need. */
    long roomForCopies() {
        return budget.capacity() / 2;
    }

    /** Whether the byte limit keeps less than was asked for. Dense history with no other limit has been asked for nothing. */
    public boolean isCutShort() {
        return cutShort && (keyframes != null || limits.boundsAge());
    }

    /** What commands and edits took when the budget was last full. */
    public long inputWhenFull() {
        return inputWhenFull;
    }

    /** Gets within the limits. The world has to be at the newest tick. */
    void enforce() {
        dropExpired();
        fitEvents();
        long input = line.path().bytes();
        int kept = line.ticks().size();
        fit();
        if (line.ticks().size() < kept) {
            inputWhenFull = input;
        }
        forgetSpentInput();
        packedThatFit = packed.bytes();
        if (keyframes != null) {
            keyframes.shrinkWindow();
            closeWindowIfOver();
        } else {
            if (budget.spare() < 0) {
                window.unstage();
            }
            window.allow(window.neededBytes() + budget.spare());
        }
    }

    /** The same after a call that may have recorded without evicting, if it has left the world at the newest record. */
    public void enforceIfAtPresent() {
        if (line.isAtRecord() && !line.isInPast() && !line.hasMoveFailed()) {
            enforce();
        }
    }

    /** A keyframe counts only once it is packed, so where little is spare, a small one is packed now. */
    private void fit() {
        budget.fit(remedies);
        if (keyframes != null && budget.spare() < LITTLE_BYTES && packed.packSome(FEW_ROWS)) {
            budget.fit(remedies);
            if (packed.packSome(FEW_ROWS)) { // making room has taken another
                budget.fit(remedies);
            }
        }
    }

    private void dropExpired() {
        Ticks ticks = line.ticks();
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
    }

    /** Forgets the events that are over their share, if resimulating can log them again. */
    void fitEvents() {
        for (int i = 0; keyframes != null && i < logs.size(); i++) {
            logs.get(i).fit(budget.capacity() / EVENT_SHARE / logs.size());
        }
    }

    /**
     * Makes room for the keyframes that a resimulation has left. No tick may go between two records.
     *
     * @param spared ticks that are about to be read. If there are any, call again without them afterwards
     */
    void fitAfterRun(long... spared) {
        Keyframes store = keyframes;
        if (store != null) {
            packed.packSome(Integer.MAX_VALUE);
            budget.fit(List.of(() -> store.thin(0, spared)));
            if (spared.length == 0) {
                closeWindowIfOver();
            }
        }
    }

    /** The same for the keyframes that ticks and edits have taken since the last record. */
    void fitAfterChange() {
        if (packed.bytes() != packedThatFit && bytes() > limits.bytes()) {
            fitAfterRun();
        }
        packedThatFit = packed.bytes();
    }

    /** The window passes its share only if the ticks that it must have do, as when the world was much larger then. */
    private void closeWindowIfOver() {
        if (!window.isEmpty() && budget.used() > limits.bytes()) {
            window.close();
        }
    }

    /** Frees what costs no tick. */
    private boolean dropRedundant() {
        return keyframes != null ? keyframes.thin(LEAST_KEYFRAMES) : window.compact();
    }

    private boolean dropOutlived() {
        for (Attachment attachment : attachments) {
            if (packed.bytes() + attachment.bytes() > roomForCopies() && attachment.dropOutlived()) {
                return true;
            }
        }
        return false;
    }

    private boolean dropOldestTicks() {
        Ticks ticks = line.ticks();
        if (ticks.size() == 1) {
            return false;
        }
        // In dense history a little at a time, because attachments give bytes back with every tick and may give enough.
        int count = keyframes != null
                ? keyframes.ticksBeforeNextKeyframe()
                : Math.min(ticks.floor(window.nextEviction()), ticks.size() / 16);
        cutShort = true;
        dropFirst(Math.max(1, Math.min(count, ticks.size() - 1)));
        return true;
    }

    private boolean dropAside() {
        return attachments.stream().anyMatch(Attachment::dropAside);
    }

    /** With one tick left and still no room, lets go of the edits, commands and keyframes that led to its record. No run needs them. */
    private void forgetSpentInput() {
        if (line.ticks().size() > 1 || budget.spare() >= 0) {
            return;
        }
        long only = line.ticks().oldest();
        boolean largeInput = line.path().bytes() >= budget.capacity() / SPENT_INPUT_SHARE;
        if (keyframes != null && (largeInput || budget.used() > limits.bytes())) {
            keyframes.seal();
            releaseBefore(only);
        }
        if (largeInput) {
            line.path().forgetUpTo(only);
        }
    }

    private void dropFirst(int count) {
        line.ticks().dropFirst(count);
        long oldest = line.ticks().oldest();
        window.dropBefore(oldest);
        if (count > 0) {
            releaseBefore(oldest);
        }
    }

    private void releaseBefore(long oldest) {
        line.path().dropBefore(keyframes != null ? keyframes.dropBefore(oldest) : oldest);
        for (int i = 0; i < attachments.size(); i++) {
            attachments.get(i).evicted(oldest);
        }
    }

    void clear() {
        cutShort = false;
    }
}
