package dev.offstage.fidelity;

import dev.offstage.OffstageException;
import dev.offstage.fidelity.internal.flights.Course;
import dev.offstage.fidelity.internal.flights.KnownLeg;
import dev.offstage.fidelity.internal.memo.Motions;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Stamps;
import dev.offstage.fidelity.motion.Body;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds a {@link Launcher}'s course in one world, and keeps the launcher's copy of the first leg up to date. */
final class LauncherCourses {
    /** The leg of the launcher that was last asked about. */
    final KnownLeg leg = new KnownLeg();

    private final RoomGraph graph;
    private final Stamps stamps;
    private final Motions motions;
    private final LaunchChecks checks;
    private final Body scratch = new Body();

    LauncherCourses(RoomGraph graph, Stamps stamps, Motions motions, LaunchChecks checks) {
        this.graph = graph;
        this.stamps = stamps;
        this.motions = motions;
        this.checks = checks;
    }

    /** Returns the course of a launcher's next shot, and fills {@link #leg}. */
    Course of(Launcher launcher) {
        Course course = Objects.requireNonNull(launcher, "launcher").recall(stamps, leg);
        return course != null && stamps.isCurrent(leg.stamp) ? course : updateCourse(launcher, course);
    }

    private Course updateCourse(Launcher launcher, @Nullable Course known) {
        boolean holds = known != null && known.startsIn(launcher.room);
        Course course = known != null && holds ? known : newCourse(launcher);
        if (!holds || course.isCurrent()) {
            launcher.remember(stamps, course);
        }
        leg.set(course);
        return course;
    }

    private Course newCourse(Launcher launcher) {
        RoomNode node = graph.findByStableId(launcher.room);
        if (node == null) {
            throw new OffstageException("Cannot launch from " + launcher
                    + ": that room has been removed. Get a launcher for another from Flights.launcher.");
        }
        int index = motions.withCode(launcher.motion);
        if (index < 0) {
            throw new OffstageException("Cannot launch from " + launcher + ": this world lacks its motion. Add that,"
                    + " under the name that it had, with Fidelity.builder().motion(name, motion).");
        }
        return new Course(stamps, checks.flyable(node.entity, index), index, launcher.body(scratch), launcher.lifetime);
    }
}
