import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Checks that the manual's links lead to files, and that each code block under a {@code <!-- from PATH -->} comment is
 * a run of that file's lines, indentation aside. Run it from the repository's root.
 */
public final class CheckDocs {
    private static final Pattern SNIPPET = Pattern.compile("(?s)<!-- from (\\S+) -->\\s*```\\w*\\R(.*?)```");
    private static final Pattern LINK = Pattern.compile("]\\((?!\\w+:)([^)#\\s]+)[^)]*\\)");

    private final List<String> problems = new ArrayList<>();
    private int snippets;
    private int links;

    public static void main(String[] arguments) throws IOException {
        List<Path> pages = new ArrayList<>(List.of(Path.of("./README.md"), Path.of("examples/README.md")));
        try (Stream<Path> docs = Files.list(Path.of("docs"))) {
            docs.filter(file -> file.toString().endsWith(".md")).sorted().forEach(pages::add);
        }
        CheckDocs check = new CheckDocs();
        for (Path page : pages) {
            check.snippets(page);
            check.links(page);
        }
        check.problems.forEach(System.out::println);
        System.out.printf("%d snippets, %d links, %d problems%n", check.snippets, check.links, check.problems.size());
        System.exit(check.problems.isEmpty() ? 0 : 1);
    }

    private void snippets(Path page) throws IOException {
        for (Matcher snippet = SNIPPET.matcher(Files.readString(page)); snippet.find(); snippets++) {
            Path source = Path.of(snippet.group(1));
            if (!Files.isRegularFile(source)) {
                problems.add(page + " quotes " + source + ", which does not exist.");
            } else if (Collections.indexOfSubList(lines(Files.readString(source)), lines(snippet.group(2))) < 0) {
                problems.add(page + " quotes lines that " + source + " does not have:\n" + snippet.group(2));
            }
        }
    }

    private void links(Path page) throws IOException {
        String prose = Files.readString(page).replaceAll("(?s)```.*?```|`[^`\\n]*`", "");
        for (Matcher link = LINK.matcher(prose); link.find(); links++) {
            if (!Files.exists(page.resolveSibling(link.group(1)))) {
                problems.add(page + " links to " + link.group(1) + ", which does not exist.");
            }
        }
    }

    private static List<String> lines(String text) {
        return text.lines().map(String::strip).toList();
    }
}
