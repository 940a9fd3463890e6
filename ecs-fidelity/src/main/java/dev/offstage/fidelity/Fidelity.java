package dev.offstage.fidelity;

import com.artemis.ArtemisPlugin;
import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.WorldConfiguration;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.OffstageException;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.artemis.SystemList;
import dev.offstage.fidelity.internal.levels.FacetDefinition;
import dev.offstage.fidelity.internal.memo.Motions;
import dev.offstage.fidelity.internal.wiring.LayoutUsers;
import dev.offstage.fidelity.internal.wiring.Options;
import dev.offstage.fidelity.motion.Motion;
import dev.offstage.fidelity.walking.PathFinder;
import dev.offstage.fidelity.walking.TileGrid;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/**
 * The plugin that gives a world {@link Rooms}, {@link Flights}, {@link Walkers} and {@link Meetings}, and {@link Core} if it has none. It is immutable, so
 * it can serve many worlds if its facets' hooks can.
 */
public final class Fidelity implements ArtemisPlugin {
    private final Options options;

    private Fidelity(Options options) {
        this.options = options;
    }

    /** Starts from the defaults: no motion, no facets, focused rooms real and all others abstract. */
    public static Builder builder() {
        return new Builder();
    }

    @Override
    public void setup(WorldConfigurationBuilder builder) {
        builder.dependsOn(Core.class);
        builder.with(WorldConfigurationBuilder.Priority.HIGHEST - 1, systems());
    }

    /** Adds fidelity to a plain configuration, ahead of the game's systems, with a default {@link Core} if it has none yet. */
    public WorldConfiguration addTo(WorldConfiguration configuration) {
        if (!Kernel.isIn(configuration)) {
            new Core().addTo(configuration);
        }
        SystemList.addAfter(configuration, Simulation.class, systems());
        return configuration;
    }

    private BaseSystem[] systems() {
        Rooms rooms = new Rooms(options);
        return new BaseSystem[] {rooms, new Flights(rooms), new Walkers(rooms), new Meetings(rooms)};
    }

    /** Options for {@link Fidelity}. A number out of range is refused with an {@link OffstageException}. */
    public static final class Builder {
        private static final int MAX_MOTIONS = 64;
        private static final int MAX_MEMO = 1 << 26;
        private static final int MAX_FLIGHTS = 1 << 26;

        private final List<FacetDefinition> facets = new ArrayList<>();
        private final List<String> names = new ArrayList<>(List.of(""));
        private final List<Motion<?>> motions = new ArrayList<>(List.of(Options.NoMotion.INSTANCE));
        private PathFinder<?> finder = TileGrid.finder();
        private long pathMemoBytes = 128L << 20;
        private Level neighbourLevel = Level.ABSTRACT;
        private int neighbourDepth;
        private int linger;
        private int memoCapacity = 1 << 20;
        private int maxFlights = 1 << 24;
        private Predicate<String> collidesAtTickEnd = room -> false;

        private Builder() {}

        /** The main motion: how flights move unless they are launched with another. A game without flights needs none. */
        public Builder motion(Motion<?> motion) {
            motions.set(0, Objects.requireNonNull(motion, "motion"));
            return this;
        }

        /**
         * Adds a further motion, of at most 63, with a layout of its own in each room. {@link Flights#using} launches with it.
         *
         * @param name identifies it in saves
         */
        public Builder motion(String name, Motion<?> motion) {
            Objects.requireNonNull(motion, "motion");
            if (name.equals(LayoutUsers.WALKERS) || new Motions(names, motions).withCode(Motions.codeOf(name)) >= 0) {
                throw new OffstageException("The name \"" + name + "\" is taken, or has the hash code of another"
                        + " motion's. Give this motion another name.");
            }
            if (motions.size() == MAX_MOTIONS) {
                throw new OffstageException("A world can have " + MAX_MOTIONS + " motions. Let one serve several kinds"
                        + " of flight, and tell those apart by Body.data.");
            }
            names.add(name);
            motions.add(motion);
            return this;
        }

        /** How {@link Walkers} find their way within a room; by default on a {@link TileGrid}. */
        public Builder pathFinder(PathFinder<?> finder) {
            this.finder = Objects.requireNonNull(finder, "finder");
            return this;
        }

