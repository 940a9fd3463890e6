package dev.offstage.fidelity;

import static java.util.stream.Collectors.toList;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.annotations.SkipWire;
import com.artemis.utils.IntBag;
import dev.offstage.OffstageException;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.tick.Passive;
import dev.offstage.fidelity.internal.flights.Movement;
import dev.offstage.fidelity.internal.levels.Facets;
import dev.offstage.fidelity.internal.levels.Focus;
import dev.offstage.fidelity.internal.levels.LevelPolicy;
import dev.offstage.fidelity.internal.levels.WatchedRooms;
import dev.offstage.fidelity.internal.meetings.SavedMeetings;
import dev.offstage.fidelity.internal.rooms.Place;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import dev.offstage.fidelity.internal.walkers.Replanner;
import dev.offstage.fidelity.internal.wiring.LayoutUsers;
import dev.offstage.fidelity.internal.wiring.Membership;
import dev.offstage.fidelity.internal.wiring.Options;
import dev.offstage.fidelity.motion.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rooms, what is in them and how they connect, and the level that each runs at. A room is an entity. Inject this
 * like any system, and use it on the world's thread.
 *
 * <p>Changes to rooms are logical state and apply at once, also during a tick. The focus and pins are not logical; asked
 * for during a tick, they apply at its end. They belong to a room by its name, so they are still there when a rewind or a
 * load brings it back. Misuse, such as an unknown room or a dead entity, is refused with an
 * {@link OffstageException} before anything changes.
 *
 * <p>A room's level is that of {@link #pinAll}, or else of its own pin, or else what the focus gives it. A room that the
 * game removes and creates anew under the same name starts without its focus and pin. The cost of adding, moving or removing
 * a room depends on the rooms that it touches, and not on the size of the world.
 */
@SkipWire
@Passive
public final class Rooms extends BaseSystem {
    private final Options options;

    private Assembly assembly;
    private Simulation simulation;
    private LayoutUsers users;
    private RoomGraph graph;
    private WatchedRooms watched;
    private RoomComponents components;
    private Roster roster;
    private Facets facets;
    private Movement movement;
    private Focus focus;
    private LevelPolicy policy;
    private Membership members;
    private Replanner replanner;

    Rooms(Options options) {
        this.options = options;
    }

    /** Builds the parts before any system initializes, since one of the highest priority does so before this one. */
    @Override
    protected void setWorld(World world) {
        super.setWorld(world);
        assembly = new Assembly(world, options);
        simulation = assembly.simulation;
        users = assembly.users;
        graph = assembly.graph;
        watched = assembly.watched;
        components = assembly.rooms;
        roster = assembly.roster;
        facets = assembly.facets;
        movement = assembly.movement;
        focus = assembly.focus;
        policy = assembly.policy;
        members = assembly.members;
        replanner = assembly.replanner;
        Kernel kernel = world.getSystem(Kernel.class);
        Collections.addAll(
                kernel.codedNames(),
                new SavedMotions(world, options.motions()),
                new SavedMeetings(kernel.engine().model().catalog().sharedObjects()));
    }

    @Override
    protected void initialize() {
        facets.subscribe();
        setEnabled(false);
    }

    @Override
    protected void processSystem() {}

    /** The other three systems take their parts from this. */
    Assembly assembly() {
        return assembly;
    }

    /** Creates a room in a game that has no motion, and so no layouts. */
    public int create(String name) {
        if (options.hasMotion()) {
            throw new OffstageException("Room " + name + " needs a layout, because the world has a motion.");
        }
        return create(name, "");
    }

    /**
     * Creates a room, and returns its entity.
     *
     * @param name unique among rooms
     * @param layout an immutable value, as for {@link #setLayout(int, Object)}
     */
    public int create(String name, Object layout) {
        return create(name, layout, new Object[0]);
    }

    /**
     * Creates a room with several layouts, such as one for its flights and one for its walkers. Nothing can be launched in
     * a room that lacks a layout for its motion, and what flies into one is destroyed.
     */
    public int create(String name, Object layout, Object... more) {
        watched.requireAll();
        if (graph.find(Objects.requireNonNull(name, "name")) != null) {
            throw new OffstageException("There is already a room named " + name + ". Give each room its own name.");
        }
        List<Object> layouts = new ArrayList<>(Arrays.asList(more));
        layouts.add(0, layout);
        @Nullable Object[] byUser = users.assign(name, layouts);
        RoomNode node = components.create(name);
        for (int user = 0; user < byUser.length; user++) {
            Object given = byUser[user];
            if (given != null) {
                components.setLayout(node, user, given);
            }
        }
        focus.roomCreated(node);
        policy.review(node);
        facets.update(node.entity);
        return node.entity;
    }

