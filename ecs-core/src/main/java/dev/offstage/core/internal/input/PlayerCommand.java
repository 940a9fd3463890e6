package dev.offstage.core.internal.input;

import dev.offstage.OffstageException;

/** A command, and whose it is. */
public record PlayerCommand(int player, Object edit) {
    public PlayerCommand {
        if (player < 0) {
            throw new OffstageException("The player's number is " + player + ": number the players from 0.");
        }
    }
}
