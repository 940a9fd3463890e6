package dev.offstage.fidelity.internal.levels;

import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rooms in focus, and the pins. They go by name, because a rewind or a load can take a room away, bring it back, or
 * give its entity to another.
 */
public final class Focus {

    private final RoomGraph graph;
    private final Set<String> names = new LinkedHashSet<>();
    private final Map<String, Level> pins = new HashMap<>();

    /** The focused or pinned rooms that the game has removed since the last restore. */
    private final Set<String> removed = new HashSet<>();

    private @Nullable Level pinOnAll;

    public Focus(RoomGraph graph) {
        this.graph = graph;
    }

    /** Those that exist now, in the order in which they were given. */
    public List<RoomNode> rooms() {
        return existing(names);
    }

    /** The rooms that have these names now. */
    List<RoomNode> existing(Collection<String> wanted) {
        List<RoomNode> rooms = new ArrayList<>(wanted.size());
        for (String name : wanted) {
            RoomNode node = graph.find(name);
            if (node != null) {
                rooms.add(node);
            }
        }
        return rooms;
    }

    /** The game has removed a room. Its focus and pin are kept, in case a restore brings it back. */
    void roomRemoved(RoomNode node) {
        if (contains(node) || pins.containsKey(node.name)) {
            removed.add(node.name);
        }
    }

    /** The game has made a room. One that takes the name of a room that it removed is another room. */
    public void roomCreated(RoomNode node) {
        if (removed.remove(node.name)) {
            names.remove(node.name);
            pins.remove(node.name);
        }
    }

    /** A room that is made after a restore may well be one that the restore took away. */
    void restored() {
        removed.clear();
    }

    /** Returns the action that makes the focus and the pins what they are now. */
    Runnable remember() {
        List<String> namesBefore = List.copyOf(names);
        List<String> removedBefore = List.copyOf(removed);
        Map<String, Level> pinsBefore = Map.copyOf(pins);
        Level pinOnAllBefore = pinOnAll;
        return () -> {
            names.clear();
            names.addAll(namesBefore);
            removed.clear();
            removed.addAll(removedBefore);
            pins.clear();
            pins.putAll(pinsBefore);
            pinOnAll = pinOnAllBefore;
        };
    }

    List<String> names() {
        return List.copyOf(names);
    }

    boolean hasNames(List<String> others) {
        return names.size() == others.size() && names.containsAll(others);
    }

    boolean contains(RoomNode node) {
        return names.contains(node.name);
    }

    void set(List<RoomNode> rooms) {
        names.clear();
        rooms.forEach(node -> names.add(node.name));
    }

    @Nullable
    Level pinOf(RoomNode node) {
        return pinOnAll != null ? pinOnAll : pins.get(node.name);
    }

    void pin(RoomNode node, @Nullable Level level) {
        if (level == null) {
            pins.remove(node.name);
        } else {
            pins.put(node.name, level);
        }
    }

    /** Returns whether that is a change. */
    boolean pinAll(@Nullable Level level) {
        boolean changed = pinOnAll != level;
        pinOnAll = level;
        return changed;
    }
}
