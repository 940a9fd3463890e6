package dev.offstage.kinematic.tiled;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Words;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites a regular expression from Tiled's dialect, PCRE, into Java's. Most of it is the same in both. */
final class Pcre {
    private static final String ESCAPE = "\\\\Q.*?(?:\\\\E|$)|\\\\[pPx]\\{[^}]*\\}|\\\\.";
    private static final Pattern TOKEN = Pattern.compile(
            "\\(\\?(?:P?<|')(?<group>\\w+)[>']"
                    + "|(?:\\(\\?P=|\\\\k[<{']|\\\\g\\{)(?<reference>\\w+)[)>}']"
                    + "|(?<dropped>\\(\\?#[^)]*\\)|\\\\K|\\(\\*UTF8?\\))"
                    + "|(?<foreign>\\(\\?(?:[|(&R\\d]|P>|[-+]\\d|[a-z]*U)|\\(\\*)"
                    + "|\\{\\d+(?:,\\d*)?\\}|\\(\\?|\\[\\^?\\]?|" + ESCAPE + "|.",
            Pattern.DOTALL);
    private static final Pattern IN_BRACKETS =
            Pattern.compile("\\[:(?<not>\\^?)(?<posix>[a-z]+):\\]|" + ESCAPE + "|.", Pattern.DOTALL);

    private final String source;
    private final StringBuilder java = new StringBuilder();

    /** Groups lose their names, of which Java allows fewer. */
    private final Map<String, Integer> numbers = new HashMap<>();

    private int groups;
    private int at;

    private Pcre(String source) {
        this.source = source;
    }

    static String toJava(String regexp) {
        Pcre pcre = new Pcre(regexp);
        Matcher token = TOKEN.matcher(regexp);
        while (token.find(pcre.at)) {
            pcre.at = token.end();
            pcre.translate(token);
        }
        return pcre.java.toString();
    }

    private void translate(Matcher token) {
        String text = token.group();
        String reference = token.group("reference");
        if (token.group("foreign") != null) {
            throw new BadInputException("Tiled knows " + Words.quote(text)
                    + " but Kinematic does not; write the pattern without it, or list the maps");
        } else if (token.group("group") != null || text.equals("(")) {
            groups++;
            if (token.group("group") != null) {
                numbers.put(token.group("group"), groups);
            }
            java.append('(');
        } else if (reference != null) {
            java.append("(?:\\")
                    .append(numbers.containsKey(reference) ? numbers.get(reference) : reference)
                    .append(')');
        } else if (text.startsWith("[")) {
            java.append(text.replace("]", "\\]"));
            translateBrackets();
        } else if (token.group("dropped") == null) {
            java.append(text.equals("{") ? "\\{" : text.equals("\\N") ? "." : text);
        }
    }

    private void translateBrackets() {
        Matcher token = IN_BRACKETS.matcher(source);
        String text = "";
        while (!text.equals("]") && token.find(at)) {
            at = token.end();
            text = token.group();
            String posix = token.group("posix");
            if (posix != null) {
                boolean not = !token.group("not").isEmpty();
                java.append(
                        posix.equals("word") ? (not ? "\\W" : "\\w") : (not ? "\\P{" : "\\p{") + javaName(posix) + "}");
            } else {
                java.append(text.equals("[") || text.equals("&") ? "\\" : "").append(text);
            }
        }
    }

    private static String javaName(String posix) {
        return switch (posix) {
            case "ascii" -> "ASCII";
            case "xdigit" -> "XDigit";
            default -> posix.substring(0, 1).toUpperCase(Locale.ROOT) + posix.substring(1);
        };
    }
}
