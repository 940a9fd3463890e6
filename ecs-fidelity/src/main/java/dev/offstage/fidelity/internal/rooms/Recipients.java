package dev.offstage.fidelity.internal.rooms;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** For each entity that a remembered leg ends at, the numbers of the rooms of such legs. Some may no longer have one. */
final class Recipients {
    /** By entity: the first room's number plus 1, or 0. */
    private int[] firstRooms = {};

    /** Few entities are bound in more than one room. */
    private final Int2ObjectMap<IntSet> furtherRooms = new Int2ObjectOpenHashMap<>();

    void add(int entity, int room) {
        if (entity >= firstRooms.length) {
            firstRooms = Arrays.copyOf(firstRooms, entity + entity / 4 + 1);
        }
        if (firstRooms[entity] == 0) {
            firstRooms[entity] = room + 1;
        } else if (firstRooms[entity] != room + 1) {
            furtherRooms.computeIfAbsent(entity, unused -> new IntOpenHashSet()).add(room);
        }
    }

    boolean contains(int entity) {
        return entity < firstRooms.length && firstRooms[entity] != 0;
    }

    /** Forgets an entity that it contains, and hands over its rooms. */
    void remove(int entity, IntConsumer rooms) {
        rooms.accept(firstRooms[entity] - 1);
        firstRooms[entity] = 0;
        IntSet further = furtherRooms.remove(entity);
        if (further != null) {
            further.forEach(rooms);
        }
    }
}
