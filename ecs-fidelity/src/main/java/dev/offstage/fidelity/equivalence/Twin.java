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
import java.util.stream.IntStream;

/** One run of a script in a world of its own: the reference, or the twin that switches levels. */
final class Twin implements Action.Player, AutoCloseable {
    private static final Level[] DRAWN = {Level.ABSTRACT, Level.ABSTRACT, Level.ABSTRACT, Level.PHYSICS, Level.REAL};
    private static final int TICKS_PER_CLEARING = 300;

    /** A world's state, and where its entities were, kept after the world has gone. */
    record Sighting(long tick, Snapshot snapshot, Map<Long, String> rooms, Map<String, Level> levels) {}

    enum Role {
        REFERENCE,
        SWITCHING,
        /** For a script so short, or a game so bent on its levels, that the switching twin never left the reference's. */
        ABSTRACT
    }

    private final World world;
    private final Setup options;
    private final Role role;
    private final Simulation simulation;
    private final Rooms rooms;
    private final SplittableRandom random;
    private final Set<Long> pinned = new HashSet<>();
    private final List<Action> script;
    private int action = -1;
    private int ticksLeft;
    private boolean hasLeftReference;

    Twin(Setup options, List<Action> script, Role role) {
        this.options = options;
        this.script = script;
        this.role = role;
        random = new SplittableRandom(options.seed());
        options.reset().run();
        world = options.game().get();
        rooms = world.getSystem(Rooms.class);
        simulation = world.getSystem(Simulation.class);
        if (rooms == null) {
            throw new OffstageException("The game's world has no rooms. Add Fidelity.builder().build() to it.");
        }
        holdLevels();
    }

    /** Runs the next tick or action, and returns false if there is none. */
    boolean advance() {
        if (isDone()) {
            return false;
        }
        if (ticksLeft == 0) {
            ticksLeft = script.get(++action).ticks;
        }
        if (ticksLeft > 0) {
            ticksLeft--;
            switchAtRandom();
            holdLevels();
            options.tick().accept(world);
        } else {
            script.get(action).effect.accept(this);
            holdLevels();
        }
        options.invariant().accept(world);
        return true;
    }

    boolean isDone() {
        return ticksLeft == 0 && action + 1 == script.size();
    }

    /** The index of the action under way, or -1 before the first. */
    int action() {
        return action;
    }

    @Override
    public World world() {
        return world;
    }

    /** Whether any room has been at another level than the reference's, as a tick or an action began. */
    boolean hasLeftReference() {
        return hasLeftReference;
    }

    long tick() {
        return simulation.tick();
    }

    long digest() {
        return simulation.digest();
    }

    @Override
    public void pin(int index, Level level) {
        int[] all = rooms.all();
        if (role == Role.SWITCHING && all.length > 0) {
            rooms.pin(
                    all[Math.floorMod(index, all.length)],
                    level.isAtLeast(options.reference()) ? options.reference() : level);
        }
    }

    @Override
    public void clearMemo() {
        if (role != Role.REFERENCE) {
            world.getSystem(Flights.class).clearMemo();
        }
    }

    @Override
    public void sleep(int ticks) {
        Runnable tick = () -> {
            options.tick().accept(world);
            holdLevels();
        };
        holdLevels();
        if (role == Role.REFERENCE) {
            for (int i = 0; i < ticks; i++) {
                tick.run();
            }
        } else {
            simulation.beginAdvance(ticks, tick).finish();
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

    /** Levels change only between ticks, so doing this before each overrides whatever the game has asked for. */
    private void holdLevels() {
        switch (role) {
            case REFERENCE -> rooms.pinAll(options.reference());
            case ABSTRACT -> rooms.pinAll(Level.ABSTRACT);
            case SWITCHING -> {
                pinNewRooms();
                rooms.unpinAll();
            }
        }
        hasLeftReference = hasLeftReference
                || (role != Role.REFERENCE
                        && IntStream.of(rooms.all()).anyMatch(room -> rooms.level(room) != options.reference()));
    }

    /** Pins keep the game's own focus from making a room real, where the reference is not. */
    private void pinNewRooms() {
        if (options.reference() != Level.REAL) {
            for (int room : rooms.all()) {
                if (pinned.add(simulation.stableId(room))) {
                    rooms.pin(room, Level.ABSTRACT);
                }
            }
        }
    }

    private void switchAtRandom() {
        if (role == Role.SWITCHING && options.switchEvery() > 0) {
            if (random.nextInt(options.switchEvery()) == 0) {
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
