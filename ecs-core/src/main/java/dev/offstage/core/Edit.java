package dev.offstage.core;

import com.artemis.World;

/**
 * A change to the world that must not happen in the middle of a tick. While it waits it is logical state, so make it a
 * record of plain values: a lambda cannot be saved. It runs on the world's thread. If it throws, it is dropped, and the
 * edits behind it keep waiting.
 */
@FunctionalInterface
public interface Edit {
    /** Makes the change. */
    void apply(World world);
}
