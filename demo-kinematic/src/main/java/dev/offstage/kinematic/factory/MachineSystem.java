package dev.offstage.kinematic.factory;

import com.artemis.BaseSystem;
import dev.offstage.core.Alarm;
import dev.offstage.core.Phase;
import dev.offstage.core.Simulation;
import dev.offstage.core.state.Derived;
import dev.offstage.fidelity.Arrival;
import dev.offstage.fidelity.ArrivalListener;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.kinematic.component.Amounts;
import dev.offstage.kinematic.component.Input;
import dev.offstage.kinematic.component.Machine;
import dev.offstage.kinematic.component.Output;
import dev.offstage.kinematic.component.Resource;
import dev.offstage.kinematic.component.Storage;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.stream.IntStream;

/**
 * The machines' one state machine: waiting, working, launching a batch. It is driven by arrivals and alarms alone, so
 * it costs nothing between them, and it never asks which level of fidelity a machine is at.
 */
final class MachineSystem extends BaseSystem implements ArrivalListener {
    @Derived
    private final Body body = new Body().radius(Resource.RADIUS);

    /** The machines whose alarms have just rung, in stable-id order. */
    @Derived
    private final IntArrayList due = new IntArrayList();

    private Simulation simulation;
    private Rooms rooms;
    private TallySystem tallies;
    private ResourceSystem resources;
    private DoorSystem doors;
    private Store<Machine> machines;
    private Store<Input> inputs;
    private Store<Storage> storages;
    private Store<Output> outputs;
    private Alarm nextStep;

    @Derived
    private Prefetcher prefetcher;

    @Override
    protected void initialize() {
        simulation = world.getSystem(Simulation.class);
        rooms = world.getSystem(Rooms.class);
        tallies = world.getSystem(TallySystem.class);
        resources = world.getSystem(ResourceSystem.class);
        doors = world.getSystem(DoorSystem.class);
        machines = new Store<>(world, Machine.class);
        inputs = new Store<>(world, Input.class);
        storages = new Store<>(world, Storage.class);
        outputs = new Store<>(world, Output.class);
        nextStep = simulation.alarm("kinematic.machine", due::add);
        prefetcher = new Prefetcher(world, nextStep);
        simulation.afterTick(prefetcher::afterTick);
        simulation.on(Phase.ALARMS, this::launchAll);
        world.getSystem(Flights.class).onArrival(this);
        setEnabled(false);
    }

    @Override
    protected void processSystem() {}

    /** Makes an entity a machine, or brings one up to date. Work goes on unless {@code restart} abandons it. */
    void configure(int entity, Part.Machine part, Point centre, boolean restart) {
        machines.write(entity).ticks = part.ticks();
        inputs.write(entity).capacity = part.capacity();
        Output output = outputs.write(entity);
        Point velocity = Point.polar(part.angle(), part.speed());
        output.x = centre.x();
        output.y = centre.y();
        output.vx = velocity.x();
        output.vy = velocity.y();
        output.spread = part.spread();
        output.variants = part.variants();
        output.gap = part.gap();
        if (restart) {
            restock(entity, tallies.amounts(part.recipe().inputs()));
            output.batch = tallies.amounts(part.recipe().outputs());
            output.launched = 0;
            nextStep.cancel(entity);
            startOrWait(entity);
        }
    }

    /** Writes off the stock of a machine that is about to go. */
    void discardStock(int entity) {
        restock(entity, Amounts.NONE);
    }

    /** From 0 to 1: the share of the ingredients gathered, of the work done, or of the batch launched. */
    double progress(int entity) {
        Machine machine = machines.read(entity);
        return switch (machine.state) {
            case WORKING -> Math.max(0, 1 - (nextStep.due(entity) - simulation.tick()) / (double) machine.ticks);
            case LAUNCHING ->
                outputs.read(entity).launched
                        / (double) outputs.read(entity).batch.total();
            case WAITING -> {
                Amounts needs = inputs.read(entity).needs;
                yield gathered(needs, storages.read(entity)) / Math.max(1.0, needs.total());
            }
        };
    }

    @Override
    public void expect(Arrival arrival) {
        prefetcher.expect(arrival);
    }

