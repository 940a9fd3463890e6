package dev.offstage.inspector.internal.api;

import com.artemis.Component;
import com.artemis.utils.Bag;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Room;
import dev.offstage.fidelity.Rooms;
import dev.offstage.history.Past;
import dev.offstage.history.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An entity as the page calls it: by its stable id, and by the game's components that it has or the room that it is. */
record Named(long id, String title) {
    private static final String UNKNOWN = "entity";
    private static final int MOST_COMPONENTS = 3;

    /** From an {@link Past#outline outline}. */
    static Named of(Game game, long id, Value outline) {
        if (id == 0) {
            return new Named(0, "World");
        }
        String room =
                outline.get("Room.layout").exists() ? outline.get("Room.name").text() : null;
        return of(game, id, outline.children().stream().map(Value::name).toList(), room == null ? null : unquote(room));
    }

    /** From the world as it is now, which may be in the middle of a tick. Only the logical components count. */
    static Named now(Game game, long id, Set<String> logical) {
        int entity = game.simulation.entity(id);
        if (entity < 0) {
            return new Named(id, UNKNOWN);
        }
        List<String> parts = new ArrayList<>();
        game.world
                .getComponentManager()
                .getComponentsFor(entity, new Bag<Component>())
                .forEach(component -> parts.add(component.getClass().getSimpleName()));
        parts.retainAll(logical);
        Collections.sort(parts);
        Rooms rooms = game.rooms;
        if (rooms != null && game.world.getSystem(Flights.class).isLight(entity)) {
            parts.add("light flight");
        }
        boolean isRoom = rooms != null && game.world.getMapper(Room.class).has(entity);
        return of(game, id, parts, rooms != null && isRoom ? rooms.name(entity) : null);
    }

    private static Named of(Game game, long id, List<String> parts, @Nullable String room) {
        if (room != null) {
            return new Named(id, "room " + room);
        }
        String title = parts.stream()
                .filter(game::isOwnComponent)
                .limit(MOST_COMPONENTS)
                .collect(Collectors.joining(" "));
        boolean flies = parts.contains("light flight") || parts.contains("Flight");
        return new Named(id, !title.isEmpty() ? title : flies ? "flight" : parts.contains("Door") ? "door" : UNKNOWN);
    }

    static String unquote(String text) {
        return text.length() > 1 && text.startsWith("\"") ? text.substring(1, text.length() - 1) : text;
    }
}
