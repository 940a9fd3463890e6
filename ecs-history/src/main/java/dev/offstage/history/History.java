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
         * <p>The game promises one thing: while {@link Timeline#isRewoundInPart}, it neither reads nor writes the
         * components of an entity in a room that is not watched.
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

        /** The most heap that the timeline may hold, its copy of the present included; 64 MB by default. */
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
