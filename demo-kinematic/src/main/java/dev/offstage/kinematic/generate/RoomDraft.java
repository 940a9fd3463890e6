package dev.offstage.kinematic.generate;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Recipe;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One generated room: four production lines of five machines, side by side. One line bounces its goods off a mirror,
 * and the last ends in the next room, reached over the edge or, from the end of a row, through a portal.
 */
final class RoomDraft {
    private static final List<List<String>> LINES = List.of(
            List.of("ore", "ingot", "plate", "gear"),
            List.of("sand", "glass", "lens", "lamp"),
            List.of("log", "plank", "frame", "crate"),
            List.of("flax", "yarn", "cloth", "sail"));
    private static final int STAGES = 5;

    /** By line and stage. */
    private static final List<List<Recipe>> RECIPES =
            LINES.stream().map(RoomDraft::recipesOf).toList();

    private static final int MACHINES = 20;
    private static final int OBSTACLES = 20;
    private static final int MACHINE_SIZE = 32;
    private static final int FLOOR = 528;
    /** The spot of the last line's sink, at the far left, where the previous room can reach it. */
    private static final int INTAKE = 0;

    private final String name;
    private final Box bounds;
    private final SplittableRandom random;
    private final List<Point> spots = new ArrayList<>();
    private final List<ObjectPlan> machines = new ArrayList<>();
    private final List<ObjectPlan> obstacles = new ArrayList<>();
    private final List<Airway> airways = new ArrayList<>();

    /** Where goods fly, and so where no obstacle may stand: an arc, shifted from the room of its launch into this one. */
    private record Airway(Arc arc, double shift) {}

    RoomDraft(String name, Box bounds, SplittableRandom random) {
        this.name = name;
        this.bounds = bounds;
        this.random = random;
        for (int i = 0; i < MACHINES; i++) {
            spots.add(new Point(40 + 46 * i, random.nextInt(340, 470)));
        }
    }

    /** Sets up the lines. Every room has to be connected before any is finished. */
    void connect(RoomDraft next) {
        for (int line = 0; line < LINES.size(); line++) {
            List<String> goods = LINES.get(line);
            int period = random.nextInt(40, 69);
            for (int stage = 0; stage < STAGES; stage++) {
                boolean lastLine = line == LINES.size() - 1;
                boolean sink = stage == STAGES - 1;
                Part.Machine machine = Part.Machine.of(RECIPES.get(line).get(stage))
                        .withTicks(
                                stage == 0
                                        ? period
                                        : sink ? random.nextInt(8, 16) : random.nextInt(period / 2, period));
                Point from = spot(line, stage);
                if (lastLine && stage == STAGES - 2) {
                    machine = export(from, next).aim(machine);
                } else if (!sink) {
                    Point to = spot(line, stage + 1);
                    machine = (line == 0 && stage == 1 ? bounce(from, to) : lob(from, to)).aim(machine);
                }
                String label = sink ? goods.get(stage - 1) + " store" : goods.get(stage) + " works";
                machines.add(new ObjectPlan(
                        machines.size() + 1, label, Shape.square(from.x(), from.y(), MACHINE_SIZE), machine));
            }
        }
    }

    RoomPlan finish() {
        obstacle(Shape.rectangle(0, FLOOR, bounds.width(), bounds.height() - FLOOR), new Part.Wall());
        List<Box> taken = new ArrayList<>();
        machines.forEach(machine -> taken.add(machine.shape().bounds()));
        obstacles.forEach(obstacle -> taken.add(obstacle.shape().bounds()));
        while (obstacles.size() < OBSTACLES) {
            Shape shape = randomShape();
            Box clear = shape.bounds().grown(14);
            if (taken.stream().noneMatch(box -> box.overlaps(clear))
                    && airways.stream().noneMatch(airway -> airway.arc().crosses(clear, airway.shift()))) {
                taken.add(shape.bounds());
                obstacle(shape, random.nextBoolean() ? new Part.Wall() : new Part.Mirror(1));
            }
        }
        return new RoomPlan(
                name,
                bounds,
                Stream.concat(machines.stream(), obstacles.stream()).toList());
    }

    /** Each stage makes one of the goods from the one before. The first takes nothing, and the last makes nothing. */
    private static List<Recipe> recipesOf(List<String> goods) {
        return IntStream.range(0, STAGES)
                .mapToObj(stage -> Recipe.parse((stage == 0 ? "" : "1 " + goods.get(stage - 1)) + " -> "
                        + (stage == STAGES - 1 ? "" : "1 " + goods.get(stage))))
                .toList();
    }

    private Point spot(int line, int stage) {
        int index = stage * LINES.size() + line + 1;
        return spots.get(index == MACHINES ? INTAKE : index);
    }

    private Arc lob(Point from, Point to) {
        return keepClear(Arc.over(from, to, random.nextInt(150, 230)));
    }

    /** Up, down onto a mirror that is placed for it, and up again into the target. */
    private Arc bounce(Point from, Point to) {
        double apex = random.nextInt(200, 260);
        double contactY = 496;
        double down = Arc.fall(from.y() - apex) + Arc.fall(contactY - apex);
        double up = Arc.fall(contactY - apex) - Arc.fall(to.y() - apex);
        Point contact = new Point(from.x() + (to.x() - from.x()) * down / (down + up), contactY);
        obstacle(Shape.rectangle(Math.rint(contact.x()) - 24, contactY + 4, 48, 6), new Part.Mirror(1));
        keepClear(new Arc(contact, to, up));
        return keepClear(new Arc(from, contact, down));
    }

    private Arc export(Point from, RoomDraft next) {
        Point intake = next.spots.get(INTAKE);
        if (next.bounds.x() > bounds.x()) {
            Arc arc = lob(from, intake.plus(bounds.width(), 0));
            next.airways.add(new Airway(arc, -bounds.width()));
            return arc;
        }
        // The far portal sits on the intake's doorstep, so any falling velocity carries the goods in.
        Point mouth = new Point(bounds.width() - 24, 290);
        ObjectId outlet = new ObjectId(name, nextId());
        ObjectId inlet = new ObjectId(next.name, next.nextId() + (next == this ? 1 : 0));
        obstacle(Shape.square(mouth.x(), mouth.y(), 32), new Part.Portal(inlet, 0));
        next.obstacle(Shape.square(intake.x() - 10, intake.y() - 40, 24), new Part.Portal(outlet, 0));
        return lob(from, mouth);
    }

    private Arc keepClear(Arc arc) {
        airways.add(new Airway(arc, 0));
        return arc;
    }

    private void obstacle(Shape shape, Part part) {
        obstacles.add(new ObjectPlan(nextId(), shape, part));
    }

    private int nextId() {
        return MACHINES + obstacles.size() + 1;
    }

    private Shape randomShape() {
        int x = random.nextInt(40, FactoryGenerator.WIDTH - 60);
        int y = random.nextInt(20, FLOOR - 40);
        int size = random.nextInt(16, 40);
        return switch (random.nextInt(4)) {
            case 0 -> Shape.ellipse(x, y, size, size);
            case 1 -> Shape.line(x, y, x + size, y + random.nextInt(-20, 21));
            case 2 -> Shape.polygon(x, y, List.of(new Point(0, 0), new Point(size, 0), new Point(size / 2.0, size)));
            default -> Shape.rectangle(x, y, size, 8).rotated(random.nextInt(-45, 46));
        };
    }
}
