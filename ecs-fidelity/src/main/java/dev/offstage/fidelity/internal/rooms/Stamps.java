package dev.offstage.fidelity.internal.rooms;

import dev.offstage.core.state.Shared;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * A stamp for each room, which changes whenever what was worked out for the room may have. No stamp is 0, and none is
 * given twice. They lie side by side, by room number, so that checking one does not fetch the room.
 */
@Shared // A launcher leads here, and history is not to count this as part of one that it keeps.
public final class Stamps {
    private final IntArrayList freeNumbers = new IntArrayList();
    private long[] stamps = new long[16];
    private int numbers;
    private long last;

    public long of(int roomNumber) {
        return stamps[roomNumber];
    }

    public void renewAll() {
        for (int number = 0; number < numbers; number++) {
            stamps[number] = ++last;
        }
    }

    void renew(RoomNode node) {
        stamps[node.number] = ++last;
    }

    int takeNumber() {
        if (numbers == stamps.length) {
            stamps = Arrays.copyOf(stamps, 2 * numbers);
        }
        return freeNumbers.isEmpty() ? numbers++ : freeNumbers.popInt();
    }

    void giveBackNumber(RoomNode node) {
        renew(node);
        freeNumbers.add(node.number);
    }
}
