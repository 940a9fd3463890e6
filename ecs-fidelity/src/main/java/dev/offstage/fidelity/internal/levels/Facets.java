package dev.offstage.fidelity.internal.levels;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.artemis.QuietListener;
import dev.offstage.core.internal.ids.IdSet;
import dev.offstage.core.internal.input.Resimulation;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.core.internal.world.Failures;
import dev.offstage.fidelity.Facet;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.internal.flights.FlightStore;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each entity's facets in line with its components, or its cargo, and its room's level. A set of facets is a
 * {@code long}, with a bit for each in the order of their declaration.
 *
 * <p>A facet is attached whole or not at all: if one of its hooks throws, its components go.
 */
public final class Facets implements Resimulation.Rebuildable {
    private final World world;
    private final Simulation simulation;
    private final Roster roster;
    private final FlightStore flights;
    private final Activity activity;
    private final RoomGraph graph;
    private final List<FacetDefinition> declared;
    private final long atAbstract;
    private final long atPhysics;
    private final long atReal;
    private final long forLightFlights;

    // These are empty until it has subscribed.
    private Wired[] facets = {};
    private Watcher[] watchers = {};
    private long forRooms;
    private boolean subscribed;

    /** For each entity, the facets that it has. */
    private long[] attached = new long[0];

    /** The entities that have any. Most have none, and this is small enough to stay in the cache. */
    private final IdSet hasAny = new IdSet();

    /** For each light flight that has facets, the cargo that they were made from. */
    private long[] cargoes = new long[0];

    /** The entity whose facet for light flights is being released, or -1. */
    private int releasing = -1;

    private boolean suspended;

    /** Whether no entity is to get a facet, because they have been {@link #setAside set aside}. */
    private boolean aside;

    /** Whether a hook has thrown since the last rebuild, so that entities may lack their facets. */
    private boolean incomplete;

    public Facets(
            World world,
            RoomGraph graph,
            Roster roster,
            FlightStore flights,
            List<FacetDefinition> declared,
            Activity activity) {
        this.world = world;
        this.graph = graph;
        this.roster = roster;
        this.flights = flights;
        this.declared = declared;
        this.activity = activity;
        simulation = world.getSystem(Simulation.class);
        atAbstract = bits(declared, facet -> facet.levels().contains(Level.ABSTRACT));
        atPhysics = bits(declared, facet -> facet.levels().contains(Level.PHYSICS));
        atReal = bits(declared, facet -> facet.levels().contains(Level.REAL));
        forLightFlights = bits(declared, facet -> facet.aspect() == null);
    }

    /**
     * Starts to follow the entities, unless it does already. This waits until the game's systems have subscribed, so
     * that their callbacks come first and still find an entity's facets.
     */
    public void subscribe() {
        if (subscribed) {
            return;
        }
        subscribed = true;
        facets = declared.stream().map(Wired::new).toArray(Wired[]::new);
        forRooms =
                bits(List.of(facets), facet -> facet.matches != null && requiresAComponent(facet.matches.getAspect()));
        watchers = Arrays.stream(facets)
                .map(facet -> facet.matches)
                .filter(Objects::nonNull)
                .distinct()
                .map(matches -> new Watcher(matches, bits(List.of(facets), facet -> facet.matches == matches)))
                .toArray(Watcher[]::new);
        Arrays.stream(watchers).forEach(watcher -> watcher.matches.addSubscriptionListener(watcher));
        world.getAspectSubscriptionManager().get(Aspect.all()).addSubscriptionListener(new Deletions());
    }

    /** While a restore is writing, entities are not fit to be read, and nothing follows them. It reports its own changes. */
    public void setSuspended(boolean suspended) {
        this.suspended = suspended;
    }

    /** Whether a release hook is running for this light flight, which a restore may already have made something else. */
    public boolean isReleasingLight(int entity) {
        return entity >= 0 && entity == releasing;
    }

    /** The cargo that a light flight's facets were made from. */
    public long attachedCargo(int entity) {
        return cargoes[entity];
    }

    /** A component that some facet adds and that the aspect names in any way, or null. */
    public @Nullable Class<? extends Component> componentIn(Aspect.Builder builder) {
        subscribe();
        Aspect aspect = builder.build(world);
        for (Wired facet : facets) {
            for (ComponentMapper<?> mapper : facet.mappers) {
                int index = mapper.getType().getIndex();
                if (aspect.getAllSet().get(index)
                        || aspect.getOneSet().get(index)
                        || aspect.getExclusionSet().get(index)) {
                    return mapper.getType().getType();
                }
            }
        }
        return null;
    }

    public void update(int entity) {
        releaseUnwanted(entity);
        attachWanted(entity);
    }

    public void releaseAll(int entity) {
        while (attachedTo(entity) != 0) {
            release(entity, last(attachedTo(entity)));
        }
    }

