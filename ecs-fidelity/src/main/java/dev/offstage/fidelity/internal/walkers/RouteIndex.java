package dev.offstage.fidelity.internal.walkers;

import dev.offstage.core.internal.ids.IdSet;
import dev.offstage.fidelity.internal.paths.Route;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The walkers whose routes lead through each room. Most walks end before the next edit, so a new route is only noted, and
 * is entered when somebody asks.
 */
final class RouteIndex {
    private final IntFunction<@Nullable Route> routeOf;
    private final IdSet unlisted = new IdSet();

    /** By the room's stable id. */
    private final Long2ObjectMap<IntSet> byRoom = new Long2ObjectOpenHashMap<>();

    /** By entity, the route under whose rooms it is listed. */
    private @Nullable Route[] listed = {};

    /** {@code routeOf} returns null for an entity that is not walking. */
    RouteIndex(IntFunction<@Nullable Route> routeOf) {
        this.routeOf = routeOf;
    }

    void routeChanged(int entity) {
        unlisted.add(entity);
    }

    /** All who are still to cross the room, and some who no longer are, in no order that logic may depend on. */
    int[] through(long room) {
        for (int entity = unlisted.next(0); entity >= 0; entity = unlisted.next(entity + 1)) {
            unlisted.remove(entity);
            list(entity, routeOf.apply(entity));
        }
        return byRoom.getOrDefault(room, IntSet.of()).toIntArray();
    }

    private void list(int entity, @Nullable Route route) {
        listed = entity < listed.length ? listed : Arrays.copyOf(listed, entity + entity / 2 + 1);
        Route old = listed[entity];
        for (int leg = 0; old != null && leg <= old.lastLeg(); leg++) {
            IntSet walkers = byRoom.get(old.room(leg));
            if (walkers != null && walkers.remove(entity) && walkers.isEmpty()) {
                byRoom.remove(old.room(leg));
            }
        }
        listed[entity] = route;
        for (int leg = 0; route != null && leg <= route.lastLeg(); leg++) {
            byRoom.computeIfAbsent(route.room(leg), unused -> new IntOpenHashSet(4))
                    .add(entity);
        }
    }
}
