package dev.offstage.kinematic.window;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Pixmap;
import dev.offstage.kinematic.window.play.Session;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Shows a session. Each method throws {@link NoDisplayException} where there is nothing to show it on. */
public final class Window {
    private static final int LONGEST_SHUTDOWN_SECONDS = 60;

    private Window() {}

    /** Finds out whether a window can be opened, before a large world is built for it. */
    public static void requireDisplay() {
        Display.require();
    }

    /**
     * Returns when the player closes the window, or the process is told to end, as by Ctrl+C. Either way the session on
     * show is closed first, and so autosaved.
     *
     * @param prepare gets each session before it is shown: this one, and any that the player opens
     */
    public static void open(Session session, Consumer<Session> prepare) {
        AtomicBoolean mustEnd = new AtomicBoolean();
        CompletableFuture<Boolean> closed = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            mustEnd.set(true);
            closed.completeOnTimeout(false, LONGEST_SHUTDOWN_SECONDS, TimeUnit.SECONDS)
                    .join();
        }));
        try (PlayLoop loop = new PlayLoop(session, prepare, mustEnd::get)) {
            Display.run(loop, true);
        } finally {
            closed.complete(true);
        }
    }

    /** Writes one frame as a PNG file, of the same size on every monitor. */
    public static void screenshot(Session session, Path file) {
        offScreen(session, screen -> {
            Pixmap frame = FrameGrab.of(Panes.WIDTH, Panes.HEIGHT, () -> screen.draw(Panes.WIDTH, Panes.HEIGHT));
            FrameGrab.save(frame, file);
        });
    }

    /** Lends a screen that nobody sees. */
    static void offScreen(Session session, Consumer<Screen> use) {
        Display.run(
                new Display.Application() {
                    @Override
                    void start() {
                        Screen screen = new Screen(session);
                        use.accept(screen);
                        screen.dispose();
                        Gdx.app.exit();
                    }
                },
                false);
    }
}
