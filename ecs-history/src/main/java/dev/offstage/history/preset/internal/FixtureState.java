package dev.offstage.history.preset.internal;

import static java.util.stream.Collectors.toList;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.ChainShape;
import com.badlogic.gdx.physics.box2d.CircleShape;
import com.badlogic.gdx.physics.box2d.EdgeShape;
import com.badlogic.gdx.physics.box2d.Filter;
import com.badlogic.gdx.physics.box2d.Fixture;
import com.badlogic.gdx.physics.box2d.FixtureDef;
import com.badlogic.gdx.physics.box2d.PolygonShape;
import com.badlogic.gdx.physics.box2d.Shape;
import dev.offstage.OffstageException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One fixture of a Box2D body. */
record FixtureState(
        Outline outline,
        float density,
        float friction,
        float restitution,
        boolean sensor,
        short category,
        short mask,
        short group,
        @Nullable Object userData) {
    /**
     * A shape.
     *
     * @param points x and y in turn: a circle's centre, or the vertices. Those of an edge are followed by the neighbours
     *     that it has
     * @param flags for an edge, 1 and 2 for a neighbour before and after it; for a chain, 1 if it is a loop
     */
    record Outline(Shape.Type type, float radius, List<Float> points, int flags) {}

    /** Box2D merges the vertices of a polygon whose squared distance is below this, and refuses those of a chain. */
    private static final float POLYGON_GAP = 0.0025f;

    private static final float CHAIN_GAP = 0.005f * 0.005f;
    private static final float EPSILON = Math.ulp(1f);

    static FixtureState of(Fixture fixture) {
        Filter filter = fixture.getFilterData();
        return new FixtureState(
                outlineOf(fixture.getShape()),
                fixture.getDensity(),
                fixture.getFriction(),
                fixture.getRestitution(),
                fixture.isSensor(),
                filter.categoryBits,
                filter.maskBits,
                filter.groupIndex,
                fixture.getUserData());
    }

    boolean hasShapeOf(Fixture fixture) {
        return outline.equals(outlineOf(fixture.getShape()));
    }

    void applyTo(Fixture fixture) {
        fixture.setDensity(density);
        fixture.setFriction(friction);
        fixture.setRestitution(restitution);
        fixture.setSensor(sensor);
        fixture.setUserData(userData);
        Filter filter = fixture.getFilterData();
        if (filter.categoryBits != category || filter.maskBits != mask || filter.groupIndex != group) {
            filter.categoryBits = category;
            filter.maskBits = mask;
            filter.groupIndex = group;
            fixture.setFilterData(filter);
        }
    }

    void createOn(Body body) {
        FixtureDef definition = new FixtureDef();
        definition.shape = newShape();
        definition.shape.setRadius(outline.radius);
        // Box2D aborts on weighing a polygon without area.
        // So such a polygon can only have been given its density afterwards.
        definition.density = outline.type == Shape.Type.Polygon && areaOf(points()) <= EPSILON ? 0 : density;
        applyTo(body.createFixture(definition));
        definition.shape.dispose();
    }

    private static Outline outlineOf(Shape shape) {
        List<Vector2> points = new ArrayList<>();
        int flags = 0;
        if (shape instanceof CircleShape circle) {
            points.add(circle.getPosition());
        } else if (shape instanceof PolygonShape polygon) {
            IntStream.range(0, polygon.getVertexCount())
                    .forEach(i -> add(point -> polygon.getVertex(i, point), points));
            // Box2D starts a polygon that it is given at the lowest of its rightmost vertices, and a box elsewhere.
            Vector2 first = Collections.max(
                    points, Comparator.<Vector2>comparingDouble(it -> it.x).thenComparingDouble(it -> -it.y));
            Collections.rotate(points, -points.indexOf(first));
        } else if (shape instanceof ChainShape chain) {
            int count = chain.getVertexCount();
            IntStream.range(0, count).forEach(i -> add(point -> chain.getVertex(i, point), points));
            flags = points.get(0).equals(points.get(count - 1)) ? 1 : 0;
        } else if (shape instanceof EdgeShape edge) {
            add(edge::getVertex1, points);
            add(edge::getVertex2, points);
            if (edge.hasVertex0()) {
                add(edge::getVertex0, points);
            }
            if (edge.hasVertex3()) {
                add(edge::getVertex3, points);
            }
            flags = (edge.hasVertex0() ? 1 : 0) | (edge.hasVertex3() ? 2 : 0);
        }
        return new Outline(
                shape.getType(),
                shape.getRadius(),
                List.copyOf(points.stream().flatMap(it -> Stream.of(it.x, it.y)).collect(toList())),
                flags);
    }

    private static void add(Consumer<Vector2> getter, List<Vector2> points) {
        Vector2 point = new Vector2();
        getter.accept(point);
        points.add(point);
    }

    private Vector2[] points() {
        Vector2[] points = new Vector2[outline.points.size() / 2];
        Arrays.setAll(points, i -> new Vector2(outline.points.get(2 * i), outline.points.get(2 * i + 1)));
        return points;
    }

    private static float areaOf(Vector2[] polygon) {
        float twice = 0;
        for (int i = 2; i < polygon.length; i++) {
            twice += polygon[i - 1].cpy().sub(polygon[0]).crs(polygon[i].cpy().sub(polygon[0]));
        }
        return twice / 2;
    }

    private Shape newShape() {
        Vector2[] points = points();
        // Box2D aborts the process on a shape that it cannot make.
        int least = switch (outline.type) {
            case Circle -> 1;
            case Polygon -> 3;
            case Chain -> 2;
            case Edge -> 2 + Integer.bitCount(outline.flags);
        };
        if (points.length < least || (outline.type == Shape.Type.Polygon && points.length > 8)) {
            throw new OffstageException(
                    "A Box2D shape of the type " + outline.type + " cannot have " + points.length + " points.");
        }
        return switch (outline.type) {
            case Circle -> circle(points);
            case Polygon -> polygon(points);
            case Chain -> chain(points);
            case Edge -> edge(points);
        };
    }

    private static Shape circle(Vector2[] points) {
        CircleShape circle = new CircleShape();
        circle.setPosition(points[0]);
        return circle;
    }

    private static Shape polygon(Vector2[] points) {
        boolean apart = IntStream.range(0, points.length)
                .allMatch(i -> IntStream.range(0, i).allMatch(j -> points[i].dst2(points[j]) >= POLYGON_GAP));
        if (!apart || !(areaOf(points) > EPSILON)) {
            if (points.length != 4) {
                throw new OffstageException(
                        "Box2D cannot make a polygon of the points " + Arrays.toString(points) + ".");
            }
            return Box2dMemory.box(points); // only setAsBox makes such a one
        }
        PolygonShape polygon = new PolygonShape();
        polygon.set(points);
        return polygon;
    }

    private Shape chain(Vector2[] points) {
        if (!IntStream.range(1, points.length)
                .allMatch(i -> points[i].dst2(points[i - 1]) > CHAIN_GAP || isLoopsEnd(points, i))) {
            throw new OffstageException("Box2D cannot make a chain of the points " + Arrays.toString(points) + ".");
        }
        ChainShape chain = new ChainShape();
        if (isLoopsEnd(points, points.length - 1)) {
            chain.createLoop(Arrays.copyOf(points, points.length - 1));
        } else {
            chain.createChain(points);
        }
        return chain;
    }

    private boolean isLoopsEnd(Vector2[] points, int index) {
        return outline.flags == 1 && points.length > 3 && index == points.length - 1;
    }

    private Shape edge(Vector2[] points) {
        EdgeShape edge = new EdgeShape();
        edge.set(points[0], points[1]);
        if ((outline.flags & 1) != 0) {
            edge.setVertex0(points[2]);
            edge.setHasVertex0(true);
        }
        if ((outline.flags & 2) != 0) {
            edge.setVertex3(points[points.length - 1]);
            edge.setHasVertex3(true);
        }
        return edge;
    }
}
