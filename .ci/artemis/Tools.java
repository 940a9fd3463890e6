import com.artemis.FluidGenerator;
import com.artemis.FluidGeneratorPreferences;
import com.artemis.Weaver;
import com.artemis.generator.util.Log;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.HashSet;
import java.util.Set;

/** Calls Artemis's tools as its Maven plugins do: {@code generate OUTPUT CLASS_PATH...}, or {@code weave CLASSES}. */
public final class Tools implements Log {
    public static void main(String[] arguments) throws IOException {
        if (arguments[0].equals("weave")) {
            Weaver.enablePooledWeaving(true);
            Weaver.generateLinkMutators(true);
            Weaver.optimizeEntitySystems(true);
            new Weaver(new File(arguments[1])).execute();
            return;
        }
        Set<URL> classPath = new HashSet<>();
        for (int i = 2; i < arguments.length; i++) {
            classPath.add(new File(arguments[i]).toURI().toURL());
        }
        new FluidGenerator().generate(classPath, new File(arguments[1]), new Tools(), new FluidGeneratorPreferences());
    }

    @Override
    public void info(String message) {}

    @Override
    public void error(String message) {
        System.err.println(message);
    }
}
