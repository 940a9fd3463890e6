package dev.offstage.core.internal.world;

import static java.util.Objects.requireNonNull;

import com.artemis.Aspect;
import com.artemis.World;
import com.artemis.utils.BitVector;
import dev.offstage.core.internal.ids.IdAllocator;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one resimulation from deleting or multiplying the entities outside the simulation, and holds the {@link
 * OriginalComponents} of one that is to be discarded.
 *
 * <p>The outside entities that exist at its start are <em>resting</em>. Systems and commands cannot delete those, and
 * what they create is deleted at the end. Callbacks and hooks are different, because they create and delete in pairs and
 * may keep the ids. If the result is kept, what they do stands. If it is discarded, an entity that they have deleted
 * stays, unless they have made another like it for the same parent, which then takes its place.
 */
public final class Isolation {
    /** What makes a new outside entity the successor of an old one. */
    private record Role(int parent, int composition) {}

    private final Entities entities;
    private final World world;
    private final IdAllocator allocator;
    private final OutsideChildren children;
    private final @Nullable Isolation outer;
    private final @Nullable OriginalComponents originals;
    private final long firstNewStableId;
    private final BitSet resting = new BitSet();
    private final Int2IntMap parents = new Int2IntOpenHashMap();

    /** The resting entities that somebody has tried to delete, and among them those that a callback has. */
    private final BitSet spared = new BitSet();

    private final BitSet released = new BitSet();

    /** The outside entities that have been created since the start, and whether by a callback. */
    private final Map<Integer, Boolean> made = new LinkedHashMap<>();

    Isolation(Entities entities, OutsideChildren children, @Nullable Isolation outer, boolean discarded) {
        this.entities = entities;
        this.children = children;
        this.outer = outer;
        world = entities.world();
        allocator = entities.allocator();
        originals = discarded ? new OriginalComponents(world) : null;
        firstNewStableId = allocator.main().counter().next();
        BitVector all = world.getAspectSubscriptionManager().get(Aspect.all()).getActiveEntityIds();
        for (int entity = all.nextSetBit(0);
                entity >= 0 && entity < allocator.main().first();
                entity = all.nextSetBit(entity + 1)) {
            resting.set(entity);
            parents.put(entity, children.parentOf(entity));
        }
    }

    @Nullable
    Isolation outer() {
        return outer;
    }

    public BitSet resting() {
        return resting;
    }

    /** Only one that is discarded has them. */
    public OriginalComponents originals() {
        return requireNonNull(originals);
    }

    void beforeRecomposing(int entity) {
        for (Isolation it = this; it != null; it = it.outer) {
            if (it.originals != null) {
                it.originals.note(entity);
            }
        }
    }

    /** Returns whether the deletion may go ahead. */
    boolean beforeDeleting(int entity, boolean byCallback) {
        if (resting.get(entity) && (originals != null || !byCallback)) {
            spared.set(entity);
            released.set(entity, byCallback || released.get(entity));
            return false;
        }
        for (Isolation it = this; it != null; it = it.outer) {
            if (entity < allocator.main().first()) {
                it.resting.clear(entity);
                it.made.remove(entity);
            }
            if (it.originals != null) {
                it.originals.noteDeletion(entity);
            }
        }
        return true;
    }

    void createdOutside(int entity, boolean byCallback) {
        for (Isolation it = this; it != null; it = it.outer) {
            it.made.put(entity, byCallback);
        }
    }

    /** Gives the resting entities back the components that they had, if the resimulation is discarded. */
    public void putBackResting() {
        if (originals != null) {
            resting.stream().filter(originals::isNoted).forEach(entity -> originals.putBack(entity, type -> true));
        }
    }

    /** Deletes the outside entities that are not to stay. By now the outer isolation is in force, if there is one. */
    void finish() {
        spared.stream().filter(entities::isAlive).forEach(entities::recheck); // Artemis forgot their changes
        Map<Role, Queue<Integer>> vacancies = new HashMap<>();
        released.stream().forEach(entity -> {
            int parent = parents.get(entity);
            if (parent >= 0 && !entities.isAlive(parent)) {
                world.delete(entity); // the way back has failed
            } else {
                if (parent >= 0) {
                    children.add(parent, entity);
                }
                vacancies
                        .computeIfAbsent(new Role(parent, world.compositionId(entity)), role -> new ArrayDeque<>())
                        .add(entity);
            }
        });
        made.forEach((entity, byCallback) -> {
            int parent = children.parentOf(entity);
            if (made.containsKey(parent)) {
                return; // it shares its parent's fate
            }
            Queue<Integer> predecessors = vacancies.get(new Role(parent, world.compositionId(entity)));
            if (byCallback && predecessors != null && !predecessors.isEmpty()) {
                world.delete(predecessors.remove());
            } else if (originals != null || !(byCallback || allocator.stableId(parent) >= firstNewStableId)) {
                world.delete(entity);
            }
        });
    }
}
