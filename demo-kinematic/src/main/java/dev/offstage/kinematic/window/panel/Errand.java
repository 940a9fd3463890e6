package dev.offstage.kinematic.window.panel;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Work that takes seconds in a large world, and a card that says so meanwhile. It has the session on another thread, so
 * nothing else may touch that until {@link #finish} has returned.
 */
public final class Errand {
    private final long started = System.nanoTime();
    private final String doing;
    private final CompletableFuture<Optional<Sheet>> outcome;

    /** Starts the work, which may end in a sheet to show. */
    public Errand(String doing, Supplier<Optional<Sheet>> work) {
        this.doing = doing;
        outcome = CompletableFuture.supplyAsync(work, task -> new Thread(task, "errand").start());
    }

    public boolean isDone() {
        return outcome.isDone();
    }

    /** Waits for the work, and passes on what it threw. */
    public Optional<Sheet> finish() {
        return outcome.join();
    }

    public void draw(Widgets ui, Box window) {
        Box card = new Box(window.centre().x() - 280, window.centre().y() - 80, 560, 160);
        double x = card.centre().x();
        double seconds = (System.nanoTime() - started) / 1e9;
        ui.card(card);
        ui.canvas().text(doing, x, card.y() + 38, Style.BODY.sized(15).centred());
        ui.canvas().arc(x, card.y() + 100, 26, 300 * seconds % 360, 260, 4, Ink.LIVE);
    }
}
