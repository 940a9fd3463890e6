package dev.offstage.fidelity;

import com.artemis.ComponentMapper;
import com.artemis.World;
import dev.offstage.core.ChangeMarks;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.internal.rooms.Place;
import dev.offstage.fidelity.internal.rooms.Portal;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.wiring.LayoutUsers;
import dev.offstage.fidelity.internal.wiring.RoomSource;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.jspecify.annotations.Nullable;

/** Writes the {@link Room} components, and keeps the graph's nodes the same as those. */
final class RoomComponents implements RoomSource {
    private final World world;
    private final RoomGraph graph;
    private final LayoutUsers users;
    private final ComponentMapper<Room> mapper;
    private final ChangeMarks marks;

    RoomComponents(World world, RoomGraph graph, LayoutUsers users) {
        this.world = world;
        this.graph = graph;
        this.users = users;
        mapper = world.getMapper(Room.class);
        marks = world.getSystem(Simulation.class).marks(Room.class);
    }

    @Override
    public @Nullable String nameOf(int entity) {
        return mapper.has(entity) ? mapper.get(entity).name : null;
    }

    @Nullable
    Object layout(RoomNode node, int user) {
        Object layout = Layouts.get(mapper.get(node.entity).layout, users.name(user));
        return users.types().get(user).isInstance(layout) ? layout : null;
    }

    Wiring wiring(RoomNode node) {
        return mapper.get(node.entity).wiring;
    }

    RoomNode create(String name) {
        int entity = world.create();
        mapper.create(entity).name = name;
        RoomNode node = graph.add(entity, name);
        graph.setLayout(node, 0, layout(node, 0));
        return node;
    }

    void setLayout(RoomNode node, int user, Object layout) {
        Room room = write(node);
        room.layout = Layouts.with(room.layout, users.name(user), layout);
        graph.setLayout(node, user, layout);
    }

    void setPlace(RoomNode node, Place place) {
        Room room = write(node);
        room.x = place.x();
        room.y = place.y();
        room.width = place.width();
        room.height = place.height();
        graph.setPlace(node, place);
    }

    void setWiring(RoomNode node, Wiring wiring) {
        write(node).wiring = wiring;
        readWiring(node, wiring);
    }

    void setCollisions(RoomNode node, boolean collisions) {
        write(node).collisions = collisions;
        node.collisions = collisions;
    }

    @Override
    public boolean read(RoomNode node) {
        Room room = mapper.get(node.entity);
        node.collisions = room.collisions;
        readWiring(node, room.wiring);
        graph.setPlace(node, new Place(room.x, room.y, room.width, room.height));
        boolean changed = false;
        for (int user = 0; user < users.count(); user++) {
            changed |= graph.setLayout(node, user, layout(node, user));
        }
        return changed;
    }

    private void readWiring(RoomNode node, Wiring wiring) {
        long[] recipients = new long[wiring.slots().size()];
        @Nullable Portal[] portals = new Portal[recipients.length];
        for (int i = 0; i < recipients.length; i++) {
            Wiring.Slot slot = wiring.slot(i);
            if (slot.portal()) {
                portals[i] = Portal.to(slot.target(), slot.x(), slot.y(), slot.turn());
            } else {
                recipients[i] = slot.target();
            }
        }
        graph.setWiring(node, recipients, portals, new LongArrayList(wiring.links()));
    }

    private Room write(RoomNode node) {
        marks.mark(node.entity);
        return mapper.get(node.entity);
    }
}
