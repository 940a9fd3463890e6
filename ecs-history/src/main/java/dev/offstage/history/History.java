package dev.offstage.history;

import com.artemis.ArtemisPlugin;
import com.artemis.BaseSystem;
import com.artemis.WorldConfiguration;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.WorldConfigurationBuilder.Priority;
import dev.offstage.OffstageException;
import dev.offstage.core.Core;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.history.internal.memory.Limits;
import dev.offstage.history.internal.timeline.Recordings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The plugin that gives a world its {@link Timeline}. It needs no change to the game's components. It is immutable, so
 * worlds on any threads may share it.
 *
 * <h2>What a change costs</h2>
 *
 * <p>Dense history, which is the default, keeps a field or an array's element as the difference of its bits, at any
 * depth. Of a list, queue, set or map it keeps the elements that came and went, and the whole order only when a hash
 * table grows or a list is shuffled. A new object, or one that goes, is kept with its content. A {@code String},
 * {@code StringBuilder}, {@code BitSet} or immutable value is kept whole, so use a {@code long[]} for a large set of
 * bits. An object that several fields or entities hold is kept once for each, unless it is tracked.
 */
public final class History implements ArtemisPlugin {
    record StreamOptions(int capacity, Limits limits) {}

    final Limits limits;
    final boolean runsAgain;
    final long keyframeTicks;
    final boolean rewindsWatchedRooms;
    final boolean keepsBranches;
    final int undoPoints;
    final List<Class<?>> muted;
    final List<Class<? extends BaseSystem>> presentation;
    final Map<String, StreamOptions> streams;
    final Consumer<Shortfall> onShortfall;

    /** History with every default: a minute, in at most 64 MB. */
    public History() {
        this(new Builder());
    }

    private History(Builder builder) {
        double unlessSet = builder.runsAgain ? Double.POSITIVE_INFINITY : Builder.DEFAULT_SECONDS;
        limits = new Limits(builder.seconds > 0 ? builder.seconds : unlessSet, builder.ticks, builder.bytes);
        runsAgain = builder.runsAgain;
        keyframeTicks = builder.keyframeTicks;
        rewindsWatchedRooms = builder.rewindsWatchedRooms;
        keepsBranches = builder.keepsBranches;
        undoPoints = builder.undoPoints;
        muted = List.copyOf(builder.muted);
        presentation = List.copyOf(builder.presentation);
        streams = new LinkedHashMap<>(builder.streams);
        onShortfall = builder.onShortfall;
    }

    /** Starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    @Override
    public void setup(WorldConfigurationBuilder builder) {
        builder.dependsOn(Core.class).with(Priority.HIGH, new Recordings(), new Timeline(this));
    }

    /** Adds history to a plain configuration, with a default {@link Core} if it has none yet. */
    public WorldConfiguration addTo(WorldConfiguration configuration) {
        if (!Kernel.isIn(configuration)) {
            new Core().addTo(configuration);
        }
        return configuration.setSystem(new Recordings()).setSystem(new Timeline(this));
    }

    /** Options for {@link History}. A value out of range is refused at once with an {@link OffstageException}. */
    public static final class Builder {
        private static final int MAX_STREAM_CAPACITY = 1 << 24;
        private static final double DEFAULT_SECONDS = 60;

        /** Zero until it is set, as is {@link #keyframeTicks}. */
        private double seconds;

        private boolean runsAgain;
        private long keyframeTicks;
        private boolean rewindsWatchedRooms;
        private boolean keepsBranches;
        private int undoPoints = Integer.MAX_VALUE;
        private long ticks = Long.MAX_VALUE;
        private long bytes = 64 << 20;
        private final List<Class<?>> muted = new ArrayList<>();
        private final List<Class<? extends BaseSystem>> presentation = new ArrayList<>();
        private final Map<String, StreamOptions> streams = new LinkedHashMap<>();
        private Consumer<Shortfall> onShortfall = shortfall -> Platform.warn(History.class, shortfall.toString());

        private Builder() {}

