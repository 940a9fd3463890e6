package dev.offstage.fidelity.internal.walkers;

import com.artemis.ComponentMapper;
import com.artemis.World;
import dev.offstage.core.ChangeMarks;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.Doorways;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.walking.DoorRule;
import org.joml.Vector2dc;

/** Writes the {@link Door} and {@link RuledDoor} components, and keeps the graph's doorways the same as those. */
public final class Doors {
    private final World world;
    private final Simulation simulation;
    private final RoomGraph graph;
    private final Doorways doorways;
    private final Replanner replanner;
    private final ComponentMapper<Door> doors;
    private final ChangeMarks marks;
    private final ComponentMapper<RuledDoor> rules;
    private final ChangeMarks ruleMarks;

    public Doors(World world, RoomGraph graph, Replanner replanner) {
        this.world = world;
        this.graph = graph;
        this.replanner = replanner;
        doorways = graph.doorways();
        simulation = world.getSystem(Simulation.class);
        doors = world.getMapper(Door.class);
        marks = simulation.marks(Door.class);
        rules = world.getMapper(RuledDoor.class);
        ruleMarks = simulation.marks(RuledDoor.class);
    }

    /** Creates an open door, and returns its entity. */
    public int create(RoomNode room, Vector2dc at, RoomNode toRoom, Vector2dc toAt) {
        int entity = world.create();
        Door door = doors.create(entity);
        door.room = room.stableId();
        door.x = at.x() + 0.0;
        door.y = at.y() + 0.0;
        door.toRoom = toRoom.stableId();
        door.toX = toAt.x() + 0.0;
        door.toY = toAt.y() + 0.0;
        door.open = true;
        update(entity);
        return entity;
    }

    public void setOpen(Doorway doorway, boolean open) {
        if (open != doorway.isOpen()) {
            doors.get(doorway.entity()).open = open;
            marks.mark(doorway.entity());
            update(doorway.entity());
            if (!open) {
                replanner.doorShut(doorway);
            }
        }
    }

    public void setRule(Doorway doorway, DoorRule rule) {
        DoorRule old = doorway.rule();
        if (rule.equals(old)) {
            return;
        }
        if (rule.equals(DoorRule.NONE)) {
            rules.remove(doorway.entity());
        } else {
            rules.create(doorway.entity()).rule = rule;
        }
        ruleMarks.mark(doorway.entity());
        update(doorway.entity());
        replanner.ruleChanged(doorway, rule.cost() != old.cost() || rule.delay() != old.delay());
    }

    /** Follows the game's deletion of a door. */
    public void deleted(Doorway doorway) {
        doorways.remove(doorway.entity());
        replanner.doorShut(doorway);
    }

    /** Deletes the doors of a room that is being removed, and leaves the walkers to hear of that. */
    public void deleteAll(RoomNode node) {
        for (Doorway doorway : doorways.of(node)) {
            doorways.remove(doorway.entity());
            if (simulation.isAlive(doorway.entity())) {
                world.delete(doorway.entity());
            }
        }
    }

    /** Makes the graph agree with any entity's component, or with its having none. */
    public void update(int entity) {
        Door door = doors.has(entity) && simulation.isAlive(entity) ? doors.get(entity) : null;
        RoomNode from = door == null ? null : graph.findByStableId(door.room);
        RoomNode to = door == null ? null : graph.findByStableId(door.toRoom);
        if (door == null || from == null || to == null) {
            doorways.remove(entity);
        } else {
            doorways.put(
                    new Doorway(entity, simulation.stableId(entity), from, door.x, door.y, to, door.toX, door.toY),
                    door.open,
                    rules.has(entity) ? rules.get(entity).rule : DoorRule.NONE);
        }
    }
}
