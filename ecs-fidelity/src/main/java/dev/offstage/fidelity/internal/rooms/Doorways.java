package dev.offstage.fidelity.internal.rooms;

import dev.offstage.fidelity.walking.DoorRule;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The doors of every room. Each change to a room's doors or layouts gives it, and the whole, a new <em>revision</em>. */
public final class Doorways {
    private static final Doorway[] NONE = {};

    /** By {@link Doorway#index}. */
    private @Nullable Doorway[] byIndex = {};

    /** By room number, each in the order of their keys. An array is replaced, and never changed. */
    private Doorway[][] byRoom = {};

    private Consumer<RoomNode> listener = node -> {};
    private Consumer<RoomNode> revisionListener = node -> {};
    private long revision;
    private long added;

    /** By room number, side by side, so that checking one does not fetch the room. */
    private long[] revisions = {};

    /** Sets who hears of each room whose doors have changed. */
    public void onChange(Consumer<RoomNode> listener) {
        this.listener = listener;
    }

    /** Adds one who hears of each room that has a new revision. */
    public void onRevision(Consumer<RoomNode> listener) {
        revisionListener = revisionListener.andThen(listener);
    }

    public long revision() {
        return revision;
    }

    /** The whole's revision when the room with this number last changed. */
    public long revisionOf(int roomNumber) {
        return roomNumber < revisions.length ? revisions[roomNumber] : 0;
    }

    /** How many doorways have ever been added. */
    public long added() {
        return added;
    }

    /** The ways out of a room, open or shut. */
    public Doorway[] of(RoomNode node) {
        return node.number < byRoom.length && !node.removed ? byRoom[node.number] : NONE;
    }

    /** The first direction of a door, or null for any other {@code int}. */
    public @Nullable Doorway find(int entity) {
        return entity >= 0 && entity < byIndex.length / 2 ? byIndex[2 * entity] : null;
    }

    /** Returns the doorway with this index, which exists. */
    public Doorway get(int index) {
        return Objects.requireNonNull(byIndex[index]);
    }

    /** Every {@link Doorway#index} is below this. */
    public int indexLimit() {
        return byIndex.length;
    }

    /** The entity of every door. */
    public IntStream entities() {
        return IntStream.range(0, byIndex.length / 2).filter(entity -> find(entity) != null);
    }

    /** Adds a door, or makes the one that has this entity agree with it. */
    public void put(Doorway doorway, boolean open, DoorRule rule) {
        Doorway known = find(doorway.entity());
        if (known == null || !known.sameAs(doorway)) {
            remove(doorway.entity());
            add(doorway);
            add(doorway.reversed());
        }
        for (int index = doorway.index; index <= doorway.index + 1; index++) {
            Doorway side = get(index);
            if (side.open != open || !side.rule().equals(rule)) {
                side.open = open;
                side.rule = rule.equals(DoorRule.NONE) ? null : rule;
                changed(side.from);
            }
        }
    }

    /** Does nothing for an entity that is no door. */
    public void remove(int entity) {
        Doorway doorway = find(entity);
        if (doorway != null) {
            Arrays.fill(byIndex, doorway.index, doorway.index + 2, null);
            for (RoomNode node : List.of(doorway.from, doorway.to)) {
                byRoom[node.number] = Arrays.stream(byRoom[node.number])
                        .filter(other -> other.entity() != entity)
                        .toArray(Doorway[]::new);
                changed(node);
            }
        }
    }

    void revise(RoomNode node) {
        revisions = node.number < revisions.length ? revisions : Arrays.copyOf(revisions, 2 * node.number + 1);
        revisions[node.number] = ++revision;
        revisionListener.accept(node);
    }

    private void add(Doorway doorway) {
        if (doorway.index >= byIndex.length) {
            byIndex = Arrays.copyOf(byIndex, 2 * (doorway.entity() + doorway.entity() / 2 + 1));
        }
        int number = doorway.from.number;
        if (number >= byRoom.length) {
            int old = byRoom.length;
            byRoom = Arrays.copyOf(byRoom, 2 * number + 1);
            Arrays.fill(byRoom, old, byRoom.length, NONE);
        }
        Doorway[] more = Arrays.copyOf(byRoom[number], byRoom[number].length + 1);
        more[more.length - 1] = doorway;
        Arrays.sort(more, Comparator.comparingLong(each -> each.key));
        byRoom[number] = more;
        byIndex[doorway.index] = doorway;
        added++;
        changed(doorway.from);
    }

    private void changed(RoomNode node) {
        revise(node);
        listener.accept(node);
    }
}