    /** Deletes a room and everything in it, as {@code World.delete} of a room does too. No arrival is reported for its flights. */
    public void remove(int room) {
        watched.requireAll();
        world.delete(node(room).entity);
    }

    /** The room with this name, or -1. */
    public int find(String name) {
        RoomNode node = graph.find(name);
        return node == null ? -1 : node.entity;
    }

    /** A room's name. */
    public String name(int room) {
        return node(room).name;
    }

    /** Every room, in the order of creation. */
    public int[] all() {
        return entities(graph.nodes().stream().sorted(RoomNode.BY_AGE));
    }

    /** A room's layout of this type. Where several motions share the type, it is the first one's. */
    public <L> L layout(int room, Class<L> type) {
        int user = IntStream.range(0, users.count())
                .filter(each -> type.isInstance(node(room).layout(each)))
                .findFirst()
                .orElse(Math.max(0, users.types().indexOf(type)));
        return layout(room, users.name(user), type);
    }

    /** A room's layout for the motion of this name, which is empty for the main motion, or for {@code "walkers"}. */
    public <L> L layout(int room, String motion, Class<L> type) {
        Object layout = components.layout(node(room), users.named(motion));
        if (layout == null) {
            throw new OffstageException(
                    "Room " + name(room) + " has no such " + type.getName() + ". Give it one with Rooms.setLayout.");
        }
        if (!type.isInstance(layout)) {
            throw new OffstageException("The layout of room " + name(room) + " is a "
                    + layout.getClass().getName() + ", not a " + type.getName() + ".");
        }
        return type.cast(layout);
    }

    /**
     * Gives a room a layout for every motion that takes its type, and for the walkers if their finder does. What moves in
     * it reaches the present under the old one, and takes its next step under the new; nothing else is touched. An equal
     * layout changes nothing.
     */
    public void setLayout(int room, Object layout) {
        RoomNode node = node(room);

        for (int user = users.first(node.name, layout); user >= 0; user = users.after(user, layout)) {
            edit(node, user, layout);
        }
    }

    /** As {@link #setLayout(int, Object)}, for one of several that share a type: a motion by its name, or {@code "walkers"}. */
    public void setLayout(int room, String motion, Object layout) {
        RoomNode node = node(room);
        int user = users.named(motion);
        users.check(node.name, user, layout);
        edit(node, user, layout);
    }

    /** The number under which the main motion's legs in a room are remembered, for display. Equal layouts share one. It is not logical. */
    public long layoutIndex(int room) {
        return node(room).layoutIndex(0);
    }

    /**
     * Gives a room its rectangle in the world. A flight that leaves it goes on in the touching room that lies there
     * (the oldest, where rooms overlap), or is lost. Touching rooms are neighbours. The rectangle is in the layouts'
     * units, and (x, y) is where the room's own (0, 0) lies.
     */
    public void place(int room, double x, double y, double width, double height) {
        watched.requireAll();
        RoomNode node = node(room);
        if (!Double.isFinite(x + y + width + height) || width <= 0 || height <= 0) {
            throw new OffstageException("Room " + node.name + " needs a finite place and a size above 0, not " + width
                    + " by " + height + " at " + x + ", " + y + ".");
        }
        components.setPlace(node, new Place(x, y, width, height));
        policy.graphChanged();
    }

