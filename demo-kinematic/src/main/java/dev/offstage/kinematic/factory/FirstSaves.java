package dev.offstage.kinematic.factory;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.offstage.core.state.Marked;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Rooms;
import dev.offstage.history.save.Saves;
import dev.offstage.kinematic.component.Amounts;
import dev.offstage.kinematic.component.Machine;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Brings saves of version 1 up to date. There a machine's parts are components of their own, and a resource is an
 * ordinary flight with a component. Those load into the classes below, and are then moved to where they belong.
 */
final class FirstSaves {
    static final int VERSION = 1;

    private static final String PACKAGE = "dev.offstage.kinematic.component.";

    @Marked
    public static final class Input extends Component {
        Amounts needs = Amounts.NONE;
        int capacity;
    }

    @Marked
    public static final class Storage extends Component {
        int first;
        int second;
        int third;
        int @Nullable [] rest;
    }

    @Marked
    public static final class Output extends Component {
        Amounts batch = Amounts.NONE;
        int launched;
        int gap;
        double x;
        double y;
        double vx;
        double vy;
        double spread;
        int variants;
        long rolls;
    }

    @Marked
    public static final class Resource extends Component {
        int kind;
    }

    private FirstSaves() {}

    static Saves.Builder describe(Saves.Builder saves) {
        return saves.renamed(PACKAGE + "Input", Input.class)
                .renamed(PACKAGE + "Storage", Storage.class)
                .renamed(PACKAGE + "Output", Output.class)
                .renamed(PACKAGE + "Resource", Resource.class)
                .migration(VERSION + 1, Shape.class, shape -> shape.set("pieces", List.of()))
                .migration(
                        VERSION + 1,
                        Machine.class,
                        machine -> machine.set("input", Machine.Input.NONE)
                                .set("storage", new int[0])
                                .set("output", Machine.Output.NONE)
                                .set("launcher", null)
                                .set("launched", 0)
                                .set("rolls", 0L));
    }

    /** Call straight after the load. */
    static void upgrade(World world) {
        for (int entity : all(world, Output.class)) {
            upgradeMachine(world, entity);
        }
        for (int entity : all(world, Resource.class)) {
            world.getSystem(Flights.class).makeLight(entity, take(world, entity, Resource.class).kind);
        }
    }

    private static void upgradeMachine(World world, int entity) {
        Input input = take(world, entity, Input.class);
        Storage storage = take(world, entity, Storage.class);
        Output output = take(world, entity, Output.class);
        Rooms rooms = world.getSystem(Rooms.class);
        Machine machine = new Store<>(world, Machine.class).write(entity);
        machine.input = new Machine.Input(input.needs, input.capacity);
        machine.storage = IntStream.concat(
                        IntStream.of(storage.first, storage.second, storage.third),
                        storage.rest == null ? IntStream.empty() : IntStream.of(storage.rest))
                .limit(input.needs.size())
                .toArray();
        machine.output = new Machine.Output(output.batch, output.gap, output.spread, output.variants);
        machine.launcher = world.getSystem(ResourceSystem.class)
                .launcher(rooms.roomOf(entity), new Point(output.x, output.y), new Point(output.vx, output.vy));
        machine.launched = output.launched;
        machine.rolls = output.rolls;
        rooms.refresh(entity);
    }

    private static int[] all(World world, Class<? extends Component> type) {
        IntBag all = world.getAspectSubscriptionManager().get(Aspect.all(type)).getEntities();
        return Arrays.copyOf(all.getData(), all.size());
    }

    private static <T extends Component> T take(World world, int entity, Class<T> type) {
        T component = world.getMapper(type).get(entity);
        world.getMapper(type).remove(entity);
        return component;
    }
}
