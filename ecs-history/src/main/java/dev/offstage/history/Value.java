package dev.offstage.history;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A piece of logical state at one tick, as a tree of named values. It is text, so it never changes and any thread may
 * read it. The children of an entity are its <em>parts</em>: its components, its alarms and gauges, and its {@code place}.
 *
 * @param path where it lies in its entity, such as {@code Health.points}, {@code Bag.items[2]}, {@code gauge
 *     'hunger'.value} or {@code place.room}; empty for the entity itself
 * @param name the last step of the path
 * @param text the value for people to read, or null if there is no such value. A string is in quotes, a reference to an
 *     entity is {@code stable id 12}, an object is {@code a Vector2}, and a part is empty.
 * @param children its fields or elements, in order
 */
public record Value(String path, String name, @Nullable String text, List<Value> children) {
    private static final Pattern NUMBER = Pattern.compile("-?(\\d+(\\.\\d+)?(E-?\\d+)?|Infinity)");
    private static final Pattern REFERENCE = Pattern.compile("(?:the \\S+ of )?stable id (\\d{1,18})");

    /** Copies the children. */
    public Value {
        children = List.copyOf(children);
    }

    /** False where the entity was not alive, or had no such part or field. */
    public boolean exists() {
        return text != null;
    }

    /** The value as a number, or NaN if it is none. */
    public double number() {
        return text != null && NUMBER.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
    }

    /** The stable id of the entity that it refers to, or 0. An {@code int} is a reference if it has {@code @EntityId}. */
    public long reference() {
        Matcher matcher = REFERENCE.matcher(text == null ? "" : text);
        return matcher.matches() ? Long.parseLong(matcher.group(1)) : 0;
    }

    /** The value with this whole path, in this tree. If there is none, the result does not {@link #exists exist}. */
    public Value get(String wanted) {
        if (wanted.equals(path)) {
            return this;
        }
        for (Value child : children) {
            if (wanted.startsWith(child.path)) {
                Value found = child.get(wanted);
                if (found.exists()) {
                    return found;
                }
            }
        }
        return new Value(wanted, wanted, null, List.of());
    }

    /** The text and, in braces, the children. */
    @Override
    public String toString() {
        StringBuilder all = new StringBuilder(text == null ? "absent" : text);
        String separator = all.length() == 0 ? "{" : " {";
        for (Value child : children) {
            all.append(separator).append(child.name).append(" = ").append(child);
            separator = ", ";
        }
        return children.isEmpty() ? all.toString() : all.append('}').toString();
    }
}