    @Override
    public void arrived(Arrival arrival) {
        prefetcher.beforeArrival();
        int kind = resources.kindOf(arrival.entity());
        Happening what = switch (arrival.kind()) {
            case SENSOR -> offer(arrival.recipient(), kind) ? Happening.DELIVERED : Happening.REFUSED;
            case PORTAL -> Happening.TELEPORTED;
            case CROSSED -> Happening.CROSSED;
            case DESTROYED -> Happening.SPLATTED;
            case LOST, EXPIRED -> Happening.VANISHED;
            case RESTED -> null;
        };
        if (what != null) {
            resources.arrived(what, kind, arrival);
        }
    }

    private boolean offer(int entity, int kind) {
        Input input = inputs.read(entity);
        int ingredient = input.needs.indexOf(kind);
        if (ingredient < 0 || storages.read(entity).get(ingredient) >= input.capacity) {
            return false;
        }
        storages.write(entity).add(ingredient, 1);
        if (machines.read(entity).state == Machine.State.WAITING) {
            startOrWait(entity);
        }
        return true;
    }

    private void startOrWait(int entity) {
        Amounts needs = inputs.read(entity).needs;
        boolean ready = needs.size() == 0
                ? outputs.read(entity).batch.size() > 0
                : gathered(needs, storages.read(entity)) == needs.total();
        if (!ready) {
            enter(entity, Machine.State.WAITING);
            return;
        }
        for (int i = 0; i < needs.size(); i++) {
            storages.write(entity).add(i, -needs.count(i));
            tallies.write(needs.kind(i)).consumed += needs.count(i);
        }
        enter(entity, Machine.State.WORKING);
        nextStep.set(entity, simulation.tick() + machines.read(entity).ticks);
    }

    private void launchAll() {
        try {
            for (int i = 0; i < due.size(); i++) {
                prefetcher.beforeLaunch(due, i);
                launchNext(due.getInt(i));
            }
        } finally {
            due.clear();
        }
    }

    private void launchNext(int entity) {
        Output output = outputs.read(entity);
        if (output.room < 0) {
            output.room = rooms.roomOf(entity);
        }
        int total = output.batch.total();
        int launched = output.launched;
        int upTo = output.gap == 0 ? total : Math.min(total, launched + 1);
        for (; launched < upTo; launched++) {
            body.at(output.x, output.y).velocity(output.vx, output.vy);
            if (output.spread > 0) {
                body.turn(rollSpread(entity));
            }
            resources.launch(output.batch.kindAt(launched), output.room, entity, body);
        }
        if (total > 1) {
            outputs.write(entity).launched = launched % total;
        }
        if (launched < total) {
            enter(entity, Machine.State.LAUNCHING);
            nextStep.set(entity, simulation.tick() + output.gap);
        } else {
            startOrWait(entity);
        }
    }

    /** The degrees by which the next shot strays. */
    private double rollSpread(int entity) {
        Output output = outputs.write(entity);
        long id = simulation.stableId(entity);
        long roll = output.rolls++;
        double share = switch (output.variants) {
            case 0 -> simulation.dice().uniform(id, roll);
            case 1 -> 0.5;
            default -> simulation.dice().roll(id, roll, output.variants) / (output.variants - 1.0);
        };
        return output.spread * (2 * share - 1);
    }

    private void enter(int entity, Machine.State state) {
        Machine machine = machines.read(entity);
        if (machine.state != state) {
            machines.write(entity).state = state;
            if (machine.opensDoors) {
                doors.openerChanged(entity);
            }
        }
    }

    /** Keeps the stock that the new recipe can use, and loses the rest. */
    private void restock(int entity, Amounts needs) {
        Input input = inputs.write(entity);
        Storage storage = storages.write(entity);
        int[] stock = IntStream.range(0, input.needs.size()).map(storage::get).toArray();
        storage.reset(needs.size());
        for (int i = 0; i < stock.length; i++) {
            int kept = needs.indexOf(input.needs.kind(i));
            if (kept >= 0) {
                storage.add(kept, stock[i]);
            } else {
                tallies.write(input.needs.kind(i)).lost += stock[i];
            }
        }
        input.needs = needs;
    }

    private static int gathered(Amounts needs, Storage storage) {
        int gathered = 0;
        for (int i = 0; i < needs.size(); i++) {
            gathered += Math.min(storage.get(i), needs.count(i));
        }
        return gathered;
    }
}
