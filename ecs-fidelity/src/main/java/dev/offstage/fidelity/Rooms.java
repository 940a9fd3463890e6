package dev.offstage.fidelity;

import com.artemis.BaseSystem;
import com.artemis.annotations.SkipWire;
import com.artemis.utils.IntBag;
import dev.offstage.OffstageException;
import dev.offstage.fidelity.motion.Step;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rooms, what is in them and how they connect, and the level that each runs at. A room is an entity. Inject this
 * like any system, and use it on the world's thread.
 *
 * <p>Changes to rooms are logical state and apply at once, also during a tick. The focus and pins are not logical; asked
 * for during a tick, they apply at its end. Misuse, such as an unknown room or a dead entity, is refused with an
 * {@link OffstageException} before anything changes.
 */
@SkipWire
public final class Rooms extends BaseSystem {
    private final Fidelity options;
    private @Nullable Stage stage;

    Rooms(Fidelity options) {
        this.options = options;
    }

    @Override
    protected void initialize() {
        stage();
        setEnabled(false);
    }

    @Override
    protected void processSystem() {}

    /** Made on first use, which for a system of the highest priority is before this one initializes. */
    Stage stage() {
        if (stage == null) {
            stage = new Stage(world, options);
        }
        return stage;
    }

    /** Creates a room in a game that has no motion, and so no layouts. */
    public int create(String name) {
        if (stage().motion != Stage.NoMotion.INSTANCE) {
            throw new OffstageException("Room " + name + " needs a layout, because the world has a motion.");
        }
        return create(name, "");
    }

    /**
     * Creates a room, and returns its entity.
     *
     * @param name unique among rooms
     * @param layout an immutable value of the motion's layout type
     */
    public int create(String name, Object layout) {
        if (stage().graph.find(Objects.requireNonNull(name, "name")) != null) {
            throw new OffstageException("There is already a room named " + name + ". Give each room its own name.");
        }
        checkLayout(name, layout);
        int entity = world.create();
        Room room = stage().rooms.create(entity);
        room.name = name;
        room.layout = layout;
        stage().policy.review(changed(entity));
        return entity;
    }

    /** Deletes a room and everything in it. No arrival is reported for its flights. */
    public void remove(int room) {
        Upkeep.demolish(stage(), stage().graph.require(room));
        world.delete(room);
    }

    /** The room with this name, or -1. */
    public int find(String name) {
        RoomNode node = stage().graph.find(name);
        return node == null ? -1 : node.entity;
    }

    /** A room's name. */
    public String name(int room) {
        return stage().graph.require(room).name;
    }

    /** Every room, in the order of creation. */
    public int[] all() {
        return entities(Arrays.stream(RoomGraph.inOrder(stage().graph.nodes().stream())));
    }

    /** A room's layout. */
    public <L> L layout(int room, Class<L> type) {
        Object layout = component(room).layout;
        if (!type.isInstance(layout)) {
            throw new OffstageException("The layout of room " + name(room) + " is a "
                    + layout.getClass().getName() + ", not a " + type.getName() + ".");
        }
        return type.cast(layout);
    }

    /**
     * Replaces a room's layout. Its flights reach the present under the old one, and take their next step under the new.
     * An equal layout changes nothing.
     */
    public void setLayout(int room, Object layout) {
        RoomNode node = stage().graph.require(room);
        checkLayout(node.name, layout);
        if (!layout.equals(node.layout)) {
            stage().movement.beforeEdit(node);
            component(room).layout = layout;
            changed(room);
        }
    }

    /** The number under which a room's legs are remembered, for display. Equal layouts share one. It is not logical. */
    public long layoutIndex(int room) {
        return stage().graph.require(room).layoutIndex;
    }

    /**
     * Gives a room its rectangle in the world. A flight that leaves it goes on in the touching room that lies there
     * (the oldest, where rooms overlap), or is lost. Touching rooms are neighbours. The rectangle is in the layouts'
     * units, and (x, y) is where the room's own (0, 0) lies.
     */
    public void place(int room, double x, double y, double width, double height) {
        Room component = component(room);
        if (!Double.isFinite(x + y + width + height) || width <= 0 || height <= 0) {
            throw new OffstageException("Room " + component.name + " needs a finite place and a size above 0, not "
                    + width + " by " + height + " at " + x + ", " + y + ".");
        }
        component.x = x;
        component.y = y;
        component.width = width;
        component.height = height;
        changed(room);
        stage().policy.graphChanged();
    }

    /** Makes an entity the recipient of what enters a slot. Once it is deleted, flights pass the slot unreported. */
    public void bind(int room, int slot, int recipient) {
        stage().requireLogical(recipient, "bind a slot to");
        wire(room, slot, Wiring.Slot.recipient(stage().simulation.stableId(recipient)));
    }

    /**
     * Makes a slot a portal to a point of a room, which may be the same one. The two rooms are neighbours.
     *
     * @param turn degrees by which the velocity turns, from the x axis towards the y axis
     */
    public void portal(int room, int slot, int toRoom, double x, double y, double turn) {
        if (!Double.isFinite(x + y + turn)) {
            throw new OffstageException(
                    "A portal needs a finite point and turn, not " + x + ", " + y + " and " + turn + ".");
        }
        wire(room, slot, new Wiring.Slot(stage().graph.require(toRoom).stableId, true, x, y, turn));
    }

