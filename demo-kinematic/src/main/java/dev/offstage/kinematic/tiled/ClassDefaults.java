package dev.offstage.kinematic.tiled;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The default properties of classes, from the Tiled projects of one folder. Maps store only what differs from them. */
final class ClassDefaults {
    /** A class of a project. Its uses say what it may be the class of: everything, in a project that does not say. */
    private record Definition(Set<String> uses, List<Node> members) {}

    private static final Set<String> ALL_USES = Set.of("map", "object", "tile");

    private final Map<String, List<Definition>> byName = new HashMap<>();

    /** Adds a project's classes, after those that are there. */
    void add(Node project) {
        for (Node type : project.list("propertyTypes")) {
            if (type.text("type").equals("class")) {
                Set<String> uses = new HashSet<>();
                JsonNode useAs = type.json().path("useAs");
                useAs.forEach(use -> uses.add(use.asText()));
                add(type, new Definition(useAs.isArray() ? uses : ALL_USES, type.list("members")));
            }
        }
    }

    /** Adds the classes of a file in which Tiled kept them before 1.9. As JSON, it is a bare list. */
    void addObjectTypes(Path file, Node root) {
        Node types = root.json().isArray()
                ? new Node(JsonNodeFactory.instance.objectNode().set("objecttypes", root.json()))
                : root;
        for (Node type : BadInputException.within(file, () -> types.list("objecttypes"))) {
            add(type, new Definition(Set.of("object", "tile"), type.list("properties")));
        }
    }

    /** The members of the first class of this name that has one of these uses. */
    List<Node> of(String className, Set<String> uses) {
        return byName.getOrDefault(Words.key(className), List.of()).stream()
                .filter(definition -> !Collections.disjoint(definition.uses(), uses))
                .findFirst()
                .map(Definition::members)
                .orElse(List.of());
    }

    private void add(Node type, Definition definition) {
        byName.computeIfAbsent(Words.key(type.text("name")), unused -> new ArrayList<>())
                .add(definition);
    }
}
