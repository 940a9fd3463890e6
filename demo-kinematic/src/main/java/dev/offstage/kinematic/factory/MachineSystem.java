package dev.offstage.kinematic.factory;

import static java.util.Objects.requireNonNull;

import com.artemis.BaseSystem;
import dev.offstage.core.Alarm;
import dev.offstage.core.Simulation;
import dev.offstage.core.state.Derived;
import dev.offstage.fidelity.Arrival;
import dev.offstage.fidelity.Flights;
import dev.offstage.kinematic.component.Amounts;
import dev.offstage.kinematic.component.Machine;
import dev.offstage.kinematic.component.Machine.Input;
import dev.offstage.kinematic.component.Machine.Output;
import dev.offstage.kinematic.component.Machine.State;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * The machines' one state machine: waiting, working, launching a batch. It is driven by arrivals and alarms alone, so
 * it costs nothing between them, and it never asks which level of fidelity a machine is at.
 */
final class MachineSystem extends BaseSystem {
    // Machines that are alike share these.
    @Derived
    private final Map<Input, Input> inputs = new HashMap<>();

    @Derived
    private final Map<Output, Output> outputs = new HashMap<>();

    @Derived
    private final Stocks stocks = new Stocks();

    private Simulation simulation;
    private TallySystem tallies;
    private ResourceSystem resources;
    private DoorSystem doors;
    private Store<Machine> machines;
    private Alarm nextStep;

    @Override
    protected void initialize() {
        simulation = world.getSystem(Simulation.class);
        tallies = world.getSystem(TallySystem.class);
        resources = world.getSystem(ResourceSystem.class);
        doors = world.getSystem(DoorSystem.class);
        machines = new Store<>(world, Machine.class);
        simulation.readAhead(Machine.class);
        nextStep = simulation.alarm("kinematic.machine", this::launchNext);
        world.getSystem(Flights.class).onArrival(this::arrived);
        setEnabled(false);
    }

    @Override
    protected void processSystem() {}

    /** Makes an entity a machine, or brings one up to date. Work goes on unless {@code restart} abandons it. */
    void configure(int entity, int room, Part.Machine part, Point centre, boolean restart) {
        Machine machine = machines.write(entity);
        Amounts needs = restart ? tallies.amounts(part.recipe().inputs()) : machine.input.needs();
        Amounts batch = restart ? tallies.amounts(part.recipe().outputs()) : machine.output.batch();
        restock(machine, new Input(needs, part.capacity()));
        machine.ticks = part.ticks();
        machine.output = outputs.computeIfAbsent(
                new Output(batch, part.gap(), part.spread(), part.variants()), Function.identity());
        machine.launcher = resources.launcher(room, centre, Point.polar(part.angle(), part.speed()));
        if (restart) {
            machine.launched = 0;
            nextStep.cancel(entity);
            startOrWait(entity, machine);
        }
    }

    /** Writes off the stock of a machine that is about to go. */
    void discardStock(int entity) {
        restock(machines.write(entity), Input.NONE);
    }

    /** From 0 to 1: the share of the ingredients gathered, of the work done, or of the batch launched. */
    double progress(int entity) {
        Machine machine = machines.read(entity);
        return switch (machine.state) {
            case WAITING ->
                gathered(machine) / Math.max(1.0, machine.input.needs().total());
            case WORKING -> Math.max(0, 1 - (nextStep.due(entity) - simulation.tick()) / (double) machine.ticks);
            case LAUNCHING ->
                machine.launched / Math.max(1.0, machine.output.batch().total());
        };
    }

    private void arrived(Arrival arrival) {
        Happening what = switch (arrival.kind()) {
            case SENSOR -> offer(arrival.recipient(), (int) arrival.cargo()) ? Happening.DELIVERED : Happening.REFUSED;
            case PORTAL -> Happening.TELEPORTED;
            case CROSSED -> Happening.CROSSED;
            case DESTROYED -> Happening.SPLATTED;
            case LOST, EXPIRED -> Happening.VANISHED;
            case RESTED -> null;
        };
        if (what != null) {
            resources.arrived(what, arrival);
        }
    }

    private boolean offer(int entity, int kind) {
        Machine machine = machines.change(entity);
        int ingredient = machine.input.needs().indexOf(kind);
        if (ingredient < 0 || machine.storage[ingredient] >= machine.input.capacity()) {
            return false;
        }
        machine.storage = stocks.plus(machine.storage, ingredient, 1);
        if (machine.state == State.WAITING) {
            startOrWait(entity, machine);
        }
        return true;
    }

    private void startOrWait(int entity, Machine machine) {
        Amounts needs = machine.input.needs();
        boolean ready = needs.size() == 0 ? machine.output.batch().size() > 0 : gathered(machine) == needs.total();
        if (!ready) {
            enter(entity, machine, State.WAITING);
            return;
        }
        for (int i = 0; i < needs.size(); i++) {
            machine.storage = stocks.plus(machine.storage, i, -needs.count(i));
            tallies.write(needs.kind(i)).consumed += needs.count(i);
        }
        enter(entity, machine, State.WORKING);
        nextStep.set(entity, simulation.tick() + machine.ticks);
    }

    private void launchNext(int entity) {
        Machine machine = machines.change(entity);
        Output output = machine.output;
        int total = output.batch().total();
        int upTo = output.gap() == 0 ? total : Math.min(total, machine.launched + 1);
        for (; machine.launched < upTo; machine.launched++) {
            int kind = output.batch().kindAt(machine.launched);
            resources.launch(kind, entity, requireNonNull(machine.launcher), rollSpread(entity, machine));
        }
        if (machine.launched < total) {
            enter(entity, machine, State.LAUNCHING);
            nextStep.set(entity, simulation.tick() + output.gap());
        } else {
            machine.launched = 0;
            startOrWait(entity, machine);
        }
    }

    /** The degrees by which the next shot strays. */
    private double rollSpread(int entity, Machine machine) {
        Output output = machine.output;
        if (output.spread() == 0) {
            return 0;
        }
        long id = simulation.stableId(entity);
        long roll = machine.rolls++;
        double share = switch (output.variants()) {
            case 0 -> simulation.dice().uniform(id, roll);
            case 1 -> 0.5;
            default -> simulation.dice().roll(id, roll, output.variants()) / (output.variants() - 1.0);
        };
        return output.spread() * (2 * share - 1);
    }

    private void enter(int entity, Machine machine, State state) {
        if (machine.state != state) {
            machine.state = state;
            if (machine.opensDoors) {
                doors.openerChanged(entity);
            }
        }
    }

    /** Gives a machine a new input. It keeps the stock that it can still use, and loses the rest. */
    private void restock(Machine machine, Input input) {
        Amounts old = machine.input.needs();
        int[] storage = new int[input.needs().size()];
        for (int i = 0; i < old.size(); i++) {
            int kept = input.needs().indexOf(old.kind(i));
            if (kept >= 0) {
                storage[kept] = machine.storage[i];
            } else {
                tallies.write(old.kind(i)).lost += machine.storage[i];
            }
        }
        machine.input = inputs.computeIfAbsent(input, Function.identity());
        machine.storage = storage.length == 0 ? Machine.NO_STOCK : storage;
    }

    private static int gathered(Machine machine) {
        Amounts needs = machine.input.needs();
        int gathered = 0;
        for (int i = 0; i < needs.size(); i++) {
            gathered += Math.min(machine.storage[i], needs.count(i));
        }
        return gathered;
    }
}
