package dev.offstage.kinematic.tiled;

import com.fasterxml.jackson.databind.JsonNode;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.input.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Custom properties, matched in any letter case. An empty value counts as none. */
final class Properties {
    private final Map<String, JsonNode> values = new TreeMap<>();
    private final Set<String> asked = new HashSet<>();

    /** Adds the properties of an element, over those that are there. */
    Properties add(Node element) {
        JsonNode all = element.json().path("properties");
        if (all.isObject()) { // As Tiled wrote them before 1.2.
            all.properties().forEach(entry -> values.put(Words.key(entry.getKey()), entry.getValue()));
            return this;
        }
        return add(element.list("properties"));
    }

    Properties add(List<Node> namesAndValues) {
        for (Node property : namesAndValues) {
            values.put(Words.key(property.text("name")), property.json().path("value"));
        }
        return this;
    }

    boolean has(String name) {
        return !text(name).isEmpty();
    }

    String text(String name) {
        asked.add(name);
        JsonNode value = values.get(name);
        return value == null || value.isNull() ? "" : Words.tidy(Node.text(name, value));
    }

    double number(String name, double otherwise) {
        return has(name) ? Numbers.parse(name, text(name)) : otherwise;
    }

    int whole(String name, int otherwise) {
        return has(name) ? Numbers.parseWhole(name, text(name)) : otherwise;
    }

    boolean flag(String name) {
        return has(name) && Node.flag(name, text(name));
    }

    boolean mentions(String name) {
        return values.containsKey(name);
    }

    /** A remark on each property that nothing asked for, but that is spelled nearly like one that was. */
    List<String> likelyTypos() {
        return values.keySet().stream()
                .filter(name -> !asked.contains(name))
                .flatMap(name -> Words.likelyMeant(name, asked).stream()
                        .map(meant -> "property " + Words.quote(name) + " is ignored; did you mean "
                                + Words.quote(meant) + "?"))
                .toList();
    }
}
