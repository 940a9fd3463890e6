package dev.offstage.history;

import dev.offstage.core.Edit;
import org.jspecify.annotations.Nullable;

/**
 * Whose turn it was: something that ran during a tick, or between it and the next, and could write the world.
 *
 * @param tick the tick that the world was at, which need not be a recorded one
 * @param name says which of its kind it is
 * @param entity the stable id of the entity that it was about, or 0
 * @param other the stable id of the other party to a meeting or a collision, or of an arrival's recipient, or 0
 * @param player whose command it was, or -1
 * @param command the command or queued edit itself
 */
public record Cause(
        long tick,
        Kind kind,
        String name,
        long entity,
        long other,
        int player,
        @Nullable Edit command) {
    /** The kinds of cause. Each says what its name is. */
    public enum Kind {
        /** The clock, which moves gauges, walkers and flights. */
        TIME,
        /** A player's command, as its {@code toString} has it. */
        COMMAND,
        /** An edit that was queued during the tick before, named likewise. */
        EDIT,
        /** A step of a phase, such as the movement that takes walkers through doors. The name says which phase. */
        STEP,
        /** Two entities met. The name is the meeting's. */
        MEETING,
        /** Two entities parted. The name is the meeting's. */
        PARTING,
        /** Two flights collided. */
        COLLISION,
        /** A flight's leg ended. The name is the kind of arrival. */
        ARRIVAL,
        /** Something happened to a walker. The name is the walk event. */
        WALK,
        /** An alarm rang. The name is its key. */
        ALARM,
        /** A gauge passed a threshold. The name is the gauge's key. */
        THRESHOLD,
        /** A system ran. The name is its class's. */
        SYSTEM,
        /** Subscription listeners heard {@code inserted} and {@code removed}. */
        CALLBACKS,
        /** Nothing in the resimulation accounts for the record. The name is a sentence that says what differs. */
        UNEXPLAINED
    }

    /** For people, such as {@code meeting 'hit' of #9 with #8}. Entities appear by their stable ids. */
    @Override
    public String toString() {
        String what = switch (kind) {
            case COMMAND -> "player " + player + "'s command " + name;
            case EDIT -> "the queued edit " + name;
            case MEETING -> "meeting '" + name + "'";
            case PARTING -> "parting '" + name + "'";
            case ARRIVAL -> "arrival " + name;
            case WALK -> "walk event " + name;
            case ALARM -> "alarm '" + name + "'";
            case THRESHOLD -> "a threshold of gauge '" + name + "'";
            case SYSTEM -> "system " + name;
            case TIME, STEP, COLLISION, CALLBACKS, UNEXPLAINED -> name;
        };
        return what + (entity == 0 ? "" : " of #" + entity) + (other == 0 ? "" : " with #" + other);
    }
}
