package dev.offstage.kinematic.window;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Pixmap;
import dev.offstage.kinematic.window.play.Session;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shows a session. Each method throws {@link NoDisplayException} where there is nothing to show it on. */
public final class Window {
    private Window() {}

    /** Finds out whether a window can be opened, before a large world is built for it. */
    public static void requireDisplay() {
        Display.require();
    }

    /** Returns when the player closes the window. */
    public static void open(Session session) {
        Display.run(
                new Display.Application() {
                    private @Nullable Screen screen;

                    @Override
                    void start() {
                        screen = new Screen(session);
                        Gdx.input.setInputProcessor(new Controls(screen));
                    }

                    @Override
                    public void render() {
                        int width = Gdx.graphics.getBackBufferWidth();
                        int height = Gdx.graphics.getBackBufferHeight();
                        if (screen != null && width > 0 && height > 0) {
                            screen.advance(Gdx.graphics.getDeltaTime());
                            screen.draw(width, height);
                        }
                    }

                    @Override
                    public void dispose() {
                        if (screen != null) {
                            screen.dispose();
                        }
                    }
                },
                true);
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
