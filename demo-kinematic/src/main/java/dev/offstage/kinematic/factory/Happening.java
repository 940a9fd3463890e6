package dev.offstage.kinematic.factory;

/** Something that befalls a resource. */
public enum Happening {
    LAUNCHED,
    /** A machine took it. */
    DELIVERED,
    /** It touched a machine that was full or had no use for it. */
    REFUSED,
    /** It flew over an edge into another room. */
    CROSSED,
    TELEPORTED,
    /** It hit a wall or a shut door. */
    SPLATTED,
    /** It left the world or grew too old. */
    VANISHED;

    /** Hears of happenings as they are simulated, at every level of fidelity. It must not change the game. */
    @FunctionalInterface
    public interface Listener {
        /**
         * Called in the middle of a tick.
         *
         * @param kind of the resource; see {@link Game#resourceName}
         * @param room the room's entity
         * @param machine the entity of the machine that launched, took or refused it, or -1
         */
        void on(Happening what, int kind, int room, int machine, double x, double y);
    }
}