        /**
         * Keeps keyframes and the input rather than every tick, and reaches the ticks in between by running the game
         * again. That holds a whole session and makes recording cheap, but a seek takes longer, and the game has to be
         * deterministic. Keyframes are spaced by the time that ticks take, and thinned with age to fit the budget.
         *
         * <p>Deltas may vary, ticks may go unrecorded, and a long advance is jumped over again. A game that records in
         * an {@code afterTick} action adds that action after all that change logical state. A restore keeps the
         * identity only of objects that are older than its keyframe.
         *
         * <p><b>Edits between ticks.</b> A command is kept in its size and about 150 bytes. A direct write, to a
         * system's fields too, is kept as the rows that changed, at a few hundred bytes a row and a pass over the whole
         * world when it is resimulated. To find those, history compares all state that has no change marks before and
         * after each tick. An edit that makes two fields share a mutable object also takes a keyframe, which is never
         * thinned. Draws from {@code MathUtils.random} between ticks add about 120 bytes to the next tick that draws too.
         * A seek gives the generator the state in which the last such tick left it, or a later one.
         *
         * <p><b>The check.</b> Every resimulation goes on to the next keyframe, and is compared with it before any of
         * its ticks is shown. Two things escape that: a difference that has left no trace in logical state by then, and
         * the ticks between the last keyframe and a tick that threw.
         *
         * <p><b>The dense window.</b> A seek drops it, apart from a few ticks that a sampler or an effect needs. A
         * playhead that plays out of it makes it anew, with the next 256 ticks. In live play it grows for 256 ticks
         * after its last use, and is then dropped, unless {@link Timeline#keepRecentTicksDense} was called. A query
         * about a tick within 1,200 of the world's widens it, if the budget allows. A query about any other tick
         * resimulates and puts the world back, so it is refused during a tick, a look-ahead or {@link Timeline#draw}.
         *
         * <p><b>The budget.</b> Keyframes add about a quarter to what the ticks cost. The dense window gets a copy of
         * the state and a fifth of the budget. Events get an eighth, and those that are forgotten are logged again when
         * they are needed. Input and edits get what they need, and a tick with a new delta takes 84 bytes. Keyframes
         * get the rest, and are thinned most where they are farthest from the present and from the tick being shown. The
         * oldest ticks go only when thinning is not enough, which is a {@link Shortfall}, or by {@link #keepSeconds} or
         * {@link #keepTicks}.
         *
         * <p>The least budget is about 100 kB plus four and a half times the state if every component has change marks,
         * and about six times the state without. Outside the budget, core holds its last copy of the state through a
         * soft reference, and a resimulation needs up to three more while it lasts.
         */
        public Builder runAgain() {
            runsAgain = true;
            return this;
        }

        /** As {@link #runAgain()}, with a keyframe every so many ticks, however long they take. */
        public Builder runAgain(long keyframeTicks) {
            requirePositive("The number of ticks between keyframes", (double) keyframeTicks);
            this.keyframeTicks = keyframeTicks;
            return runAgain();
        }

        /**
         * As {@link #runAgain()}, for a large world with rooms. It also records the watched rooms on every tick, and a
         * {@linkplain dev.offstage.history.playback.Playhead#holdRewind held rewind} writes back only those, with the focus
         * going back to where it was. Playing on replays them in the same way. The other rooms follow when the playhead
         * stops or is back where it began, or when a call asks about them.
         *
         * <p><i>Watched</i> are the rooms in focus and those that it or a pin keeps above {@code ABSTRACT}, with all
         * that is in them; every entity in no room; the rooms' and doors' own entities; and tracked state. While the
         * world is rewound in part:
         *
         * <ul>
         *   <li>Asking Offstage or a mapper about another room, ticking, applying a command, recording, saving or
         *       taking a digest first brings the whole world to the tick, at the cost of a seek. If that happens on
         *       the first frame, or twice within 256 ticks, the rest of the hold moves all rooms. In a presentation
         *       system it is refused.
         *   <li>A write to a watched entity is undone by the next move, but letting go or any of those calls keeps it.
         *   <li>Creating or deleting an entity is undone by the next frame. Those calls undo it and throw, so use a
         *       command.
         *   <li>Artemis's subscriptions still list the entities of other rooms, at their later tick. A system that goes
         *       through one brings the whole world along, and may then find an entity gone. So draw from {@code
         *       rooms.entities}, and get components from their mappers instead of keeping them.
         * </ul>
         *
         * <p>An entity that leaves a watched room during the rewind, or was born after the last keyframe before the
         * tick of letting go, may come back with new component instances. Hold entities by id, and make derived state
         * in facets or rebuild hooks.
         *
         * <p>The record of the watched rooms has a fifth of the budget, and begins anew when a room or a door is made
         * or removed. Beyond it, or if the focus is not where it was at the world's tick, the rewind keeps the present
         * focus and pauses for a seek every few hundred ticks.
         *
         * <p>The whole world is rewound, as without this option, if more than 64 rooms are watched, in the first rewind
         * after an exception, and in a game with a sampler or {@link Timeline#keepRecentTicksDense}.
         */
        public Builder rewindWatchedRooms() {
            rewindsWatchedRooms = true;
            return runAgain();
        }

