package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.core.Edit;
import dev.offstage.kinematic.script.Command;

/** A player's edit as a command of Offstage's input, which keeps it for replays and for running the past again. */
record PlayerEdit(Command.Edit command) implements Edit {
    @Override
    public void apply(World world) {
        new Editor(world, new Fixtures(world)).apply(command);
    }

    /** Its line of a script, which names its undo point. */
    @Override
    public String toString() {
        return command.toString();
    }
}
