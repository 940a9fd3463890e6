package dev.offstage.benchmarks.scene;

import dev.offstage.fidelity.Prediction;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Recipe;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;

/**
 * The generated factory with no framework at all: machines are numbers in plain arrays, and each knows where its product
 * lands. Subclasses say how time passes. A machine takes one ingredient at most, and makes one product at most.
 *
 * <p>These are what the same totals cost, and no more. Resources have no ids and no places, so no room can be watched or
 * edited; events of one tick come in no promised order; and nothing can be rewound or saved.
 */
public abstract class HandFactory implements Baseline {
    private static final int NOTHING = -1;

    /** How long each machine works on a batch. */
    final int[] workTicks;

    /** How long its product flies. */
    final int[] flightTicks;

    private final int[] takes;
    private final int[] makes;
    private final int[] recipient;
    private final int[] capacity;
    private final int[] stock;
    private final boolean[] working;
    private final List<String> kinds;
    private final long[] produced;

    HandFactory(Game game) {
        int[] fixtures = game.plan().rooms().stream()
                .flatMapToInt(room -> Arrays.stream(game.fixturesIn(game.room(room.name()))))
                .filter(fixture -> game.planOf(fixture).part() instanceof Part.Machine)
                .toArray();
        Int2IntMap numbers = new Int2IntOpenHashMap();
        Arrays.stream(fixtures).forEach(fixture -> numbers.put(fixture, numbers.size()));
        kinds = game.resourceNames();
        produced = new long[kinds.size()];
        workTicks = new int[fixtures.length];
        flightTicks = new int[fixtures.length];
        takes = new int[fixtures.length];
        makes = new int[fixtures.length];
        recipient = new int[fixtures.length];
        capacity = new int[fixtures.length];
        stock = new int[fixtures.length];
        working = new boolean[fixtures.length];
        for (int i = 0; i < fixtures.length; i++) {
            Part.Machine machine = (Part.Machine) game.planOf(fixtures[i]).part();
            workTicks[i] = machine.ticks();
            capacity[i] = machine.capacity();
            takes[i] = kindOf(machine.recipe().inputs());
            makes[i] = kindOf(machine.recipe().outputs());
            if (makes[i] != NOTHING) {
                Prediction landing = game.predict(fixtures[i], machine.angle(), machine.speed(), kinds.get(makes[i]));
                recipient[i] = numbers.getOrDefault(landing.recipient(), NOTHING);
                flightTicks[i] = landing.ticks();
            }
        }
    }

    private int kindOf(List<Recipe.Term> terms) {
        return terms.isEmpty() ? NOTHING : kinds.indexOf(terms.get(0).resource());
    }

    /** Runs a tick: first the arrivals, and then the work that is done. */
    abstract void tick();

    /** Sees that {@link #finish} is called once the machine's work is done. */
    abstract void beginWork(int machine);

    /** Sees that {@link #arrive} is called once the machine's product has flown. */
    abstract void launch(int machine);

    /** Starts the machines that need no ingredient. A subclass calls this once it is ready. */
    final void start() {
        for (int machine = 0; machine < takes.length; machine++) {
            startOrWait(machine);
        }
    }

    /** A product of this machine lands. */
    final void arrive(int source) {
        int machine = recipient[source];
        if (machine != NOTHING && takes[machine] == makes[source] && stock[machine] < capacity[machine]) {
            stock[machine]++;
            if (!working[machine]) {
                startOrWait(machine);
            }
        }
    }

    final void finish(int machine) {
        if (makes[machine] != NOTHING) {
            produced[makes[machine]]++;
            launch(machine);
        }
        startOrWait(machine);
    }

    private void startOrWait(int machine) {
        working[machine] = takes[machine] == NOTHING || stock[machine] > 0;
        if (working[machine]) {
            stock[machine] -= takes[machine] == NOTHING ? 0 : 1;
            beginWork(machine);
        }
    }

    @Override
    public final void run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            tick();
        }
    }

    @Override
    public final long produced(String resource) {
        return produced[kinds.indexOf(resource)];
    }
}
