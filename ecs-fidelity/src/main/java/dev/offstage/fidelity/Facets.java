package dev.offstage.fidelity;

import com.artemis.Aspect;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.utils.BitVector;
import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.artemis.QuietListener;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Keeps each entity's facets in line with its components and its room's level. */
final class Facets {
    private final World world;
    private final Simulation simulation;
    private final Roster roster;
    private final BooleanSupplier isTorn;
    private final Wired[] facets;

    // A bit for each facet whose range holds the level.
    private final long whenAbstract;
    private final long whenPhysics;
    private final long whenReal;

    private final long tags;

    /** The entities that subscriptions have heard of. */
    private final BitVector flushed;

    /** For each entity, a bit for each facet that it has. */
    private long[] attached = new long[0];

    /** The entities that have any. Most have none, and this is small enough to stay in the cache. */
    private final BitVector hasAny = new BitVector();

    Facets(World world, Simulation simulation, Roster roster, List<Facet> declared, BooleanSupplier isTorn) {
        this.isTorn = isTorn;
        this.world = world;
        this.simulation = simulation;
        this.roster = roster;
        facets = declared.stream().map(facet -> new Wired(facet, declared)).toArray(Wired[]::new);
        whenAbstract = bits(declared, facet -> facet.levels.contains(Level.ABSTRACT));
        whenPhysics = bits(declared, facet -> facet.levels.contains(Level.PHYSICS));
        whenReal = bits(declared, facet -> facet.levels.contains(Level.REAL));
        tags = bits(declared, Facet::isTag);
        flushed = world.getAspectSubscriptionManager().get(Aspect.all()).getActiveEntityIds();
        Arrays.stream(facets)
                .map(facet -> facet.matches)
                .distinct()
                .forEach(matches -> matches.addSubscriptionListener(
                        new Watcher(bits(List.of(facets), facet -> facet.matches == matches))));
    }

    /** Whether any facet comes or goes between two levels. */
    boolean differ(Level from, Level to) {
        return at(from) != at(to);
    }

    void update(int entity) {
        // During a tick, an entity may be half made. It gets its facets when Artemis next flushes.
        boolean ticking = simulation.isTicking();
        if (ticking && !flushed.get(entity) && attachedTo(entity) == 0) {
            return;
        }
        RoomNode node = roster.roomOf(entity);
        long inRange = node == null ? 0 : at(node.level);
        if ((inRange | attachedTo(entity)) == 0 || !simulation.isAlive(entity)) {
            return;
        }
        for (long bits = attachedTo(entity); bits != 0; bits ^= Long.highestOneBit(bits)) {
            int index = last(bits);
            if ((inRange & 1L << index) == 0 || !matches(entity, index)) {
                release(entity, index);
            }
        }
        for (long bits = inRange & ~attachedTo(entity); bits != 0; bits &= bits - 1) {
            int index = Long.numberOfTrailingZeros(bits);
            if ((!ticking || facets[index].matches.getActiveEntityIds().get(entity)) && matches(entity, index)) {
                attach(entity, index);
            }
        }
    }

    void releaseAll(int entity) {
        releaseAllBut(entity, 0);
    }

    /** Releases the facets that may have been made from values which have changed since. */
    void releaseStale(int entity) {
        releaseAllBut(entity, tags);
    }

    private void releaseAllBut(int entity, long kept) {
        while ((attachedTo(entity) & ~kept) != 0) {
            release(entity, last(attachedTo(entity) & ~kept));
        }
    }

    private void attach(int entity, int index) {
        if (entity >= attached.length) {
            attached = Arrays.copyOf(attached, entity + entity / 2 + 1);
        }
        attached[entity] |= 1L << index;
        hasAny.set(entity);
        for (ComponentMapper<?> mapper : facets[index].mappers) {
            mapper.create(entity);
        }
        facets[index].declared.attach.accept(entity);
    }

    private void release(int entity, int index) {
        Wired facet = facets[index];
        attached[entity] &= ~(1L << index);
        hasAny.set(entity, attached[entity] != 0);
        facet.declared.release.accept(entity);
        // A deleted entity keeps its components for the game's own callbacks.
        for (int i = 0; i < facet.mappers.length && simulation.isAlive(entity); i++) {
            if ((attached[entity] & facet.sharers[i]) == 0) {
                facet.mappers[i].remove(entity);
            }
        }
    }

    private boolean matches(int entity, int index) {
        return facets[index].matches.getAspect().isInterested(world.getEntity(entity));
    }

    private long at(Level level) {
        return level == Level.ABSTRACT ? whenAbstract : level == Level.PHYSICS ? whenPhysics : whenReal;
    }

    private long attachedTo(int entity) {
        return hasAny.get(entity) ? attached[entity] : 0;
    }

    private static int last(long bits) {
        return Long.SIZE - 1 - Long.numberOfLeadingZeros(bits);
    }

    private static <T> long bits(List<T> facets, Predicate<T> chosen) {
        long bits = 0;
        for (int i = 0; i < facets.size(); i++) {
            bits |= chosen.test(facets.get(i)) ? 1L << i : 0;
        }
        return bits;
    }

    /** A facet in this world. */
    private final class Wired {
        final Facet declared;
        final EntitySubscription matches;
        final ComponentMapper<?>[] mappers;

        /** For each component, the facets that add it. It stays until the last of them is released. */
        final long[] sharers;

        Wired(Facet facet, List<Facet> all) {
            declared = facet;
            facet.components.forEach(simulation.state()::derived);
            matches = world.getAspectSubscriptionManager().get(facet.aspect.copy());
            mappers = facet.components.stream().map(world::getMapper).toArray(ComponentMapper<?>[]::new);
            sharers = facet.components.stream()
                    .mapToLong(type -> bits(all, other -> other.components.contains(type)))
                    .toArray();
        }
    }

    /** Follows entities that begin or cease to match. A restore reports its own, once it is whole. */
    private final class Watcher implements EntitySubscription.SubscriptionListener, QuietListener {
        /** A bit for each facet of its subscription. */
        private final long watched;

        Watcher(long watched) {
            this.watched = watched;
        }

        @Override
        public void inserted(IntBag entities) {
            if (isTorn.getAsBoolean()) {
                return;
            }
            for (int i = 0; i < entities.size(); i++) {
                RoomNode node = roster.roomOf(entities.get(i));
                if (node != null && (at(node.level) & watched) != 0) {
                    update(entities.get(i));
                }
            }
        }

        @Override
        public void removed(IntBag entities) {
            if (isTorn.getAsBoolean()) {
                return;
            }
            for (int i = 0; i < entities.size(); i++) {
                if (hasAny.get(entities.get(i))) {
                    update(entities.get(i));
                }
            }
        }
    }
}
