package dev.offstage.kinematic.input;

import java.text.Normalizer;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Names as people type them. */
public final class Words {
    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]++");
    private static final Pattern INVISIBLE = Pattern.compile("[\\u200b\\ufeff]");

    /** Control characters, line breaks, and the marks that turn the direction of what follows. */
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202a-\\u202e\\u2066-\\u2069]");

    private static final int LONGEST_QUOTE = 80;

    private Words() {}

    /** Trimmed, with single plain spaces and composed accents, so that names that look alike are equal. */
    public static String tidy(String text) {
        if (isPlainWord(text)) {
            return text;
        }
        String spaced = SPACES.matcher(INVISIBLE.matcher(text).replaceAll("")).replaceAll(" ");
        return Normalizer.normalize(spaced.strip(), Normalizer.Form.NFC);
    }

    /** The form in which names that match in any letter case are compared. */
    public static String key(String text) {
        return tidy(text).toLowerCase(Locale.ROOT);
    }

    /** User's text for a message: quoted, on one line and cut short. */
    public static String quote(String text) {
        boolean tooLong = text.codePointCount(0, text.length()) > LONGEST_QUOTE;
        return '"'
                + printable(tooLong ? text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE)) + "..." : text)
                + '"';
    }

    /** With a question mark for each character that a terminal would obey rather than show. */
    public static String printable(String text) {
        return CONTROL.matcher(text).replaceAll("?");
    }

    /** The known word of which {@code word} is probably a misspelling. */
    public static Optional<String> likelyMeant(String word, Collection<String> known) {
        String typed = key(word);
        return known.stream()
                .filter(candidate -> isSlip(typed, key(candidate)))
                .min(Comparator.comparingInt((String candidate) -> distance(typed, key(candidate)))
                        .thenComparing(Comparator.naturalOrder()));
    }

    /** A question to end a message with, or nothing if no known word is close. */
    public static String suggestion(String word, Collection<String> known) {
        return likelyMeant(word, known)
                .map(meant -> "; did you mean " + quote(meant) + "?")
                .orElse("");
    }

    private static boolean isPlainWord(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) <= ' ' || text.charAt(i) > '~') {
                return false;
            }
        }
        return true;
    }

    private static boolean isSlip(String typed, String meant) {
        int allowed = meant.length() > 6 ? 2 : 1;
        // Short words are one letter from many real ones (ball, man), which mostly differ in the first.
        boolean otherWord =
                meant.length() <= 4 && typed.length() == meant.length() && !typed.regionMatches(0, meant, 0, 1);
        return !otherWord && Math.abs(typed.length() - meant.length()) <= allowed && distance(typed, meant) <= allowed;
    }

    /** Insertions, deletions, replacements and swaps of neighbours. */
    private static int distance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
