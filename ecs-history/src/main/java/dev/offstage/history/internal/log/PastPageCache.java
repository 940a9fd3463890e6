package dev.offstage.history.internal.log;

import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.table.Rows;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@link PageCopies} that queries and samplers have asked for, and what they weigh. */
final class PastPageCache {
    /** A copy goes when so many records and moves have passed without a use. A frame may have several. */
    private static final int IDLE_ROUNDS = 64;

    private final List<PageCopies> all = new ArrayList<>();
    private final long[] touched = new long[TableImage.PAGE / 64];
    private long round;
    private long bytes;

    long bytes() {
        return bytes;
    }

    @Nullable
    Rows find(PageLog log, long tick) {
        return log.copies == null ? null : log.copies.find(tick, round);
    }

    Rows make(PageLog log, long tick, long cursor) {
        PageCopies copies = log.copies;
        if (copies == null) {
            copies = new PageCopies(log);
            log.copies = copies;
            all.add(copies);
        } else {
            bytes -= copies.bytes();
        }
        Rows rows = copies.make(tick, cursor, round, touched);
        bytes += copies.bytes();
        return rows;
    }

    /** Call after each record or move. */
    void endRound(boolean recorded) {
        round++;
        bytes = 0;
        int kept = 0;
        for (int i = 0; i < all.size(); i++) {
            PageCopies copies = all.get(i);
            if (recorded) {
                copies.invalidate();
            }
            if (copies.keepSince(round - IDLE_ROUNDS)) {
                all.set(kept++, copies);
                bytes += copies.bytes();
            } else {
                copies.log.copies = null;
            }
        }
        while (all.size() > kept) {
            all.remove(all.size() - 1);
        }
    }

    /** Drops the newest first, so that a reader that goes over more pages than fit keeps some of them. */
    void shrinkTo(long most) {
        while (bytes > most && !all.isEmpty()) {
            PageCopies copies = all.remove(all.size() - 1);
            copies.log.copies = null;
            bytes -= copies.bytes();
        }
    }
}
