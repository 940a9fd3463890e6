package dev.offstage.kinematic.tiled;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.input.Words;
import java.util.ArrayList;
import java.util.List;

/** One element of a Tiled file, in either format. Its accessors refuse a value of the wrong kind. */
record Node(JsonNode json) {
    static final Node ABSENT = new Node(MissingNode.getInstance());

    boolean has(String field) {
        return json.hasNonNull(field);
    }

    Node child(String field) {
        return new Node(json.path(field));
    }

    List<Node> list(String field) {
        if (!has(field)) {
            return List.of();
        }
        if (!json.get(field).isArray()) {
            throw new BadInputException(field + " must be a list");
        }
        List<Node> nodes = new ArrayList<>();
        for (JsonNode element : json.get(field)) {
            if (!element.isObject()) {
                throw new BadInputException(
                        field + " holds " + Words.quote(element.toString()) + " instead of an object");
            }
            nodes.add(new Node(element));
        }
        return nodes;
    }

    /** Empty if the field is absent. */
    String text(String field) {
        return has(field) ? text(field, json.get(field)) : "";
    }

    static String text(String what, JsonNode value) {
        if (value.isContainerNode()) {
            throw new BadInputException(what + " must be a single value, not " + Words.quote(value.toString()));
        }
        return value.asText();
    }

    double number(String field, double otherwise) {
        return has(field) ? Numbers.parse(field, text(field)) : otherwise;
    }

    int whole(String field, int otherwise) {
        return has(field) ? Numbers.parseWhole(field, text(field)) : otherwise;
    }

    boolean flag(String field) {
        return has(field) && flag(field, text(field));
    }

    static boolean flag(String what, String text) {
        return switch (Words.key(text)) {
            case "true", "yes", "1" -> true;
            case "false", "no", "0" -> false;
            default -> throw new BadInputException(what + " must be true or false, not " + Words.quote(text));
        };
    }

    /** An object's or tile's class, which Tiled 1.9 alone writes as {@code class}. */
    String className() {
        return Words.tidy(text("class").isBlank() ? text("type") : text("class"));
    }
}
