package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import javax.tools.ToolProvider;

/** Compiles a game's source, as one release of it, into a class loader of its own. */
public final class Releases {
    private Releases() {}

    /** The class {@code Game}, in the default package, with the given members. */
    public static Class<?> compile(Path folder, String members) {
        try {
            Path classes = Files.createTempDirectory(folder, "release");
            Path source = Files.writeString(
                    classes.resolve("Game.java"),
                    "import com.artemis.*; import dev.offstage.core.*; import java.util.*; public class Game {"
                            + members + "}");
            int status = ToolProvider.getSystemJavaCompiler()
                    .run(
                            null,
                            null,
                            null,
                            "-proc:none",
                            "-cp",
                            System.getProperty("java.class.path"),
                            source.toString());
            assertThat(status).as(members).isZero();
            return new URLClassLoader(new URL[] {classes.toUri().toURL()}, Releases.class.getClassLoader())
                    .loadClass("Game");
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    /** Calls the public static method of that name. */
    public static Object call(Class<?> game, String name, Object... arguments) {
        try {
            return Arrays.stream(game.getMethods())
                    .filter(it -> it.getName().equals(name))
                    .findFirst()
                    .orElseThrow()
                    .invoke(null, arguments);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }
}
