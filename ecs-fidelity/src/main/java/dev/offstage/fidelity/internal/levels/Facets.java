package dev.offstage.fidelity.internal.levels;

import static dev.offstage.fidelity.internal.levels.AttachedFacets.last;
import static dev.offstage.fidelity.internal.levels.WiredFacet.bits;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.artemis.QuietListener;
import dev.offstage.core.internal.input.Resimulation;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.internal.flights.FlightStore;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each entity's facets in line with its components, or its cargo, and its room's level. A set of facets is a
 * {@code long}, with a bit for each in the order of their declaration.
 */
public final class Facets implements Resimulation.Rebuildable {
    private final World world;
    private final Simulation simulation;
    private final Roster roster;
    private final FlightStore flights;
    private final AttachedFacets attached;
    private final RoomGraph graph;
    private final List<FacetDefinition> declared;
    private final long atAbstract;
    private final long atPhysics;
    private final long atReal;
    private final long forLightFlights;

    // These are empty until it has subscribed.
    private WiredFacet[] facets = {};
    private Watcher[] watchers = {};
    private long forRooms;
    private boolean subscribed;

    private boolean suspended;

    /** Whether no entity is to get a facet, because they have been {@link #setAside set aside}. */
    private boolean aside;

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

        simulation = world.getSystem(Simulation.class);
        attached = new AttachedFacets(simulation, flights, activity);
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
        facets = declared.stream()
                .map(facet -> new WiredFacet(facet, declared, world))
                .toArray(WiredFacet[]::new);
        attached.use(facets);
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
        return attached.isReleasingLight(entity);
    }

    /** The cargo that a light flight's facets were made from. */
    public long attachedCargo(int entity) {
        return attached.cargoOf(entity);
    }

    /** A component that some facet adds and that the aspect names in any way, or null. */
    public @Nullable Class<? extends Component> componentIn(Aspect.Builder builder) {
        subscribe();
        Aspect aspect = builder.build(world);
        for (WiredFacet facet : facets) {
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
        attached.releaseAll(entity);
    }

    /** Follows a restore that changed the entity: updates in place the facets that can be, and releases the others. */
    public void restored(int entity) {
        for (long bits = attached.of(entity);
                bits != 0;
                bits = (bits ^ Long.highestOneBit(bits)) & attached.of(entity)) {
            int index = last(bits);
            attached.updateOrRelease(entity, index, (inRange(entity) & 1L << index) != 0 && matches(entity, index));
        }
    }

    /**
     * Takes all facets away for a resimulation that will be discarded, and calls no hook. Core puts their components
     * back with the rest of the world, and the action that is returned then counts them as attached again.
     */
    public Runnable setAside() {
        if (aside) {
            return () -> {};
        }
        aside = true;
        Runnable countAgain = attached.setAside();
        return () -> {
            aside = false;
            countAgain.run();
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

    public void releaseEverything() {
        attached.releaseEverything();
    }

    private void attachWanted(int entity) {
        if (aside) {
            return;
        }
        subscribe();
        // During a tick an entity may be half made, so it waits until Artemis has flushed it into the subscription.
        long ready = simulation.isTicking() && !flights.isLight(entity) ? subscribed(entity) : -1;
        for (long bits = ready == 0 ? 0 : ready & inRange(entity) & ~attached.of(entity); bits != 0; bits &= bits - 1) {
            int index = Long.numberOfTrailingZeros(bits);
            if (matches(entity, index)) {
                attached.attach(entity, index);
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
        if (!attached.hasAny(entity) || !simulation.isAlive(entity)) {
            return;
        }
        long inRange = inRange(entity);
        for (long bits = attached.of(entity); bits != 0; bits ^= Long.highestOneBit(bits)) {
            int index = last(bits);
            if ((inRange & 1L << index) == 0 || !matches(entity, index)) {
                attached.release(entity, index);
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

    private boolean matches(int entity, int index) {
        WiredFacet facet = facets[index];
        if (facet.matches != null) {
            return simulation.isAlive(entity) && facet.matches.getAspect().isInterested(world.getEntity(entity));
        }
        return flights.isLight(entity) && declared.get(index).isForCargo(flights.cargo(entity));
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
                if (attached.hasAny(entities.get(i))) {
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
            attached.releaseDeleted(entities);
        }
    }
}
