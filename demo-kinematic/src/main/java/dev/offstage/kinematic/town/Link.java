package dev.offstage.kinematic.town;

import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.Part;

/** A shot that works, and the spot at which it is taken. */
record Link(TrickShot shot, Spot to) {
    /** Builds it with a source at one end and a sink at the other, and returns the sink. */
    ObjectId buildBetween(Ground ground, String source, Part.Machine makes, String sink, Part.Machine takes) {
        shot.build();
        shot.from.build(ground, source, shot.aim(makes));
        return to.build(ground, sink, takes);
    }
}
