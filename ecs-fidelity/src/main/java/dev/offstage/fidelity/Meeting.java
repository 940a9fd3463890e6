package dev.offstage.fidelity;

import com.artemis.utils.IntBag;
import dev.offstage.core.state.Shared;
import dev.offstage.fidelity.internal.levels.WatchedRooms;
import dev.offstage.fidelity.internal.meetings.Encounters;
import dev.offstage.fidelity.internal.meetings.MeetingRule;
import java.util.Objects;

/**
 * One kind of meeting, such as a guard's with a thief. Two entities are <em>together</em> from the first tick on which they
 * are within its radius until the first on which they are not, and that is logical state. Get it from {@link Meetings#between}.
 * Use it on the world's thread.
 *
 * <p>A tick's partings are told before its meetings, each in the stable-id order of the first and then of the second, and
 * all of them before the tick's arrivals. Two also part when one loses its place or its kind. A deletion ends an entity's
 * meetings at once and with no report, so a listener never gets a dead entity.
 */
@Shared
public final class Meeting {
    private final Encounters encounters;
    private final MeetingRule rule;
    private final WatchedRooms watched;

    Meeting(Encounters encounters, MeetingRule rule, WatchedRooms watched) {
        this.watched = watched;
        this.encounters = encounters;
        this.rule = rule;
    }

    /** Adds a listener for two that come within the radius, and returns this. Listeners run in the order of these calls. */
    public Meeting onMeet(MeetingListener listener) {
        rule.addListener(true, Objects.requireNonNull(listener, "listener"));
        return this;
    }

    /** Adds a listener for two that were together and no longer are, and returns this. */
    public Meeting onPart(MeetingListener listener) {
        rule.addListener(false, Objects.requireNonNull(listener, "listener"));
        return this;
    }

    /** Whether two entities, in either order, were together after the last movement phase. Safe for any {@code int}. */
    public boolean areTogether(int one, int other) {
        watched.require(one);
        watched.require(other);
        return encounters.areTogether(rule, one, other);
    }

    /** Fills {@code out} with all that an entity is together with, in stable-id order, and returns it. */
    public IntBag partners(int entity, IntBag out) {
        watched.requireAround(entity);
        return encounters.partners(rule, entity, out);
    }
}
