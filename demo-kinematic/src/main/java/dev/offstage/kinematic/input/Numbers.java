package dev.offstage.kinematic.input;

import java.util.regex.Pattern;

/** Reads, checks and writes numbers the same way in every locale. */
public final class Numbers {
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
    private static final Pattern WITH_COMMA = Pattern.compile("[+-]?[\\d.]*+,[\\d,.]++");

    private Numbers() {}

    public static boolean isNumber(String text) {
        return DECIMAL.matcher(plain(text)).matches();
    }

    /** The finite number in {@code text}; {@code what} names it in a complaint. */
    public static double parse(String what, String text) {
        String plain = plain(text);
        if (!DECIMAL.matcher(plain).matches()) {
            String hint = WITH_COMMA.matcher(plain).matches() ? "; write it without commas, as in 1234.5" : "";
            throw new BadInputException(what + " must be a number, not " + Words.quote(text) + hint);
        }
        double value = Double.parseDouble(plain);
        if (Double.isInfinite(value)) {
            throw new BadInputException(what + " is too large: " + Words.quote(text));
        }
        return value + 0.0; // -0 and 0 must give one digest
    }

    /** The whole number in {@code text}, which may be written as {@code 30.0}. */
    public static int parseWhole(String what, String text) {
        double value = parse(what, text);
        if (value != Math.rint(value)) {
            throw new BadInputException(what + " must be a whole number, not " + Words.quote(text));
        }
        if (Math.abs(value) > Integer.MAX_VALUE) {
            throw new BadInputException(what + " is too large: " + Words.quote(text));
        }
        return (int) value;
    }

    /** Refuses a value outside {@code min..max}, and NaN. */
    public static void require(String what, double value, double min, double max) {
        if (!(value >= min && value <= max)) {
            throw new BadInputException(
                    what + " must be from " + format(min) + " to " + format(max) + ", not " + format(value));
        }
    }

    /** Refuses a value beyond {@code limit} either way, and NaN. */
    public static void requireWithin(String what, double value, double limit) {
        require(what, value, -limit, limit);
    }

    /** Short text that parses back to exactly {@code value}. */
    public static String format(double value) {
        return value == Math.rint(value) && Math.abs(value) < 1e15
                ? Long.toString((long) value)
                : Double.toString(value);
    }

    private static String plain(String text) {
        return Words.tidy(text).replace('−', '-').replace('–', '-');
    }
}
