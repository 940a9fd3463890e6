package dev.offstage.kinematic.tiled;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Limits;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.input.Words;
import dev.offstage.kinematic.plan.Box;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The maps that a {@code .world} file lists or matches by pattern. */
final class WorldFile {
    private static final Pattern MAP_NAME = Pattern.compile("(?i)(?!\\._).*\\.(tmx|tmj|json)");

    /** A map and where it lies. A size of 0 was not given. */
    record Entry(Path file, Box box) {}

    private WorldFile() {}

    static boolean isWorld(Path file, Node root) {
        String type = root.json().path("type").asText("");
        return type.equals("world")
                || (type.isEmpty()
                        && (root.has("maps")
                                || root.has("patterns")
                                || TiledFiles.nameOf(file).endsWith(".world")));
    }

    static List<Entry> entries(Path file, Node world) {
        List<Entry> entries = new ArrayList<>();
        for (Node map : world.list("maps")) {
            entries.add(BadInputException.within("map " + (entries.size() + 1), () -> listed(file, map)));
        }
        Set<Path> placed = entries.stream().map(Entry::file).collect(Collectors.toCollection(HashSet::new));
        for (Node pattern : world.list("patterns")) {
            String place = "pattern " + Words.quote(pattern.text("regexp"));
            for (Entry entry : BadInputException.within(place, () -> matched(file, pattern))) {
                if (placed.add(entry.file())) {
                    entries.add(entry);
                }
            }
        }
        if (entries.isEmpty()) {
            throw new BadInputException(
                    "the world has no maps: it lists none, and no pattern matches a file beside it");
        }
        Numbers.require("the number of rooms", entries.size(), 1, Limits.ROOMS);
        return entries;
    }

    private static Entry listed(Path world, Node map) {
        if (map.text("fileName").isBlank()) {
            throw new BadInputException("it has no fileName");
        }
        return new Entry(
                TiledFiles.beside(world, map.text("fileName")),
                new Box(map.number("x", 0), map.number("y", 0), map.number("width", 0), map.number("height", 0)));
    }

    private static List<Entry> matched(Path world, Node pattern) {
        Pattern regexp = compile(pattern.text("regexp"));
        double stepX = pattern.number("multiplierX", 1);
        double stepY = pattern.number("multiplierY", 1);
        List<Entry> entries = new ArrayList<>();
        for (Path file : TiledFiles.filesIn(TiledFiles.folderOf(world), MAP_NAME.asMatchPredicate())) {
            String name = TiledFiles.nameOf(file);
            Matcher match = regexp.matcher(name);
            if (!name.startsWith(".") && match.find()) { // Tiled does not list hidden files.
                Box box = new Box(
                        index("x in " + name, match.group(1)) * stepX + pattern.number("offsetX", 0),
                        index("y in " + name, match.group(2)) * stepY + pattern.number("offsetY", 0),
                        pattern.number("mapWidth", Math.abs(stepX)),
                        pattern.number("mapHeight", Math.abs(stepY)));
                entries.add(new Entry(file.normalize(), box));
            }
        }
        return entries;
    }

    /** To Tiled, a group that holds no number is 0. */
    private static int index(String what, @Nullable String group) {
        return group != null && Numbers.isNumber(group) ? Numbers.parseWhole(what, group) : 0;
    }

    private static Pattern compile(String regexp) {
        try {
            Pattern pattern = Pattern.compile(Pcre.toJava(regexp));
            if (pattern.matcher("").groupCount() != 2) {
                throw new BadInputException("it needs two groups, for x and y");
            }
            return pattern;
        } catch (PatternSyntaxException e) {
            throw new BadInputException("it is not a regular expression: " + e.getDescription(), e);
        }
    }
}
