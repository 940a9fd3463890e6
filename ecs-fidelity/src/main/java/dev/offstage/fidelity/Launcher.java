package dev.offstage.fidelity;

import dev.offstage.core.state.Derived;
import dev.offstage.core.state.Immutable;
import dev.offstage.fidelity.internal.flights.Course;
import dev.offstage.fidelity.internal.flights.KnownLeg;
import dev.offstage.fidelity.internal.rooms.Stamps;
import dev.offstage.fidelity.motion.Body;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A room, a motion, a body and a lifetime that many flights start from, such as a machine's output. It remembers where its shots
 * go while the rooms on their way stay as they are, so launching from it looks nothing up. The flight is the same as one
 * launched without it.
 *
 * <p>Get one from {@link Flights#launcher}, and keep it in a component: it is an immutable value, which rewinds and saves
 * like any other. To aim elsewhere, replace it. Use it on its world's thread.
 *
 * <p>It remembers the first 16 legs of its shots. One that passes a periodic obstacle, or is pushed, goes on through the
 * memo like any other flight.
 */
@Immutable
public final class Launcher {
    /** The room's stable id. */
    final long room;

    /** The code of the motion. */
    final int motion;

    final int lifetime;
    private final Body start;

    // Its course, with a copy of the course's leg, in the world that has these stamps.
    // A world on another thread may have the same launcher, and take it over at any moment.
    // So a writer sets the world first, and a reader checks it last.
    @Derived
    private volatile @Nullable Stamps world;

    @Derived
    private volatile @Nullable Course course;

    @Derived
    private volatile long stamp;

    @Derived
    private volatile short ticks;

    @Derived
    private volatile int offeredTo;

    /** Whether it has launched an ordinary flight, whose component takes the course's anchor. Only a hint for reading ahead. */
    @Derived
    boolean launchesOrdinary;

    Launcher(long room, int motion, Body start, int lifetime) {
        this.room = room;
        this.motion = motion;
        this.start = new Body().set(start);
        this.lifetime = lifetime;
    }

    /** Writes the state in which its flights begin into {@code out}, and returns it. */
    public Body body(Body out) {
        return out.set(start);
    }

    /** Returns the course that it was given in the world with these stamps, or null, and copies its leg into {@code out}. */
    @Nullable
    Course recall(Stamps stamps, KnownLeg out) {
        Course known = course;
        out.stamp = stamp;
        out.ticks = ticks;
        out.offeredTo = offeredTo;
        out.motion = motion == 0 || known == null ? 0 : known.motion;
        return world == stamps ? known : null;
    }

    synchronized void remember(Stamps stamps, Course known) {
        world = stamps;
        course = known;
        stamp = known.stamp;
        ticks = (short) known.ticks;
        offeredTo = known.offeredTo;
    }

    /** Reads a field from each of a launcher's cache lines. The result means nothing. */
    static long touch(@Nullable Object value) {
        if (!(value instanceof Launcher launcher)) {
            return 0;
        }
        Course known = launcher.course;
        return launcher.motion + (known == null ? 0 : launcher.launchesOrdinary ? known.touchWithAnchor() : 1);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Launcher launcher
                && room == launcher.room
                && motion == launcher.motion
                && lifetime == launcher.lifetime
                && start.sameAs(launcher.start);
    }

    @Override
    public int hashCode() {
        return Objects.hash(room, lifetime, start.x, start.y, start.vx, start.vy);
    }

    @Override
    public String toString() {
        return "Launcher[" + start + " in the room with stable id " + room
                + (lifetime == Course.UNLIMITED ? "" : ", for " + lifetime + " ticks") + "]";
    }
}