    /** Follows a restore that changed the entity: updates in place the facets that can be, and releases the others. */
    public void restored(int entity) {
        for (long bits = attachedTo(entity); bits != 0; bits = (bits ^ Long.highestOneBit(bits)) & attachedTo(entity)) {
            int index = last(bits);
            boolean kept = false;
            boolean threw = true;
            activity.setInHook(true);
            try {
                kept = (inRange(entity) & 1L << index) != 0
                        && matches(entity, index)
                        && (facets[index].matches != null || cargoes[entity] == flights.cargo(entity))
                        && facets[index].hooks.update(entity);
                threw = false;
            } finally {
                activity.setInHook(false);
                if (threw) {
                    fail();
                }
                if (!kept) {
                    release(entity, index);
                }
            }
        }
    }

    /**
     * Takes all facets away for a resimulation that will be discarded, and calls no hook. Core gives their components
     * back with the rest of the world, and the action that is returned then counts them as attached again.
     */
    public Runnable setAside() {
        if (aside) {
            return () -> {};
        }
        aside = true;
        boolean wasIncomplete = incomplete;
        Int2LongMap taken = new Int2LongOpenHashMap();
        for (int entity = hasAny.next(0); entity >= 0; entity = hasAny.next(entity + 1)) {
            long bits = attached[entity];
            taken.put(entity, bits);
            setAttached(entity, 0);
            for (; bits != 0; bits &= bits - 1) {
                removeComponents(entity, facets[Long.numberOfTrailingZeros(bits)]);
            }
        }
        return () -> {
            aside = false;
            taken.keySet().forEach(entity -> setAttached(entity, thoseWithComponents(entity, taken.get(entity))));
            if (wasIncomplete) {
                fail(); // the rebuild that was due has been spent on a world without facets
            }
        };
    }

    @Override
    public void takeDown() {
        aside = true;
        releaseEverything();
    }

    @Override
    public void build() {
        aside = false;
        for (RoomNode node : List.copyOf(graph.nodes())) {
            IntBag inside = roster.list(node, true, new IntBag());
            update(node.entity);
            for (int i = 0; i < inside.size(); i++) {
                update(inside.get(i));
            }
        }
    }

    /** An exception may have stopped the world half way back. */
    private long thoseWithComponents(int entity, long wanted) {
        long whole = simulation.isAlive(entity) ? wanted : 0;
        for (long bits = whole; bits != 0; bits &= bits - 1) {
            for (ComponentMapper<?> mapper : facets[Long.numberOfTrailingZeros(bits)].mappers) {
                whole &= mapper.has(entity) ? -1 : ~Long.lowestOneBit(bits);
            }
        }
        return whole;
    }

    public void releaseEverything() {
        incomplete = false;
        for (int entity = hasAny.next(0); entity >= 0; entity = hasAny.next(entity + 1)) {
            releaseAll(entity);
        }
    }

    /** Releases the facets of those that are deleted. A hook that throws does not keep the rest from their last chance. */
    private void releaseDeleted(IntBag entities) {
        Failures failures = null;
        for (int i = 0; i < entities.size(); i++) {
            while (hasAny.contains(entities.get(i)) && !simulation.isAlive(entities.get(i))) {
                try {
                    releaseAll(entities.get(i));
                } catch (Throwable failure) {
                    failures = failures != null ? failures : new Failures();
                    failures.add(failure);
                }
            }
        }
        if (failures != null) {
            failures.throwFirst();
        }
    }

    private void attachWanted(int entity) {
        if (aside) {
            return;
        }
        subscribe();
        // During a tick an entity may be half made, so it waits until Artemis has flushed it into the subscription.
        long ready = simulation.isTicking() && !flights.isLight(entity) ? subscribed(entity) : -1;
        for (long bits = ready == 0 ? 0 : ready & inRange(entity) & ~attachedTo(entity); bits != 0; bits &= bits - 1) {
            int index = Long.numberOfTrailingZeros(bits);
            if (matches(entity, index)) {
                attach(entity, index);
            }
        }
    }

    /** The facets whose subscriptions have the entity. */
    private long subscribed(int entity) {
        long bits = 0;
        for (Watcher watcher : watchers) {
            bits |= watcher.matches.getActiveEntityIds().get(entity) ? watcher.watched : 0;
        }
        return bits;
    }

    /** Whether any facet comes or goes between two levels. */
    boolean differ(Level from, Level to) {
        return at(from) != at(to);
    }

    /** Does nothing for a deleted entity, which keeps its facets until the next flush. */
    void releaseUnwanted(int entity) {
        if (!hasAny.contains(entity) || !simulation.isAlive(entity)) {
            return;
        }
        long inRange = inRange(entity);
        for (long bits = attachedTo(entity); bits != 0; bits ^= Long.highestOneBit(bits)) {
            int index = last(bits);
            if ((inRange & 1L << index) == 0 || !matches(entity, index)) {
                release(entity, index);
            }
        }
    }

