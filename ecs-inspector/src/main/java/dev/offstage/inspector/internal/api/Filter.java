package dev.offstage.inspector.internal.api;

import dev.offstage.history.Value;
import dev.offstage.inspector.internal.server.RequestException;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A test of an entity's values, as it is typed: {@code hp < 5}, {@code Health.hp = 3}, or any text that a value or a name
 * contains. A field is named by its path, or by the end of it.
 */
final class Filter {
    private static final Pattern COMPARISON = Pattern.compile("([^<>=!]+)(<=|>=|!=|==|=|<|>)(.*)");

    private Filter() {}

    static Predicate<Value> parse(String typed) {
        Matcher matcher = COMPARISON.matcher(typed);
        if (!matcher.matches()) {
            String wanted = lower(typed.strip());
            return value -> !value.path().isEmpty()
                    && (lower(value.name()).contains(wanted)
                            || lower(value.text()).contains(wanted));
        }
        String field = matcher.group(1).strip();
        Predicate<Value> test = comparison(matcher.group(2), matcher.group(3).strip());
        return named(field).and(test);
    }

    /** The field that is compared, or null for a search for text. */
    static @Nullable String fieldOf(String typed) {
        Matcher matcher = COMPARISON.matcher(typed);
        return matcher.matches() ? matcher.group(1).strip() : null;
    }

    static Predicate<Value> named(String field) {
        String whole = lower(field);
        return value -> {
            String path = lower(value.path());
            return path.equals(whole) || path.endsWith("." + whole);
        };
    }

    private static Predicate<Value> comparison(String operator, String operand) {
        double number = operand.matches("-?\\d+(\\.\\d+)?([eE]-?\\d+)?") ? Double.parseDouble(operand) : Double.NaN;
        if (Double.isNaN(number) && (operator.startsWith("<") || operator.startsWith(">"))) {
            throw new RequestException(
                    RequestException.MALFORMED,
                    "'" + operator + "' compares numbers. Write one after it, as in hp < 5.");
        }
        String text = operand.matches("#\\d+") ? "stable id " + operand.substring(1) : Named.unquote(operand);
        // Two whole numbers are compared as text, since a double cannot tell all longs apart.
        Predicate<Value> equal = value -> text.equalsIgnoreCase(Named.unquote(String.valueOf(value.text())))
                || (value.number() == number && Math.abs(number) < 0x1p53);
        return switch (operator) {
            case "<" -> value -> value.number() < number;
            case "<=" -> value -> value.number() <= number;
            case ">" -> value -> value.number() > number;
            case ">=" -> value -> value.number() >= number;
            case "!=" -> equal.negate();
            default -> equal;
        };
    }

    /** The first value in a tree that passes, or null. */
    static @Nullable Value find(Value tree, Predicate<Value> test) {
        if (test.test(tree)) {
            return tree;
        }
        for (Value child : tree.children()) {
            Value found = find(child, test);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private static String lower(@Nullable String text) {
        return text == null ? "" : text.toLowerCase(Locale.ROOT);
    }
}
