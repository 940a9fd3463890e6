package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.core.Edit;

/** Gives a room the new name of its map, as a command of Offstage's input. Only what is in the air there is lost. */
record RoomRename(String from, String to) implements Edit {
    @Override
    public void apply(World world) {
        new MapFollower(world, new Fixtures(world)).rename(from, to);
    }

    @Override
    public String toString() {
        return "map renamed";
    }
}
