package dev.offstage.history.preset.internal;

import static java.util.Objects.requireNonNull;

import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.Joint;
import com.badlogic.gdx.physics.box2d.JointDef;
import com.badlogic.gdx.physics.box2d.JointEdge;
import com.badlogic.gdx.physics.box2d.World;
import com.badlogic.gdx.physics.box2d.joints.GearJoint;
import com.badlogic.gdx.physics.box2d.joints.GearJointDef;
import com.badlogic.gdx.utils.Array;
import dev.offstage.OffstageException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Captures the joints of some bodies, and makes the bodies have the captured ones again. */
@SuppressWarnings("ReferenceEquality")
final class Box2dJoints {
    /** One of a joint's bodies: a component's, or else a static one that is known by its place. */
    record End(boolean isHeld, @Nullable Body body, float x, float y, float angle) {}

    /**
     * One joint.
     *
     * @param fixed the numbers that it was made with
     * @param settings those that can be changed
     * @param geared for a gear, the places of its two joints in the list
     */
    record State(
            JointDef.JointType type,
            End a,
            End b,
            boolean collideConnected,
            List<Float> fixed,
            List<Float> settings,
            List<Integer> geared,
            @Nullable Object userData) {}

    private final JointNumbers numbers = new JointNumbers();

    /** The joints of the bodies, with gears after those that they join. */
    static List<Joint> of(List<Body> bodies) {
        Set<Joint> joints = new LinkedHashSet<>();
        for (Body body : bodies) {
            Array<JointEdge> edges = body.getJointList();
            for (int i = 0; i < edges.size; i++) {
                joints.add(edges.get(i).joint);
            }
        }
        List<Joint> sorted = new ArrayList<>(joints);
        sorted.sort(Comparator.comparing(joint -> joint instanceof GearJoint));
        return sorted;
    }

    List<State> capture(List<Joint> joints, List<Body> bodies) {
        Set<Body> held = new HashSet<>(joints.isEmpty() ? List.of() : bodies);
        List<State> states = new ArrayList<>();
        for (Joint joint : joints) {
            if (Stream.of(joint.getBodyA(), joint.getBodyB())
                    .anyMatch(body -> !held.contains(body) && body.getType() != BodyDef.BodyType.StaticBody)) {
                throw new OffstageException(
                        "A " + joint.getType() + " joins a body that moves and that no component holds,"
                                + " which cannot be restored: hold each such body in a component's own field.");
            }
            states.add(new State(
                    joint.getType(),
                    endOf(joint.getBodyA(), held),
                    endOf(joint.getBodyB(), held),
                    joint.getCollideConnected(),
                    numbers.fixedOf(joint),
                    JointNumbers.settingsOf(joint),
                    joint instanceof GearJoint gear
                            ? List.of(joints.indexOf(gear.getJoint1()), joints.indexOf(gear.getJoint2()))
                            : List.of(),
                    joint.getUserData()));
        }
        return states;
    }

    private static End endOf(Body body, Set<Body> held) {
        return held.contains(body)
                ? new End(true, body, 0, 0, 0)
                : new End(false, null, body.getPosition().x, body.getPosition().y, body.getAngle());
    }

    /** Returns the joint for each state, or null where a body is missing. Joints that are right stay, with their impulses. */
    List<@Nullable Joint> restore(List<State> states, List<Body> bodies) {
        Set<Body> held = new HashSet<>(bodies);
        Set<Joint> spare = new LinkedHashSet<>(of(bodies));
        List<@Nullable Joint> joints = new ArrayList<>();
        for (State state : states) {
            Joint joint = find(state, spare, held, joints);
            spare.remove(joint);
            joint = joint != null ? joint : create(state, held, joints);
            if (joint != null) {
                JointNumbers.apply(state.settings, joint);
                joint.setUserData(state.userData);
            }
            joints.add(joint);
        }
        List<Joint> surplus = new ArrayList<>(spare);
        Collections.reverse(surplus); // a gear has to go before its joints
        surplus.forEach(joint -> joint.getBodyA().getWorld().destroyJoint(joint));
        return joints;
    }

    /** The newest that fits, which is the game's own if it has made the joint again itself. */
    private @Nullable Joint find(State state, Set<Joint> spare, Set<Body> held, List<@Nullable Joint> earlier) {
        Body body = state.a.body != null ? state.a.body : state.b.body;
        for (int i = body == null ? -1 : body.getJointList().size - 1; i >= 0; i--) {
            Joint joint = requireNonNull(body).getJointList().get(i).joint;
            if (spare.contains(joint)
                    && joint.getType() == state.type
                    && joint.getCollideConnected() == state.collideConnected
                    && endOf(joint.getBodyA(), held).equals(state.a)
                    && endOf(joint.getBodyB(), held).equals(state.b)
                    && numbers.fixedOf(joint).equals(state.fixed)
                    && !(joint instanceof GearJoint gear
                            && (gear.getJoint1() != geared(state, 0, earlier)
                                    || gear.getJoint2() != geared(state, 1, earlier)))) {
                return joint;
            }
        }
        return null;
    }

    private static @Nullable Joint geared(State gear, int which, List<@Nullable Joint> earlier) {
        int index = gear.geared.get(which);
        return index >= 0 && index < earlier.size() ? earlier.get(index) : null;
    }

    private @Nullable Joint create(State state, Set<Body> held, List<@Nullable Joint> earlier) {
        Body known = state.a.body != null ? state.a.body : state.b.body;
        if (known == null
                || state.a.body == state.b.body
                || Stream.of(state.a, state.b).anyMatch(it -> it.isHeld && it.body == null)) {
            return null;
        }
        World physics = known.getWorld();
        Body b = bodyAt(state.b, physics, held);
        JointDef definition = JointNumbers.define(state.type, state.fixed, b);
        definition.bodyA = bodyAt(state.a, physics, held);
        definition.bodyB = b;
        definition.collideConnected = state.collideConnected;
        if (definition instanceof GearJointDef gear) {
            gear.joint1 = geared(state, 0, earlier);
            gear.joint2 = geared(state, 1, earlier);
            if (gear.joint1 == null || gear.joint2 == null) {
                return null;
            }
        }
        Joint joint = physics.createJoint(definition);
        numbers.remember(joint, state.fixed);
        return joint;
    }

    /** One static body holds a joint as well as another in the same place, so one is made if none is there. */
    private static Body bodyAt(End end, World physics, Set<Body> held) {
        if (end.body != null) {
            return end.body;
        }
        Array<Body> all = new Array<>();
        physics.getBodies(all);
        for (Body body : all) {
            if (body.getType() == BodyDef.BodyType.StaticBody
                    && endOf(body, held).equals(end)) {
                return body;
            }
        }
        BodyDef ground = new BodyDef();
        ground.position.set(end.x, end.y);
        ground.angle = end.angle;
        return physics.createBody(ground);
    }
}
