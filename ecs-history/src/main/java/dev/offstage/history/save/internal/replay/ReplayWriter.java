package dev.offstage.history.save.internal.replay;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.save.CommandCodec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a replay file in step with one line of play. It remembers the entries of each frame for as long as the world may
 * go back there, so that it can cut the file before that frame and write the part that still holds again.
 */
@SuppressWarnings("ReferenceEquality")
public final class ReplayWriter implements AutoCloseable {
    /** A frame in the file. It has one entry at least. */
    private record Written(ReplayFile.Extent before, List<ReplayEntry> entries) {
        ReplayEntry last() {
            return entries.get(entries.size() - 1);
        }
    }

    private static final int BLOCK_ENTRIES = 256;

    private final ReplayFile file;
    private final CommandCodec codec;
    private final Deque<Written> written = new ArrayDeque<>();
    private final List<ReplayEntry> pending = new ArrayList<>();
    /** Kept for as long as the world may come back to their entries. */
    private final Map<InputEntry, byte[]> writesBefore = new WeakHashMap<>();

    private BlockWriter blocks;

    /** The place that it has come to, which may lie some idle ticks beyond the last entry. */
    private @Nullable InputEntry head;

    private long tick;

    public ReplayWriter(ReplayFile file, CommandCodec codec) {
        this.file = file;
        this.codec = codec;
        blocks = new BlockWriter(codec);
    }

    /** Goes on to a place that is one step further, or some idle ticks, and says whether it was. */
    public boolean extend(InputEntry newHead, long newTick) {
        if (newHead != head) {
            if (head == null || newHead.parent() != head || !newHead.isRepeatable() || newHead.tickBefore() < tick) {
                return false;
            }
            add(newHead);
        } else if (newTick < tick) {
            return false;
        }
        head = newHead;
        tick = newTick;
        return true;
    }

    /**
     * Goes to any place, and drops what does not lead there.
     *
     * @return false if input alone does not lead there. It is then at no place, until {@link #addSave}
     */
    public boolean follow(InputEntry newHead, long newTick) throws IOException {
        addIdleTicks();
        Deque<InputEntry> added = cutBackTowards(newHead, newTick);
        boolean connected = added != null && addUpToABreak(added);
        head = connected ? newHead : null;
        tick = newTick;
        return connected;
    }

    /** Says what was written to the fields of systems just before an entry that it has yet to come to. */
    public void setWritesBefore(InputEntry entry, byte[] writes) {
        writesBefore.put(entry, writes);
    }

    private void add(InputEntry entry) {
        if (entry.kind() != InputEntry.Kind.TRACE) {
            Prelude prelude = new Prelude(entry.generator(), writesBefore.getOrDefault(entry, Prelude.NONE.writes()));
            pending.add(new ReplayEntry.Entered(entry, entry.commands(), prelude));
        }
    }

    private void addIdleTicks() {
        ReplayEntry last = last();
        if (head != null && last != null && last.tick() < tick) {
            pending.add(new ReplayEntry.Reached(head, tick));
        }
    }

    /** Returns the input between the last entry that is left and the place, or null if no entry comes before it. */
    private @Nullable Deque<InputEntry> cutBackTowards(InputEntry newHead, long newTick) throws IOException {
        Deque<InputEntry> added = new ArrayDeque<>();
        InputEntry entry = newHead;
        long until = newTick;
        for (ReplayEntry last = last();
                entry != null && last != null && last.head().isRelatedTo(entry);
                last = last()) {
            if (entry.depth() > last.head().depth()) {
                added.addFirst(entry);
                until = entry.tickBefore();
                entry = entry.parent();
            } else if (entry == last.head() && last.tick() <= until) {
                return added;
            } else if (pending.isEmpty() && written.size() == 1 && !(last instanceof ReplayEntry.Saved)) {
                return null; // what came before that frame is forgotten
            } else {
                dropLast();
            }
        }
        return null;
    }

