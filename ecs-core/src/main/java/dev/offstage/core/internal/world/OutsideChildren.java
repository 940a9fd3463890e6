package dev.offstage.core.internal.world;

import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.offstage.core.internal.artemis.ArtemisHooks;
import dev.offstage.core.internal.ids.IdAllocator;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;

/** Entities outside the simulation that are deleted with a parent. */
final class OutsideChildren {
    private final IdAllocator allocator;
    private final Int2ObjectMap<IntSet> children = new Int2ObjectOpenHashMap<>();
    private final Int2IntMap parents = new Int2IntOpenHashMap();

    OutsideChildren(IdAllocator allocator) {
        this.allocator = allocator;
        parents.defaultReturnValue(-1);
    }

    void add(int parent, int child) {
        children.computeIfAbsent(parent, unused -> new IntOpenHashSet()).add(child);
        parents.put(child, parent);
    }

    /** The parent of an outside entity, or -1. */
    int parentOf(int child) {
        return parents.get(child);
    }

    /** Deletes the children of every deleted entity, and says whether there were any. */
    boolean deleteOrphans(World world, ArtemisHooks hooks) {
        if (children.isEmpty()) {
            return false;
        }
        boolean any = false;
        IntBag doomed = hooks.doomed();
        for (int i = 0; i < doomed.size(); i++) {
            IntSet orphans = children.remove(doomed.get(i));
            if (orphans != null) {
                any = true;
                for (int child : orphans.toIntArray()) {
                    if (!hooks.isDoomed(child)) {
                        world.delete(child);
                    }
                }
            }
        }
        return any;
    }

    void forget(int entity) {
        if (entity < allocator.main().first()) {
            IntSet siblings = children.get(parents.remove(entity));
            if (siblings != null) {
                siblings.remove(entity);
            }
        }
    }
}
