package dev.offstage.kinematic.factory;

import static java.util.Objects.requireNonNull;

import com.artemis.World;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Rooms;
import dev.offstage.history.save.OldSave;
import dev.offstage.history.save.SavedObject;
import dev.offstage.history.save.Update;
import dev.offstage.kinematic.component.Amounts;
import dev.offstage.kinematic.component.Machine;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Shape;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Brings saves of version 1 up to date. There a machine's parts are components of their own, and a resource is an
 * ordinary flight with a component.
 */
final class FirstSaves {
    private static final String PACKAGE = "dev.offstage.kinematic.component.";
    private static final String INPUT = PACKAGE + "Input";
    private static final String STORAGE = PACKAGE + "Storage";
    private static final String OUTPUT = PACKAGE + "Output";
    private static final String RESOURCE = PACKAGE + "Resource";

    private FirstSaves() {}

    static void toVersion2(Update update) {
        update.dropClass(INPUT)
                .dropClass(STORAGE)
                .dropClass(OUTPUT)
                .dropClass(RESOURCE)
                .migrate(Shape.class, shape -> shape.set("pieces", List.of()))
                .migrate(
                        Machine.class,
                        machine -> machine.set("input", Machine.Input.NONE)
                                .set("storage", new int[0])
                                .set("output", Machine.Output.NONE)
                                .set("launcher", null)
                                .set("launched", 0)
                                .set("rolls", 0L))
                .migrateWorld(FirstSaves::moveParts);
    }

    private static void moveParts(World world, OldSave old) {
        Map<Integer, SavedObject> inputs = old.components(INPUT);
        Map<Integer, SavedObject> storages = old.components(STORAGE);
        old.components(OUTPUT).forEach((entity, output) -> {
            Machine machine = new Store<>(world, Machine.class).write(entity);
            takeInput(machine, requireNonNull(inputs.get(entity)), requireNonNull(storages.get(entity)));
            takeOutput(machine, output);
            Rooms rooms = world.getSystem(Rooms.class);
            machine.launcher = world.getSystem(ResourceSystem.class)
                    .launcher(rooms.roomOf(entity), point(output, "x", "y"), point(output, "vx", "vy"));
            rooms.refresh(entity);
        });
        old.components(RESOURCE)
                .forEach((entity, resource) ->
                        world.getSystem(Flights.class).makeLight(entity, get(resource, "kind", int.class)));
    }

    private static void takeInput(Machine machine, SavedObject input, SavedObject storage) {
        machine.input = new Machine.Input(get(input, "needs", Amounts.class), get(input, "capacity", int.class));
        machine.storage = IntStream.concat(
                        Stream.of("first", "second", "third").mapToInt(field -> get(storage, field, int.class)),
                        Stream.ofNullable(storage.get("rest", int[].class)).flatMapToInt(IntStream::of))
                .limit(machine.input.needs().size())
                .toArray();
    }

    private static void takeOutput(Machine machine, SavedObject output) {
        machine.output = new Machine.Output(
                get(output, "batch", Amounts.class),
                get(output, "gap", int.class),
                get(output, "spread", double.class),
                get(output, "variants", int.class));
        machine.launched = get(output, "launched", int.class);
        machine.rolls = get(output, "rolls", long.class);
    }

    private static Point point(SavedObject saved, String x, String y) {
        return new Point(get(saved, x, double.class), get(saved, y, double.class));
    }

    private static <T> T get(SavedObject saved, String field, Class<T> type) {
        return requireNonNull(saved.get(field, type));
    }
}