    /** Makes a slot lead nowhere, as it does at first: flights pass it unreported. */
    public void unbind(int room, int slot) {
        wire(room, slot, Wiring.Slot.UNBOUND);
    }

    /** Makes two rooms neighbours, though they share no edge or portal. */
    public void connect(int room, int other) {
        link(room, other, true);
    }

    /** Undoes {@link #connect}. */
    public void disconnect(int room, int other) {
        link(room, other, false);
        link(other, room, false);
    }

    /** The rooms that share an edge, a corner, a portal or a connection with this one, in the order of creation. */
    public int[] neighbours(int room) {
        return entities(stage().graph.neighbours(stage().graph.require(room)).stream());
    }

    /** Lets a room's flights collide with each other. That keeps it at {@link Level#PHYSICS} or above, despite pins. */
    public void setCollisions(int room, boolean collisions) {
        component(room).collisions = collisions;
        RoomNode node = changed(room);
        stage().movement.reconsider(node);
        stage().policy.review(node);
    }

    /** Whether a room's flights collide with each other. */
    public boolean hasCollisions(int room) {
        return component(room).collisions;
    }

    /**
     * Puts an entity in a room, out of any other and out of flight. Between ticks its facets attach at once, so fill in
     * its components first.
     */
    public void join(int entity, int room) {
        stage().requireMember(entity, "move");
        RoomNode node = stage().graph.require(room);
        stage().flights.remove(entity);
        stage().residents.create(entity).room = room;
        stage().residentMarks.mark(entity);
        stage().roster.add(entity, node, false);
        stage().facets.update(entity);
    }

    /** Takes an entity out of its room, if it has one, and out of flight. A deleted entity leaves by itself. */
    public void leave(int entity) {
        stage().requireMember(entity, "move");
        stage().facets.releaseAll(entity);
        stage().flights.remove(entity);
        stage().residents.remove(entity);
        stage().roster.remove(entity);
    }

    /** The room that an entity lives or flies in, or -1. Safe for any {@code int}. */
    public int roomOf(int entity) {
        RoomNode node = stage().isMember(entity) ? stage().roster.roomOf(entity) : null;
        return node == null ? -1 : node.entity;
    }

    /** Fills {@code out} with a room's residents and flights in stable-id order, and returns it. */
    public IntBag entities(int room, IntBag out) {
        return stage().roster.list(stage().graph.require(room), true, out);
    }

    /** Releases an entity's facets and attaches them again, after a change to the state that they are made from. */
    public void refresh(int entity) {
        stage().requireLogical(entity, "refresh");
        stage().facets.releaseAll(entity);
        stage().facets.update(entity);
    }

    /** A room's level. It is for presentation: logic that asks will differ between levels. */
    public Level level(int room) {
        return stage().graph.require(room).level;
    }

    /** Makes these rooms, and no others, the focus: they are real. With no arguments, nothing is in focus. */
    public void focus(int... rooms) {
        stage().policy
                .focus(Arrays.stream(rooms)
                        .distinct()
                        .mapToObj(stage().graph::require)
                        .toList());
    }

    /** The rooms in focus. */
    public int[] focused() {
        return entities(stage().policy.focused());
    }

    /** Holds a room at a level, whatever the focus. */
    public void pin(int room, Level level) {
        setPin(room, Objects.requireNonNull(level, "level"));
    }

    /** Lets the focus decide a room's level again. */
    public void unpin(int room) {
        setPin(room, null);
    }

    /** Holds every room, present and future, at a level, whatever the focus and their own pins. */
    public void pinAll(Level level) {
        stage().policy.pinAll(Objects.requireNonNull(level, "level"));
    }

    /** Undoes {@link #pinAll}. The rooms' own pins hold again. */
    public void unpinAll() {
        stage().policy.pinAll(null);
    }

    /** Adds a listener for changes of level. */
    public void onLevelChange(LevelListener listener) {
        stage().policy.addListener(Objects.requireNonNull(listener, "listener"));
    }

    private void setPin(int room, @Nullable Level level) {
        RoomNode node = stage().graph.require(room);
        node.pin = level;
        stage().policy.review(node);
    }

    private void wire(int room, int slot, Wiring.Slot target) {
        if (slot < 0 || slot > Step.MAX_SLOT) {
            throw new OffstageException("A slot must be from 0 to " + Step.MAX_SLOT + ", not " + slot + ".");
        }
        rewire(room, component(room).wiring.with(slot, target));
    }

    private void link(int room, int other, boolean linked) {
        rewire(room, component(room).wiring.withLink(stage().graph.require(other).stableId, linked));
    }

    private void rewire(int room, Wiring wiring) {
        component(room).wiring = wiring;
        changed(room);
        stage().policy.graphChanged();
    }

    private void checkLayout(String name, Object layout) {
        Class<?> type = stage().motion.layoutType();
        if (!type.isInstance(layout)) {
            throw new OffstageException("Room " + name + " needs a " + type.getName() + " as its layout, not "
                    + (layout == null ? "null" : "a " + layout.getClass().getName()) + ".");
        }
    }

    private Room component(int room) {
        return stage().rooms.get(stage().graph.require(room).entity);
    }

    private RoomNode changed(int room) {
        stage().roomMarks.mark(room);
        return stage().graph.update(room, stage().rooms.get(room));
    }

    private int[] entities(Stream<RoomNode> nodes) {
        return nodes.mapToInt(node -> node.entity)
                .filter(stage().simulation::isAlive)
                .toArray();
    }
}
