package dev.offstage.core.internal.input;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An index by tick of the input entries that lead to one head, from the oldest that is needed. */
@SuppressWarnings("ReferenceEquality")
public final class InputPath {
    /** Those before {@link #first} are dropped. */
    private final List<@Nullable InputEntry> entries = new ArrayList<>();

    private int first;
    private long bytes;

    /** As {@link #follow}, when a tick is recorded. From now on {@link #at} counts the edits made on it so far. */
    public void recorded(InputEntry head, long tick) {
        follow(head);
        for (int i = size() - 1; i >= 0 && get(i).tick() == tick && !get(i).inRecord; i--) {
            get(i).inRecord = true;
        }
    }

    /** Says which of a tick's edits its record has, once another record of that tick has taken its place. */
    public void endRecordAt(long tick, long depth) {
        for (int i = size() - 1; i >= 0 && get(i).tick() >= tick; i--) {
            if (get(i).tick() == tick) {
                get(i).inRecord = get(i).depth() <= depth;
            }
        }
    }

    /** Makes this the path to another head. It costs what is dropped and added. */
    public void follow(InputEntry head) {
        if (size() > 0 && get(size() - 1) == head) {
            return;
        }
        List<InputEntry> added = new ArrayList<>();
        InputEntry fork = head;
        for (; fork != null && indexOf(fork) < 0; fork = fork.parent()) {
            added.add(fork);
        }
        for (int kept = fork == null ? 0 : indexOf(fork) + 1; size() > kept; ) {
            bytes -= requireNonNull(entries.remove(entries.size() - 1)).bytes();
        }
        Collections.reverse(added);
        for (InputEntry entry : added) {
            entries.add(entry);
            bytes += entry.bytes();
        }
    }

    public boolean contains(InputEntry entry) {
        return indexOf(entry) >= 0;
    }

    /** Whether it lacks an entry because it has gone another way, and not because that is too old. It must not be empty. */
    public boolean bypasses(InputEntry entry) {
        return entry.depth() >= get(0).depth() && !contains(entry);
    }

    /** The head as a tick was recorded, or else as it ended. The path must not be empty. */
    public InputEntry at(long tick) {
        return get(indexAt(tick));
    }

    private int indexAt(long tick) {
        int low = 0;
        for (int high = size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            InputEntry entry = get(middle);
            if (entry.tick() < tick || (entry.tick() == tick && entry.inRecord)) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** The entries behind one of the path's, as a view that is good until the path changes. */
    @SuppressWarnings("NullAway")
    public List<InputEntry> after(InputEntry entry) {
        if (!contains(entry)) {
            throw new IllegalArgumentException("The entry of tick " + entry.tick() + " is not on this path");
        }
        return Collections.unmodifiableList(entries.subList(first + indexOf(entry) + 1, entries.size()));
    }

    /** A copy of the entries that lead from one tick's record to a later one's. */
    public List<InputEntry> between(long from, long to) {
        List<InputEntry> between = new ArrayList<>();
        for (int i = indexAt(from) + 1, last = indexAt(to); i <= last; i++) {
            between.add(get(i));
        }
        return between;
    }

    /** Forgets, for every holder, what is not needed to run on from a tick. */
    public void dropBefore(long tick) {
        if (size() < 2 || get(1).tick() > tick) {
            return;
        }
        for (int left = indexAt(tick); left > 0; left--) {
            bytes -= get(0).bytes();
            entries.set(first++, null);
            get(0).forgetEarlier();
        }
        if (first > size()) {
            entries.subList(0, first).clear();
            first = 0;
        }
    }

    /** Forgets, for every holder, the large commands of an entry and of those before it, which will never be resimulated. */
    public void forgetLargeCommandsUpTo(InputEntry last) {
        for (int i = indexOf(last); i >= 0; i--) {
            bytes -= get(i).bytes();
            get(i).forgetLargeCommands();
            bytes += get(i).bytes();
        }
    }

    /**
     * Forgets, for every holder, all that led to a tick's record but for a stand-in for that tick's commands. Its entry is cut off
     * from those before, so nothing can resimulate it. A replay's recorder that has yet to take it writes a save instead.
     */
    public void forgetUpTo(long tick) {
        List<PlayerCommand> commands = new ArrayList<>();
        for (int i = 0, last = indexAt(tick); i <= last; i++) {
            commands.addAll(get(i).tick() == tick ? get(i).commands() : List.of());
        }
        dropBefore(tick);
        bytes -= get(0).bytes();
        get(0).forgetEarlier();
        get(0).forgetContent(commands.isEmpty() ? List.of() : List.of(PlayerCommand.standInFor(commands)));
        bytes += get(0).bytes();
    }

    public void clear() {
        entries.clear();
        first = 0;
        bytes = 0;
    }

    /** An estimate of the heap that its entries take. */
    public long bytes() {
        return bytes;
    }

    private int size() {
        return entries.size() - first;
    }

    private InputEntry get(int index) {
        return requireNonNull(entries.get(first + index));
    }

    private int indexOf(InputEntry entry) {
        long index = size() == 0 ? -1 : entry.depth() - get(0).depth();
        return index >= 0 && index < size() && get((int) index) == entry ? (int) index : -1;
    }
}
