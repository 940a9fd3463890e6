package dev.offstage.fidelity;

import dev.offstage.core.state.Immutable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What a room's slots lead to, and the rooms that it was connected with. Entities are named by stable id, so that a
 * deleted one is never mistaken for the next owner of its Artemis id.
 */
@Immutable
record Wiring(List<Slot> slots, List<Long> links) {
    static final Wiring EMPTY = new Wiring(List.of(), List.of());

    /** A recipient; or for a portal the room, point and turn that it leads to. */
    record Slot(long target, boolean portal, double x, double y, double turn) {
        static final Slot UNBOUND = recipient(0);

        static Slot recipient(long stableId) {
            return new Slot(stableId, false, 0, 0, 0);
        }
    }

    Slot slot(int index) {
        return index < slots.size() ? slots.get(index) : Slot.UNBOUND;
    }

    Wiring with(int index, Slot slot) {
        if (slot(index).equals(slot)) {
            return this;
        }
        List<Slot> changed = new ArrayList<>(slots);
        changed.addAll(Collections.nCopies(Math.max(0, index + 1 - slots.size()), Slot.UNBOUND));
        changed.set(index, slot);
        return new Wiring(List.copyOf(changed), links);
    }

    Wiring withLink(long room, boolean linked) {
        List<Long> changed = new ArrayList<>(links);
        changed.removeIf(link -> link == room);
        if (linked) {
            changed.add(room);
        }
        Collections.sort(changed);
        return new Wiring(slots, List.copyOf(changed));
    }
}
