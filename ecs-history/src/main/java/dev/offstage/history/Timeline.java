package dev.offstage.history;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.World;
import com.artemis.annotations.SkipWire;
import dev.offstage.OffstageException;
import dev.offstage.core.Difference;
import dev.offstage.core.Edit;
import dev.offstage.core.Input;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.tick.Passive;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Ticks;
import dev.offstage.history.internal.timeline.Branches;
import dev.offstage.history.internal.timeline.LookAhead;
import dev.offstage.history.internal.timeline.Recording;
import dev.offstage.history.internal.timeline.Recordings;
import dev.offstage.history.internal.timeline.UndoRedo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A world's history. Record after each tick, and go back to any tick that is kept: the same ids, the same values in the
 * same component instances, and the same future if the game runs on. Inject it like any system.
 *
 * <p>Use it on the world's thread. Recording, moving, clearing and drawing are for between ticks. Every refusal is an
 * {@link OffstageException}, and leaves the world and the timeline as they were.
 *
 * <p>A {@link #stream time stream} is a timeline too, of its own entities only.
 */
@SkipWire
@Passive
public final class Timeline extends BaseSystem {
    private final History history;
    private final Map<String, Timeline> streams = new LinkedHashMap<>();
    private Kernel kernel;
    private Recording recording;
    private Line line;
    private @Nullable Presentation presentation;
    /** Null in a time stream. */
    private Recording.@Nullable Revisions revisions;

    private @Nullable Timeline main;
    private boolean toldOfShortfall;

    Timeline(History history) {
        this.history = history;
    }

    @Override
    protected void setWorld(World world) {
        kernel = world.getSystem(Kernel.class);
        kernel.engine().mute(history.muted);
        if (history.rewindsWatchedRooms) {
            kernel.engine().guardMappers();
        }
        start(new Recording(
                kernel,
                kernel.entities().allocator().main(),
                history.limits,
                history.runsAgain ? Long.valueOf(history.keyframeTicks) : null));
        revisions = recording.revisions(history.keepsBranches, history.undoPoints);
        history.streams.forEach((name, options) -> {
            String whenFull = "The time stream '" + name + "' is full at " + options.capacity()
                    + " entities. Delete some, or raise its capacity in History.builder().stream(...).";
            Timeline stream = new Timeline(history);
            stream.main = this;
            stream.kernel = kernel;
            IdBlock block = kernel.entities().allocator().reserve(options.capacity(), whenFull);
            stream.start(new Recording(kernel, block, options.limits(), null));
            streams.put(name, stream);
        });
    }

    private void start(Recording recording) {
        super.setWorld(kernel.entities().world());
        this.recording = recording;
        world.getSystem(Recordings.class).put(this, recording);
        line = recording.line();
    }

    /** The world that this timeline belongs to. */
    @Override
    public World getWorld() {
        return world;
    }

    @Override
    protected void initialize() {
        presentation = new Presentation(kernel, recording.recorder(), recording.mover(), history.presentation);
        if (history.rewindsWatchedRooms) {
            recording.rewindWatchedRooms();
        }
    }

    @Override
    protected boolean checkProcessing() {
        return false;
    }

    @Override
    protected void processSystem() {}

    /**
     * Keeps the world as it is now, as the current tick. Recording a tick again replaces its record. Recording in the
     * past, or after running on from there, drops the future, unless that is kept as a {@link Branch}. A stream's ticks
     * count its records, from 0. While {@link Simulation#isResimulating}, it does nothing.
     *
     * @throws OffstageException if a value cannot be recorded, or the budget cannot hold the world. The ticks that
     *     were kept stay
     */
    public void record() {
        if (!kernel.activity().isResimulating()) {
            recording.recorder().record();
            afterRecord();
            recording.idleActions().run();
        } else if (kernel.input().isEndingTick()) {
            kernel.entities().settle(); // as the record did the first time, which decides when ids are free again
        }
    }

    private void afterRecord() {
        if (presentation != null) {
            presentation.release();
        }
        if (recording.retention().isCutShort() && !toldOfShortfall) {
            toldOfShortfall = true;
            shortfall().ifPresent(history.onShortfall);
        }
    }

    /** The tick that the world is at. */
    public long tick() {
        return line.now();
    }

    /** Whether nothing is kept. Then {@link #oldest} and {@link #newest} are refused. */
    public boolean isEmpty() {
        return line.isEmpty();
    }

    /** The first tick that is kept. */
    public long oldest() {
        line.requireRecord();
        return line.ticks().oldest();
    }

    /** The last tick that is kept: the present. */
    public long newest() {
        line.requireRecord();
        return line.ticks().newest();
    }

    /** Whether the world has been moved back, and has neither returned to the present nor run on. */
    public boolean isInPast() {
        return line.isInPast();
    }

    /**
     * Whether a held rewind has put only the {@linkplain History.Builder#rewindWatchedRooms watched rooms} at {@link #tick}.
     * Asking about any other then costs a seek, so skip what shows the whole world, such as a map.
     */
    public boolean isRewoundInPart() {
        return recording.mover().isInPart();
    }

    /**
     * Puts the world at a kept tick, earlier or later, and sets {@code world.delta} to that tick's. Whatever was not
     * recorded is undone. To find that, it compares every component that has no change marks.
     *
     * <p>{@link dev.offstage.core.RestoreListener} lists the callbacks of a restore in order, and says what an
     * exception leaves.
     *
     * @throws OffstageException also if history {@linkplain History.Builder#runAgain() resimulates}, and the result differs from the record
     */
    public void seek(long tick) {
        recording.mover().moveTo(tick);
    }

    /**
     * Moves by a number of kept ticks, back if it is negative, and stops at either end. It restores the recorded tick, as
     * {@link #seek} does.
     *
     * @return false if there was no tick to move to, in which case nothing is done
     */
    public boolean step(int ticks) {
        Ticks kept = line.ticks();
        if (isEmpty() || ticks == 0) {
            return false;
        }
        boolean ranOn = tick() != line.cursor();
        long from = kept.floor(line.cursor()) + (ranOn && ticks < 0 ? 1L : 0L);
        long to = Math.max(0, Math.min(kept.size() - 1L, from + ticks));
        if (to == from) {
            return false;
        }
        recording.mover().moveTo(kept.tick((int) to));
        return true;
    }

    /**
     * Makes an edit that can be undone: marks the world as it is, runs the edit, which may run ticks, and records. An edit that changes nothing
     * adds no point. If it throws, all that it did is taken back. Within another edit it is part of that one, and while
     * {@link Simulation#isResimulating} it only runs.
     *
     * <p>Neither an empty edit nor one that throws drops the future or the chance to redo. Where history resimulates and
     * the state is over a megabyte, a change mark counts as a change.
     *
     * <p>A command that the edit has submitted goes and comes back with it, also while it still waits: it does not wait at an
     * earlier tick, or on a branch without the edit. Those that
     * waited at the point wait again after an undo, and those that were submitted outside any edit stay.
     */
    public void undoable(String name, Runnable edit) {
        requireNonNull(name);
        if (kernel.activity().isResimulating()) {
            edit.run();
        } else {
            revisions("mark an undo point").steps().run(name, edit);
            afterRecord();
        }
    }

    /** Records, and marks the world as it is for {@link #undo}. A tick can have any number of points. */
    public void undoPoint(String name) {
        requireNonNull(name);
        if (!kernel.activity().isResimulating()) {
            revisions("mark an undo point").steps().mark(name);
            afterRecord();
        }
    }

    /**
     * Goes back to the last undo point at or before the world's tick, which becomes the present. All that came after it is
     * set aside for {@link #redo}.
     *
     * <p>If the point is older than the oldest kept tick, the timeline begins anew at the point, and a redo goes to the
     * oldest tick that had been kept.
     *
     * @return false if there is none, in which case the world stays where it is
     */
    public boolean undo() {
        return withinLimits(revisions("undo").undo()::undo);
    }

    /**
     * Brings back what the last {@link #undo} set aside, in place of whatever has been played since, and goes to the end of
     * the tick on which the {@link #undoable} edit ended. After an {@link #undoPoint}, whose edit has no known end, it goes to
     * where the undo was called. A new undo point ends that chance, as do a rollback and switching branches.
     *
     * @return false if there is nothing to redo
     */
    public boolean redo() {
        return withinLimits(revisions("redo").undo()::redo);
    }

    /** The points on this timeline, oldest first. They outlive {@code keepSeconds} and {@code keepTicks}. */
    public List<UndoPoint> undoPoints() {
        return describe(revisions == null ? List.of() : revisions.undo().undoPoints());
    }

    /** The points that have been undone and can be redone, the next first. */
    public List<UndoPoint> redoPoints() {
        return describe(revisions == null ? List.of() : revisions.undo().redoPoints());
    }

    private static List<UndoPoint> describe(List<UndoRedo.Mark> points) {
        return points.stream().map(it -> new UndoPoint(it.name(), it.tick())).collect(toList());
    }

    /**
     * Records in the past, and keeps the future that this would drop as a branch.
     *
     * <p>A branch has its own events, input and undo points, and keeps the past that it needs. Together with what undo
     * has set aside, branches may take half of the budget, and beyond that the oldest go. In dense history a branch
     * takes several times the bytes that its ticks took on the timeline, and keeping it or switching to it takes about
     * as long as recording it did.
     *
     * @throws OffstageException if there is no future, or it would take more than half of the budget
     */
    public Branch keepFuture(String name) {
        Branches all = revisions("keep a future").branches();
        long fork = line.cursor();
        long end = newest();
        long id = all.keepFuture(requireNonNull(name));
        afterRecord();
        return new Branch(id, name, fork, end);
    }

    /** The futures that are kept beside this timeline, in the order in which they were left. */
    public List<Branch> branches() {
        return revisions == null
                ? List.of()
                : revisions.branches().listed().stream().map(Timeline::describe).collect(toList());
    }

    private static Branch describe(Branches.Listing branch) {
        return new Branch(branch.id(), branch.name(), branch.fork(), branch.newest());
    }

    /**
     * Makes a branch the timeline, and puts the world at its newest tick. What it leaves becomes a branch. Commands
     * that wait go on waiting, but one that the branch has applied already, or whose {@link #undoable} edit it lacks, waits only on the line that is left.
     *
     * @throws OffstageException if the branch is no longer kept, or what it leaves would take more than half of the budget
     */
    public void switchTo(Branch branch) {
        revisions("switch branches").branches().switchTo(branch.id());
    }

    /** Forgets a branch. Those that fork from it stay. */
    public void drop(Branch branch) {
        revisions("drop a branch").branches().drop(branch.id());
    }

    /** Refuses an action that revises the past, unless the whole world is at rest. */
    private Recording.Revisions revisions(String action) {
        Recording.Revisions parts = ofMain(action);
        recording.recorder().requireAtRest(action);
        kernel.activity().partial().requireWhole();
        return parts;
    }

    /** Such a call records first, and evicts nothing then so as not to lose its target. It may never get to a move. */
    private <T extends @Nullable Object> T withinLimits(Supplier<T> call) {
        try {
            return call.get();
        } finally {
            recording.retention().enforceIfAtPresent();
        }
    }

    private Recording.Revisions ofMain(String action) {
        if (revisions == null) {
            throw new OffstageException("Cannot " + action + " on a time stream. Use the world's own timeline.");
        }
        return revisions;
    }

    /**
     * Asks a question that may edit and tick the world, and then takes all that back, also if it throws. It leaves no trace
     * in the state, the ids, the timeline, the input, events or playheads. Meanwhile {@link Simulation#isResimulating} is
     * true, and the timeline cannot be moved. It costs two comparisons of the whole world.
     *
     * <p>Return plain values or copies, since components are written back afterwards. Inside it, {@link #record} does
     * nothing. Loading, moving a playhead, and starting, closing or playing a replay are refused.
     */
    public <T extends @Nullable Object> T lookAhead(Supplier<T> question) {
        return ofMain("look ahead").lookAhead().ask(question);
    }

    /**
     * The same, after {@link Simulation#advance advancing} by so many ticks, with the present {@code world.delta} and the
     * commands that wait for them.
     */
    public <T extends @Nullable Object> T lookAhead(long ticks, Supplier<T> question) {
        if (ticks < 0) {
            throw new OffstageException("Cannot look " + ticks + " ticks ahead. Use seek or valueAt for the past.");
        }
        return lookAhead(() -> {
            world.getSystem(Simulation.class).advance(ticks);
            return question.get();
        });
    }

    /**
     * Goes back to a kept tick, runs the same input up to the tick that the world is at, asks a question there, and returns
     * to the record. Use it to compare another level of fidelity, or to time some play.
     *
     * <p>Its ticks have facets, as live ones do, so the live facets are released before it and attached again
     * afterwards.
     *
     * @throws OffstageException if the world was changed in between by anything but {@link Input}
     */
    public <T extends @Nullable Object> T rerun(long from, Supplier<T> question) {
        LookAhead lookAhead = revisions("run again").lookAhead();
        return withinLimits(() -> lookAhead.askAfterResimulating(from, question));
    }

    /**
     * Replaces a player's commands of a tick that has run, and runs to the present again, with {@link
     * Simulation#isResimulating} true. Listeners hear only the events that are new, and learn of those that no longer
     * happen. A command that throws ends only itself, and its exception is thrown once the rollback is complete. If
     * anything else throws, the timeline and the input stay as they were.
     *
     * @return false if the player had just these commands, in which case nothing runs
     * @throws OffstageException if the tick before it is not kept, or the world has since been changed between ticks by
     *     anything but {@link Input}
     */
    public boolean rollback(long tick, int player, Edit... commands) {
        correct(tick, player, commands);
        return rollback();
    }

    /** Notes a correction for the next {@link #rollback()}, so that several cost one run. A load drops it. */
    public void correct(long tick, int player, Edit... commands) {
        ofMain("correct input").rollback().note(tick, player, List.of(commands));
    }

    /**
     * Applies all corrections that have been noted, as {@link #rollback(long, int, Edit...)} does one. If it is refused
     * or a tick throws, the corrections that are to blame are dropped, and the others stay noted.
     *
     * <p>Every tick is recorded again, with the deltas and all other commands as they were. It jumps over idle ticks as
     * {@link Simulation#advance} does, and leaves {@code world.delta} as the game had set it. Undo points among those
     * ticks are made again, and what had been undone can no longer be redone.
     *
     * <p>History that resimulates knows of every direct change between ticks. Dense history finds them when a rollback
     * first reaches across a tick: it runs that tick on its old input, and compares the result with the record. So each
     * live tick is run one extra time, and a game that never rolls back pays nothing. This also refuses a game that is
     * not deterministic, and names the field that differs. It cannot see a change that has left no trace in any record.
     *
     * <p>A write to a system's undeclared field is found in the same way, by both kinds of history. If it has had no effect
     * on declared state, the field keeps its present value. If the correction changes that field too, the rollback is
     * refused, except for a library's vector or the like, and on Android, where the corrected value stays.
     */
    public boolean rollback() {
        return withinLimits(revisions("roll back").rollback()::run);
    }

    /** Forgets everything, as a new level should. The world stays as it is. Streams are cleared on their own. */
    public void clear() {
        recording.recorder().clear();
        if (revisions != null) {
            revisions.rollback().forget();
        }
    }

    /**
     * With {@link History.Builder#runAgain()}, keeps the latest ticks as dense history does too, from the next record on and
     * in a fifth of the budget. Rewinding through those keeps an even pace, and a record costs what a dense one does.
     * Building a sampler has the same effect. Dense history ignores it.
     */
    public void keepRecentTicksDense() {
        recording.past().expectSampling();
    }

    /**
     * When a kept tick ended: the sum of the deltas since the first record. A tick that is not kept is refused.
     *
     * <p>The sum includes ticks that were not recorded, or were jumped over.
     */
    public double seconds(long tick) {
        return line.ticks().seconds(line.indexOf(tick));
    }

    /** The last kept tick that had ended by this time in {@link #seconds}, or the oldest. NaN is refused. */
    public long tickAt(double seconds) {
        line.requireRecord();
        if (Double.isNaN(seconds)) {
            throw new OffstageException("The time is NaN. Give a number of seconds.");
        }
        return line.ticks().tick(Math.max(0, line.ticks().floorOfSeconds(seconds)));
    }

    /** The {@code world.delta} that a kept tick was recorded with. */
    public float delta(long tick) {
        return line.ticks().delta(line.indexOf(tick));
    }

    /** Questions about the kept ticks by stable id, such as who changed a value. */
    public Past past() {
        ofMain("ask about the past by stable id");
        return new Past(kernel, recording::past);
    }

    /** The same for a branch and the past that leads to it. Its questions are refused once it is no longer a branch. */
    public Past past(Branch branch) {
        return new Past(kernel, ofMain("ask about a branch").branches().reader(branch.id()));
    }

    /**
     * A copy of an entity's component as it was at a kept tick, or null if it had none or did not exist. An id that is
     * free now stands for whoever had it then. Derived and foreign fields of the copy are empty.
     */
    public <T extends Component> @Nullable T valueAt(int entity, Class<T> type, long tick) {
        kernel.activity().partial().require(entity); // to know whom the id stands for
        return recording.queries().valueAt(entity, type, tick);
    }

    /**
     * The kept ticks from {@code from} to {@code to} on which an entity's component was added, changed or removed, in
     * order. It reads that range of history for the entity and its neighbours, so keep the range short in a frame. An id
     * that is free now stands for the last entity that had the component in the range. {@link #past} knows entities whose id
     * another has taken.
     *
     * @param fields if any are given, only changes to these count, such as {@code "health"} or {@code "position.x"}
     */
    public long[] changes(int entity, Class<? extends Component> type, long from, long to, String... fields) {
        kernel.activity().partial().require(entity); // to know whom the id stands for
        return recording.queries().changes(entity, type, from, to, fields);
    }

    /** Every field that differs between two kept ticks, entities first. References appear as Artemis ids. */
    public List<Difference> diff(long left, long right) {
        return recording.queries().diff(left, right);
    }

    /** An estimate, on the high side, of the heap that this timeline holds, for reading too. The byte budget bounds it. */
    public long bytes() {
        return recording.retention().bytes();
    }

    /**
     * The bytes held for each component type, alarm and piece of tracked state, largest first. What the game has put in
     * between ticks or as input is listed as "commands and edits".
     */
    public Map<String, Long> bytesByType() {
        return recording.queries().bytesByType();
    }

    /** Present while the byte budget, rather than {@code keepSeconds} or {@code keepTicks}, decides the oldest tick. */
    public Optional<Shortfall> shortfall() {
        if (!recording.retention().isCutShort()) {
            return Optional.empty();
        }
        return Optional.of(new Shortfall(
                seconds(newest()) - seconds(oldest()),
                newest() - oldest(),
                recording.retention().limits().bytes(),
                recording.queries().bytesByType(recording.retention().inputWhenFull())));
    }

    /**
     * Draws the world as it is, by running only the {@link History.Builder#presentation presentation systems}. No tick
     * passes, and what they do to logical state is undone.
     *
     * <p>It also runs the systems that are declared with {@link Simulation#presents}, unless presentation systems are
     * named. To find their writes it compares the whole world before and after, and holds one more copy of the state,
     * outside the budget, until the next {@link #record}.
     *
     * @param delta what they see as {@code world.delta}, in seconds
     */
    public void draw(float delta) {
        requireNonNull(main == null ? presentation : main.presentation).draw(delta);
        recording.idleActions().run();
    }

    /**
     * Runs an action on each frame of a game that uses this timeline: at the end of each {@link #record}, each {@link #draw},
     * and each update of a playhead. After a record in an {@code afterTick} action, it runs as {@code world.process()} ends.
     * The world is at rest then, so a tool can ask history questions.
     */
    public void onIdle(Runnable action) {
        recording.idleActions().add(requireNonNull(action));
    }

    /**
     * A time stream that was {@link History.Builder#stream declared} when the world was built.
     *
     * <p>Its entities have no stable id, alarm or room, and no digest or save has them. Creating, deleting and
     * rewinding in one timeline never changes another's entities or ids. A stream has no undo, branches or look-ahead,
     * and the world's leave its entities alone.
     *
     * <p>A reference across timelines is only a number, recorded with the entity that holds it. It is right while the
     * two move together. If the target's timeline goes back alone to before the target was created, it points at a dead
     * id, and if that timeline runs on from there, it may point at a new entity. Artemis's {@code EntityLinkManager}
     * clears a reference whose target is dead, which is an ordinary change to the holder.
     */
    public Timeline stream(String name) {
        Map<String, Timeline> all = main == null ? streams : main.streams;
        Timeline stream = all.get(name);
        if (stream == null) {
            throw new OffstageException("There is no time stream '" + name + "', only " + all.keySet()
                    + ". Declare it in History.builder().stream(...).");
        }
        return stream;
    }

    /**
     * Creates an entity that belongs to this timeline. On the world's own, that is {@code world.create()}.
     *
     * @throws OffstageException if the stream is full
     */
    public int create() {
        return kernel.entities().allocator().create(world, recording.block());
    }
}
