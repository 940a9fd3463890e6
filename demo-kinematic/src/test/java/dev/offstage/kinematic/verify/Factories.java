package dev.offstage.kinematic.verify;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Recipe;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.Shape;
import dev.offstage.kinematic.plan.WorldPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;

/** Generates whole factories, and moves to play in them. Factories shrink towards fewer rooms and objects. */
final class Factories {
    private static final int WIDTH = 480;
    private static final int HEIGHT = 320;
    private static final List<String> GOODS = List.of("ore", "bar", "gear");

    /**
     * An object whose references are still open.
     *
     * @param link picks the machine that it aims at or is opened by, or the object that it leads to
     */
    private record Sketch(Shape shape, Part part, int link) {}

    private record RoomSketch(int gravity, boolean collisions, List<Sketch> objects) {}

    private record Located(ObjectId id, Point centre, Part part) {}

    private Factories() {}

    /** Up to four rooms in a square, with every class of object. Most machines throw to one that wants their product. */
    static Arbitrary<WorldPlan> factories() {
        Arbitrary<List<Sketch>> objects = Combinators.combine(
                        machines().list().ofMinSize(1).ofMaxSize(6).withSizeDistribution(RandomDistribution.uniform()),
                        obstacles().list().ofMaxSize(6).withSizeDistribution(RandomDistribution.uniform()))
                .as((machines, obstacles) ->
                        Stream.concat(machines.stream(), obstacles.stream()).toList());
        return Combinators.combine(
                        Arbitraries.of(600, 300, 0, -200), Arbitraries.of(false, false, false, false, true), objects)
                .as(RoomSketch::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(4)
                .withSizeDistribution(RandomDistribution.uniform())
                .map(Factories::connect);
    }

    static Arbitrary<List<Move>> moves() {
        Arbitrary<Move.Kind> kinds = Arbitraries.frequency(Stream.of(Move.Kind.values())
                .map(kind -> Tuple.of(kind.weight(), kind))
                .toList());
        return Combinators.combine(kinds, between(0, 1_000_000))
                .as((kind, seed) -> new Move(kind, seed))
                .list()
                .ofMaxSize(120)
                .withSizeDistribution(RandomDistribution.uniform());
    }

    /** A player who has made the moves. */
    static RandomPlayer played(WorldPlan plan, List<Move> moves) {
        RandomPlayer player = new RandomPlayer(plan);
        moves.forEach(player::make);
        return player;
    }

    private static Arbitrary<Sketch> machines() {
        Arbitrary<List<Recipe.Term>> side = Combinators.combine(between(1, 3), Arbitraries.of(GOODS))
                .as(Recipe.Term::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(2);
        Arbitrary<Recipe> sources = side.map(outputs -> new Recipe(List.of(), outputs));
        // With three goods, processors often feed each other in a loop.
        Arbitrary<Recipe> recipes = Arbitraries.oneOf(List.of(
                sources,
                sources,
                Combinators.combine(side, side).as(Recipe::new),
                Combinators.combine(side, side).as(Recipe::new),
                side.map(inputs -> new Recipe(inputs, List.of()))));
        Arbitrary<Part> parts = Combinators.combine(
                        recipes,
                        between(5, 90),
                        between(-180, 180),
                        between(0, 900),
                        between(0, 9),
                        between(2, 8),
                        Arbitraries.of(0, 0, 3, 30),
                        Arbitraries.of(8, 1, 2, 0))
                .as(Part.Machine::new);
        Arbitrary<Shape> shapes = Combinators.combine(between(0, WIDTH), between(0, HEIGHT), between(24, 90))
                .as(Shape::square);
        return Combinators.combine(shapes, parts, between(0, 999)).as(Sketch::new);
    }

    private static Arbitrary<Sketch> obstacles() {
        Arbitrary<Part> solid = Arbitraries.oneOf(List.of(
                Arbitraries.just(new Part.Wall()),
                Arbitraries.of(1.0, 0.6, 0.0, 1.4).map(Part.Mirror::new),
                Arbitraries.just(new Part.Door(null))));
        Arbitrary<Part> regions = Arbitraries.oneOf(List.of(
                Combinators.combine(between(0, 2500), between(-180, 180), Arbitraries.of(0, 7, 40, 61), between(0, 40))
                        .as(Part.Fan::new),
                Arbitraries.of(0, 90, 180, -37).map(turn -> new Part.Portal(new ObjectId("", 0), turn))));
        Arbitrary<Sketch> floor = Arbitraries.of(0.8, 0.2)
                .map(restitution ->
                        new Sketch(Shape.rectangle(0, HEIGHT - 10, WIDTH, 10), new Part.Mirror(restitution), 0));
        return Arbitraries.frequencyOf(List.of(
                Tuple.of(
                        5,
                        Combinators.combine(shapes(6), solid, between(0, 999)).as(Sketch::new)),
                Tuple.of(
                        4,
                        Combinators.combine(shapes(5), regions, between(0, 999)).as(Sketch::new)),
                Tuple.of(1, floor)));
    }

    /** Of the first so many kinds; the sixth has no inside. */
    private static Arbitrary<Shape> shapes(int kinds) {
        return Combinators.combine(
                        between(1, kinds),
                        between(0, WIDTH),
                        between(0, HEIGHT),
                        between(8, 160),
                        between(8, 120),
                        Arbitraries.of(0, 90, 25, -70))
                .as((kind, x, y, width, height, rotation) -> {
                    List<Point> dart = List.of(
                            new Point(0, 0),
                            new Point(width, 0),
                            new Point(width / 3.0, height / 3.0),
                            new Point(0, height));
                    Shape upright = switch (kind) {
                        case 1 -> Shape.rectangle(x, y, width, height);
                        case 2 -> Shape.ellipse(x, y, width, height);
                        case 3 -> Shape.polygon(x, y, dart);
                        case 4 -> new Shape(Shape.Kind.CAPSULE, x, y, width, height + 0.5, 0, List.of());
                        case 5 ->
                            Shape.rectangle(x, y, width, height)
                                    .withPieces(List.of(
                                            Shape.polygon(0, 0, dart),
                                            Shape.ellipse(width / 2.0, 0, width / 2.0, height)));
                        default -> new Shape(Shape.Kind.POLYLINE, x, y, 0, 0, 0, dart);
                    };
                    return upright.rotated(rotation);
                });
    }

    private static Arbitrary<Integer> between(int min, int max) {
        return Arbitraries.integers().between(min, max).withDistribution(RandomDistribution.uniform());
    }

    private static WorldPlan connect(List<RoomSketch> sketches) {
        List<Located> all = new ArrayList<>();
        for (int room = 0; room < sketches.size(); room++) {
            int id = 0;
            for (Sketch sketch : sketches.get(room).objects()) {
                Point centre = sketch.shape()
                        .centre()
                        .plus(bounds(room).x(), bounds(room).y());
                all.add(new Located(new ObjectId("r" + room, ++id), centre, sketch.part()));
            }
        }
        List<RoomPlan> rooms = new ArrayList<>();
        int index = 0;
        for (RoomSketch room : sketches) {
            List<ObjectPlan> objects = new ArrayList<>();
            for (Sketch sketch : room.objects()) {
                Located self = all.get(index++);
                objects.add(
                        new ObjectPlan(self.id().id(), sketch.shape(), link(self, sketch.link(), room.gravity(), all)));
            }
            rooms.add(
                    new RoomPlan("r" + rooms.size(), bounds(rooms.size()), room.gravity(), room.collisions(), objects));
        }
        return new WorldPlan(rooms);
    }

    private static Box bounds(int room) {
        int row = room / 2;
        return new Box(WIDTH * (room % 2 - 1.0), HEIGHT * (row - 1.0), WIDTH, HEIGHT);
    }

    private static Part link(Located self, int link, int gravity, List<Located> all) {
        if (self.part() instanceof Part.Portal portal) {
            return new Part.Portal(all.get(link % all.size()).id(), portal.turn());
        }
        List<Located> machines = all.stream()
                .filter(other -> other.part() instanceof Part.Machine)
                .toList();
        if (self.part() instanceof Part.Door) {
            return new Part.Door(
                    link % 8 == 0 ? null : machines.get(link % machines.size()).id());
        }
        if (!(self.part() instanceof Part.Machine machine) || link % 5 == 0) {
            return self.part();
        }
        List<Located> buyers = machines.stream()
                .filter(other -> wants((Part.Machine) other.part(), machine))
                .toList();
        if (buyers.isEmpty()) {
            return machine;
        }
        Point to = buyers.get(link % buyers.size()).centre();
        double seconds = 0.5 + link % 7 / 10.0;
        double vx = (to.x() - self.centre().x()) / seconds;
        double vy = (to.y() - self.centre().y()) / seconds - gravity * seconds / 2;
        return machine.withAim(
                Math.rint(Math.toDegrees(StrictMath.atan2(vy, vx))), Math.rint(StrictMath.hypot(vx, vy)));
    }

    private static boolean wants(Part.Machine buyer, Part.Machine seller) {
        return buyer.recipe().inputs().stream()
                .anyMatch(input -> seller.recipe().outputs().stream()
                        .anyMatch(output -> output.resource().equals(input.resource())));
    }
}
