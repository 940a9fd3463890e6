package dev.offstage.core.internal.input;

import dev.offstage.OffstageException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A command as it was when it was submitted, and whose it is. */
public final class PlayerCommand {
    /** For one that has not been weighed: a small record with a string or two. */
    private static final int USUAL_BYTES = 96;

    /** History keeps a command of up to so many bytes although it will never resimulate it. */
    private static final int SMALL_BYTES = 4096;

    /** Stands for what history has let go of. Its text is the name of one command's class, or a count of several. */
    public record Forgotten(String name, int count) {
        @Override
        public String toString() {
            return count == 1 ? name : count + " commands";
        }
    }

    private final int player;
    private final Supplier<Object> edit;
    /** The heap that the command and any copy of it take. */
    final long bytes;

    /** Whether it has thrown, so that the game need not be told when it does so again. */
    boolean failed;

    /** For a command that nobody else holds, or that cannot change. {@link InputLog#command} takes any. */
    public PlayerCommand(int player, Object edit) {
        this(player, () -> edit, USUAL_BYTES);
    }

    PlayerCommand(int player, Supplier<Object> edit, long bytes) {
        if (player < 0) {
            throw new OffstageException("The player's number is " + player + ": number the players from 0.");
        }
        this.player = player;
        this.edit = edit;
        this.bytes = bytes;
    }

    public int player() {
        return player;
    }

    public Object edit() {
        return edit.get();
    }

    /** This command, or a {@link Forgotten} one in its place if it is large. */
    PlayerCommand orStandIn() {
        return bytes <= SMALL_BYTES ? this : standInFor(List.of(this));
    }

    /** One {@link Forgotten} command in the place of these, as the first one's player's. */
    static PlayerCommand standInFor(List<PlayerCommand> commands) {
        int count = commands.stream().mapToInt(it -> it.asForgotten().count()).sum();
        PlayerCommand first = commands.get(0);
        return new PlayerCommand(first.player, new Forgotten(first.asForgotten().name(), count));
    }

    private Forgotten asForgotten() {
        Object command = edit();
        return command instanceof Forgotten forgotten
                ? forgotten
                : new Forgotten(command.getClass().getSimpleName(), 1);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof PlayerCommand command
                        && player == command.player
                        && edit().equals(command.edit()));
    }

    @Override
    public int hashCode() {
        return player; // a copy of a command need not hash like the last one
    }

    @Override
    public String toString() {
        return edit() + " of player " + player;
    }
}
