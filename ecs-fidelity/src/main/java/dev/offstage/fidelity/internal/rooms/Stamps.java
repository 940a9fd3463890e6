package dev.offstage.fidelity.internal.rooms;

import dev.offstage.OffstageException;
import dev.offstage.core.state.Shared;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * A stamp for each room, which changes whenever what was worked out for the room may have. No stamp is 0, and none is
 * given twice. A stamp holds its room's number, and they lie side by side, so checking one does not fetch the room.
 */
@Shared // A launcher leads here, and history is not to count this as part of one that it keeps.
public final class Stamps {
    /** A stamp is a count of renewals, and below it this many bits for the number. */
    private static final int NUMBER_BITS = 24;

    private final IntArrayList freeNumbers = new IntArrayList();
    private final Recipients recipients = new Recipients();
    private long[] stamps = new long[16];
    private int[] entities = new int[16];
    private int numbers;

    public static int roomNumber(long stamp) {
        return (int) stamp & ((1 << NUMBER_BITS) - 1);
    }

    public long of(int roomNumber) {
        return stamps[roomNumber];
    }

    /** For 0, or a stamp of this world's. */
    public boolean isCurrent(long stamp) {
        return stamps[roomNumber(stamp)] == stamp;
    }

    public void renewAll() {
        for (int number = 0; number < numbers; number++) {
            renew(number);
        }
    }

    /** Has a room's stamp change when this entity is deleted, so that a leg which ends there need not check on it. */
    public void dependOn(RoomNode node, int recipient) {
        recipients.add(recipient, node.number);
    }

    /** Follows the deletion of any entity, by the game or by a restore. */
    public void deleted(int entity) {
        if (recipients.contains(entity)) {
            recipients.remove(entity, this::renew);
        }
    }

    /** The entity of the room with this number. */
    int entity(int roomNumber) {
        return entities[roomNumber];
    }

    void renew(RoomNode node) {
        renew(node.number);
    }

    private void renew(int number) {
        stamps[number] += 1 << NUMBER_BITS;
    }

    int takeNumber(int entity) {
        int number = freeNumbers.isEmpty() ? newNumber() : freeNumbers.popInt();
        entities[number] = entity;
        return number;
    }

    private int newNumber() {
        if (numbers == 1 << NUMBER_BITS) {
            throw new OffstageException("A world has at most " + numbers + " rooms. Remove some, or make them larger.");
        }
        if (numbers == stamps.length) {
            stamps = Arrays.copyOf(stamps, 2 * numbers);
            entities = Arrays.copyOf(entities, 2 * numbers);
        }
        stamps[numbers] = 1L << NUMBER_BITS | numbers;
        return numbers++;
    }

    void giveBackNumber(RoomNode node) {
        renew(node);
        freeNumbers.add(node.number);
    }
}
