package dev.offstage.history.preset.internal;

import static java.util.stream.Collectors.toList;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.Fixture;
import com.badlogic.gdx.physics.box2d.Joint;
import dev.offstage.core.internal.table.ForeignType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state around the bodies that components hold: the forces that wait for the next step, the joints, and which field
 * holds which joint or fixture. It is undeclared state, and so is written after every body is in place.
 */
@SuppressWarnings("ReferenceEquality")
final class Box2dLinks {
    /** In each of these, a body is null after a load if its component is transient. */
    record Links(List<Force> forces, List<Box2dJoints.State> joints, List<Holder> holders) {}

    record Force(@Nullable Body body, float x, float y, float torque) {}

    /**
     * A field that is not null.
     *
     * @param owner a component or a system
     * @param index of a fixture in the body, or without a body of a joint; -1 for one that belongs to no component's body
     */
    record Holder(Object owner, String field, @Nullable Body body, int index) {}

    private static final Links NONE = new Links(List.of(), List.of(), List.of());

    private final ForeignType<Body> bodyType;
    private final Box2dJoints joints = new Box2dJoints();
    private @Nullable Box2dMemory memory;

    private Box2dLinks(ForeignType<Body> bodyType) {
        this.bodyType = bodyType;
    }

    static void addTo(ForeignType<Body> bodyType) {
        Box2dLinks links = new Box2dLinks(bodyType);
        bodyType.trackLinks("Box2D", Links.class, Box2dLinks::mayBeLinked, links::get, links::set);
    }

    private static boolean mayBeLinked(Field field) {
        Class<?> owner = field.getDeclaringClass();
        return (field.getType() == Fixture.class || Joint.class.isAssignableFrom(field.getType()))
                && !Modifier.isStatic(field.getModifiers())
                && (Component.class.isAssignableFrom(owner) || BaseSystem.class.isAssignableFrom(owner));
    }

    private @Nullable Links get() {
        List<Body> bodies = bodyType.isInUse() ? bodyType.inComponents() : List.of();
        List<Force> forces = new ArrayList<>();
        for (Body body : bodies) {
            Vector2 force = memory().forceOn(body);
            float torque = memory().torqueOn(body);
            if (!force.isZero() || torque != 0) {
                forces.add(new Force(body, force.x, force.y, torque));
            }
        }
        List<Joint> living = Box2dJoints.of(bodies);
        List<Holder> holders = new ArrayList<>();
        bodyType.forEachLinkedField((owner, member) -> {
            Object held = member.get(owner);
            if (held instanceof Fixture fixture && bodyType.isInAComponent(fixture.getBody())) {
                holders.add(new Holder(
                        owner,
                        member.name(),
                        fixture.getBody(),
                        fixture.getBody().getFixtureList().indexOf(fixture, true)));
            } else if (held != null) {
                holders.add(new Holder(owner, member.name(), null, living.indexOf(held)));
            }
        });
        return forces.isEmpty() && living.isEmpty() && holders.isEmpty()
                ? null
                : new Links(forces, joints.capture(living, bodies), holders);
    }

    private void set(@Nullable Links recorded) {
        Links links = recorded == null ? NONE : recorded;
        List<Body> bodies = bodyType.isInUse() ? bodyType.inComponents() : List.of();
        List<Body> asleep = bodies.stream().filter(body -> !body.isAwake()).collect(toList());
        List<@Nullable Joint> made = joints.restore(links.joints, bodies);
        asleep.forEach(body -> body.setAwake(false)); // touching a joint wakes its bodies
        for (Body body : bodies) {
            Vector2 force = memory().forceOn(body);
            body.applyForceToCenter(-force.x, -force.y, false);
            body.applyTorque(-memory().torqueOn(body), false);
        }
        for (Force force : links.forces) {
            if (force.body != null) {
                force.body.applyForceToCenter(force.x, force.y, false);
                force.body.applyTorque(force.torque, false);
            }
        }
        IdentityHashMap<Object, List<Holder>> byOwner = new IdentityHashMap<>();
        links.holders.forEach(it ->
                byOwner.computeIfAbsent(it.owner, unused -> new ArrayList<>()).add(it));
        bodyType.forEachLinkedField((owner, member) -> {
            Holder holder = byOwner.getOrDefault(owner, List.of()).stream()
                    .filter(it -> it.field.equals(member.name()))
                    .findFirst()
                    .orElse(null);
            if (holder == null) {
                member.set(owner, null);
            } else if (holder.index >= 0 && member.type() == Fixture.class) {
                member.set(
                        owner,
                        holder.body == null
                                ? null
                                : holder.body.getFixtureList().get(holder.index));
            } else if (holder.index >= 0) {
                member.set(owner, made.get(holder.index));
            }
        });
    }

    private Box2dMemory memory() {
        if (memory == null) {
            memory = new Box2dMemory();
        }
        return memory;
    }
}
