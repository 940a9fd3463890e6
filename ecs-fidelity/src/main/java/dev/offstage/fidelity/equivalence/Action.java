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

        void sleep(int ticks);
    }

    private final String name;
    final int ticks;
    final boolean isSleep;
    final Consumer<Player> effect;

    private Action(String name, int ticks, Consumer<Player> effect) {
        this(name, ticks, false, effect);
    }

    private Action(String name, int ticks, boolean isSleep, Consumer<Player> effect) {
        this.isSleep = isSleep;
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
        return new Action("run " + requireTicks(ticks), ticks, twin -> {});
    }

    /**
     * Runs ticks one by one in the reference and with {@code Simulation.advance} in the twin, and compares at the end. That
     * tests what the game's systems have promised about their sleep.
     *
     * @throws OffstageException if {@code ticks} is below 1
     */
    public static Action sleep(int ticks) {
        return new Action("sleep " + requireTicks(ticks), 0, true, twin -> twin.sleep(ticks));
    }

    private static int requireTicks(int ticks) {
        if (ticks < 1) {
            throw new OffstageException("An action must run 1 tick or more, not " + ticks + ".");
        }
        return ticks;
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