    private boolean addUpToABreak(Deque<InputEntry> entries) {
        for (InputEntry entry : entries) {
            if (entry.isRepeatable()) {
                add(entry);
                continue;
            }
            long whole = entry.threw() ? entry.tick() - 1 : entry.tick(); // nobody could play past a tick that throws
            pending.removeIf(item -> item.tick() > whole);
            ReplayEntry last = last();
            if (last != null && last.tick() < whole) {
                pending.add(new ReplayEntry.Reached(last.head(), whole));
            }
            return false;
        }
        return true;
    }

    private @Nullable ReplayEntry last() {
        return !pending.isEmpty()
                ? pending.get(pending.size() - 1)
                : written.isEmpty() ? null : written.getLast().last();
    }

    private void dropLast() throws IOException {
        if (pending.isEmpty()) {
            Written frame = written.removeLast();
            pending.addAll(frame.entries());
            file.cutBackTo(frame.before());
            blocks.close();
            blocks = new BlockWriter(codec);
        }
        pending.remove(pending.size() - 1);
    }

    /** Goes to a place by means of its state. */
    public void addSave(InputEntry place, long newTick, byte[] save) throws IOException {
        head = place;
        tick = newTick;
        ReplayEntry last = last();
        writeBlocks(pending.size());
        boolean sameSession = last != null && last.head().isRelatedTo(place) && last.tick() <= tick;
        ReplayFile.Extent before = file.extent();
        file.add(
                Frames.SAVE,
                ByteBuffer.allocate(Long.BYTES + 1 + save.length)
                        .putLong(tick)
                        .put((byte) (sameSession ? 1 : 0))
                        .put(save)
                        .array(),
                0);
        written.add(new Written(before, List.of(new ReplayEntry.Saved(place, tick))));
    }

    /** Adds a check of the state at the place that it has come to. */
    public void addCheck(Fingerprint fingerprint) {
        pending.add(new ReplayEntry.Checked(requireNonNull(head), tick, fingerprint));
    }

    /** How many ticks are not in the file yet. */
    public long ticksPending() {
        return tick - written.getLast().last().tick();
    }

    /** Writes all but the last few ticks. Holding those back spares the file the cuts of short rollbacks. */
    public void flush(int ticksHeldBack) throws IOException {
        long until = tick - ticksHeldBack;
        int count = 0;
        while (count < pending.size() && pending.get(count).tick() <= until) {
            count++;
        }
        ReplayEntry last =
                count > 0 ? pending.get(count - 1) : written.getLast().last();
        if (last.tick() < until) {
            pending.add(count++, new ReplayEntry.Reached(last.head(), until));
        }
        writeBlocks(count);
    }

    private void writeBlocks(int count) throws IOException {
        for (int from = 0; from < count; from += BLOCK_ENTRIES) {
            List<ReplayEntry> entries = List.copyOf(pending.subList(from, Math.min(count, from + BLOCK_ENTRIES)));
            ReplayFile.Extent before = file.extent();
            BlockWriter.Block block = blocks.write(written.getLast().last(), entries);
            file.add(block.kind(), block.payload(), block.unpacked());
            written.add(new Written(before, entries));
        }
        pending.subList(0, count).clear();
    }

    /** Forgets the frames that the world can no longer go back into. What it needs to go on from one stays. */
    public void forgetBefore(long oldest) {
        while (written.size() > 2) {
            Written first = written.removeFirst();
            ReplayEntry next = written.getFirst().last();
            if (next.tick() >= oldest && head != null && next.head().isRelatedTo(head)) {
                written.addFirst(first);
                return;
            }
        }
    }

    /** Puts the file in the place of the earlier one at its path. */
    public void publish() throws IOException {
        file.publish();
    }

    /** Writes the rest, and the mark that tells a whole file from a cut one. */
    public void finish() throws IOException {
        flush(0);
        file.add(Frames.END, new byte[0], 0);
    }

    @Override
    public void close() throws IOException {
        try (ReplayFile closed = file) {
            blocks.close();
        }
    }
}
