package dev.offstage.fidelity;

import dev.offstage.OffstageException;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.RoomNode.Place;
import dev.offstage.fidelity.internal.memo.LayoutTable;
import dev.offstage.fidelity.motion.Body;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rooms and the ways between them: shared edges, portals and links. Derived from the {@link Room} components. */
final class RoomGraph {
    /** Rooms this close share an edge, whatever rounding did to their places. */
    private static final double TOUCHING = 1e-7;

    private final Simulation simulation;
    private final LayoutTable layouts;
    private final Map<String, RoomNode> byName = new HashMap<>();
    private final List<RoomNode> nodes = new ArrayList<>();
    private @Nullable RoomNode[] byEntity = new RoomNode[0];
    private boolean bordersStale;
    private boolean neighboursStale;

    RoomGraph(Simulation simulation, LayoutTable layouts) {
        this.simulation = simulation;
        this.layouts = layouts;
    }

    /** In no order that logic may depend on. */
    List<RoomNode> nodes() {
        return nodes;
    }

    @Nullable
    RoomNode find(int entity) {
        return entity >= 0 && entity < byEntity.length ? byEntity[entity] : null;
    }

    @Nullable
    RoomNode find(String name) {
        RoomNode node = byName.get(name);
        return node != null && simulation.isAlive(node.entity) ? node : null;
    }

    RoomNode require(int room) {
        RoomNode node = find(room);
        if (node == null || !simulation.isAlive(room)) {
            throw new OffstageException("Entity " + room + " is not a room, or has been removed. Pass an id from"
                    + " Rooms.create or Rooms.find.");
        }
        return node;
    }

    /** Brings a room's node up to date with its component, making the node if need be. */
    RoomNode update(int entity, Room room) {
        RoomNode node = find(entity);
        if (node == null) {
            node = new RoomNode(entity);
            if (entity >= byEntity.length) {
                byEntity = Arrays.copyOf(byEntity, entity + entity / 2 + 1);
            }
            byEntity[entity] = node;
            nodes.add(node);
        }
        node.stableId = simulation.stableId(entity);
        node.collisions = room.collisions;
        if (!node.name.equals(room.name) || byName.get(room.name) != node) {
            byName.remove(node.name, node);
            node.name = room.name;
            byName.put(room.name, node);
        }
        if (!room.layout.equals(node.layout)) {
            LayoutTable.Indexed indexed = layouts.intern(room.layout);
            node.layout = indexed.layout();
            node.layoutIndex = indexed.index();
        }
        if (!room.wiring.equals(node.wiring)) {
            node.rewire(room.wiring);
            neighboursStale = true;
        }
        if (!node.place.isThatOf(room)) {
            node.place = new Place(room.x, room.y, room.width, room.height);
            bordersStale = true;
        }
        return node;
    }

    void remove(RoomNode node) {
        node.removed = true;
        byEntity[node.entity] = null;
        byName.remove(node.name, node);
        nodes.remove(node);
        bordersStale = true;
    }

    /** The living entity that a slot is bound to, or -1. */
    int recipient(RoomNode node, int slot) {
        long[] recipients = node.recipients;
        if (2 * slot >= recipients.length || recipients[2 * slot] == 0) {
            return -1;
        }
        int entity = (int) recipients[2 * slot + 1];
        if (simulation.stableId(entity) == recipients[2 * slot]) {
            return simulation.isAlive(entity) ? entity : -1;
        }
        entity = simulation.entity(recipients[2 * slot]);
        recipients[2 * slot + 1] = Math.max(entity, 0);
        return entity;
    }

    /** Takes a body through a slot, if that is a portal to a living room, and returns that room. */
    @Nullable
    RoomNode teleport(RoomNode from, int slot, Body body) {
        Wiring.Slot portal = from.wiring.slot(slot);
        RoomNode to = portal.portal() ? find(simulation.entity(portal.target())) : null;
        if (to != null) {
            body.at(portal.x(), portal.y());
            if (portal.turn() != 0) {
                from.turn(slot, body);
            }
        }
        return to;
    }

    /** Takes a body that has left a room into the coordinates of the room that lies there, and returns that room. */
    @Nullable
    RoomNode cross(RoomNode from, Body body) {
        findBorders();
        for (RoomNode to : from.bordering) {
            double x = body.x + (from.place.x() - to.place.x());
            double y = body.y + (from.place.y() - to.place.y());
            if (x >= 0 && x < to.place.width() && y >= 0 && y < to.place.height() && simulation.isAlive(to.entity)) {
                body.at(x, y);
                return to;
            }
        }
        return null;
    }

    /** In stable-id order. A portal or a link makes neighbours of both its ends. */
    List<RoomNode> neighbours(RoomNode node) {
        findBorders();
        if (neighboursStale) {
            neighboursStale = false;
            findNeighbours();
        }
        return node.neighbours;
    }

    private void findNeighbours() {
        Map<RoomNode, Set<RoomNode>> found = new HashMap<>();
        nodes.forEach(node -> found.put(node, new HashSet<>(Arrays.asList(node.bordering))));
        found.forEach((node, others) -> {
            Stream<Long> portals =
                    node.wiring.slots().stream().filter(Wiring.Slot::portal).map(Wiring.Slot::target);
            Stream.concat(portals, node.wiring.links().stream()).forEach(target -> {
                RoomNode other = find(simulation.entity(target));
                if (other != null && other != node) {
                    others.add(other);
                    Objects.requireNonNull(found.get(other)).add(node);
                }
            });
        });
        found.forEach((node, others) -> {
            node.neighbours.clear();
            node.neighbours.addAll(Arrays.asList(inOrder(others.stream())));
        });
    }

    private void findBorders() {
        if (bordersStale) {
            bordersStale = false;
            neighboursStale = true;
            sweepBorders();
        }
    }

    private void sweepBorders() {
        RoomNode[] placed = nodes.stream()
                .filter(node -> node.place.width() > 0)
                .sorted(Comparator.comparingDouble(node -> node.place.x()))
                .toArray(RoomNode[]::new);
        nodes.forEach(node -> node.bordering = RoomNode.NONE);
        for (int i = 0; i < placed.length; i++) {
            RoomNode a = placed[i];
            for (int j = i + 1; j < placed.length && placed[j].place.x() <= a.place.right() + TOUCHING; j++) {
                RoomNode b = placed[j];
                if (b.place.y() <= a.place.bottom() + TOUCHING && a.place.y() <= b.place.bottom() + TOUCHING) {
                    a.bordering = inOrder(Stream.concat(Arrays.stream(a.bordering), Stream.of(b)));
                    b.bordering = inOrder(Stream.concat(Arrays.stream(b.bordering), Stream.of(a)));
                }
            }
        }
    }

    static RoomNode[] inOrder(Stream<RoomNode> nodes) {
        return nodes.sorted(Comparator.comparingLong(node -> node.stableId)).toArray(RoomNode[]::new);
    }
}
