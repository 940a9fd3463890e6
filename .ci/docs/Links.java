import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks that relative links lead to files, and their anchors to headings. */
final class Links {
    private static final String FENCED = "(?s)```.*?```";
    private static final Pattern LINK = Pattern.compile("]\\((?!\\w+:)([^)#\\s]*)(?:#([^)\\s]*))?[^)]*\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ +(.*)$");

    private final List<String> problems;
    private int count;

    Links(List<String> problems) {
        this.problems = problems;
    }

    int count() {
        return count;
    }

    void check(Path page) throws IOException {
        String prose = Files.readString(page).replaceAll(FENCED + "|`[^`\\n]*`", "");
        for (Matcher link = LINK.matcher(prose); link.find(); count++) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            String anchor = link.group(2);
            if (!Files.exists(target)) {
                problems.add(page + " links to " + link.group(1) + ", which does not exist.");
            } else if (anchor != null && target.toString().endsWith(".md") && !anchorsOf(target).contains(anchor)) {
                problems.add(page + " links to #" + anchor + ", which is no heading of " + target.normalize() + ".");
            }
        }
    }

    /** As GitHub makes them: lower case, without punctuation, and numbered where a heading comes again. */
    private static Set<String> anchorsOf(Path page) throws IOException {
        Set<String> anchors = new HashSet<>();
        for (Matcher heading = HEADING.matcher(Files.readString(page).replaceAll(FENCED, "")); heading.find(); ) {
            String plain = heading.group(1).strip().toLowerCase(Locale.ROOT).replaceAll("]\\([^)]*\\)", "");
            String anchor = plain.replaceAll("[^\\p{L}\\p{N}_ -]", "").replace(' ', '-');
            boolean added = anchors.add(anchor);
            for (int repeat = 1; !added; repeat++) {
                added = anchors.add(anchor + "-" + repeat);
            }
        }
        return anchors;
    }
}
