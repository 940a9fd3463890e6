package dev.offstage.kinematic.factory;

import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Prediction;
import dev.offstage.fidelity.Rooms;
import dev.offstage.history.Timeline;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A running factory: the one way in for the command line, the window, benchmarks and tests. Use each game from one
 * thread. Bad commands throw {@link BadInputException} and leave the game as it was.
 */
public final class Game {
    private static final float TICK_SECONDS = 1f / 60;

    private final World world;
    private final Simulation simulation;
    private final Rooms rooms;
    private final Flights flights;
    private final ResourceSystem resources;
    private final Fixtures fixtures;
    private final Editor editor;
    private final Census census;
    private final Attention attention;
    private final Supplies supplies;
    private final Production production;
    private final @Nullable Timeline timeline;
    private final @Nullable Logbook logbook;

    private WorldPlan plan;

    private Game(Builder builder) {
        world = Assembly.newWorld(builder.history, builder.checkMarks, builder.extras);
        simulation = world.getSystem(Simulation.class);
        rooms = world.getSystem(Rooms.class);
        flights = world.getSystem(Flights.class);
        resources = world.getSystem(ResourceSystem.class);
        fixtures = new Fixtures(world);
        editor = new Editor(world, fixtures);
        census = new Census(world);
        supplies = new Supplies(world, fixtures);
        production = new Production(world.getSystem(TallySystem.class), simulation::tick);
        plan = builder.plan;
        timeline = world.getSystem(Timeline.class);
        logbook = timeline == null ? null : new Logbook(world, timeline);
        attention = new Attention(rooms);
        attention.setDetail(builder.detail);
        reload(plan);
        attention.focus(plan.rooms().get(0).name());
        production.sample();
    }

    /** Starts with {@link Detail#AUTO}, the first room in focus, and no history. */
    public static Builder builder(WorldPlan plan) {
        return new Builder(plan);
    }

    /** Simulates one tick. Throws if too many resources are in the air; the game can go on after that. */
    public void step() {
        if (timeline != null && timeline.isInPast()) {
            forgetAfter(tick());
        }
        attention.note(tick() + 1);
        resources.resetLimits();
        world.setDelta(TICK_SECONDS);
        world.process();
        production.sample();
        record();
        resources.checkLimits();
    }

    /** Carries out a command of a script or a player. */
    public void apply(Command command) {
        if (command instanceof Command.Edit edit) {
            simulation.input().apply(new PlayerEdit(edit));
            forgetAfter(tick());
            record();
        } else if (command instanceof Command.Run run) {
            for (int i = 0; i < run.ticks(); i++) {
                step();
            }
        } else if (command instanceof Command.Focus look) {
            attention.focus(look.room() == null ? null : rooms.name(room(look.room())));
        } else if (command instanceof Command.Pin pin) {
            attention.pin(room(pin.room()), pin.detail());
        } else if (command instanceof Command.SetDetail set) {
            attention.setDetail(set.detail());
        } else if (command instanceof Command.Forget) {
            flights.clearMemo();
        } else if (command instanceof Command.Rewind rewind) {
            rewind(rewind.ticks());
        } else if (command instanceof Command.Save save) {
            SaveFiles.save(world, save.file());
        } else {
            load(((Command.Load) command).file());
        }
    }

    /** Applies what differs in edited maps as ordinary edits, and returns a line for each difference. */
    public List<String> reload(WorldPlan edited) {
        MapComparison comparison = new MapComparison(world, fixtures);
        MapEdit edit = comparison.compare(edited);
        List<String> changes = comparison.notes();
        plan = edited;
        if (!changes.isEmpty()) {
            simulation.input().apply(edit);
            forgetAfter(tick());
            String looked = attention.focus();
            if (looked != null && rooms.find(looked) >= 0) {
                attention.focus(looked); // its map may have been taken out of the world and put back
            }
            record();
        }
        return changes;
    }

    /**
     * Restores a save, applies what differs in this game's maps, and starts the history afresh. Returns a line for
     * everything that is not as it was saved.
     */
    public List<String> load(Path file) {
        List<String> notes = new ArrayList<>(SaveFiles.load(world, file));
        forgetAfter(-1);
        notes.addAll(reload(plan));
        production.sample();
        record();
        return notes;
    }

    /** Tells the listener of every launch, delivery and splat from now on. */
    public void listen(Happening.Listener listener) {
        resources.listen(listener);
    }

    /** The last tick that was simulated; 0 in a new game. */
    public long tick() {
        return simulation.tick();
    }

    /** A hash of all logical state. */
    public long digest() {
        return simulation.digest();
    }

    /** The books of each resource, by name. It counts what is in the air and in stock, so it reads every machine. */
    public SortedMap<String, Counts> counts() {
        return census.counts();
    }

    /** The name of a kind of resource, which is a flying one's cargo. */
    public String resourceName(int kind) {
        return world.getSystem(TallySystem.class).read(kind).name;
    }

