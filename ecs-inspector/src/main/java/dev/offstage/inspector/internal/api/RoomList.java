package dev.offstage.inspector.internal.api;

import dev.offstage.fidelity.Rooms;
import dev.offstage.history.Value;
import dev.offstage.inspector.internal.server.Query;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rooms of a tick, for a map. Levels are not recorded, so those and the neighbours are as the game has them now. */
final class RoomList implements Query {
    record Box(double x, double y, double width, double height) {}

    /** @param level null for a room that the game does not have now */
    record Room(
            long id,
            String name,
            @Nullable Box box,
            @Nullable String level,
            List<String> neighbours) {}

    record Answer(long tick, List<Room> rooms) {}

    private static final int ROOMS_A_STEP = 64;

    private final View view;
    private final Rooms rooms;
    private final long[] ids;
    private final List<Room> found = new ArrayList<>();

    RoomList(View view) {
        this.view = view;
        rooms = view.game().requireRooms();
        ids = view.past().entitiesWith("Room", view.tick());
    }

    @Override
    public @Nullable Answer step() {
        view.requireKept();
        Arrays.stream(ids, found.size(), Math.min(ids.length, found.size() + ROOMS_A_STEP))
                .mapToObj(this::describe)
                .forEach(found::add);
        return found.size() < ids.length ? null : new Answer(view.tick(), found);
    }

    private Room describe(long id) {
        Value room = view.past().outline(id, "Room", view.tick(), 0);
        String name = Named.unquote(String.valueOf(room.get("Room.name").text()));
        Box box = new Box(
                room.get("Room.x").number(),
                room.get("Room.y").number(),
                room.get("Room.width").number(),
                room.get("Room.height").number());
        int now = rooms.find(name);
        return new Room(
                id,
                name,
                box.width() > 0 ? box : null,
                now < 0 ? null : rooms.level(now).name(),
                now < 0
                        ? List.of()
                        : Arrays.stream(rooms.neighbours(now))
                                .mapToObj(rooms::name)
                                .toList());
    }

    @Override
    public double progress() {
        return (double) found.size() / Math.max(1, ids.length);
    }
}
