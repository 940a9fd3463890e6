package dev.offstage.history.preset.internal;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.Joint;
import com.badlogic.gdx.physics.box2d.JointDef;
import com.badlogic.gdx.physics.box2d.joints.DistanceJoint;
import com.badlogic.gdx.physics.box2d.joints.DistanceJointDef;
import com.badlogic.gdx.physics.box2d.joints.FrictionJoint;
import com.badlogic.gdx.physics.box2d.joints.FrictionJointDef;
import com.badlogic.gdx.physics.box2d.joints.GearJoint;
import com.badlogic.gdx.physics.box2d.joints.GearJointDef;
import com.badlogic.gdx.physics.box2d.joints.MotorJoint;
import com.badlogic.gdx.physics.box2d.joints.MotorJointDef;
import com.badlogic.gdx.physics.box2d.joints.MouseJoint;
import com.badlogic.gdx.physics.box2d.joints.MouseJointDef;
import com.badlogic.gdx.physics.box2d.joints.PrismaticJoint;
import com.badlogic.gdx.physics.box2d.joints.PrismaticJointDef;
import com.badlogic.gdx.physics.box2d.joints.PulleyJoint;
import com.badlogic.gdx.physics.box2d.joints.PulleyJointDef;
import com.badlogic.gdx.physics.box2d.joints.RevoluteJoint;
import com.badlogic.gdx.physics.box2d.joints.RevoluteJointDef;
import com.badlogic.gdx.physics.box2d.joints.RopeJoint;
import com.badlogic.gdx.physics.box2d.joints.RopeJointDef;
import com.badlogic.gdx.physics.box2d.joints.WeldJoint;
import com.badlogic.gdx.physics.box2d.joints.WeldJointDef;
import com.badlogic.gdx.physics.box2d.joints.WheelJoint;
import com.badlogic.gdx.physics.box2d.joints.WheelJointDef;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.types.WeakIdentityMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** The numbers of each kind of joint. Their order is part of the save format. */
final class JointNumbers {
    /** Pulleys and mouse joints do not tell their local anchors, so those are worked out once. */
    private final WeakIdentityMap<List<Float>> workedOut = new WeakIdentityMap<>();

    /** What a joint was made with. */
    List<Float> fixedOf(Joint joint) {
        if (joint instanceof RevoluteJoint it) {
            return list(
                    it.getLocalAnchorA(),
                    it.getLocalAnchorB(),
                    it.getReferenceAngle(),
                    it.getLowerLimit(),
                    it.getUpperLimit());
        } else if (joint instanceof PrismaticJoint it) {
            return list(
                    it.getLocalAnchorA(),
                    it.getLocalAnchorB(),
                    it.getLocalAxisA(),
                    it.getReferenceAngle(),
                    it.getLowerLimit(),
                    it.getUpperLimit());
        } else if (joint instanceof WheelJoint it) {
            return list(it.getLocalAnchorA(), it.getLocalAnchorB(), it.getLocalAxisA());
        } else if (joint instanceof WeldJoint it) {
            return list(it.getLocalAnchorA(), it.getLocalAnchorB(), it.getReferenceAngle());
        } else if (joint instanceof DistanceJoint it) {
            return list(it.getLocalAnchorA(), it.getLocalAnchorB());
        } else if (joint instanceof RopeJoint it) {
            return list(it.getLocalAnchorA(), it.getLocalAnchorB());
        } else if (joint instanceof FrictionJoint it) {
            return list(it.getLocalAnchorA(), it.getLocalAnchorB());
        } else if (joint instanceof GearJoint it) {
            return list(it.getRatio());
        } else if (joint instanceof MotorJoint) {
            return List.of();
        }
        List<Float> known = workedOut.get(joint);
        if (known == null) {
            Vector2 b = joint.getBodyB().getLocalPoint(joint.getAnchorB()).cpy();
            known = joint instanceof PulleyJoint it
                    ? list(
                            it.getBodyA().getLocalPoint(it.getAnchorA()),
                            b,
                            it.getGroundAnchorA(),
                            it.getGroundAnchorB(),
                            it.getLength1(),
                            it.getLength2(),
                            it.getRatio())
                    : list(b);
            workedOut.put(joint, known);
        }
        return known;
    }

    /** Says what a new joint was made with. */
    void remember(Joint joint, List<Float> fixed) {
        if (joint instanceof PulleyJoint || joint instanceof MouseJoint) {
            workedOut.put(joint, List.copyOf(fixed));
        }
    }

