package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.fidelity.Rooms;
import dev.offstage.kinematic.factory.MapEdit.RoomEdit;
import dev.offstage.kinematic.input.Words;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.WorldPlan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds where a world differs from maps, and changes nothing. Objects are matched by room and id. What the player built,
 * changed or removed is no difference. Use each once.
 */
final class MapComparison {
    private final Rooms rooms;
    private final Fixtures fixtures;
    private final List<String> notes = new ArrayList<>();

    MapComparison(World world, Fixtures fixtures) {
        this.fixtures = fixtures;
        rooms = world.getSystem(Rooms.class);
    }

    /** The maps that the world was made from, without the objects that the player removed. */
    WorldPlan mapsAsBuilt() {
        return new WorldPlan(IntStream.of(rooms.all()).mapToObj(this::asBuilt).toList());
    }

    /** A room whose map is gone goes too, unless something that the player built stands in it. */
    MapEdit compare(WorldPlan plan) {
        Set<String> names = plan.rooms().stream().map(RoomPlan::name).collect(Collectors.toSet());
        List<RoomPlan> staying = new ArrayList<>(plan.rooms());
        List<String> gone = new ArrayList<>();
        for (int room : rooms.all()) {
            String name = rooms.name(room);
            if (names.contains(name)) {
                continue;
            }
            if (IntStream.of(fixtures.in(room)).anyMatch(fixture -> fixtures.id(fixture) < 0)) {
                notes.add("room " + Words.quote(name) + " has no map, and stays until you remove what you built in it");
                staying.add(asBuilt(room));
            } else {
                notes.add("room " + Words.quote(name) + " is gone, with everything in it");
                gone.add(name);
            }
        }
        List<RoomEdit> edits = new ArrayList<>();
        plan.rooms().forEach(room -> compare(room).ifPresent(edits::add));
        List<String> order = staying.stream().map(RoomPlan::name).toList();
        long machines = staying.stream()
                .flatMap(room -> room.objects().stream())
                .filter(object -> object.part() instanceof Part.Machine)
                .count();
        return new MapEdit(List.copyOf(gone), List.copyOf(edits), order, machines);
    }

    Optional<RoomEdit> compare(RoomPlan plan) {
        RoomPlan settings = plan.with(List.of());
        int room = rooms.find(plan.name());
        if (room < 0) {
            notes.add("room " + Words.quote(plan.name()) + " is new");
            return Optional.of(new RoomEdit(settings, List.of(), List.of(), plan.objects()));
        }
        int earlierNotes = notes.size();
        if (!fixtures.sites.read(room).drawn.equals(settings)) {
            notes.add("room " + Words.quote(plan.name()) + " has changed");
        }
        Map<Integer, ObjectPlan> wanted = new LinkedHashMap<>();
        plan.objects().forEach(object -> wanted.put(object.id(), object));
        fixtures.sites.read(room).removed.forEach(wanted::remove);
        List<Integer> gone = new ArrayList<>();
        List<ObjectPlan> changed = new ArrayList<>();
        for (ObjectPlan standing : objectsOnMap(room)) {
            ObjectPlan drawn = wanted.get(standing.id());
            if (drawn == null || drawn.part().getClass() != standing.part().getClass()) {
                note(plan, standing, "is gone");
                gone.add(standing.id());
            } else if (!standing.equals(wanted.remove(standing.id()))) {
                note(plan, drawn, "has changed");
                changed.add(drawn);
            }
        }
        wanted.values().forEach(object -> note(plan, object, "is new"));
        return notes.size() == earlierNotes
                ? Optional.empty()
                : Optional.of(
                        new RoomEdit(settings, List.copyOf(gone), List.copyOf(changed), List.copyOf(wanted.values())));
    }

    /** A line for each difference that was found. */
    List<String> notes() {
        return notes;
    }

    private RoomPlan asBuilt(int room) {
        return fixtures.sites.read(room).drawn.with(objectsOnMap(room));
    }

    private List<ObjectPlan> objectsOnMap(int room) {
        return IntStream.of(fixtures.in(room))
                .mapToObj(fixtures::onMap)
                .filter(object -> object.id() > 0)
                .toList();
    }

    private void note(RoomPlan room, ObjectPlan object, String change) {
        notes.add(object.part().className() + " " + new ObjectId(room.name(), object.id()) + " " + change);
    }
}
