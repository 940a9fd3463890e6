package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.fidelity.Rooms;
import dev.offstage.kinematic.component.Site;
import dev.offstage.kinematic.factory.MapEdit.RoomEdit;
import dev.offstage.kinematic.input.Words;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.WorldPlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds where a world differs from maps, and changes nothing. Objects are matched by room and id. What the player built,
 * changed or removed is no difference. Use each once.
 */
final class MapComparison {
    /** In pixels, between the world and a room that was moved out of its way, so that nothing flies between them. */
    private static final double GAP = 64;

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

    /** The rooms with the player's work in them whose maps have other names now. Apply these before comparing. */
    List<RoomRename> renames(WorldPlan plan) {
        List<RoomPlan> unclaimed = new ArrayList<>(plan.rooms());
        unclaimed.removeIf(map -> rooms.find(map.name()) >= 0);
        List<RoomRename> renames = new ArrayList<>();
        for (int room : withoutMaps(plan)) {
            Site site = fixtures.sites.read(room);
            if (holdsEdits(room) || !site.removed.isEmpty()) {
                RoomPlan built = asBuilt(room);
                unclaimed.stream()
                        .filter(map -> likeness(built, site.removed, map) > 0.5)
                        .max(Comparator.comparing((RoomPlan map) -> map.bounds().equals(built.bounds()))
                                .thenComparingDouble(map -> likeness(built, site.removed, map)))
                        .ifPresent(map -> {
                            unclaimed.remove(map);
                            renames.add(new RoomRename(built.name(), map.name()));
                        });
            }
        }
        return renames;
    }

    /**
     * A room whose map is gone goes too, unless something that the player built or changed stands in it. If a map lies
     * there now, the room moves out of its way.
     */
    MapEdit compare(WorldPlan plan) {
        List<RoomPlan> staying = new ArrayList<>(plan.rooms());
        List<String> gone = new ArrayList<>();
        List<RoomEdit> edits = new ArrayList<>();
        for (int room : withoutMaps(plan)) {
            String name = rooms.name(room);
            if (!holdsEdits(room)) {
                notes.add("room " + Words.quote(name) + " is gone, with everything in it");
                gone.add(name);
                continue;
            }
            RoomPlan kept = asBuilt(room);
            Box bounds = kept.bounds();
            String moved = "";
            if (staying.stream()
                    .anyMatch(other -> other.bounds().overlaps(bounds) && !overlappedAlready(other, bounds))) {
                kept = toTheRightOf(staying, kept);
                edits.add(new RoomEdit(kept.with(List.of()), List.of(), List.of(), List.of()));
                moved = " has moved to the right of the world to make way for another,";
            }
            notes.add("room " + Words.quote(name) + " has no map," + moved
                    + " and stays until you remove what you built or changed in it");
            staying.add(kept);
        }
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

    private int[] withoutMaps(WorldPlan plan) {
        Set<String> names = plan.rooms().stream().map(RoomPlan::name).collect(Collectors.toSet());
        return IntStream.of(rooms.all())
                .filter(room -> !names.contains(rooms.name(room)))
                .toArray();
    }

    private boolean holdsEdits(int room) {
        return IntStream.of(fixtures.in(room)).anyMatch(fixtures::isEdited);
    }

    /** Maps may overlap by design. */
    private boolean overlappedAlready(RoomPlan map, Box bounds) {
        int room = rooms.find(map.name());
        return room >= 0 && fixtures.sites.read(room).drawn.bounds().overlaps(bounds);
    }

    private RoomPlan toTheRightOf(List<RoomPlan> others, RoomPlan room) {
        double right = Stream.concat(
                        others.stream(), IntStream.of(rooms.all()).mapToObj(it -> fixtures.sites.read(it).drawn))
                .mapToDouble(other -> other.bounds().right())
                .max()
                .orElseThrow();
        Box bounds = room.bounds().moved(right + GAP - room.bounds().x(), 0);
        return new RoomPlan(room.name(), bounds, room.gravity(), room.collisions(), room.objects());
    }

    /** The share of objects that have the same id, class and shape in both. Empty rooms are alike if they lie alike. */
    private static double likeness(RoomPlan built, List<Integer> removed, RoomPlan map) {
        Set<List<Object>> outlines =
                built.objects().stream().map(MapComparison::outline).collect(Collectors.toSet());
        List<ObjectPlan> drawn = map.objects().stream()
                .filter(object -> !removed.contains(object.id()))
                .toList();
        double most = Math.max(outlines.size(), drawn.size());
        if (most == 0) {
            return map.bounds().equals(built.bounds()) ? 1 : 0;
        }
        return drawn.stream()
                        .map(MapComparison::outline)
                        .filter(outlines::contains)
                        .count()
                / most;
    }

    private static List<Object> outline(ObjectPlan object) {
        return List.of(object.id(), object.part().className(), object.shape());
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
