package dev.offstage.kinematic.factory;

import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Edit;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Prediction;
import dev.offstage.fidelity.Rooms;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Autosaves;
import dev.offstage.history.save.Capture;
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
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A running factory: the one way in for the command line, the window, benchmarks and tests. Use each game from one
 * thread. Bad commands throw {@link BadInputException} and leave the game as it was.
 */
public final class Game {
    /** Up to so many rooms, recording and logging all of them on every tick costs little. */
    private static final int SMALL_WORLD = 200;

    private final World world;
    private final Simulation simulation;
    private final Rooms rooms;
    private final Fixtures fixtures;
    private final Editor editor;
    private final ResourceCounter counter;
    private final Attention attention;
    private final Supplies supplies;
    private final Production production;
    private final Ticker ticker;
    private final Maps maps;
    private final @Nullable Memory memory;

    /** What only a game with history has. */
    private record Memory(Timeline timeline, Logbook logbook, Past past, Prover prover) {}

    private Game(Builder builder) {
        world = Assembly.newWorld(builder.history, builder.checkMarks, builder.extras);
        simulation = world.getSystem(Simulation.class);
        rooms = world.getSystem(Rooms.class);
        fixtures = new Fixtures(world);
        editor = new Editor(world, fixtures);
        counter = new ResourceCounter(world);
        supplies = new Supplies(world, fixtures);
        production = new Production(world);
        attention = new Attention(world);
        Timeline timeline = world.getSystem(Timeline.class);
        Logbook logbook = timeline == null ? null : new Logbook(world, timeline);
        ticker = new Ticker(world, attention, logbook);
        memory = timeline == null || logbook == null
                ? null
                : new Memory(timeline, logbook, new Past(world, ticker), new Prover(world, attention));
        attention.setDetail(builder.detail);
        maps = new Maps(world, fixtures, attention, builder.origin.apply(world));
        maps.follow(simulation.input()::apply);
        attention.focus(plan().rooms().get(0).name());
        beginHistory();
    }

    /** Starts with {@link Detail#AUTO}, the first room in focus, and no history. */
    public static Builder builder(WorldPlan plan) {
        return new Builder(world -> plan);
    }

    /** Simulates one tick. Throws if too many resources are in the air; the game can go on after that. */
    public void step() {
        ticker.step();
    }

    /** How long the last {@link #step} took to simulate, without recording it. */
    public long simulatedNanos() {
        return ticker.nanos();
    }

    /** Prepares a {@link Command.Sleep} that is run a slice at a time. */
    public Sleep sleep(long ticks) {
        return new Sleep(ticker, ticks);
    }

    /** Carries out a command of a script or a player. */
    public void apply(Command command) {
        if (command instanceof Command.Edit edit) {
            edit(new PlayerEdit(edit));
        } else if (command instanceof Command.Run run) {
            for (int i = 0; i < run.ticks(); i++) {
                step();
            }
        } else if (command instanceof Command.Sleep sleep) {
            sleep(sleep.ticks()).resume(Sleep.TO_THE_END);
        } else if (command instanceof Command.Focus look) {
            attention.focus(look.room() == null ? null : rooms.name(room(look.room())));
        } else if (command instanceof Command.Pin pin) {
            attention.pin(room(pin.room()), pin.detail());
        } else if (command instanceof Command.SetDetail set) {
            attention.setDetail(set.detail());
        } else if (command instanceof Command.Forget) {
            flights().clearMemo();
        } else if (command instanceof Command.Travel travel) {
            memory().past().travel(travel);
        } else if (command instanceof Command.Save save) {
            SaveFiles.save(world, save.file());
        } else {
            load(((Command.Load) command).file());
        }
    }

    /** Applies what differs in edited maps as ordinary edits, and returns a line for each difference. */
    public List<String> reload(WorldPlan edited) {
        return maps.followEdited(edited, this::edit);
    }

    /**
     * Restores a save, applies what differs in this game's maps, and starts the history afresh. Returns a line for
     * everything that is not as it was saved.
     */
    public List<String> load(Path file) {
        return load(file, () -> {});
    }

    /** The same, with something to do once the file has proved whole. If that throws, the game stays as it was. */
    public List<String> load(Path file, Runnable beforeReplacing) {
        Capture save = SaveFiles.read(file);
        beforeReplacing.run();
        List<String> notes = new ArrayList<>(SaveFiles.restore(world, save, file));
        notes.addAll(maps.followAfterLoad(simulation.input()::apply));
        beginHistory();
        return notes;
    }

    /** A copy of the newest tick of a game that has history, wherever in the past it is on show. */
    public Capture capturePresent() {
        if (!timeline().isInPast()) {
            return SaveFiles.SAVES.capture(world);
        }
        long shown = tick();
        timeline().seek(timeline().newest());
        try {
            return SaveFiles.SAVES.capture(world);
        } finally {
            timeline().seek(shown);
        }
    }

