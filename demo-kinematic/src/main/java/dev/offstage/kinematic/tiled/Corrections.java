package dev.offstage.kinematic.tiled;

import dev.offstage.kinematic.input.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The places where a world now runs as Tiled shows it, and older builds ran it another way. */
final class Corrections {
    private record Change(Path file, String what) {}

    /** Objects of one map that changed alike share a line. */
    private final Map<Change, List<String>> places = new LinkedHashMap<>();

    /** The place may be empty, for the file as a whole. */
    void add(Path file, String place, String what) {
        places.computeIfAbsent(new Change(file, what), unused -> new ArrayList<>())
                .add(place);
    }

    /** Adds the properties whose values differ, if any do. */
    void compare(Path file, String place, Map<String, String> before, Map<String, String> now, String why) {
        String changes = now.entrySet().stream()
                .filter(entry -> !entry.getValue().equals(before.get(entry.getKey())))
                .map(entry -> entry.getKey() + " is " + Words.quote(entry.getValue()) + " where older builds had "
                        + Words.quote(String.valueOf(before.get(entry.getKey()))))
                .collect(Collectors.joining(" and "));
        if (!changes.isEmpty()) {
            add(file, place, changes + ", because " + why);
        }
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        places.forEach((change, all) -> {
            String place = all.get(0) + (all.size() > 1 ? " and " + (all.size() - 1) + " more" : "");
            lines.add(change.file() + ": " + (place.isEmpty() ? "" : place + ": ") + change.what());
        });
        return List.copyOf(lines);
    }
}
