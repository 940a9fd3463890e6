package dev.offstage.fidelity.internal.levels;

import dev.offstage.core.internal.world.PartialWorld;
import dev.offstage.core.internal.world.Watched;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.internal.flights.SteppedRooms;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells history which rooms are watched, and shows them as they were watched while only they are rewound. */
@SuppressWarnings("ReferenceEquality")
public final class WatchedRooms implements Watched {
    /** With more, recording the watched rooms costs too much of what recording all would. */
    private static final int MOST_ROOMS = 64;

    /** It goes by names, because a restore makes a room anew if it has been removed and made again. */
    private static final class RoomLevels implements View {
        final List<String> focus;
        final Map<String, Level> levels;
        /** The same rooms as the graph has them, by their entities. */
        final BitSet entities = new BitSet();

        RoomLevels(List<String> focus, Map<String, Level> levels) {
            this.focus = focus;
            this.levels = levels;
        }
    }

    private final RoomGraph graph;
    private final Roster roster;
    private final Focus focus;
    private final LevelPolicy policy;
    private final SteppedRooms stepped;
    private final PartialWorld partial;
    private final Set<Class<?>> tellingRoom;
    private @Nullable RoomLevels last;
    private @Nullable RoomLevels shown;

    public WatchedRooms(
            RoomGraph graph,
            Roster roster,
            Focus focus,
            LevelPolicy policy,
            SteppedRooms stepped,
            PartialWorld partial,
            Set<Class<?>> tellingRoom) {
        this.tellingRoom = tellingRoom;
        this.graph = graph;
        this.roster = roster;
        this.focus = focus;
        this.policy = policy;
        this.stepped = stepped;
        this.partial = partial;
    }

    @Override
    public @Nullable View view() {
        Map<String, Level> levels = new LinkedHashMap<>();
        focus.rooms().forEach(node -> levels.put(node.name, node.level)); // a pin may hold one abstract
        for (int i = 0; i < stepped.rooms().size() && levels.size() <= MOST_ROOMS; i++) {
            RoomNode node = stepped.rooms().get(i); // every room that is not abstract is among them
            if (isWatched(node)) {
                levels.put(node.name, node.level);
            }
        }
        if (levels.size() > MOST_ROOMS) {
            return null;
        }
        RoomLevels view = last;
        if (view == null || !view.levels.equals(levels) || !focus.hasNames(view.focus) || !hasSameEntities(view)) {
            view = new RoomLevels(focus.names(), levels);
            for (RoomNode node : levelsOf(view).keySet()) {
                view.entities.set(node.entity);
            }
        }
        last = view;
        return view;
    }

    private boolean hasSameEntities(RoomLevels view) {
        for (String name : view.levels.keySet()) {
            RoomNode node = graph.find(name);
            if (node == null || !view.entities.get(node.entity)) {
                return false;
            }
        }
        return true;
    }

    private boolean isWatched(RoomNode node) {
        return node.level != Level.ABSTRACT
                && !node.isRemoved()
                && (!node.collisions || policy.wanted(node) != Level.ABSTRACT);
    }

    @Override
    public boolean isIn(View view, int entity) {
        RoomNode node = roster.roomOf(entity);
        return node == null || ((RoomLevels) view).entities.get(node.entity);
    }

    @Override
    public boolean hasRoom(int entity) {
        return roster.contains(entity);
    }

    @Override
    public boolean tellsRoom(Class<?> type) {
        return tellingRoom.contains(type);
    }

    @Override
    public void listMembers(View view, IntArrayList out) {
        for (String name : ((RoomLevels) view).levels.keySet()) {
            RoomNode node = graph.find(name);
            if (node != null) {
                out.addAll(roster.flights(node));
                out.addAll(node.residents());
            }
        }
    }

    private Map<RoomNode, Level> levelsOf(View view) {
        Map<RoomNode, Level> levels = new LinkedHashMap<>();
        ((RoomLevels) view).levels.forEach((name, level) -> {
            RoomNode node = graph.find(name);
            if (node != null) {
                levels.put(node, level);
            }
        });
        return levels;
    }

    @Override
    public boolean isStructure(int entity) {
        return graph.find(entity) != null || graph.doorways().find(entity) != null;
    }

    @Override
    public boolean isChosen(View view) {
        RoomLevels rooms = (RoomLevels) view;
        for (RoomNode node : stepped.rooms()) {
            if (isWatched(node) && focus.pinOf(node) != null && !rooms.entities.get(node.entity)) {
                return false;
            }
        }
        return focus.hasNames(rooms.focus);
    }

    @Override
    public void narrowTo(View view) {
        if (view != shown) {
            Map<RoomNode, Level> levels = levelsOf(view);
            for (Map.Entry<RoomNode, Level> room : levels.entrySet()) {
                room.setValue(isWatched(room.getKey()) ? room.getKey().level : Level.ABSTRACT);
            }
            policy.impose(levels, stepped.rooms());
            policy.catchUp();
        }
    }

    @Override
    public void show(View view) {
        RoomLevels rooms = (RoomLevels) view;
        if (view != shown) {
            shown = rooms;
            Map<RoomNode, Level> levels = levelsOf(view);
            policy.impose(levels, levels.keySet());
            policy.focus(focus.existing(rooms.focus));
        }
    }

    @Override
    public void release() {
        shown = null;
        policy.impose(null, graph.nodes());
    }

    /** Makes sure that all that is in a room is as at the world's tick. */
    public void requireRoom(RoomNode node) {
        if (partial.isGuarded() && (shown == null || !shown.entities.get(node.entity))) {
            partial.requireWhole();
        }
    }

    /** The same for the rooms behind its doors too. */
    public void requireAround(RoomNode node) {
        requireRoom(node);
        for (int i = 0; partial.isGuarded() && i < graph.doorways().of(node).length; i++) {
            requireRoom(graph.doorways().of(node)[i].to);
        }
    }

    /** The same around the room that an entity is in. */
    public void requireAround(int entity) {
        require(entity);
        RoomNode node = partial.isGuarded() ? roster.roomOf(entity) : null;
        if (node != null) {
            requireAround(node);
        }
    }

    /** The same for one entity. */
    public void require(int entity) {
        partial.require(entity);
    }

    /** The same for the whole world, before a change that may reach any room. */
    public void requireAll() {
        partial.requireWhole();
    }
}