    /** The last few autosaves in a folder, which {@link #load} takes in place of a file. */
    public static Autosaves autosaves(Path folder, int keep) {
        return SaveFiles.SAVES.autosaves(folder, keep);
    }

    /** Starts to write a replay, from this tick on. */
    public Recorder record(Path file) {
        return new Recorder(world, file, false);
    }

    /** Writes this line of history as a replay, from its oldest tick to its newest. */
    public void writeReplay(Path file) {
        new Recorder(world, file, true).close();
    }

    /** The edit that {@link Command.Undo} would take back, as a line of a script. */
    public Optional<String> undoable() {
        return memory().past().undoable();
    }

    /** The edit that {@link Command.Redo} would bring back. */
    public Optional<String> redoable() {
        return memory().past().redoable();
    }

    /** The last edit of each tick that has one, on this line of history. */
    public NavigableMap<Long, String> edits() {
        return memory().past().edits();
    }

    /** Answers a question as if an edit had been made, and leaves no trace. It needs history. */
    public <T> T suppose(Command.Edit edit, Supplier<T> question) {
        return timeline().lookAhead(() -> {
            simulation.input().apply(new PlayerEdit(edit));
            return question.get();
        });
    }

    /** Runs about the last so many ticks again, with one room real and with all, and leaves no trace. It needs history. */
    public Proof prove(int ticks) {
        return memory().prover().prove(memory().past().recordAtOrBefore(tick() - ticks));
    }

    /** Tells the listener of every launch, delivery and splat from now on, but not of those that history runs again. */
    public void listen(Happening.Listener listener) {
        world.getSystem(ResourceSystem.class).listen((what, kind, room, machine, x, y) -> {
            if (!simulation.isResimulating()) {
                listener.on(what, kind, room, machine, x, y);
            }
        });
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
        return counter.counts();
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
        return maps.plan();
    }

    /** The same, but never those that a save of another world has brought. Null after {@link #forgetMaps}. */
    public @Nullable WorldPlan ownPlan() {
        return maps.asRead();
    }

    public Detail detail() {
        return attention.detail();
    }

    /** Whether it has so many rooms that only the watched ones are worth recording and logging on every tick. */
    public boolean isLarge() {
        return plan().rooms().size() > SMALL_WORLD;
    }

    /** Call after each frame of a held rewind that moves only the watched rooms. It takes the focus back with it. */
    public void followRewind() {
        attention.followRooms();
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
        return fixtures.isEdited(fixture);
    }

    /** Whether a room was real when a tick was first played. */
    public boolean wasWatched(int room, long tick) {
        return attention.wasReal(rooms.name(room), tick);
    }

    /** Whether a room is as an earlier version of its map had it, as after a rewind. A {@link #reload} mends that. */
    public boolean differsFromMap(int room) {
        return maps.differFrom(room);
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
        return world.getSystem(Flights.class);
    }

    /** What happened on the ticks that the timeline keeps. */
    public Logbook logbook() {
        return memory().logbook();
    }

    /** For scrubbing and for queries. The game records every tick and edit itself. */
    public Timeline timeline() {
        return memory().timeline();
    }

    /** For a game that has no maps, as that of a replay. A save then loads exactly as it is. */
    public void forgetMaps() {
        maps.forget();
    }

    private Memory memory() {
        if (memory == null) {
            throw new IllegalStateException("This game keeps no history; build it with unlimitedHistory()");
        }
        return memory;
    }

    private void edit(Edit edit) {
        if (memory == null) {
            simulation.input().apply(edit);
        } else {
            memory.past().edit(edit);
        }
    }

    private void beginHistory() {
        if (memory != null) {
            memory.logbook().setWatchedOnly(isLarge());
            memory.logbook().replacedFrom(0);
        }
        ticker.record();
        attention.begin(tick());
        production.begin();
    }

    /** Options for a {@link Game}. */
    public static final class Builder {
        private final Function<World, WorldPlan> origin;
        private Detail detail = Detail.AUTO;
        private @Nullable History history;
        private boolean checkMarks;
        private Consumer<WorldConfigurationBuilder> extras = configuration -> {};

        /** {@code origin} gets the empty world, which it may fill, and gives its maps. */
        Builder(Function<World, WorldPlan> origin) {
            this.origin = origin;
        }

        public Builder detail(Detail detail) {
            this.detail = detail;
            return this;
        }

        /** Keeps the whole session, by running it again from keyframes, and the futures that were replaced. */
        public Builder unlimitedHistory() {
            history = Assembly.unlimitedHistory();
            return this;
        }

        /** Keeps every tick of the last ten minutes instead, or as many as fit in half the heap, and no branches. */
        public Builder history(boolean history) {
            this.history = history ? Assembly.recentHistory() : null;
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
