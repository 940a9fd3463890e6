package dev.offstage.kinematic.window;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.utils.GdxRuntimeException;
import com.badlogic.gdx.utils.Os;
import com.badlogic.gdx.utils.SharedLibraryLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/** The operating system's side of a window. */
final class Display {
    private static final double MOST_OF_MONITOR = 0.9;
    private static final int FRAMES_A_SECOND = 120;

    private Display() {}

    /**
     * Runs an application until it exits.
     *
     * @param visible false for one that only draws off screen, and makes no sound
     * @throws NoDisplayException if it could not be started
     */
    static void run(Application application, boolean visible) {
        try {
            prepare();
            new Lwjgl3Application(application, configuration(visible));
            // libGDX frees its error callback and leaves it set, on which the next window in this JVM would trip.
            GLFW.nglfwSetErrorCallback(MemoryUtil.NULL);
        } catch (GdxRuntimeException | LinkageError e) {
            if (application.started) {
                throw e;
            }
            throw unavailable(e);
        }
    }

    /** Throws {@link NoDisplayException} where that can be known without opening a window. */
    static void require() {
        try {
            prepare();
        } catch (GdxRuntimeException | LinkageError e) {
            throw unavailable(e);
        }
    }

    private static NoDisplayException unavailable(Throwable cause) {
        return new NoDisplayException(
                String.valueOf(cause.getMessage()).lines().findFirst().orElse(""));
    }

    /**
     * The letter on a key in the player's layout, for shortcuts, which type nothing. libGDX names keys by their place on
     * an American keyboard, where a German one has Y for Z. Returns 0 for any key but a letter.
     */
    static char letter(int key) {
        if (key < Keys.A || key > Keys.Z) {
            return 0;
        }
        String name = GLFW.glfwGetKeyName(GLFW.GLFW_KEY_A + key - Keys.A, 0);
        return name != null && name.matches("[a-z]") ? name.charAt(0) : (char) ('a' + key - Keys.A);
    }

    private static void prepare() {
        if (Runtime.version().feature() >= 25 && Configuration.MEMORY_BACKEND.get() == null) {
            // LWJGL's default is sun.misc.Unsafe, about which these versions of Java warn.
            Configuration.MEMORY_BACKEND.set("ffm");
        }
        if (SharedLibraryLoader.os == Os.MacOsX) {
            // Cocoa takes calls only on the first thread. This build of GLFW sends them there, so Java needs no flag.
            Lwjgl3ApplicationConfiguration.useGlfwAsync();
        } else if (SharedLibraryLoader.os == Os.Linux) {
            if (isSet("DISPLAY")) {
                // Left to choose, GLFW tries Wayland first, which prints an error where there is none.
                GLFW.glfwInitHint(GLFW.GLFW_PLATFORM, GLFW.GLFW_PLATFORM_X11);
            } else if (!isSet("WAYLAND_DISPLAY")) {
                throw new NoDisplayException("DISPLAY is not set");
            }
            probe();
        }
    }

    /** Tries a hidden window, since libGDX answers a dead display or one without OpenGL with a stack trace. */
    private static void probe() {
        long window = 0;
        if (GLFW.glfwInit()) {
            GLFW.glfwWindowHint(GLFW.GLFW_VISIBLE, GLFW.GLFW_FALSE);
            window = GLFW.glfwCreateWindow(1, 1, "", 0, 0);
        }
        if (window == 0) {
            try (MemoryStack stack = MemoryStack.stackPush()) {
                PointerBuffer reason = stack.callocPointer(1);
                GLFW.glfwGetError(reason);
                throw new NoDisplayException(String.valueOf(MemoryUtil.memUTF8Safe(reason.get(0))));
            }
        }
        GLFW.glfwDestroyWindow(window);
    }

    private static Lwjgl3ApplicationConfiguration configuration(boolean visible) {
        Lwjgl3ApplicationConfiguration configuration = new Lwjgl3ApplicationConfiguration();
        Graphics.DisplayMode monitor = Lwjgl3ApplicationConfiguration.getDisplayMode();
        double room = MOST_OF_MONITOR * new Panes(monitor.width, monitor.height).scale();
        // Larger in steps of a half on a large monitor, and smaller only where it would not fit.
        double scale = room < 1 ? room : Math.floor(room * 2) / 2;
        configuration.setTitle("Kinematic");
        configuration.setWindowedMode((int) (Panes.WIDTH * scale), (int) (Panes.HEIGHT * scale));
        configuration.setWindowSizeLimits(Panes.WIDTH / 2, Panes.HEIGHT / 2, -1, -1);
        configuration.setBackBufferConfig(8, 8, 8, 8, 0, 0, 0);
        configuration.setForegroundFPS(FRAMES_A_SECOND);
        configuration.setInitialVisible(visible);
        configuration.disableAudio(!visible || isSilent());
        return configuration;
    }

    /** Whether this is Linux with neither a sound card nor a sound server, where looking for one fills the terminal. */
    private static boolean isSilent() {
        return SharedLibraryLoader.os == Os.Linux
                && !Files.exists(Path.of("/dev/snd"))
                && Stream.of("XDG_RUNTIME_DIR", "PULSE_SERVER", "ALSOFT_CONF").noneMatch(Display::isSet);
    }

    private static boolean isSet(String variable) {
        return !System.getenv().getOrDefault(variable, "").isEmpty();
    }

    /** What runs in a window. */
    abstract static class Application extends ApplicationAdapter {
        private boolean started;

        /** Runs once there is a GL context. */
        abstract void start();

        @Override
        public final void create() {
            started = true;
            start();
        }
    }
}
