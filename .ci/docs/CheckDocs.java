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
 * Checks the manual's links and code. A block under a {@code <!-- from PATH -->} comment must be a run of that file's
 * lines, indentation aside, and any other block of Java must compile. A block under {@code <!-- file PATH -->} is left to
 * {@code .ci/tutorial}. Run this from the repository's root, with an empty folder to work in.
 */
public final class CheckDocs {
    private static final Pattern BLOCK = Pattern.compile("(?s)(?:<!-- from (\\S+) -->\\s*|<!-- file \\S+ -->\\s*)?```(\\w*)\\R(.*?)```");

    public static void main(String[] arguments) throws IOException {
        List<Path> pages = new ArrayList<>(List.of(Path.of("./README.md"), Path.of("./CHANGELOG.md"), Path.of("examples/README.md")));
        try (Stream<Path> docs = Files.list(Path.of("docs"))) {
            docs.filter(file -> file.toString().endsWith(".md")).sorted().forEach(pages::add);
        }
        List<String> problems = new ArrayList<>();
        Links links = new Links(problems);
        Snippets snippets = new Snippets(Path.of(arguments[0]), problems);
        int quotes = 0;
        for (Path page : pages) {
            links.check(page);
            String text = Files.readString(page);
            for (Matcher block = BLOCK.matcher(text); block.find(); ) {
                String place = page + ":" + text.substring(0, block.start(3)).lines().count();
                if (block.group(1) != null) {
                    checkQuote(place, Path.of(block.group(1)), block.group(3), problems);
                    quotes++;
                } else if (block.group(2).equals("java") && !block.group().startsWith("<!-- file ")) {
                    snippets.add(place, block.group(3));
                }
            }
        }
        snippets.compile();
        problems.forEach(System.out::println);
        System.out.printf(
                "%d blocks quoted, %d compiled, %d links, %d problems%n",
                quotes, snippets.count(), links.count(), problems.size());
        System.exit(problems.isEmpty() ? 0 : 1);
    }

    private static void checkQuote(String place, Path source, String quote, List<String> problems) throws IOException {
        if (!Files.isRegularFile(source)) {
            problems.add(place + " quotes " + source + ", which does not exist.");
        } else if (Collections.indexOfSubList(lines(Files.readString(source)), lines(quote)) < 0) {
            problems.add(place + " quotes lines that " + source + " does not have:\n" + quote);
        }
    }

    private static List<String> lines(String text) {
        return text.lines().map(String::strip).toList();
    }
}
