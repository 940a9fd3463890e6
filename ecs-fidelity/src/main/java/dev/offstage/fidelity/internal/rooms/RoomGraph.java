package dev.offstage.fidelity.internal.rooms;

import static java.util.stream.Collectors.toList;

import dev.offstage.OffstageException;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.internal.memo.LayoutTable;
import dev.offstage.fidelity.motion.Body;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongCollection;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rooms and the ways between them: shared edges, portals, doors and connections. */
public final class RoomGraph {
    private final Simulation simulation;
    private final LayoutTable layouts;
    private final Stamps stamps;
    private final Doorways doorways = new Doorways();
    private final PlaceIndex places = new PlaceIndex();
    private final Map<String, RoomNode> byName = new HashMap<>();
    private final Long2ObjectMap<RoomNode> byStableId = new Long2ObjectOpenHashMap<>();

    /** For a stable id, the rooms that have it among their targets. It outlasts that room, which a rewind may bring back. */
    private final Long2ObjectMap<Set<RoomNode>> referrers = new Long2ObjectOpenHashMap<>();

    private @Nullable RoomNode[] byEntity = new RoomNode[0];

    public RoomGraph(Simulation simulation, LayoutTable layouts, Stamps stamps) {
        this.simulation = simulation;
        this.layouts = layouts;
        this.stamps = stamps;
    }

    public Doorways doorways() {
        return doorways;
    }

    /** In no order that logic may depend on. */
    public Collection<RoomNode> nodes() {
        return byName.values();
    }

    public @Nullable RoomNode find(int entity) {
        return entity >= 0 && entity < byEntity.length ? byEntity[entity] : null;
    }

    public @Nullable RoomNode find(String name) {
        RoomNode node = byName.get(name);
        return node != null && simulation.isAlive(node.entity) ? node : null;
    }

    public @Nullable RoomNode findByStableId(long stableId) {
        return byStableId.get(stableId);
    }

    public RoomNode require(int room) {
        RoomNode node = find(room);
        if (node == null || !simulation.isAlive(room)) {
            throw new OffstageException("Entity " + room + " is not a room, or has been removed. Pass an id from"
                    + " Rooms.create or Rooms.find.");
        }
        return node;
    }

    /** No other node may have this entity or name. */
    public RoomNode add(int entity, String name) {
        RoomNode node = new RoomNode(entity, name, stamps.takeNumber(entity));
        if (entity >= byEntity.length) {
            byEntity = Arrays.copyOf(byEntity, entity + entity / 2 + 1);
        }
        byEntity[entity] = node;
        byName.put(name, node);
        identify(node);
        return node;
    }

    public void remove(RoomNode node) {
        Arrays.stream(doorways.of(node)).forEach(doorway -> doorways.remove(doorway.entity()));
        setPlace(node, Place.NOWHERE);
        setTargets(node, LongSet.of());
        for (int user = 0; user < node.layoutCount(); user++) {
            release(node, user);
        }
        dropStableId(node);
        byEntity[node.entity] = null;
        byName.remove(node.name, node);
        stamps.giveBackNumber(node);
        node.removed = true;
    }

    /** Reads the room's stable id, which a load can change under a room that keeps its name and its Artemis id. */
    public void identify(RoomNode node) {
        dropStableId(node);
        node.stableId = simulation.stableId(node.entity);
        byStableId.put(node.stableId, node);
        renewWaysTo(node);
    }

    /** Returns whether the layout differs from the one before. */
    public boolean setLayout(RoomNode node, int user, @Nullable Object layout) {
        if (Objects.equals(layout, node.layout(user))) {
            return false;
        }
        release(node, user);
        node.setLayout(user, layout == null ? null : layouts.intern(user, layout));
        doorways.revise(node);
        stamps.renew(node);
        return true;
    }

    public void setStepped(RoomNode node, boolean stepped) {
        node.stepped = stepped;
        if (!node.removed) {
            stamps.renew(node);
        }
    }

    /**
     * Says what a room's slots lead to.
     *
     * @param recipients for each slot a stable id, or 0
     * @param connected the stable ids of further neighbours
     */
    public void setWiring(RoomNode node, long[] recipients, @Nullable Portal[] portals, LongCollection connected) {
        node.recipients = new long[2 * recipients.length];
        node.portals = portals;
        LongSet targets = new LongOpenHashSet(connected);
        for (int slot = 0; slot < recipients.length; slot++) {
            node.recipients[2 * slot] = recipients[slot];
            Portal portal = portals[slot];
            if (portal != null) {
                targets.add(portal.room());
            }
        }
        setTargets(node, targets);
        stamps.renew(node);
    }

