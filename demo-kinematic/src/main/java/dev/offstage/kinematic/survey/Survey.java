package dev.offstage.kinematic.survey;

import com.artemis.ComponentMapper;
import dev.offstage.fidelity.Prediction;
import dev.offstage.kinematic.component.Site;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.input.Limits;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Recipe;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The predicted paths of every product, with no machine full and no other resource in the way. Each shot is tried with
 * the doors shut and open, and at several moments if a fan pulses; it has a landing for each different end.
 *
 * @param unfed for each machine that lacks a supplier, the ingredients that nothing brings
 */
public record Survey(List<Landing> landings, Map<ObjectId, List<String>> unfed) {
    /** A wider spread is sampled evenly. */
    private static final int MOST_ANGLES = 9;

    private static final int MOMENTS = 6;

    public static Survey of(WorldPlan plan) {
        WorldPlan shut = frozen(plan, door -> true);
        WorldPlan open = frozen(plan, door -> door.opener() == null);
        Map<Shot, List<Landing>> byShot = new LinkedHashMap<>();
        predictAll(shut, false, byShot);
        if (!open.equals(shut)) {
            predictAll(open, true, byShot);
        }
        List<Landing> landings = byShot.values().stream().flatMap(List::stream).toList();
        return new Survey(landings, findUnfed(plan, landings));
    }

    private record Shot(ObjectId machine, String resource, double angle) {}

    /** The plan with no machine finishing, and each door either a wall or a marker, which a portal can still lead to. */
    private static WorldPlan frozen(WorldPlan plan, Predicate<Part.Door> shut) {
        UnaryOperator<ObjectPlan> freeze = object -> {
            if (object.part() instanceof Part.Door door) {
                return object.with(shut.test(door) ? new Part.Wall() : new Part.Marker());
            }
            return object.part() instanceof Part.Machine machine
                    ? object.with(machine.withTicks(Limits.TICKS))
                    : object;
        };
        return new WorldPlan(plan.rooms().stream()
                .map(room -> room.with(room.objects().stream().map(freeze).toList()))
                .toList());
    }

    private static void predictAll(WorldPlan plan, boolean doorsOpen, Map<Shot, List<Landing>> byShot) {
        Game game = Game.builder(plan).detail(Detail.ABSTRACT).build();
        for (int moment : moments(plan)) {
            game.apply(new Command.Run(moment - (int) game.tick()));
            for (RoomPlan room : plan.rooms()) {
                for (int entity : game.fixturesIn(game.room(room.name()))) {
                    for (Shot shot : shots(game, entity)) {
                        Landing landing = predict(game, entity, shot, doorsOpen);
                        List<Landing> known = byShot.computeIfAbsent(shot, unused -> new ArrayList<>());
                        if (known.stream().noneMatch(landing::endsLike)) {
                            known.add(landing);
                        }
                    }
                }
            }
        }
    }

    /** Launch ticks across the longest period of a fan, or its first ten minutes. */
    private static int[] moments(WorldPlan plan) {
        int period = plan.rooms().stream()
                .flatMap(room -> room.objects().stream())
                .mapToInt(object -> object.part() instanceof Part.Fan fan ? Math.min(fan.period(), 36_000) : 1)
                .max()
                .orElse(1);
        return IntStream.range(0, MOMENTS)
                .map(i -> period * i / MOMENTS)
                .distinct()
                .toArray();
    }

    private static List<Shot> shots(Game game, int entity) {
        if (!(game.planOf(entity).part() instanceof Part.Machine machine)) {
            return List.of();
        }
        return machine.recipe().outputs().stream()
                .flatMap(product -> Arrays.stream(angles(machine))
                        .mapToObj(angle -> new Shot(game.idOf(entity), product.resource(), angle)))
                .toList();
    }

    private static Landing predict(Game game, int machine, Shot shot, boolean doorsOpen) {
        double speed = ((Part.Machine) game.planOf(machine).part()).speed();
        Prediction prediction = game.predict(machine, shot.angle(), speed, shot.resource());
        Landing.Fate fate = fate(prediction);
        return new Landing(
                shot.machine(),
                shot.resource(),
                shot.angle(),
                fate,
                fate == Landing.Fate.DELIVERED ? game.idOf(prediction.recipient()) : null,
                game.rooms().name(prediction.room()),
                prediction.ticks(),
                doorsOpen,
                inWorld(game, prediction));
    }

    private static List<List<Point>> inWorld(Game game, Prediction prediction) {
        ComponentMapper<Site> sites = game.world().getMapper(Site.class);
        List<List<Point>> strokes = new ArrayList<>();
        for (List<Prediction.Point> stroke : prediction.strokes()) {
            Box room = sites.get(stroke.get(0).room()).drawn.bounds();
            strokes.add(stroke.stream()
                    .map(point -> new Point(room.x() + point.x(), room.y() + point.y()))
                    .toList());
        }
        return strokes;
    }

    private static double[] angles(Part.Machine machine) {
        int count = machine.spread() == 0
                ? 1
                : machine.variants() == 0 ? MOST_ANGLES : Math.min(machine.variants(), MOST_ANGLES);
        return IntStream.range(0, count)
                .mapToDouble(i -> machine.angle() + (count == 1 ? 0 : machine.spread() * (2.0 * i / (count - 1) - 1)))
                .toArray();
    }

    private static Landing.Fate fate(Prediction prediction) {
        return switch (prediction.kind()) {
            case SENSOR -> Landing.Fate.DELIVERED;
            case DESTROYED -> Landing.Fate.SPLATTED;
            case LOST -> Landing.Fate.LEAVES_THE_WORLD;
            default -> Landing.Fate.NEVER_LANDS;
        };
    }

    private static Map<ObjectId, List<String>> findUnfed(WorldPlan plan, List<Landing> landings) {
        Map<ObjectId, Set<String>> supplied = new HashMap<>();
        for (Landing landing : landings) {
            if (landing.recipient() != null) {
                supplied.computeIfAbsent(landing.recipient(), unused -> new HashSet<>())
                        .add(landing.resource());
            }
        }
        Map<ObjectId, List<String>> unfed = new LinkedHashMap<>();
        for (RoomPlan room : plan.rooms()) {
            for (ObjectPlan object : room.objects()) {
                if (object.part() instanceof Part.Machine machine) {
                    ObjectId id = new ObjectId(room.name(), object.id());
                    List<String> missing = machine.recipe().inputs().stream()
                            .map(Recipe.Term::resource)
                            .filter(resource ->
                                    !supplied.getOrDefault(id, Set.of()).contains(resource))
                            .toList();
                    if (!missing.isEmpty()) {
                        unfed.put(id, missing);
                    }
                }
            }
        }
        return unfed;
    }
}
