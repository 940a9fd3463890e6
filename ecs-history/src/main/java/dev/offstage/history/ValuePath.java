package dev.offstage.history;

import static java.util.stream.Collectors.toList;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.inspect.Part;
import dev.offstage.core.internal.inspect.StateView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** A path in one entity, or in the state outside entities, with the parts that it needs. It reads the value at any moment. */
final class ValuePath {
    /** A value whose children are still being found. */
    private static final class Draft {
        final String path;
        final String name;
        final List<Draft> children = new ArrayList<>();
        String text = "";

        Draft(String path, String name) {
            this.path = path;
            this.name = name;
        }

        Value build() {
            return new Value(
                    path, name, text, children.stream().map(Draft::build).collect(toList()));
        }
    }

    private final long stableId;
    private final String path;
    private final List<Part> parts;

    /** What follows the part's name and its dot. */
    private final String inPart;

    /** @throws OffstageException if the path begins with none of the parts, or is malformed */
    ValuePath(long stableId, String path, List<Part> all) {
        if (stableId < 0) {
            throw new OffstageException("The stable id is " + stableId + ": use one from 1 up, as Simulation.stableId"
                    + " returns, or 0 for the state outside entities.");
        }
        this.stableId = stableId;
        this.path = path;
        parts = path.isEmpty() ? all : List.of(partOf(path, all));
        inPart = path.isEmpty()
                ? ""
                : path.substring(Math.min(path.length(), parts.get(0).name().length() + 1));
        if (!path.isEmpty() && !path.equals(parts.get(0).name()) && isMalformed(inPart)) {
            throw new OffstageException("The path '" + path + "' is malformed. Write a field after each dot, and close"
                    + " each bracket, as in Bag.items[2].name.");
        }
    }

    /** A key may be any text, so this judges only what lies outside all brackets. */
    private static boolean isMalformed(String inPart) {
        String outside = inPart.replaceFirst("(?s)\\[.+]", "#").replace("...(object ", "(");
        return Stream.of(outside.split("\\.", -1))
                .anyMatch(step -> step.isEmpty() || step.contains("[") || step.contains("]"));
    }

    /** A part's name may have dots of its own, so the longest that fits is meant. */
    static Part partOf(String path, List<Part> all) {
        return all.stream()
                .filter(part -> path.equals(part.name()) || path.startsWith(part.name() + "."))
                .max(Comparator.comparingInt(part -> part.name().length()))
                .orElseThrow(() -> new OffstageException("Nothing is called '" + path + "'. A path begins with one of "
                        + all.stream().map(Part::name).collect(toList())
                        + ". An entity's parts are under its stable id, and the fields of systems under 0."));
    }

    private static String fieldOf(String inPart) {
        int end = 0;
        while (end < inPart.length() && !isSeparator(inPart.charAt(end))) {
            end++;
        }
        return inPart.substring(0, end);
    }

    private static boolean isSeparator(char character) {
        return character == '.' || character == '[';
    }

    boolean followsClock() {
        return parts.stream().anyMatch(Part::followsClock);
    }

    Value absent() {
        return new Value(path, path, null, List.of());
    }

    Value read(StateView state) {
        return read(state, Integer.MAX_VALUE);
    }

    /** Opens the objects that lead to the path and the one at it, and those inside while they hold few enough values. */
    Value read(StateView state, int most) {
        long[] left = {most};
        return read(state, (at, values) -> {
            if (leadsTo(at, inPart)) {
                return true;
            }
            boolean opens = (inPart.isEmpty() || leadsTo(inPart, at)) && values < left[0];
            left[0] -= opens ? values : 0;
            return opens;
        });
    }

    /** A path that got too long starts again from its field with three dots, so any object of that field may lead there. */
    private static boolean leadsTo(String outer, String inner) {
        if (inner.contains("...(object ") || outer.contains("...(object ")) {
            return fieldOf(outer).equals(fieldOf(inner));
        }
        return inner.startsWith(outer)
                && (inner.length() == outer.length() || isSeparator(inner.charAt(outer.length())));
    }

    private Value read(StateView state, BiPredicate<String, Integer> opens) {
        int entity = stableId == 0 ? -1 : state.entity(stableId);
        if (stableId != 0 && entity < 0) {
            return absent();
        }
        List<Value> children = new ArrayList<>();
        for (Part part : parts) {
            Map<String, String> texts = part.read(state, entity, opens);
            if (texts != null) {
                requireField(part, texts);
                children.add(treeOf(part.name(), texts));
            }
        }
        return new Value("", "", stableId == 0 ? "" : "entity " + entity, children).get(path);
    }

    /** An element may come and go, as may the point of a place, but a table's fields are always there. */
    private void requireField(Part part, Map<String, String> texts) {
        String field = fieldOf(inPart);
        if (!field.isEmpty() && part.tables().size() == 1 && !texts.containsKey(field)) {
            throw new OffstageException(part.name() + " has no recorded field '" + field + "'. It has "
                    + texts.keySet().stream().map(ValuePath::fieldOf).distinct().collect(toList()) + ".");
        }
    }

    /** Each text hangs under the longest path before it that its own continues. */
    private static Value treeOf(String part, Map<String, String> texts) {
        Draft root = new Draft(part, part);
        Map<String, Draft> drafts = new HashMap<>();
        texts.forEach((inPart, text) -> draftOf(inPart, root, drafts).text = text);
        return root.build();
    }

    private static Draft draftOf(String inPart, Draft root, Map<String, Draft> drafts) {
        Draft draft = drafts.get(inPart);
        if (draft == null) {
            int field = fieldOf(inPart).length();
            int cut = inPart.length() - 1;
            while (cut > field && !(isSeparator(inPart.charAt(cut)) && drafts.containsKey(inPart.substring(0, cut)))) {
                cut--;
            }
            boolean isField = field == inPart.length();
            Draft parent = isField ? root : draftOf(inPart.substring(0, cut), root, drafts);
            String name = isField ? inPart : inPart.substring(inPart.charAt(cut) == '.' ? cut + 1 : cut);
            draft = new Draft(root.path + "." + inPart, name);
            parent.children.add(draft);
            drafts.put(inPart, draft);
        }
        return draft;
    }
}
