package dev.offstage.kinematic.cli;

import dev.offstage.kinematic.input.Words;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Columns of text: the first is aligned left, and the others, which hold numbers, right. */
final class Table {
    /** What a terminal gives two columns: East Asian scripts and signs, except their half-width forms, and emoji. */
    private static final Pattern WIDE = Pattern.compile(
            "[\\p{IsHan}\\p{IsHangul}\\x{3000}-\\x{33ff}\\x{ff01}-\\x{ff60}\\x{1f300}-\\x{1faff}&&[^\\x{ffa0}-\\x{ffdc}]]");

    private final List<List<String>> rows = new ArrayList<>();

    Table(String... headings) {
        rows.add(List.of(headings));
    }

    void add(String name, long... numbers) {
        rows.add(Stream.concat(
                        Stream.of(Words.printable(name)), LongStream.of(numbers).mapToObj(Table::grouped))
                .toList());
    }

    static String grouped(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** Such as "1 room" or "2,000 rooms". */
    static String count(long number, String noun) {
        return grouped(number) + " " + noun + (number == 1 ? "" : "s");
    }

    void print(PrintWriter out) {
        int[] widths = IntStream.range(0, rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> width(row.get(column)))
                        .max()
                        .orElse(0))
                .toArray();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder(row.get(0)).append(" ".repeat(widths[0] - width(row.get(0))));
            for (int column = 1; column < widths.length; column++) {
                line.append(" ".repeat(2 + widths[column] - width(row.get(column))))
                        .append(row.get(column));
            }
            out.println(line);
        }
    }

    /** The columns that a terminal gives it. */
    private static int width(String text) {
        return text.codePoints().map(c -> c < 0x300 ? 1 : width(c)).sum();
    }

    private static int width(int character) {
        int type = Character.getType(character);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK || type == Character.FORMAT) {
            return 0;
        }
        return WIDE.matcher(Character.toString(character)).matches() ? 2 : 1;
    }
}