    /** Makes an entity the recipient of what enters a slot. Once it is deleted, flights pass the slot unreported. */
    public void bind(int room, int slot, int recipient) {
        members.requireLogical(recipient, "bind a slot to");
        wire(room, slot, Wiring.Slot.recipient(simulation.stableId(recipient)));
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
        wire(room, slot, new Wiring.Slot(node(toRoom).stableId(), true, x, y, turn));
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

    /** The rooms that share an edge, a corner, a portal, a door or a connection with this one, in the order of creation. */
    public int[] neighbours(int room) {
        return entities(graph.neighbours(node(room)).stream());
    }

    /**
     * Lets a room's flights collide with each other. That keeps it at {@link Level#PHYSICS} or above, despite pins.
     *
     * <p>After movement, each pair of overlapping circles of one motion goes to {@code Motion.collide}, in stable-id order,
     * and then to the collision listeners. Two that close by more than the sum of their radii in a tick are first tested
     * along their lines between the two ticks, the earliest contact first; one that is changed goes on from that point in
     * the next tick, and does not reach the sensor, portal or edge that lay beyond. A line counts on both sides of an edge, and
     * up to a portal. One that is destroyed or lost later in the tick still hits what it met, and is destroyed or lost all the same.
     *
     * <p>At most 4,194,304 pairs may touch in a tick, which is 2,896 flights in one heap. A tick with more runs to its end
     * without any collision, and then throws an {@link OffstageException}.
     */
    public void setCollisions(int room, boolean collisions) {
        watched.requireAll();
        RoomNode node = node(room);
        components.setCollisions(node, collisions);
        movement.stepped().reconsider(node);
        policy.review(node);
    }

    /** Whether a room's flights collide with each other. */
    public boolean hasCollisions(int room) {
        return node(room).collisions;
    }

    /**
     * Puts an entity in a room, out of any other and out of flight. Between ticks its facets attach at once, so fill in
     * its components first.
     */
    public void join(int entity, int room) {
        members.requireMovable(entity, "move");
        members.join(entity, node(room));
    }

    /** Takes an entity out of its room, if it has one, and out of flight. A deleted entity leaves by itself. */
    public void leave(int entity) {
        members.requireMovable(entity, "move");
        members.leave(entity);
    }

    /** The room that an entity lives or flies in, or -1. Safe for any {@code int}. */
    public int roomOf(int entity) {
        watched.require(entity);
        RoomNode node = roster.isMember(entity) ? roster.roomOf(entity) : null;
        return node == null ? -1 : node.entity;
    }

    /** Fills {@code out} with a room's residents and flights in stable-id order, and returns it. */
    public IntBag entities(int room, IntBag out) {
        watched.requireRoom(node(room));
        return roster.list(node(room), true, out);
    }

    /** Releases an entity's facets and attaches them again, after a change to the state that they are made from. */
    public void refresh(int entity) {
        members.requireLogical(entity, "refresh");
        facets.releaseAll(entity);
        facets.update(entity);
    }

    /** A room's level. It is for presentation: logic that asks will differ between levels. */
    public Level level(int room) {
        return node(room).level;
    }

    /** Makes these rooms, and no others, the focus: they are real. With no arguments, nothing is in focus. */
    public void focus(int... rooms) {
        Arrays.stream(rooms).mapToObj(this::node).forEach(watched::requireRoom);
        policy.focus(Arrays.stream(rooms).distinct().mapToObj(this::node).collect(toList()));
    }

    /** The rooms in focus. */
    public int[] focused() {
        return entities(focus.rooms().stream());
    }

    /** Holds a room at a level, whatever the focus. */
    public void pin(int room, Level level) {
        watched.requireAll();
        policy.pin(node(room), Objects.requireNonNull(level, "level"));
    }

    /** Lets the focus decide a room's level again. */
    public void unpin(int room) {
        watched.requireAll();
        policy.pin(node(room), null);
    }

    /** Holds every room, present and future, at a level, whatever the focus and their own pins. */
    public void pinAll(Level level) {
        watched.requireAll();
        policy.pinAll(Objects.requireNonNull(level, "level"), graph.nodes());
    }

    /** Undoes {@link #pinAll}. The rooms' own pins hold again. */
    public void unpinAll() {
        watched.requireAll();
        policy.pinAll(null, graph.nodes());
    }

    /** Adds a listener for changes of level. */
    public void onLevelChange(LevelListener listener) {
        policy.addListener(Objects.requireNonNull(listener, "listener"));
    }

    private void wire(int room, int slot, Wiring.Slot target) {
        if (slot < 0 || slot > Step.MAX_SLOT) {
            throw new OffstageException("A slot must be from 0 to " + Step.MAX_SLOT + ", not " + slot + ".");
        }
        rewire(room, components.wiring(node(room)).with(slot, target));
    }

    private void link(int room, int other, boolean linked) {
        rewire(room, components.wiring(node(room)).withLink(node(other).stableId(), linked));
    }

    private void rewire(int room, Wiring wiring) {
        watched.requireAll();
        components.setWiring(node(room), wiring);
        policy.graphChanged();
    }

    private void edit(RoomNode node, int user, Object layout) {
        watched.requireAll();
        if (!layout.equals(node.layout(user))) {
            movement.stepped().beforeEdit(node, user);
            components.setLayout(node, user, layout);
            if (user == users.walkers()) {
                replanner.floorChanged(node);
            }
        }
    }

    private RoomNode node(int room) {
        return graph.require(room);
    }

    private int[] entities(Stream<RoomNode> nodes) {
        return nodes.mapToInt(node -> node.entity).filter(simulation::isAlive).toArray();
    }
}
