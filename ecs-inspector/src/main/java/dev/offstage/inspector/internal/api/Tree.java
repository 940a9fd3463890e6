package dev.offstage.inspector.internal.api;

import dev.offstage.history.Past;
import dev.offstage.history.Value;
import dev.offstage.inspector.internal.server.Query;
import dev.offstage.inspector.internal.server.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An entity's values at a tick, with what differs from the kept tick before. A large tree is sent a piece at a time. */
final class Tree {
    /**
     * @param was what it was on the tick before, if it has changed itself and existed then
     * @param changed whether it, or anything in it, differs from the tick before
     * @param size how many children it has, of which {@code children} may be only some; null if it is too large to have
     *     been looked into
     */
    record Node(
            String path,
            String name,
            @Nullable String text,
            @Nullable String was,
            boolean changed,
            boolean number,
            @Nullable Named refers,
            @Nullable Integer size,
            List<Node> children) {}

    /** @param bookkeeping those of its parts that are only the library's own records */
    record Entity(
            long tick, long previous, long id, String title, boolean alive, List<String> bookkeeping, Node value) {}

    /** One value that differs between two trees. Null stands for none. */
    record Change(
            String path, @Nullable String before, @Nullable String after) {}

    private static final int MOST_CHILDREN = 100;
    private static final int MOST_VALUES = 3000;
    private static final int DEPTH = 2;
    private static final int LONGEST_TEXT = 2000;
    private static final String SHUT = " ...";

    private final View view;
    private final Map<Long, Named> names = new HashMap<>();

    private Tree(View view) {
        this.view = view;
    }

    static Query of(View view, Request request) {
        long id = request.number("id");
        String path = request.text("field");
        long skip = request.number("skip", 0);
        return () -> {
            Past past = view.past();
            Value before = past.outline(id, path, view.previous(), MOST_VALUES);
            Value now = past.outline(id, path, view.tick(), MOST_VALUES);
            Tree tree = new Tree(view);
            return new Entity(
                    view.tick(),
                    view.previous(),
                    id,
                    tree.name(id).title(),
                    id == 0 || past.isAlive(id, view.tick()),
                    now.children().stream()
                            .map(Value::name)
                            .filter(part -> path.isEmpty()
                                    && (id == 0
                                            ? part.startsWith("offstage.")
                                            : view.game().isBookkeeping(part)))
                            .toList(),
                    tree.node(before, now, skip, DEPTH));
        };
    }

    private Node node(Value before, Value now, long skip, int depth) {
        if (isShut(before) || isShut(now)) {
            Value either = now.exists() ? now : before;
            String text = now.exists() ? String.valueOf(textOf(now)).replace(SHUT, "") : null;
            return new Node(
                    either.path(), either.name(), text, null, differs(before, now), false, null, null, List.of());
        }
        List<Value[]> pairs = pairChildren(before, now);
        List<Node> children = depth == 0
                ? List.of()
                : pairs.stream()
                        .skip(skip)
                        .limit(MOST_CHILDREN)
                        .map(pair -> node(pair[0], pair[1], 0, depth - 1))
                        .toList();
        Value either = now.exists() ? now : before;
        return new Node(
                either.path(),
                either.name(),
                textOf(now),
                Objects.equals(before.text(), now.text()) ? null : textOf(before),
                differs(before, now),
                !Double.isNaN(either.number()),
                now.reference() == 0 ? null : name(now.reference()),
                pairs.size(),
                children);
    }

    private static boolean isShut(Value value) {
        return String.valueOf(value.text()).startsWith("a ")
                && String.valueOf(value.text()).endsWith(SHUT);
    }

    /** What has not been looked into counts as unchanged. */
    private static boolean differs(Value before, Value now) {
        if (isShut(before) || isShut(now)) {
            return before.exists() != now.exists();
        }
        return !Objects.equals(before.text(), now.text())
                || pairChildren(before, now).stream().anyMatch(pair -> differs(pair[0], pair[1]));
    }

    private Named name(long id) {
        return names.computeIfAbsent(
                id, unused -> Named.of(view.game(), id, view.past().outline(id, "", view.tick(), 0)));
    }

    /** The children of either, each with its twin in the other or a value that does not exist. */
    private static List<Value[]> pairChildren(Value before, Value after) {
        Map<String, Value[]> pairs = new LinkedHashMap<>();
        for (Value child : after.children()) {
            pairs.put(child.path(), new Value[] {absent(child), child});
        }
        for (Value child : before.children()) {
            pairs.computeIfAbsent(child.path(), unused -> new Value[] {child, absent(child)})[0] = child;
        }
        return new ArrayList<>(pairs.values());
    }

    private static Value absent(Value twin) {
        return new Value(twin.path(), twin.name(), null, List.of());
    }

    /** Up to a number of the values that differ. One that only one side has stands for all that is in it. */
    static List<Change> changes(Value before, Value after, int limit) {
        List<Change> changes = new ArrayList<>();
        addChanges(before, after, limit, changes);
        return changes;
    }

    private static void addChanges(Value before, Value after, int limit, List<Change> changes) {
        boolean both = before.exists() && after.exists();
        // An entity's own text is its Artemis id, which is not state.
        if (!Objects.equals(before.text(), after.text())
                && !(both && after.path().isEmpty())
                && changes.size() < limit) {
            changes.add(new Change(after.path(), textOf(before), textOf(after)));
        }
        if (both && changes.size() < limit && !before.equals(after)) {
            pairChildren(before, after).forEach(pair -> addChanges(pair[0], pair[1], limit, changes));
        }
    }

    private static @Nullable String textOf(Value value) {
        String text = value.text();
        return text == null ? null : shorten(text, LONGEST_TEXT);
    }

    static String shorten(String text, int length) {
        return text.length() <= length ? text : text.substring(0, text.offsetByCodePoints(length, -1)) + "…";
    }
}