    /** The names of all kinds of resource, in the order of their kinds. */
    public List<String> resourceNames() {
        return IntStream.range(0, world.getSystem(TallySystem.class).kinds())
                .mapToObj(this::resourceName)
                .toList();
    }

    /** The maps as last loaded, without the player's changes. */
    public WorldPlan plan() {
        return plan;
    }

    public Detail detail() {
        return attention.detail();
    }

    /** The name of the room in focus. */
    public @Nullable String focus() {
        return attention.focus();
    }

    /** A room's entity. */
    public int room(String name) {
        return editor.room(name);
    }

    /** An object's entity. */
    public int entity(ObjectName object) {
        return editor.entity(object);
    }

    /** The entities of the objects that stand in a room now, at any level. */
    public int[] fixturesIn(int room) {
        return fixtures.in(room);
    }

    /** What a fixture is now, with the player's changes. */
    public ObjectPlan planOf(int fixture) {
        return fixtures.fixtures.read(fixture).plan();
    }

    /** A fixture's address, for commands. */
    public ObjectId idOf(int fixture) {
        return fixtures.idOf(fixture);
    }

    /** Where a resource would go if a machine launched it now, with nothing changing and no machine full. */
    public Prediction predict(int machine, double angle, double speed, String resource) {
        return supplies.predict(machine, angle, speed, resource);
    }

    /** Why a fixture stands still, if it is a machine that does. This predicts its suppliers' shots, so ask for few. */
    public Optional<Standstill> standstill(int fixture) {
        return supplies.standstill(fixture);
    }

    /** Starts to follow a resource that is in the air. */
    public Trail follow(int resource) {
        return new Trail(world, supplies, resource);
    }

    public Production production() {
        return production;
    }

    /** Whether the player built a fixture, or it is not as its map has it. */
    public boolean isEdited(int fixture) {
        return fixtures.id(fixture) < 0 || !planOf(fixture).equals(fixtures.onMap(fixture));
    }

    /** Whether a room was real when a tick was first played. */
    public boolean wasWatched(int room, long tick) {
        return attention.wasReal(rooms.name(room), tick);
    }

    /** Whether a room is as an earlier version of its map had it, as after a rewind. A {@link #reload} mends that. */
    public boolean differsFromMap(int room) {
        return plan.rooms().stream()
                .filter(drawn -> drawn.name().equals(rooms.name(room)))
                .allMatch(drawn ->
                        new MapComparison(world, fixtures).compare(drawn).isPresent());
    }

    /** For reading. All changes go through {@link #apply}. */
    public World world() {
        return world;
    }

    /** Levels, neighbours and layout indexes. */
    public Rooms rooms() {
        return rooms;
    }

    /** Positions in flight, and the counters of steps, memo hits and rooms by level. */
    public Flights flights() {
        return flights;
    }

    /** What happened on the ticks that the timeline keeps. */
    public Logbook logbook() {
        if (logbook == null) {
            throw new IllegalStateException("This game keeps no history; build it with history(true)");
        }
        return logbook;
    }

    /** For scrubbing and for queries. The game records every tick and edit itself. */
    public Timeline timeline() {
        if (timeline == null) {
            throw new IllegalStateException("This game keeps no history; build it with history(true)");
        }
        return timeline;
    }

    /** After an edit this replaces the tick's record, so rewinding to a tick keeps the edits that were made on it. */
    private void record() {
        if (timeline != null) {
            timeline.record();
        }
    }

    private void forgetAfter(long tick) {
        attention.forgetAfter(tick);
        production.forgetAfter(tick);
    }

    private void rewind(int ticks) {
        long oldest = timeline().oldest();
        if (ticks > tick() - oldest) {
            throw new BadInputException("cannot rewind " + ticks + " ticks from tick " + tick()
                    + ": history holds ticks " + oldest + " to " + timeline().newest());
        }
        timeline().step(-ticks);
    }

    /** Options for a {@link Game}. */
    public static final class Builder {
        private final WorldPlan plan;
        private Detail detail = Detail.AUTO;
        private boolean history;
        private boolean checkMarks;
        private Consumer<WorldConfigurationBuilder> extras = configuration -> {};

        private Builder(WorldPlan plan) {
            this.plan = plan;
        }

        public Builder detail(Detail detail) {
            this.detail = detail;
            return this;
        }

        /** Keeps the whole session, by running it again from keyframes, and the futures that were replaced. */
        public Builder unlimitedHistory() {
            return history(true);
        }

        /** Records the last ten minutes, or as much of them as fits in half the heap, so that the game can be rewound. */
        public Builder history(boolean history) {
            this.history = history;
            return this;
        }

        /** Makes history refuse a write that was not marked. For tests: it is slow. */
        public Builder checkMarks(boolean checkMarks) {
            this.checkMarks = checkMarks;
            return this;
        }

        /** Adds systems or plugins of the caller's to the world. */
        public Builder with(Consumer<WorldConfigurationBuilder> extra) {
            extras = extras.andThen(extra);
            return this;
        }

        public Game build() {
            return new Game(this);
        }
    }
}
