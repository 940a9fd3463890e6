package dev.offstage.fidelity.internal.levels;

import com.artemis.ComponentMapper;
import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.ids.IdSet;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.core.internal.world.Failures;
import dev.offstage.fidelity.internal.flights.FlightStore;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.Arrays;

/**
 * Which facets each entity has. It runs their hooks, and adds and removes their components. A facet is attached whole or not at all: if one of its hooks throws, its components go.
 */
final class AttachedFacets {
    private final Simulation simulation;
    private final FlightStore flights;
    private final Activity activity;
    private WiredFacet[] facets = {};

    /** For each entity, the facets that it has. */
    private long[] attached = new long[0];

    /** The entities that have any. Most have none, and this is small enough to stay in the cache. */
    private final IdSet hasAny = new IdSet();

    /** For each light flight that has facets, the cargo that they were made from. */
    private long[] cargoes = new long[0];

    /** The entity whose facet for light flights is being released, or -1. */
    private int releasing = -1;

    /** Whether a hook has thrown since the last rebuild, so that entities may lack their facets. */
    private boolean incomplete;

    AttachedFacets(Simulation simulation, FlightStore flights, Activity activity) {
        this.simulation = simulation;
        this.flights = flights;
        this.activity = activity;
    }

    /** Says what the bits of a set stand for. */
    void use(WiredFacet[] all) {
        facets = all;
    }

    boolean hasAny(int entity) {
        return hasAny.contains(entity);
    }

    boolean isReleasingLight(int entity) {
        return entity >= 0 && entity == releasing;
    }

    long cargoOf(int entity) {
        return cargoes[entity];
    }

    /** Updates a facet in place after a restore. It is released if it is not wanted, is of another cargo, or its hook declines. */
    void updateOrRelease(int entity, int index, boolean wanted) {
        boolean kept = false;
        boolean threw = true;
        activity.setInHook(true);
        try {
            kept = wanted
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

    void releaseAll(int entity) {
        while (of(entity) != 0) {
            release(entity, last(of(entity)));
        }
    }

    void releaseEverything() {
        incomplete = false;
        for (int entity = hasAny.next(0); entity >= 0; entity = hasAny.next(entity + 1)) {
            releaseAll(entity);
        }
    }

    /** Removes all facets' components, and calls no hook. Returns the action that counts those as attached that are back. */
    Runnable setAside() {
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
            taken.keySet().forEach(entity -> setAttached(entity, thoseWithComponents(entity, taken.get(entity))));
            if (wasIncomplete) {
                fail(); // the rebuild that was due has been spent on a world without facets
            }
        };
    }

    /** The set of facets that an entity has. */
    long of(int entity) {
        return hasAny.contains(entity) ? attached[entity] : 0;
    }

    void attach(int entity, int index) {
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

    void release(int entity, int index) {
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

    /** Releases the facets of those that are deleted. A hook that throws does not keep the rest from their last chance. */
    void releaseDeleted(IntBag entities) {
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

    private void fail() {
        incomplete = true;
        activity.interrupt();
    }

    private void removeComponents(int entity, WiredFacet facet) {
        // A deleted entity keeps its components for the game's own callbacks.
        for (int i = 0; i < facet.mappers.length && simulation.isAlive(entity); i++) {
            if ((attached[entity] & facet.sharers[i]) == 0) {
                facet.mappers[i].remove(entity);
            }
        }
    }

    private void setAttached(int entity, long bits) {
        attached[entity] = bits;
        hasAny.set(entity, bits != 0);
    }

    /** The index of the last facet of a set. */
    static int last(long bits) {
        return Long.SIZE - 1 - Long.numberOfLeadingZeros(bits);
    }
}
