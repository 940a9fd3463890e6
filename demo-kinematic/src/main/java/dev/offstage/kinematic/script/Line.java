package dev.offstage.kinematic.script;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.input.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The words of one script line. Double quotes, straight or curly, hold a word together, and two alike within them stand for one. */
final class Line {
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[\\p{javaWhitespace}\\p{Z}#\"“”]");

    private final List<String> words = new ArrayList<>();
    private boolean quoted;

    Line(String text) {
        StringBuilder word = new StringBuilder();
        boolean inQuotes = false;
        int i = 0;
        while (i < text.length() && (inQuotes || text.charAt(i) != '#')) {
            char c = text.charAt(i++);
            boolean isQuote = c == '"' || c == '“' || c == '”';
            if (inQuotes && isQuote && i < text.length() && text.charAt(i) == c) {
                word.append(text.charAt(i++));
            } else if (isQuote) {
                inQuotes = !inQuotes;
                quoted = true;
            } else if (!inQuotes && (Character.isWhitespace(c) || Character.isSpaceChar(c))) {
                finish(word);
            } else {
                word.append(c);
            }
        }
        if (inQuotes) {
            throw new BadInputException("a quote is not closed");
        }
        finish(word);
    }

    /** The text of a line with these words. */
    static String of(Object... words) {
        return Stream.of(words)
                .map(word -> word instanceof Double number ? Numbers.format(number) : word.toString())
                .map(word -> NEEDS_QUOTES.matcher(word).find() ? '"' + word.replaceAll("[\"“”]", "$0$0") + '"' : word)
                .collect(Collectors.joining(" "));
    }

    int size() {
        return words.size();
    }

    boolean hasQuotes() {
        return quoted;
    }

    String word(int index) {
        return words.get(index);
    }

    /** The words from {@code from} up to {@code to}, as one. */
    String words(int from, int to) {
        return String.join(" ", words.subList(from, to));
    }

    /** The first index of a word, from {@code from} on, that passes the test, or the size. */
    int find(int from, IntPredicate test) {
        return IntStream.range(from, size()).filter(test).findFirst().orElse(size());
    }

    private void finish(StringBuilder word) {
        if (!Words.tidy(word.toString()).isEmpty()) {
            words.add(word.toString());
        }
        word.setLength(0);
    }
}