        /** Whether playing on from the past keeps the future as a {@link Branch}. By default it is dropped. */
        public Builder keepBranches(boolean keep) {
            keepsBranches = keep;
            return this;
        }

        /**
         * How far back to keep, as a sum of {@code world.delta}. Infinity leaves it to the other limits. The default is 60,
         * or infinity with {@link #runAgain()}.
         */
        public Builder keepSeconds(double seconds) {
            requirePositive("keepSeconds", seconds);
            this.seconds = seconds;
            return this;
        }

        /** How many ticks back to keep, for games that count ticks and set no delta. No limit by default. */
        public Builder keepTicks(long ticks) {
            requirePositive("keepTicks", (double) ticks);
            this.ticks = ticks;
            return this;
        }

        /** How many undo points to keep; the oldest go first. By default only {@link #maxBytes} limits them. */
        public Builder keepUndoPoints(int points) {
            requirePositive("keepUndoPoints", points);
            undoPoints = points;
            return this;
        }

        /**
         * The most heap that the timeline may hold, its copy of the present included; 64 MB by default.
         *
         * <p>Dense history refuses a budget below twice the world's state. In its copy of the present, an array takes
         * about its own size again, and each object inside a value 90 bytes or more. The changes, the input and the
         * event logs count too, and the first undo point or branch takes one more copy of the state. So do objects that
         * the state has let go of, with their derived fields, because a rewind brings back the very object. Recording
         * leaves up to a third free for what rewinds and queries unpack, so {@link Timeline#bytes} may settle below the
         * budget.
         *
         * <p>The count is an estimate for HotSpot with a heap below 32 GB. It cannot see who else holds an object that
         * the state has let go of, so mark a field shared, rather than derived, if it points at something large that
         * lives on. Nor can it see the spare capacity of an {@code ArrayList}, {@code ArrayDeque} or
         * {@code PriorityQueue}, so history trims one that the state lets go of, which leaves its content and iterators
         * as they are. A queue that is not empty, and a collection in a derived field or an immutable value, are left
         * alone and counted by their size.
         */
        public Builder maxBytes(long bytes) {
            requirePositive("maxBytes", (double) bytes);
            this.bytes = bytes;
            return this;
        }

        /**
         * Says whom to tell, once for each timeline, when {@link #maxBytes} first keeps it shorter than was asked for. By
         * default that is a warning through {@link System.Logger}. The listener runs at the end of a record, on the
         * world's thread.
         */
        public Builder onShortfall(Consumer<Shortfall> listener) {
            onShortfall = listener;
            return this;
        }

        /**
         * Keeps these systems or subscription listeners from hearing {@code inserted} and {@code removed} during a
         * restore. Mute those whose callbacks are game events, such as dropping loot or playing a sound, and leave
         * those that keep an index or a render batch right.
         *
         * <p>Their subscriptions stay right. Listeners that keep undoing a restore are muted for the rest of it. A link
         * listener cannot be muted, and asks {@code simulation.isRestoring()} instead.
         */
        public Builder mute(Class<?>... types) {
            Collections.addAll(muted, types);
            return this;
        }

        /** Names the systems that {@link Timeline#draw} runs. They run in the world's order. */
        @SafeVarargs
        public final Builder presentation(Class<? extends BaseSystem>... systems) {
            for (Class<? extends BaseSystem> system : systems) {
                presentation.add(system);
            }
            return this;
        }

        /**
         * Declares a time stream: a block of ids outside the simulation, with a timeline of its own.
         *
         * @param capacity how many entities it can have at once
         * @param keepSeconds how far back it keeps
         * @param maxBytes its own byte budget
         */
        public Builder stream(String name, int capacity, double keepSeconds, long maxBytes) {
            requirePositive("The length of stream '" + name + "'", keepSeconds);
            requirePositive("The budget of stream '" + name + "'", (double) maxBytes);
            if (capacity < 1 || capacity > MAX_STREAM_CAPACITY) {
                throw new OffstageException("The capacity of stream '" + name + "' is " + capacity + ": use 1 to "
                        + MAX_STREAM_CAPACITY + ".");
            }
            StreamOptions options = new StreamOptions(capacity, new Limits(keepSeconds, Long.MAX_VALUE, maxBytes));
            if (streams.putIfAbsent(name, options) != null) {
                throw new OffstageException("There is a stream '" + name + "' already. Choose another name.");
            }
            return this;
        }

        private static void requirePositive(String what, double value) {
            if (!(value > 0)) {
                throw new OffstageException(what + " is " + value + ": use a number above zero.");
            }
        }

        /** The plugin, which any number of worlds can use. */
        public History build() {
            return new History(this);
        }
    }
}
