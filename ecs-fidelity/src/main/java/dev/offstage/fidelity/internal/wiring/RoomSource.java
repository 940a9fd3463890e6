package dev.offstage.fidelity.internal.wiring;

import dev.offstage.fidelity.internal.rooms.RoomNode;
import org.jspecify.annotations.Nullable;

/** The rooms' logical state. Its fields are hidden in the API's package, so a class there reads them. */
public interface RoomSource {
    /** Returns the name in a living entity's room component, or null if it has none. */
    @Nullable
    String nameOf(int entity);

    /** Makes a node agree with its component, and returns whether that changed a layout. */
    boolean read(RoomNode node);
}
