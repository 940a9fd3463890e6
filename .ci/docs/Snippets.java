import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Compiles blocks of Java. Each becomes a subclass of {@code ReadersGame}, with that file's imports: its types and methods
 * are the members, and its statements the body of one more method.
 */
final class Snippets {
    private static final Path GAME = Path.of(".ci/docs/ReadersGame.java");

    /** The first line of a type or a method, or an annotation on one. */
    private static final Pattern MEMBER = Pattern.compile(
            "(@|(public|private|protected|static|class|record|enum|interface|void|final class) |[\\w<>]+ \\w+\\(.*\\{).*");

    private static final Pattern ENUM = Pattern.compile("enum (\\w+) \\{([\\w, ]+)}");

    private final Path folder;
    private final List<String> problems;
    private final Map<Path, String> places = new LinkedHashMap<>();

    Snippets(Path folder, List<String> problems) {
        this.folder = folder;
        this.problems = problems;
    }

    int count() {
        return places.size();
    }

    void add(String place, String block) throws IOException {
        StringBuilder members = new StringBuilder();
        StringBuilder statements = new StringBuilder();
        StringBuilder current = statements;
        for (String line : block.stripTrailing().stripIndent().lines().toList()) {
            if (line.matches("[\\w@].*")) {
                current = MEMBER.matcher(line).matches() ? members : statements;
            }
            current.append(line).append('\n');
        }
        // The constants of an enum that the block declares are taken to be imported.
        for (Matcher declared = ENUM.matcher(members.toString()); declared.find(); ) {
            for (String constant : declared.group(2).strip().split(", *")) {
                members.append("static final %1$s %2$s = %1$s.%2$s;%n".formatted(declared.group(1), constant));
            }
        }
        String game = Files.readString(GAME);
        String name = "Snippet" + places.size();
        Path source = folder.resolve(name + ".java");
        // The last semicolon is for a block that is an expression.
        Files.writeString(
                source,
                game.substring(0, game.indexOf("/**")) + "abstract class " + name + " extends ReadersGame {\n" + members
                        + "void statements() throws Exception {\n" + statements + ";}}\n");
        places.put(source, place);
    }

    void compile() throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
            List<String> options = List.of("-proc:none", "-d", folder.toString(), "-sourcepath", GAME.getParent().toString());
            javac.getTask(null, files, diagnostics, options, null, files.getJavaFileObjectsFromPaths(places.keySet()))
                    .call();
        }
        for (Diagnostic<? extends JavaFileObject> found : diagnostics.getDiagnostics()) {
            if (found.getKind() == Diagnostic.Kind.ERROR) {
                Path source = Path.of(found.getSource().getName());
                String line = Files.readAllLines(source).get((int) found.getLineNumber() - 1);
                problems.add(places.getOrDefault(source, source.toString()) + " does not compile: "
                        + found.getMessage(Locale.ROOT) + "\n    " + line.strip());
            }
        }
    }
}
