package dev.offstage.fidelity.walking;

/**
 * What a walker can tell the game. A walker's events of one tick are told in this order. After each of the three kinds of
 * edit it has looked for a new way from where it stood, and {@link #UNREACHABLE} follows if there was none.
 */
public enum WalkEvent {
    /** It has gone through a door, or through several in one tick. */
    ENTERED,

    /** The floor of its room, or of one that it was still to cross, has been edited. */
    FLOOR_CHANGED,

    /** A door that it was still to pass has been shut or deleted, no longer admits it, or takes another time to pass. */
    DOOR_SHUT,

    /** The room of its goal, or one that it was still to cross, has been removed. */
    ROOM_REMOVED,

    /** There is no way to its goal, so it stands where it is. */
    UNREACHABLE,

    /** It stands at its goal. */
    ARRIVED
}
