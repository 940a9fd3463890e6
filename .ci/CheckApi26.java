import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.codehaus.mojo.animal_sniffer.SignatureChecker;
import org.codehaus.mojo.animal_sniffer.logging.Logger;

/** Has animal-sniffer check a folder of classes against a signature file. The arguments are the file and the folder. */
public final class CheckApi26 implements Logger {
    /** Whatever is not the platform's. */
    private static final Set<String> IGNORED = Set.of(
            "dev.offstage.*",
            "com.android.tools.r8.*",
            "com.artemis.*",
            "com.badlogic.*",
            "com.esotericsoftware.*",
            "it.unimi.*",
            "net.jqwik.*",
            "org.joml.*",
            "org.objenesis.*");

    private int problems;

    public static void main(String[] arguments) throws IOException {
        CheckApi26 check = new CheckApi26();
        try (InputStream signature = Files.newInputStream(Path.of(arguments[0]))) {
            SignatureChecker checker = new SignatureChecker(signature, IGNORED, check);
            checker.setSourcePath(List.of());
            checker.process(new File(arguments[1]));
        }
        System.exit(check.problems == 0 ? 0 : 1);
    }

    /** API 26 has method handles, whose two invokers take any arguments. The checker does not know that. */
    @Override
    public void error(String message) {
        if (!message.matches(".*MethodHandle\\.invoke(Exact)?\\(.*")) {
            System.out.println(message);
            problems++;
        }
    }

    @Override
    public void error(String message, Throwable cause) {
        error(message);
    }

    @Override
    public void warn(String message) {}

    @Override
    public void warn(String message, Throwable cause) {}

    @Override
    public void info(String message) {}

    @Override
    public void info(String message, Throwable cause) {}

    @Override
    public void debug(String message) {}

    @Override
    public void debug(String message, Throwable cause) {}
}
