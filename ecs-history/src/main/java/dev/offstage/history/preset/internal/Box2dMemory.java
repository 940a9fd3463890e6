package dev.offstage.history.preset.internal;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.CircleShape;
import com.badlogic.gdx.physics.box2d.PolygonShape;
import com.badlogic.gdx.physics.box2d.Shape;
import com.badlogic.gdx.physics.box2d.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.types.Member;

/**
 * Reaches the two things that Box2D has no call for. Each goes through a getter or setter of libGDX's that is aimed a few
 * floats further into the same native object. Nothing is written, and no reading is believed, until known values
 * have been found at those very places.
 */
final class Box2dMemory {
    /** A body has its linear and angular velocity, and then its force and torque in the same form. */
    private static final int FORCE = 3 * Float.BYTES;

    /** A polygon has its centroid where a circle has its centre, then room for so many vertices, and then for their normals. */
    private static final int MAX_VERTICES = 8;

    private static final int VECTOR = 2 * Float.BYTES;

    private static final class AimedBody extends Body {
        AimedBody() {
            super(null, 0);
        }

        Body at(long address) {
            addr = address;
            return this;
        }
    }

    private static final class AimedCircle extends CircleShape {
        AimedCircle(long address) {
            super(address);
        }
    }

    private final Member bodyAddress = addressOf(Body.class);
    private final AimedBody aimed = new AimedBody();

    /** Refuses a build of Box2D whose bodies are laid out otherwise. */
    Box2dMemory() {
        World world = new World(new Vector2(), false);
        try {
            BodyDef definition = new BodyDef();
            definition.type = BodyDef.BodyType.DynamicBody;
            Body probe = world.createBody(definition);
            probe.applyForceToCenter(3, 5, true);
            probe.applyTorque(7, true);
            if (!forceOn(probe).equals(new Vector2(3, 5)) || torqueOn(probe) != 7) {
                throw unknownLayout("read the forces on a body");
            }
        } finally {
            world.dispose();
        }
    }

    private static OffstageException unknownLayout(String action) {
        return new OffstageException("Offstage cannot " + action + " in this build of Box2D. Use that of libGDX 1.14,"
                + " or describe bodies yourself with StateModel.foreign.");
    }

    static Member addressOf(Class<?> type) {
        return Member.named(type, "addr");
    }

    /** The force that waits for the next step. The vector is reused. */
    Vector2 forceOn(Body body) {
        return aimed.at(bodyAddress.getBits(body) + FORCE).getLinearVelocity();
    }

    float torqueOn(Body body) {
        return aimed.at(bodyAddress.getBits(body) + FORCE).getAngularVelocity();
    }

    /** A box with exactly these corners, however thin. {@code PolygonShape.set} would merge them, or abort the process. */
    static PolygonShape box(Vector2[] corners) {
        PolygonShape box = new PolygonShape();
        long centroid = addressOf(Shape.class).getBits(box);
        if (!isLaidOut(box, centroid, MAX_VERTICES)) {
            box.dispose();
            throw unknownLayout("make a very thin box again");
        }
        new AimedCircle(centroid).setPosition(corners[0].cpy().lerp(corners[2], 0.5f));
        // A short side says little about its direction, so every normal is turned from that of a long one.
        int longest = corners[0].dst2(corners[1]) >= corners[1].dst2(corners[2]) ? 0 : 1;
        Vector2 normal = corners[longest + 1].cpy().sub(corners[longest]).nor().rotate90(-1);
        for (int turn = 0; turn < corners.length; turn++) {
            int i = (longest + turn) % corners.length;
            new AimedCircle(centroid + (1L + i) * VECTOR).setPosition(corners[i]);
            new AimedCircle(centroid + (1L + MAX_VERTICES + i) * VECTOR).setPosition(normal);
            normal.rotate90(1);
        }
        return box;
    }

    /** Makes the polygon a box with unmistakable numbers, and looks for them wherever {@link #box} would write. */
    static boolean isLaidOut(PolygonShape box, long centroid, int maxVertices) {
        Vector2 center = new Vector2(11, 17);
        float angle = 0.5f;
        box.setAsBox(2, 3, center, angle);
        boolean found = new AimedCircle(centroid).getPosition().equals(center);
        Vector2 vertex = new Vector2();
        for (int i = 0; found && i < 4; i++) {
            box.getVertex(i, vertex);
            found = new AimedCircle(centroid + (1L + i) * VECTOR).getPosition().equals(vertex);
        }
        Vector2 normal = new Vector2(0, -1).rotateRad(angle);
        for (int i = 0; found && i < 4; i++) {
            found = new AimedCircle(centroid + (1L + maxVertices + i) * VECTOR)
                    .getPosition()
                    .epsilonEquals(normal, 1e-5f);
            normal.rotate90(1);
        }
        return found;
    }
}
