package dev.offstage.kinematic.window;

import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.graphics.Pixmap;
import dev.offstage.kinematic.input.OutputFile;
import dev.offstage.kinematic.window.play.Session;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.Arrays;

/** A short animation of the window, in which a player rewinds and goes next door, where nobody was watching. */
public final class Film {
    private static final int WIDTH = Panes.WIDTH * 2 / 3;
    private static final int HEIGHT = (Panes.HEIGHT * 2 + 2) / 3;
    private static final int FRAMES_A_SECOND = 20;

    private final Screen screen;
    private final Gif gif = new Gif(WIDTH, HEIGHT, 100 / FRAMES_A_SECOND);

    private Film(Screen screen) {
        this.screen = screen;
    }

    /** Writes it as a GIF file, or throws {@link NoDisplayException}. */
    public static void write(Session session, Path file) {
        Window.offScreen(session, screen -> {
            Film film = new Film(screen);
            film.shoot();
            OutputFile.write(file, film.gif::writeTo);
        });
    }

    private void shoot() {
        Controls controls = new Controls(screen);
        roll(1.2);
        controls.keyDown(Keys.R);
        roll(1.5);
        controls.keyDown(Keys.UP);
        controls.keyUp(Keys.UP);
        roll(1.5);
        controls.keyUp(Keys.R);
        roll(2);
    }

    private void roll(double seconds) {
        for (int frame = 0; frame < seconds * FRAMES_A_SECOND; frame++) {
            screen.advance(1.0 / FRAMES_A_SECOND);
            Pixmap drawn = FrameGrab.of(WIDTH, HEIGHT, () -> screen.draw(WIDTH, HEIGHT));
            int[] pixels = new int[WIDTH * HEIGHT];
            IntBuffer rgba =
                    drawn.getPixels().duplicate().order(ByteOrder.BIG_ENDIAN).asIntBuffer();
            for (int y = 0; y < HEIGHT; y++) {
                rgba.get((HEIGHT - 1 - y) * WIDTH, pixels, y * WIDTH, WIDTH);
            }
            drawn.dispose();
            Arrays.setAll(pixels, i -> pixels[i] >>> 8);
            gif.add(pixels);
        }
    }
}
