package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.fidelity.Rooms;
import dev.offstage.kinematic.component.Altered;
import dev.offstage.kinematic.component.Fixture;
import dev.offstage.kinematic.component.Site;
import dev.offstage.kinematic.input.Words;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.WorldPlan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Brings a world into line with its maps, by ordinary edits. Objects are matched by room and id; what the player built,
 * changed or removed is kept. A new game is the same thing, done to an empty world.
 */
final class MapFollower {
    private final World world;
    private final Rooms rooms;
    private final Fixtures fixtures;
    private final Set<Integer> touched = new LinkedHashSet<>();
    private final List<String> changes = new ArrayList<>();

    MapFollower(World world, Fixtures fixtures) {
        this.world = world;
        this.fixtures = fixtures;
        rooms = world.getSystem(Rooms.class);
    }

    /** Returns a line for each difference. With none, the world is untouched. */
    List<String> follow(WorldPlan plan) {
        Set<String> names = plan.rooms().stream().map(RoomPlan::name).collect(Collectors.toSet());
        for (int room : rooms.all()) {
            if (!names.contains(rooms.name(room))) {
                demolish(room);
            }
        }
        plan.rooms().forEach(this::follow);
        if (!changes.isEmpty()) {
            link(plan);
            touched.forEach(fixtures::rig);
            world.getSystem(DoorSystem.class).settle();
            world.getSystem(ResourceSystem.class)
                    .fitLimitTo(plan.rooms().stream()
                            .flatMap(room -> room.objects().stream())
                            .filter(object -> object.part() instanceof Part.Machine)
                            .count());
        }
        return changes;
    }

    /** Whether following a room's map would change it. */
    boolean differs(int room, RoomPlan plan) {
        Site site = fixtures.sites.read(room);
        List<ObjectPlan> standing = IntStream.of(fixtures.in(room))
                .mapToObj(fixtures::onMap)
                .filter(object -> object.id() > 0)
                .toList();
        List<ObjectPlan> wanted = plan.objects().stream()
                .filter(object -> Collections.binarySearch(site.removed, object.id()) < 0)
                .toList();
        return !site.drawn.equals(plan.with(List.of())) || !standing.equals(wanted);
    }

    private void demolish(int room) {
        changes.add("room " + Words.quote(rooms.name(room)) + " is gone, with everything in it");
        IntStream.of(fixtures.in(room)).forEach(fixtures::delete);
        world.getSystem(ResourceSystem.class).discardAllIn(room);
        rooms.remove(room);
    }

    private void follow(RoomPlan plan) {
        int room = rooms.find(plan.name());
        boolean isNew = room < 0;
        RoomPlan settings = plan.with(List.of());
        if (isNew) {
            room = rooms.create(plan.name(), new Site().withoutDoors);
        }
        if (isNew || !fixtures.sites.read(room).drawn.equals(settings)) {
            note(room, "room " + Words.quote(plan.name()) + (isNew ? " is new" : " has changed"));
            fixtures.sites.write(room).drawn = settings;
            Box bounds = plan.bounds();
            rooms.place(room, bounds.x(), bounds.y(), bounds.width(), bounds.height());
            rooms.setCollisions(room, plan.collisions());
        }
        Map<Integer, ObjectPlan> wanted = new LinkedHashMap<>();
        plan.objects().forEach(object -> wanted.put(object.id(), object));
        fixtures.sites.read(room).removed.forEach(wanted::remove);
        for (int entity : fixtures.in(room)) {
            Fixture fixture = fixtures.fixtures.read(entity);
            int id = fixture.drawn.id();
            ObjectPlan drawn = id < 0 ? fixture.drawn : wanted.get(id);
            if (drawn == null || drawn.part().getClass() != fixture.drawn.part().getClass()) {
                note(room, fixture.drawn, "is gone");
                fixtures.delete(entity);
            } else {
                wanted.remove(id);
                if (!drawn.equals(fixtures.onMap(entity))) {
                    note(room, drawn, "has changed");
                    redraw(entity, drawn);
                }
            }
        }
        if (!wanted.isEmpty()) {
            fixtures.add(room, List.copyOf(wanted.values()));
            for (ObjectPlan object : isNew ? List.<ObjectPlan>of() : wanted.values()) {
                note(room, object, "is new");
            }
        }
    }

    /** Either end of a link may have changed, in any room. */
    private void link(WorldPlan plan) {
        List<Integer> all = plan.rooms().stream()
                .flatMapToInt(room -> IntStream.of(fixtures.in(rooms.find(room.name()))))
                .boxed()
                .toList();
        new Links(world, fixtures).tieAll(all);
        for (int entity : all) {
            if (fixtures.fixtures.read(entity).drawn.part() instanceof Part.Portal) {
                touched.add(rooms.roomOf(entity));
            }
        }
    }

    private void redraw(int entity, ObjectPlan edited) {
        Fixture fixture = fixtures.fixtures.read(entity);
        ObjectPlan drawn = edited;
        if (fixtures.altered.has(entity)) {
            Altered altered = fixtures.altered.write(entity);
            drawn = altered.carryOver(fixture.drawn, edited);
            altered.onMap = edited;
        }
        fixtures.change(entity, drawn, fixture.overrides);
    }

    private void note(int room, ObjectPlan object, String change) {
        note(room, object.part().className() + " " + new ObjectId(rooms.name(room), object.id()) + " " + change);
    }

    private void note(int room, String change) {
        touched.add(room);
        changes.add(change);
    }
}
