package dev.offstage.fidelity.equivalence;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.fidelity.Level;
import java.util.Objects;
import java.util.function.Consumer;

/** One line of a script for {@link Equivalence}. Immutable; its {@code toString} is its name. */
public final class Action {
    /** What an action can do to the world that it is played in. */
    interface Player {
        World world();

        void pin(int room, Level level);

        void clearMemo();
    }

    private final String name;
    final int ticks;
    final Consumer<Player> effect;

    private Action(String name, int ticks, Consumer<Player> effect) {
        this.name = Objects.requireNonNull(name, "name");
        this.ticks = ticks;
        this.effect = effect;
    }

    /**
     * Something the game does between ticks, in both twins. It runs several times, on different worlds, so it must find
     * its entities in the world that it is given: by name or stable id.
     */
    public static Action of(String name, Consumer<World> action) {
        Objects.requireNonNull(action, "action");
        return new Action(name, 0, twin -> action.accept(twin.world()));
    }

    /**
     * Runs ticks, comparing after each.
     *
     * @throws OffstageException if {@code ticks} is below 1
     */
    public static Action run(int ticks) {
        if (ticks < 1) {
            throw new OffstageException("An action must run 1 tick or more, not " + ticks + ".");
        }
        return new Action("run " + ticks, ticks, twin -> {});
    }

    /**
     * Pins a room of the switching twin, at no more than the reference level.
     *
     * @param room an index among the rooms in order of creation, taken modulo their number
     */
    public static Action pin(int room, Level level) {
        Objects.requireNonNull(level, "level");
        return new Action("pin room #" + room + " at " + level, 0, twin -> twin.pin(room, level));
    }

    /** Empties the switching twin's memo. */
    public static Action clearMemo() {
        return new Action("clear the memo", 0, Player::clearMemo);
    }

    @Override
    public String toString() {
        return name;
    }
}
