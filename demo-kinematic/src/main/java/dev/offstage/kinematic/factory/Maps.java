package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.core.Edit;
import dev.offstage.fidelity.Rooms;
import dev.offstage.kinematic.plan.WorldPlan;
import java.util.List;
import java.util.function.Consumer;

/** The maps of a game, and keeping its world in line with them. */
final class Maps {
    private final World world;
    private final Rooms rooms;
    private final Fixtures fixtures;
    private final Attention attention;

    /** As they were last read. */
    private WorldPlan read;

    /** The same, unless a save of another world has brought its own. */
    private WorldPlan followed;

    Maps(World world, Fixtures fixtures, Attention attention, WorldPlan plan) {
        this.world = world;
        this.fixtures = fixtures;
        this.attention = attention;
        rooms = world.getSystem(Rooms.class);
        read = plan;
        followed = plan;
    }

    WorldPlan plan() {
        return followed;
    }

    /** Takes other maps, and leaves the world as it is. */
    void set(WorldPlan plan) {
        read = plan;
        followed = plan;
    }

    /** Hands over the edit that the world needs, if it needs one, and returns a line for each difference. */
    List<String> follow(Consumer<Edit> apply) {
        MapComparison comparison = new MapComparison(world, fixtures);
        MapEdit edit = comparison.compare(followed);
        if (!edit.gone().isEmpty() || !edit.rooms().isEmpty()) {
            apply.accept(edit);
            String looked = attention.focus();
            if (looked != null && rooms.find(looked) >= 0) {
                attention.focus(looked); // its map may have been taken out of the world and put back
            }
        }
        return comparison.notes();
    }

    /** The same for a world that was just loaded. If the maps have none of its rooms, they would leave nothing of it. */
    List<String> followAfterLoad(Consumer<Edit> apply) {
        if (read.rooms().stream().anyMatch(room -> rooms.find(room.name()) >= 0)) {
            followed = read;
            return follow(apply);
        }
        followed = new MapComparison(world, fixtures).mapsAsBuilt();
        attention.focus(
                attention.focus() == null ? null : followed.rooms().get(0).name());
        return List.of("it is of another world, and has brought its own rooms");
    }

    boolean differFrom(int room) {
        return followed.rooms().stream()
                .filter(drawn -> drawn.name().equals(rooms.name(room)))
                .anyMatch(drawn ->
                        new MapComparison(world, fixtures).compare(drawn).isPresent());
    }
}
