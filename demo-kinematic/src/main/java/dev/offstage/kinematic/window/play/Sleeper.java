package dev.offstage.kinematic.window.play;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Sleep;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sleeps an hour of the game, a slice on each frame, so that the window can show how far it is and stop it. */
public final class Sleeper {
    private static final int HOUR = 60 * 60 * 60;
    private static final Duration SLICE = Duration.ofMillis(80);

    private final Game game;
    private final Notices notices;
    private final Goal goal;
    private final Consumer<Runnable> asEdit;
    private @Nullable Sleep sleep;
    private long fellAsleep;
    private long shippedBefore;

    Sleeper(Game game, Notices notices, Goal goal, Consumer<Runnable> asEdit) {
        this.game = game;
        this.notices = notices;
        this.goal = goal;
        this.asEdit = asEdit;
    }

    public void start() {
        fellAsleep = game.tick();
        shippedBefore = goal.shipped();
        sleep = game.sleep(HOUR);
    }

    /** Ends it where it has got to. */
    public void wake() {
        if (sleep != null) {
            sleep = null;
            long seconds = ticksSlept() / 60;
            String length = ticksSlept() == HOUR ? "an hour" : seconds / 60 + " min " + seconds % 60 + " s";
            notices.tell("You slept " + length + ". " + harvest());
        }
    }

    public boolean isAsleep() {
        return sleep != null;
    }

    /** From 0 to 1. */
    public double progress() {
        return sleep == null ? 0 : sleep.progress();
    }

    public long ticksSlept() {
        return game.tick() - fellAsleep;
    }

    /** What was shipped meanwhile, as a sentence. It is empty in a world without a goal. */
    public String harvest() {
        return goal.resource() == null
                ? ""
                : "The factory shipped " + goal.amount(goal.shipped() - shippedBefore) + ".";
    }

    void advance() {
        Sleep running = sleep;
        if (running != null && !notices.attempt("Woken: ", () -> asEdit.accept(() -> resume(running)))) {
            sleep = null;
        }
    }

    private void resume(Sleep running) {
        if (running.resume(SLICE)) {
            wake();
        }
    }
}