    public void setPlace(RoomNode node, Place place) {
        for (RoomNode other : node.bordering) {
            other.bordering.remove(node);
            stamps.renew(other);
        }
        node.bordering.clear();
        places.remove(node);
        node.place = place;
        stamps.renew(node);
        if (place.width() > 0) {
            for (RoomNode other : places.touching(place)) {
                addByAge(node.bordering, other);
                addByAge(other.bordering, node);
                stamps.renew(other);
            }
            places.add(node);
        }
    }

    /** Follows the deletion of any entity, which may be a slot's recipient. */
    public void deleted(int entity) {
        stamps.deleted(entity);
    }

    /** The living entity that a slot is bound to, or -1. */
    public int recipient(RoomNode node, int slot) {
        long stableId = node.boundTo(slot);
        if (stableId == 0) {
            return -1;
        }
        int entity = (int) node.recipients[2 * slot + 1];
        if (simulation.stableId(entity) == stableId) {
            return simulation.isAlive(entity) ? entity : -1;
        }
        entity = simulation.entity(stableId);
        node.recipients[2 * slot + 1] = Math.max(entity, 0);
        return entity;
    }

    /** Takes a body through a slot, if that is a portal to a living room, and returns that room. */
    public @Nullable RoomNode teleport(RoomNode from, int slot, Body body) {
        Portal portal = slot < from.portals.length ? from.portals[slot] : null;
        RoomNode to = portal == null ? null : byStableId.get(portal.room());
        if (portal != null && to != null) {
            portal.carry(body);
        }
        return to;
    }

    /** Takes a body that has left a room into the coordinates of the oldest room that lies there, and returns that room. */
    public @Nullable RoomNode cross(RoomNode from, Body body) {
        for (int i = 0; i < from.bordering.size(); i++) {
            RoomNode to = from.bordering.get(i);
            double x = body.x + (from.place.x() - to.place.x());
            double y = body.y + (from.place.y() - to.place.y());
            if (x >= 0 && x < to.place.width() && y >= 0 && y < to.place.height()) {
                body.at(x, y);
                return to;
            }
        }
        return null;
    }

    /** Oldest first. A portal, a door or a connection makes neighbours of both its ends. */
    public List<RoomNode> neighbours(RoomNode node) {
        Stream<RoomNode> targets = node.targets.longStream().mapToObj(byStableId::get);
        Stream<RoomNode> behindDoors = Arrays.stream(doorways.of(node)).map(doorway -> doorway.to);
        return Stream.of(node.bordering.stream(), targets, behindDoors, referrersOf(node).stream())
                .flatMap(rooms -> rooms)
                .filter(Objects::nonNull)
                .filter(other -> other != node)
                .distinct()
                .sorted(RoomNode.BY_AGE)
                .collect(toList());
    }

    private void release(RoomNode node, int user) {
        Object layout = node.layout(user);
        if (layout != null) {
            node.setLayout(user, null);
            layouts.release(user, layout);
        }
    }

    private void dropStableId(RoomNode node) {
        byStableId.remove(node.stableId, node);
        renewWaysTo(node);
    }

    private void renewWaysTo(RoomNode node) {
        stamps.renew(node);
        referrersOf(node).forEach(stamps::renew);
    }

    private Set<RoomNode> referrersOf(RoomNode node) {
        return referrers.getOrDefault(node.stableId, Set.of());
    }

    private void setTargets(RoomNode node, LongSet targets) {
        node.targets.forEach((long target) -> {
            Set<RoomNode> rooms = referrers.get(target);
            if (rooms.remove(node) && rooms.isEmpty()) {
                referrers.remove(target);
            }
        });
        node.targets = targets;
        targets.forEach((long target) ->
                referrers.computeIfAbsent(target, unused -> new HashSet<>()).add(node));
    }

    private static void addByAge(List<RoomNode> rooms, RoomNode node) {
        int at = Collections.binarySearch(rooms, node, RoomNode.BY_AGE);
        rooms.add(at < 0 ? -at - 1 : at, node);
    }
}
