package dev.offstage.benchmarks.scene;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.generate.FactoryGenerator;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Recipe;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.Shape;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** The generated factory and its variations. Each room has 20 machines and 20 obstacles, and no two are alike. */
public enum Factory {
    /** About 30 resources in the air and 0.3 launches a tick in each room. */
    BUSY(640, room -> room),

    /** Recipes take from 10 to 60 seconds. */
    SLOW(15_000, Factory::slowed),

    /** Every machine has a continuous spread, so no two shots are alike and each misses the memo. */
    SPREAD(640, room -> withMachines(room, (id, machine) -> machine.withSpread(0.5, 0))),

    /** Each room has a door that opens or shuts every 30 ticks. */
    DOORS(640, Factory::withDoor);

    private static final long SEED = 1;
    private static final int MACHINES_PER_LINE = 5;

    /** Until every production line is running. */
    public final int warmUpTicks;

    @SuppressWarnings("ImmutableEnumChecker") // pure functions
    private final UnaryOperator<RoomPlan> variation;

    Factory(int warmUpTicks, UnaryOperator<RoomPlan> variation) {
        this.warmUpTicks = warmUpTicks;
        this.variation = variation;
    }

    /** Idle rooms are furnished like the others, but their machines wait for something that never comes. */
    public WorldPlan plan(int rooms, int idleRooms) {
        List<RoomPlan> plans = new ArrayList<>(FactoryGenerator.generate(rooms, SEED).rooms().stream()
                .map(variation)
                .toList());
        if (idleRooms > 0) {
            for (RoomPlan room : FactoryGenerator.generate(idleRooms, SEED + 1).rooms()) {
                List<ObjectPlan> objects =
                        withMachines(room, (id, machine) -> machine.withRecipe(Recipe.parse("1 gold -> 1 ring")))
                                .objects()
                                .stream()
                                .map(object ->
                                        object.part() instanceof Part.Portal ? object.with(new Part.Wall()) : object)
                                .toList();
                plans.add(new RoomPlan("idle " + room.name(), room.bounds().moved(0, 1e6), objects));
            }
        }
        return new WorldPlan(plans);
    }

    /** A game that has reached its steady state. It gets there abstractly, which gives the same state sooner. */
    public Game warm(int rooms, int idleRooms, Detail detail, boolean history) {
        Game game = Game.builder(plan(rooms, idleRooms)).history(history).build();
        game.apply(new Command.Run(warmUpTicks));
        game.apply(new Command.SetDetail(detail));
        return game;
    }

    private static RoomPlan withMachines(RoomPlan room, BiFunction<Integer, Part.Machine, Part> change) {
        return room.with(room.objects().stream()
                .map(object -> object.part() instanceof Part.Machine machine
                        ? object.with(change.apply(object.id(), machine))
                        : object)
                .toList());
    }

    /** No machine is slower than its line's source, so that, as in the busy factory, nothing overflows. */
    private static RoomPlan slowed(RoomPlan room) {
        SplittableRandom random = new SplittableRandom(room.name().hashCode());
        int[] periods = random.ints(room.objects().size(), 600, 3601).toArray();
        return withMachines(room, (id, machine) -> {
            int period = periods[(id - 1) / MACHINES_PER_LINE];
            Recipe recipe = machine.recipe();
            return machine.withTicks(
                    recipe.inputs().isEmpty()
                            ? period
                            : recipe.outputs().isEmpty() ? 600 : random.nextInt(600, period + 1));
        });
    }

    /** The opener works for 30 ticks, then takes 30 to drop its batch on the floor. */
    private static RoomPlan withDoor(RoomPlan room) {
        List<ObjectPlan> objects = new ArrayList<>(room.objects());
        int id = objects.size() + 1;
        Part.Machine opener =
                Part.Machine.of("-> 2 spark").withTicks(30).withGap(30).withAim(90, 600);
        objects.add(new ObjectPlan(id, Shape.square(6, 518, 4), opener));
        objects.add(new ObjectPlan(id + 1, Shape.rectangle(2, 2, 4, 12), new Part.Door(new ObjectId(room.name(), id))));
        return room.with(objects);
    }
}
