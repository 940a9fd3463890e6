package dev.offstage.kinematic.verify;

import com.artemis.BaseSystem;
import com.artemis.World;
import dev.offstage.core.state.Derived;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.equivalence.Action;
import dev.offstage.fidelity.equivalence.Equivalence;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Plays a script in an all-real game and in one that follows the script's focus and pins, and compares them after every
 * tick and command. Both must also account for every resource. Threads may share one.
 */
public final class Verifier {
    /** What went wrong, and a script that shows it. */
    public record Failure(String report, Script script) {}

    private final Supplier<Game.Builder> games;
    private final BiConsumer<Game, Command> player;

    /** {@code games} gives a fresh builder of the same game on each call. */
    public Verifier(Supplier<Game.Builder> games) {
        this(games, Game::apply);
    }

    /** {@code player} carries out every command but {@code run}. */
    Verifier(Supplier<Game.Builder> games, BiConsumer<Game, Command> player) {
        this.games = games;
        this.player = player;
    }

    /** The first difference, with the script as it was given. */
    public Optional<Failure> check(Script script) {
        try (SaveSlots slots = new SaveSlots()) {
            return checker(script)
                    .check(actions(script, slots))
                    .map(divergence -> new Failure(divergence.toString(), script));
        } catch (Imbalance imbalance) {
            return Optional.of(new Failure(String.valueOf(imbalance.getMessage()), script));
        }
    }

    /** The same failure with the shortest script that can be found for it. This replays the game many times. */
    public Failure shrink(Failure failure) {
        List<Action> shortest;
        try (SaveSlots slots = new SaveSlots()) {
            shortest = checker(failure.script()).shrink(actions(failure.script(), slots));
        }
        String text = shortest.stream().map(Action::toString).collect(Collectors.joining("\n"));
        return check(Script.parse("the shortened script", text)).orElse(failure);
    }

    private Equivalence checker(Script script) {
        boolean history = script.rewinds();
        return Equivalence.builder(() -> newWorld(history))
                // Every switch is then a line of the script, which is what lets `run` replay it.
                .switchEvery(0)
                .tick(world -> game(world).step())
                .invariant(world -> requireBalance(game(world)))
                .build();
    }

    private List<Action> actions(Script script, SaveSlots slots) {
        List<Action> actions = new ArrayList<>();
        for (Command command : script.commands()) {
            if (!(command instanceof Command.Run run)) {
                actions.add(Action.of(
                        command.toString(), world -> play(game(world), slots.forGame(game(world), command))));
            } else if (run.ticks() > 0) {
                actions.add(Action.run(run.ticks()));
            }
        }
        return actions;
    }

    /** A sleep makes every room abstract, so the all-real game stays awake and runs those ticks. */
    private void play(Game game, Command command) {
        player.accept(
                game,
                command instanceof Command.Sleep sleep && isAllReal(game) ? new Command.Run(sleep.ticks()) : command);
    }

    private static boolean isAllReal(Game game) {
        return game.flights().counters().rooms(Level.REAL) == game.rooms().all().length;
    }

    private static void requireBalance(Game game) {
        game.counts().forEach((resource, counts) -> {
            if (!counts.balance()) {
                throw new Imbalance(
                        "The books of " + resource + " do not balance at tick " + game.tick() + ": " + counts);
            }
        });
    }

    private World newWorld(boolean history) {
        GameHolder holder = new GameHolder();
        Game.Builder game = games.get().with(configuration -> configuration.with(holder));
        holder.game = (history ? game.unlimitedHistory() : game).build();
        return holder.game.world();
    }

    private static Game game(World world) {
        return Objects.requireNonNull(world.getSystem(GameHolder.class).game);
    }

    /** The checker hands out worlds; this leads back to their games. */
    private static final class GameHolder extends BaseSystem {
        @Derived
        @Nullable
        Game game;

        @Override
        protected void initialize() {
            setEnabled(false);
        }

        @Override
        protected void processSystem() {}
    }

    private static final class Imbalance extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Imbalance(String message) {
            super(message);
        }
    }
}