        /**
         * About how much heap the walkers' remembered paths may take; 128 MiB by default. Those that are not being used
         * make way. With 0, every path is searched for.
         *
         * <p>A path across a room is remembered under the floor's content. A route through several rooms is remembered until
         * an edit could change it, or a door is added anywhere. A goal that is walled in or locked away is refused at once;
         * where both sides of that border are large, the first order searches about one of them. Floors and layouts that
         * rooms no longer have are kept within a further 16 MiB, in case they come back.
         */
        public Builder pathMemoBytes(long bytes) {
            if (bytes < 0) {
                throw new OffstageException("The size of the path memo is " + bytes + " bytes: use 0 or more.");
            }
            pathMemoBytes = bytes;
            return this;
        }

        /** Adds a facet, of at most 64. Facets attach in this order, and are released in reverse. */
        public Builder facet(Facet facet) {
            if (facets.size() == Long.SIZE) {
                throw new OffstageException("A world can have 64 facets. Merge those with the same levels and aspect.");
            }
            Objects.requireNonNull(facet, "facet");
            facets.add(new FacetDefinition(facet.levels, facet.aspect, facet.cargo, facet.components, facet::hooksIn));
            return this;
        }

        /** Adds a facet with an attach hook. See {@link Facet}. */
        @SafeVarargs
        public final Builder facet(
                Levels levels, Aspect.Builder aspect, IntConsumer attach, Class<? extends Component>... components) {
            return facet(Facet.of(levels, aspect, components).onAttach(attach));
        }

        /**
         * Runs the rooms within {@code depth} steps of a focused one at this level. A step is an edge, a corner, a
         * portal or a connection. By default only the focus counts.
         */
        public Builder neighbours(Level level, int depth) {
            neighbourLevel = Objects.requireNonNull(level, "level");
            neighbourDepth = inRange("The depth of neighbours", depth, Integer.MAX_VALUE);
            return this;
        }

        /** How many ticks a room keeps its level after the focus has moved away; 0 by default. */
        public Builder linger(int ticks) {
            linger = inRange("The linger time", ticks, Integer.MAX_VALUE);
            return this;
        }

        /**
         * The most legs to remember; 1,048,576 by default. Each one held takes about 140 bytes. With 0, every leg in an
         * abstract room is probed.
         *
         * <p>A full memo evicts the legs that are not being hit. Once it is a sixteenth full, it keeps a leg only on seeing
         * it a second time. A leg is not kept if the common period of the obstacles that it meets is over 65,535 ticks, or
         * if more than four of them in turn lengthen that period. A room whose layout changes again within 8 to 72 ticks, depending on
         * how long its legs are, is stepped until it has been left alone for as long.
         */
        public Builder memoCapacity(int legs) {
            memoCapacity = inRange("The memo's capacity", legs, MAX_MEMO);
            return this;
        }

        /**
         * The most flights in the air at once, ordinary and light together; 16,777,216 by default, and 67,108,864 at
         * most. One more launch is refused. Each takes a few hundred bytes, so lower this to what the heap can hold: a
         * game that never lets its flights end is then told so before it runs out of memory.
         */
        public Builder maxFlights(int flights) {
            maxFlights = inRange("The limit on flights", flights, MAX_FLIGHTS);
            return this;
        }

        /**
         * Chooses the rooms, by a pure test of their names, in which flights collide only if they overlap at the end of a tick,
         * so that fast ones can pass through each other. By default there are none. It is no part of saves or digests.
         */
        public Builder collideAtTickEnd(Predicate<String> roomName) {
            collidesAtTickEnd = Objects.requireNonNull(roomName, "roomName");
            return this;
        }

        /** The plugin. */
        public Fidelity build() {
            return new Fidelity(new Options(
                    new Motions(List.copyOf(names), List.copyOf(motions)),
                    finder,
                    pathMemoBytes,
                    List.copyOf(facets),
                    neighbourLevel,
                    neighbourDepth,
                    linger,
                    memoCapacity,
                    maxFlights,
                    collidesAtTickEnd));
        }

        private static int inRange(String what, int value, int most) {
            if (value < 0 || value > most) {
                throw new OffstageException(what + " is " + value + ": use 0 to " + most + ".");
            }
            return value;
        }
    }
}
