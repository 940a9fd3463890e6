package dev.offstage.fidelity.equivalence;

import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.offstage.OffstageException;
import dev.offstage.core.Simulation;
import dev.offstage.core.Snapshot;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Rooms;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/** One run of a script in a world of its own: the reference, or the twin that switches levels. */
final class Twin implements AutoCloseable {
    private static final Level[] DRAWN = {Level.ABSTRACT, Level.ABSTRACT, Level.ABSTRACT, Level.PHYSICS, Level.REAL};
    private static final int TICKS_PER_CLEARING = 300;

    /** A world's state, and where its entities were, kept after the world has gone. */
    record Sighting(long tick, Snapshot snapshot, Map<Long, String> rooms, Map<String, Level> levels) {}

    final World world;
    private final Equivalence options;
    private final boolean switching;
    private final Simulation simulation;
    private final Rooms rooms;
    private final SplittableRandom random;
    private final Set<Long> pinned = new HashSet<>();
    private final List<Action> script;
    private int action = -1;
    private int ticksLeft;

    Twin(Equivalence options, List<Action> script, boolean switching) {
        this.options = options;
        this.script = script;
        this.switching = switching;
        random = new SplittableRandom(options.seed);
        options.reset.run();
        world = options.game.get();
        rooms = world.getSystem(Rooms.class);
        simulation = world.getSystem(Simulation.class);
        if (rooms == null) {
            throw new OffstageException("The game's world has no rooms. Add Fidelity.builder().build() to it.");
        }
        holdLevels();
    }

    /** Runs the next tick or action, and returns false if there is none. */
    boolean advance() {
        if (ticksLeft == 0) {
            if (action + 1 == script.size()) {
                return false;
            }
            ticksLeft = script.get(++action).ticks;
        }
        if (ticksLeft > 0) {
            ticksLeft--;
            switchAtRandom();
            options.tick.accept(world);
        } else {
            script.get(action).effect.accept(this);
            holdLevels();
        }
        options.invariant.accept(world);
        return true;
    }

    /** The index of the action under way, or -1 before the first. */
    int action() {
        return action;
    }

    long tick() {
        return simulation.tick();
    }

    long digest() {
        return simulation.digest();
    }

    void pin(int index, Level level) {
        int[] all = rooms.all();
        if (switching && all.length > 0) {
            rooms.pin(
                    all[Math.floorMod(index, all.length)],
                    level.isAtLeast(options.reference) ? options.reference : level);
        }
    }

    void clearMemo() {
        if (switching) {
            world.getSystem(Flights.class).clearMemo();
        }
    }

    Sighting sight() {
        Map<Long, String> roomOf = new HashMap<>();
        Map<String, Level> levels = new HashMap<>();
        IntBag entities = new IntBag();
        for (int room : rooms.all()) {
            levels.put(rooms.name(room), rooms.level(room));
            rooms.entities(room, entities).add(room);
            for (int i = 0; i < entities.size(); i++) {
                roomOf.put(simulation.stableId(entities.get(i)), rooms.name(room));
            }
        }
        return new Sighting(tick(), simulation.snapshot(), roomOf, levels);
    }

    private void holdLevels() {
        if (!switching) {
            rooms.pinAll(options.reference);
        } else if (options.reference != Level.REAL) {
            // Pins keep the game's own focus from making a room real.
            for (int room : rooms.all()) {
                if (pinned.add(simulation.stableId(room))) {
                    rooms.pin(room, Level.ABSTRACT);
                }
            }
        }
    }

    private void switchAtRandom() {
        if (switching && options.switchEvery > 0) {
            if (random.nextInt(options.switchEvery) == 0) {
                pin(random.nextInt(Integer.MAX_VALUE), DRAWN[random.nextInt(DRAWN.length)]);
            }
            if (random.nextInt(TICKS_PER_CLEARING) == 0) {
                clearMemo();
            }
        }
    }

    @Override
    public void close() {
        world.dispose();
    }
}