    static JointDef define(JointDef.JointType type, List<Float> fixed, Body b) {
        Iterator<Float> next = fixed.iterator();
        switch (type) {
            case RevoluteJoint -> {
                RevoluteJointDef it = new RevoluteJointDef();
                read(next, it.localAnchorA, it.localAnchorB);
                it.referenceAngle = next.next();
                it.lowerAngle = next.next();
                it.upperAngle = next.next();
                return it;
            }
            case PrismaticJoint -> {
                PrismaticJointDef it = new PrismaticJointDef();
                read(next, it.localAnchorA, it.localAnchorB, it.localAxisA);
                it.referenceAngle = next.next();
                it.lowerTranslation = next.next();
                it.upperTranslation = next.next();
                return it;
            }
            case WheelJoint -> {
                WheelJointDef it = new WheelJointDef();
                read(next, it.localAnchorA, it.localAnchorB, it.localAxisA);
                return it;
            }
            case WeldJoint -> {
                WeldJointDef it = new WeldJointDef();
                read(next, it.localAnchorA, it.localAnchorB);
                it.referenceAngle = next.next();
                return it;
            }
            case DistanceJoint -> {
                DistanceJointDef it = new DistanceJointDef();
                read(next, it.localAnchorA, it.localAnchorB);
                return it;
            }
            case RopeJoint -> {
                RopeJointDef it = new RopeJointDef();
                read(next, it.localAnchorA, it.localAnchorB);
                return it;
            }
            case FrictionJoint -> {
                FrictionJointDef it = new FrictionJointDef();
                read(next, it.localAnchorA, it.localAnchorB);
                return it;
            }
            case PulleyJoint -> {
                PulleyJointDef it = new PulleyJointDef();
                read(next, it.localAnchorA, it.localAnchorB, it.groundAnchorA, it.groundAnchorB);
                it.lengthA = next.next();
                it.lengthB = next.next();
                it.ratio = next.next();
                return it;
            }
            case MouseJoint -> {
                MouseJointDef it = new MouseJointDef();
                read(next, it.target);
                it.target.set(b.getWorldPoint(it.target)); // it takes hold of the body at its first target
                return it;
            }
            case GearJoint -> {
                GearJointDef it = new GearJointDef();
                it.ratio = next.next();
                return it;
            }
            case MotorJoint -> {
                return new MotorJointDef();
            }
            default -> throw new OffstageException("Box2D cannot make a joint of the type " + type + ".");
        }
    }

    /** What can be changed of a joint. */
    static List<Float> settingsOf(Joint joint) {
        if (joint instanceof RevoluteJoint it) {
            return list(it.isLimitEnabled(), it.isMotorEnabled(), it.getMotorSpeed(), it.getMaxMotorTorque());
        } else if (joint instanceof PrismaticJoint it) {
            return list(it.isLimitEnabled(), it.isMotorEnabled(), it.getMotorSpeed(), it.getMaxMotorForce());
        } else if (joint instanceof WheelJoint it) {
            return list(
                    it.isMotorEnabled(),
                    it.getMotorSpeed(),
                    it.getMaxMotorTorque(),
                    it.getSpringFrequencyHz(),
                    it.getSpringDampingRatio());
        } else if (joint instanceof WeldJoint it) {
            return list(it.getFrequency(), it.getDampingRatio());
        } else if (joint instanceof DistanceJoint it) {
            return list(it.getLength(), it.getFrequency(), it.getDampingRatio());
        } else if (joint instanceof RopeJoint it) {
            return list(it.getMaxLength());
        } else if (joint instanceof FrictionJoint it) {
            return list(it.getMaxForce(), it.getMaxTorque());
        } else if (joint instanceof MouseJoint it) {
            return list(it.getTarget(), it.getMaxForce(), it.getFrequency(), it.getDampingRatio());
        } else if (joint instanceof MotorJoint it) {
            return list(
                    it.getLinearOffset(),
                    it.getAngularOffset(),
                    it.getMaxForce(),
                    it.getMaxTorque(),
                    it.getCorrectionFactor());
        }
        return List.of();
    }

    static void apply(List<Float> settings, Joint joint) {
        Iterator<Float> next = settings.iterator();
        if (settings.equals(settingsOf(joint))) {
            return;
        } else if (joint instanceof RevoluteJoint it) {
            it.enableLimit(next.next() != 0);
            it.enableMotor(next.next() != 0);
            it.setMotorSpeed(next.next());
            it.setMaxMotorTorque(next.next());
        } else if (joint instanceof PrismaticJoint it) {
            it.enableLimit(next.next() != 0);
            it.enableMotor(next.next() != 0);
            it.setMotorSpeed(next.next());
            it.setMaxMotorForce(next.next());
        } else if (joint instanceof WheelJoint it) {
            it.enableMotor(next.next() != 0);
            it.setMotorSpeed(next.next());
            it.setMaxMotorTorque(next.next());
            it.setSpringFrequencyHz(next.next());
            it.setSpringDampingRatio(next.next());
        } else if (joint instanceof WeldJoint it) {
            it.setFrequency(next.next());
            it.setDampingRatio(next.next());
        } else if (joint instanceof DistanceJoint it) {
            it.setLength(next.next());
            it.setFrequency(next.next());
            it.setDampingRatio(next.next());
        } else if (joint instanceof RopeJoint it) {
            it.setMaxLength(next.next());
        } else if (joint instanceof FrictionJoint it) {
            it.setMaxForce(next.next());
            it.setMaxTorque(next.next());
        } else if (joint instanceof MouseJoint it) {
            it.setTarget(new Vector2(next.next(), next.next()));
            it.setMaxForce(next.next());
            it.setFrequency(next.next());
            it.setDampingRatio(next.next());
        } else if (joint instanceof MotorJoint it) {
            it.setLinearOffset(new Vector2(next.next(), next.next()));
            it.setAngularOffset(next.next());
            it.setMaxForce(next.next());
            it.setMaxTorque(next.next());
            it.setCorrectionFactor(next.next());
        }
    }

    /** Each part is a vector, a float or a boolean. */
    private static List<Float> list(Object... parts) {
        List<Float> numbers = new ArrayList<>();
        for (Object part : parts) {
            if (part instanceof Vector2 vector) {
                Collections.addAll(numbers, vector.x, vector.y);
            } else {
                numbers.add(part instanceof Boolean on ? Float.valueOf(on ? 1 : 0) : (Float) part);
            }
        }
        return numbers;
    }

    private static void read(Iterator<Float> next, Vector2... vectors) {
        for (Vector2 vector : vectors) {
            vector.set(next.next(), next.next());
        }
    }
}
