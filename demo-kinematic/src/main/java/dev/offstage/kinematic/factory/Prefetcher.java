package dev.offstage.kinematic.factory;

import com.artemis.ComponentMapper;
import com.artemis.World;
import dev.offstage.core.Alarm;
import dev.offstage.fidelity.Arrival;
import dev.offstage.kinematic.component.Input;
import dev.offstage.kinematic.component.Machine;
import dev.offstage.kinematic.component.Output;
import dev.offstage.kinematic.component.Resource;
import dev.offstage.kinematic.component.Storage;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Reads components into the processor's cache just before {@link MachineSystem} needs them, and changes nothing.
 *
 * <p>A large factory's tick is mostly cache misses, and in a loop of a few instructions many of those are under way at
 * once. That is why each loop here reads one thing: merged, they lose most of their effect.
 */
final class Prefetcher {
    /** So many machines' components stay in the cache until they are used. */
    private static final int BATCH = 64;

    private final ComponentMapper<Resource> resources;
    private final ComponentMapper<Machine> machines;
    private final ComponentMapper<Input> inputs;
    private final ComponentMapper<Storage> storages;
    private final ComponentMapper<Output> outputs;
    private final Alarm nextStep;

    private final IntArrayList arriving = new IntArrayList();
    private final IntArrayList recipients = new IntArrayList();
    private int arrived;

    /** Takes what is read, so that the compiler keeps the reads. */
    @SuppressWarnings("UnusedVariable")
    private long sum;

    Prefetcher(World world, Alarm nextStep) {
        this.nextStep = nextStep;
        resources = world.getMapper(Resource.class);
        machines = world.getMapper(Machine.class);
        inputs = world.getMapper(Input.class);
        storages = world.getMapper(Storage.class);
        outputs = world.getMapper(Output.class);
    }

    void expect(Arrival arrival) {
        arriving.add(arrival.entity());
        recipients.add(Math.max(0, arrival.recipient()));
    }

    /** Call for each arrival in turn. */
    void beforeArrival() {
        int from = arrived++;
        if (from % BATCH != 0) {
            return;
        }
        int to = Math.min(from + BATCH, arriving.size());
        for (int i = from; i < to; i++) {
            Resource resource = resources.get(arriving.getInt(i));
            sum += resource == null ? 0 : resource.kind;
        }
        readMachines(recipients, from, to);
        for (int i = from; i < to; i++) {
            sum += nextStep.due(recipients.getInt(i));
        }
    }

    void afterTick() {
        arriving.clear();
        recipients.clear();
        arrived = 0;
    }

    /** Call for each of the machines in turn. */
    void beforeLaunch(IntArrayList due, int from) {
        if (from % BATCH != 0) {
            return;
        }
        int to = Math.min(from + BATCH, due.size());
        for (int i = from; i < to; i++) {
            Output output = outputs.get(due.getInt(i));
            sum += output.room + output.rolls;
        }
        readMachines(due, from, to);
    }

    private void readMachines(IntArrayList entities, int from, int to) {
        for (int i = from; i < to; i++) {
            Input input = inputs.get(entities.getInt(i));
            sum += input == null ? 0 : input.needs.total();
        }
        for (int i = from; i < to; i++) {
            Storage storage = storages.get(entities.getInt(i));
            sum += storage == null ? 0 : storage.get(1);
        }
        for (int i = from; i < to; i++) {
            Machine machine = machines.get(entities.getInt(i));
            sum += machine == null || machine.state == Machine.State.WAITING ? 0 : 1;
        }
    }
}
