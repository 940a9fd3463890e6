package dev.offstage.core.internal.trace;

import org.jspecify.annotations.Nullable;

/** Announces each writer of a tick just before its turn. The turn lasts until the next announcement. */
public final class Trace {
    /** What kind of writer it is. Each says what stands for the writer in {@link #begin}. */
    public enum Writer {
        /** A description of the clock, which moves gauges, walkers and flights. */
        TIME,
        /** The {@code PlayerCommand}. */
        COMMAND,
        /** The queued {@code Edit}. */
        EDIT,
        /** The {@code Phase} that the step belongs to, or a description. */
        STEP,
        /** The rule's name. */
        MEETING,
        /** The rule's name. */
        PARTING,
        /** A description. */
        COLLISION,
        /** How the leg ended. The other party is the recipient. */
        ARRIVAL,
        /** The {@code WalkEvent}. */
        WALK,
        /** The label of the alarm's table. */
        ALARM,
        /** The label of the gauge's table. */
        THRESHOLD,
        /** The system. */
        SYSTEM,
        /** A description of the subscription listeners, which hear of the last writer's changes. */
        CALLBACKS
    }

    /** Hears the announcements. */
    public interface Observer {
        void begin(Writer writer, Object what, int entity, int other);
    }

    private @Nullable Observer observer;

    /** Announces a writer that is about no entity. */
    public void begin(Writer writer, Object what) {
        begin(writer, what, -1, -1);
    }

    /** Announces a writer with the Artemis ids of its parties, or -1. Pass an object that exists anyway: build none. */
    public void begin(Writer writer, Object what, int entity, int other) {
        if (observer != null) {
            observer.begin(writer, what, entity, other);
        }
    }

    public void observe(@Nullable Observer next) {
        observer = next;
    }
}
