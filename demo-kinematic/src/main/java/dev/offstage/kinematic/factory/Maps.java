package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.core.Edit;
import dev.offstage.fidelity.Rooms;
import dev.offstage.kinematic.input.Words;
import dev.offstage.kinematic.plan.WorldPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The maps of a game, and keeping its world in line with them. */
final class Maps {
    private final World world;
    private final Rooms rooms;
    private final Fixtures fixtures;
    private final Attention attention;

    /** As they were last read. A replay has none. */
    private @Nullable WorldPlan read;

    /** Those that a replay or a save of another world has brought, which count in their place. */
    private @Nullable WorldPlan brought;

    Maps(World world, Fixtures fixtures, Attention attention, WorldPlan plan) {
        this.world = world;
        this.fixtures = fixtures;
        this.attention = attention;
        rooms = world.getSystem(Rooms.class);
        read = plan;
    }

    WorldPlan plan() {
        return brought == null ? Objects.requireNonNull(read) : brought;
    }

    @Nullable
    WorldPlan asRead() {
        return read;
    }

    /** From now on the world is its own map, and so is any save that is loaded. */
    void forget() {
        read = null;
        brought = new MapComparison(world, fixtures).mapsAsBuilt();
    }

    /** Hands over the edits that the world needs, and returns a line for each difference. */
    List<String> follow(Consumer<Edit> apply) {
        MapComparison comparison = new MapComparison(world, fixtures);
        List<String> notes = new ArrayList<>();
        for (RoomRename rename : comparison.renames(plan())) {
            apply.accept(rename);
            notes.add("room " + Words.quote(rename.from()) + " is now " + Words.quote(rename.to()));
            if (rename.from().equals(attention.focus()) || rename.to().equals(attention.focus())) {
                attention.focus(rename.to());
            }
        }
        MapEdit edit = comparison.compare(plan());
        if (!edit.gone().isEmpty() || !edit.rooms().isEmpty()) {
            apply.accept(edit);
            String looked = attention.focus();
            if (looked != null && rooms.find(looked) >= 0) {
                attention.focus(looked); // its map may have been taken out of the world and put back
            }
        }
        notes.addAll(comparison.notes());
        return notes;
    }

    /** The same for maps that were edited. They leave a loaded game of another world alone. */
    List<String> followEdited(WorldPlan edited, Consumer<Edit> apply) {
        if (brought != null && !sharesRoomWith(edited)) {
            read = edited;
            return List.of("the game that you loaded is of another world, and stays as it is");
        }
        read = edited;
        brought = null;
        return follow(apply);
    }

    /** The same for a world that was just loaded. If the maps have none of its rooms, they would leave nothing of it. */
    List<String> followAfterLoad(Consumer<Edit> apply) {
        if (read != null && sharesRoomWith(read)) {
            brought = null;
            return follow(apply);
        }
        brought = new MapComparison(world, fixtures).mapsAsBuilt();
        String looked = attention.focus();
        attention.focus(
                looked == null || rooms.find(looked) >= 0
                        ? looked
                        : plan().rooms().get(0).name());
        return read == null ? List.of() : List.of("it is of another world, and has brought its own rooms");
    }

    boolean differFrom(int room) {
        return brought == null
                && plan().rooms().stream()
                        .filter(drawn -> drawn.name().equals(rooms.name(room)))
                        .anyMatch(drawn -> new MapComparison(world, fixtures)
                                .compare(drawn)
                                .isPresent());
    }

    private boolean sharesRoomWith(WorldPlan plan) {
        return plan.rooms().stream().anyMatch(room -> rooms.find(room.name()) >= 0)
                || !new MapComparison(world, fixtures).renames(plan).isEmpty();
    }
}
