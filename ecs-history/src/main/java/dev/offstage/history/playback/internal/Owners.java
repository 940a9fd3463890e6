package dev.offstage.history.playback.internal;

import static dev.offstage.history.playback.internal.Arguments.INSTANT;

/** Tells apart the entities that have had the same Artemis id at different times. An owner is a positive number, or 0 for nobody. */
public final class Owners {
    private Owners() {}

    /** At the kept tick with this index. */
    public static long at(PlayPosition position, int entity, int index) {
        return position.queries.ownerAt(entity, position.ticks().tick(index));
    }

    /** During the tick that began at this time, though it may have been created or deleted there. */
    public static long during(PlayPosition position, int entity, double seconds) {
        int index = position.indexAt(seconds + 2 * INSTANT);
        long owner = at(position, entity, index);
        return owner == 0 && index > 0 ? at(position, entity, index - 1) : owner;
    }

    /** Whether a kept tick has the entity that the id stands for now. */
    public static boolean isFollowed(PlayPosition position, int entity, int index) {
        long owner = at(position, entity, index);
        long tick = position.ticks().tick(index);
        return owner > 0 && owner == position.queries.followed(entity, tick, tick);
    }
}
