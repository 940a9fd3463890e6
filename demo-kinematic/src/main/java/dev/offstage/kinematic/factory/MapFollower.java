package dev.offstage.kinematic.factory;

import static java.util.Objects.requireNonNull;

import com.artemis.World;
import dev.offstage.fidelity.Rooms;
import dev.offstage.kinematic.component.Altered;
import dev.offstage.kinematic.component.Fixture;
import dev.offstage.kinematic.component.Site;
import dev.offstage.kinematic.factory.MapEdit.RoomEdit;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.RoomPlan;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Carries out a {@link MapEdit}, and keeps what the player built, changed or removed. */
final class MapFollower {
    private final World world;
    private final Rooms rooms;
    private final Fixtures fixtures;
    private final Set<Integer> touched = new LinkedHashSet<>();

    MapFollower(World world, Fixtures fixtures) {
        this.world = world;
        this.fixtures = fixtures;
        rooms = world.getSystem(Rooms.class);
    }

    void follow(MapEdit edit) {
        edit.gone().forEach(name -> demolish(rooms.find(name)));
        edit.rooms().forEach(this::follow);
        link(edit.order());
        touched.forEach(fixtures::rig);
        world.getSystem(DoorSystem.class).settle();
        world.getSystem(ResourceSystem.class).fitLimitsTo(edit.machines());
    }

    /** A room's name is fixed, so a new room takes its place, its fixtures and whatever refers to those. */
    void rename(String from, String to) {
        int old = rooms.find(from);
        Site site = fixtures.sites.read(old);
        RoomPlan drawn = site.drawn;
        int room = settle(new RoomPlan(to, drawn.bounds(), drawn.gravity(), drawn.collisions(), List.of()));
        fixtures.sites.write(room).removed = site.removed;
        fixtures.sites.write(room).lastBuilt = site.lastBuilt;
        fixtures.moveAll(old, room);
        touched.add(room);
        for (int each : rooms.all()) {
            IntStream.of(fixtures.in(each)).forEach(entity -> redirect(entity, from, to));
        }
        touched.forEach(fixtures::rig);
        demolish(old);
    }

    private void redirect(int entity, String from, String to) {
        Fixture fixture = fixtures.fixtures.read(entity);
        ObjectPlan redirected = redirected(fixture.drawn, from, to);
        if (!redirected.equals(fixture.drawn)) {
            fixtures.change(entity, redirected, fixture.overrides);
            touched.add(rooms.roomOf(entity));
        }
        if (fixtures.altered.has(entity)) {
            Altered altered = fixtures.altered.write(entity);
            altered.onMap = redirected(altered.onMap, from, to);
        }
    }

    private static ObjectPlan redirected(ObjectPlan object, String from, String to) {
        if (object.part() instanceof Part.Portal portal
                && portal.target().room().equals(from)) {
            return object.with(new Part.Portal(new ObjectId(to, portal.target().id()), portal.turn()));
        }
        if (object.part() instanceof Part.Door door
                && door.opener() != null
                && door.opener().room().equals(from)) {
            return object.with(new Part.Door(new ObjectId(to, door.opener().id())));
        }
        return object;
    }

    private void demolish(int room) {
        IntStream.of(fixtures.in(room)).forEach(fixtures::delete);
        world.getSystem(ResourceSystem.class).discardAllIn(room);
        rooms.remove(room);
    }

    private void follow(RoomEdit edit) {
        int room = settle(edit.settings());
        Map<Integer, Integer> entities = new HashMap<>();
        IntStream.of(fixtures.in(room)).forEach(entity -> entities.put(fixtures.id(entity), entity));
        edit.gone().forEach(id -> fixtures.delete(requireNonNull(entities.get(id))));
        edit.changed().forEach(object -> redraw(requireNonNull(entities.get(object.id())), object));
        if (!edit.added().isEmpty()) {
            fixtures.add(room, edit.added());
        }
        touched.add(room);
    }

    /** Finds or makes a room, and gives it these settings. */
    private int settle(RoomPlan settings) {
        int found = rooms.find(settings.name());
        int room = found >= 0 ? found : rooms.create(settings.name(), new Site().withoutDoors);
        if (found < 0 || !fixtures.sites.read(room).drawn.equals(settings)) {
            fixtures.sites.write(room).drawn = settings;
            Box bounds = settings.bounds();
            rooms.place(room, bounds.x(), bounds.y(), bounds.width(), bounds.height());
            rooms.setCollisions(room, settings.collisions());
        }
        return room;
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

    /** Either end of a link may have changed, in any room. */
    private void link(List<String> order) {
        List<Integer> all = order.stream()
                .flatMapToInt(name -> IntStream.of(fixtures.in(rooms.find(name))))
                .boxed()
                .toList();
        new Links(world, fixtures).tieAll(all);
        for (int entity : all) {
            if (fixtures.fixtures.read(entity).drawn.part() instanceof Part.Portal) {
                touched.add(rooms.roomOf(entity));
            }
        }
    }
}