    private boolean isSuspended() {
        return suspended && simulation.isRestoring();
    }

    private long inRange(int entity) {
        RoomNode node = roster.roomOf(entity);
        if (node != null) {
            return at(node.level) & (flights.isLight(entity) ? forLightFlights : ~forLightFlights);
        }
        RoomNode itself = graph.find(entity);
        return itself == null ? 0 : at(itself.level) & forRooms;
    }

    private long at(Level level) {
        return level == Level.ABSTRACT ? atAbstract : level == Level.PHYSICS ? atPhysics : atReal;
    }

    private static boolean requiresAComponent(Aspect aspect) {
        return !aspect.getAllSet().isEmpty() || !aspect.getOneSet().isEmpty();
    }

    private void attach(int entity, int index) {
        if (entity >= attached.length) {
            attached = Arrays.copyOf(attached, entity + entity / 2 + 1);
        }
        if (facets[index].matches == null) {
            cargoes = entity < cargoes.length ? cargoes : Arrays.copyOf(cargoes, attached.length);
            cargoes[entity] = flights.cargo(entity);
        }
        setAttached(entity, attached[entity] | 1L << index);
        boolean whole = false;
        activity.setInHook(true);
        try {
            for (ComponentMapper<?> mapper : facets[index].mappers) {
                mapper.create(entity);
            }
            facets[index].hooks.attach(entity);
            whole = true;
        } finally {
            activity.setInHook(false);
            if (!whole) {
                setAttached(entity, attached[entity] & ~(1L << index));
                removeComponents(entity, facets[index]);
                fail();
            }
        }
    }

    private void release(int entity, int index) {
        setAttached(entity, attached[entity] & ~(1L << index));
        int outer = releasing;
        releasing = facets[index].matches == null ? entity : -1;
        boolean whole = false;
        activity.setInHook(true);
        try {
            facets[index].hooks.release(entity);
            whole = true;
        } finally {
            activity.setInHook(false);
            releasing = outer;
            removeComponents(entity, facets[index]);
            if (!whole) {
                fail();
            }
        }
    }

    private void fail() {
        incomplete = true;
        activity.interrupt();
    }

    private void removeComponents(int entity, Wired facet) {
        // A deleted entity keeps its components for the game's own callbacks.
        for (int i = 0; i < facet.mappers.length && simulation.isAlive(entity); i++) {
            if ((attached[entity] & facet.sharers[i]) == 0) {
                facet.mappers[i].remove(entity);
            }
        }
    }

    private boolean matches(int entity, int index) {
        Wired facet = facets[index];
        if (facet.matches != null) {
            return simulation.isAlive(entity) && facet.matches.getAspect().isInterested(world.getEntity(entity));
        }
        return flights.isLight(entity) && declared.get(index).isForCargo(flights.cargo(entity));
    }

    private long attachedTo(int entity) {
        return hasAny.contains(entity) ? attached[entity] : 0;
    }

    private void setAttached(int entity, long bits) {
        attached[entity] = bits;
        hasAny.set(entity, bits != 0);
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
        final Facet.Hooks hooks;

        /** Null in a facet for light flights. */
        final @Nullable EntitySubscription matches;

        final ComponentMapper<?>[] mappers;

        /** For each component, the facets that add it. It stays until the last of them is released. */
        final long[] sharers;

        Wired(FacetDefinition facet) {
            facet.components().forEach(simulation.state()::derived);
            Aspect.Builder aspect = facet.aspect();
            matches =
                    aspect == null ? null : world.getAspectSubscriptionManager().get(aspect.copy());
            mappers = facet.components().stream().map(world::getMapper).toArray(ComponentMapper<?>[]::new);
            sharers = facet.components().stream()
                    .mapToLong(
                            type -> bits(declared, other -> other.components().contains(type)))
                    .toArray();
            hooks = facet.hooks().apply(world);
        }
    }

    /** Follows entities that begin or cease to match. */
    private final class Watcher implements EntitySubscription.SubscriptionListener, QuietListener {
        final EntitySubscription matches;

        /** The facets of its subscription. */
        final long watched;

        Watcher(EntitySubscription matches, long watched) {
            this.matches = matches;
            this.watched = watched;
        }

        @Override
        public void inserted(IntBag entities) {
            for (int i = 0; i < entities.size() && !isSuspended(); i++) {
                if ((inRange(entities.get(i)) & watched) != 0) {
                    update(entities.get(i));
                }
            }
        }

        @Override
        public void removed(IntBag entities) {
            for (int i = 0; i < entities.size() && !isSuspended(); i++) {
                if (hasAny.contains(entities.get(i))) {
                    update(entities.get(i));
                }
            }
        }
    }

    private final class Deletions implements EntitySubscription.SubscriptionListener, QuietListener {
        @Override
        public void inserted(IntBag entities) {}

        @Override
        public void removed(IntBag entities) {
            releaseDeleted(entities);
        }
    }
}
