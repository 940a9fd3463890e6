package dev.offstage.kinematic.tiled;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Words;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.Shape;
import dev.offstage.kinematic.plan.WorldPlan;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Puts the maps of one world together. All maps are opened first, since objects refer to each other across rooms. */
final class WorldReader {
    private final Path file;
    private final TiledFiles files = new TiledFiles();
    private final Map<String, MapFile> maps = new LinkedHashMap<>();
    /** In the order of {@link #maps}. */
    private final Placement placement = new Placement();

    private final List<String> warnings = new ArrayList<>();
    private final PartReader parts = new PartReader(maps);
    private final Projects projects;

    WorldReader(Path file) {
        this.file = file;
        projects = new Projects(files, file, warnings::add);
    }

    TiledWorld read() {
        if (Files.isDirectory(file) || TiledFiles.nameOf(file).endsWith(".tiled-project")) {
            throw new BadInputException(
                    file + (Files.isDirectory(file) ? ": is a folder, not a file" : ": is a project")
                            + "; name a .world file or a map in it");
        }
        Node root = files.open(file);
        if (WorldFile.isWorld(file, root)) {
            for (WorldFile.Entry entry : BadInputException.within(file, () -> WorldFile.entries(file, root))) {
                add(entry, BadInputException.within(file, () -> files.open(entry.file())));
            }
        } else {
            add(new WorldFile.Entry(file, new Box(0, 0, 0, 0)), root);
        }
        placement.trimRaggedEdges();
        List<List<ObjectPlan>> objects =
                maps.values().stream().map(this::factoryObjects).toList();
        List<RoomPlan> rooms = new ArrayList<>();
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (MapFile map : maps.values()) {
            int index = rooms.size();
            rooms.add(BadInputException.within(
                    map.file(), () -> room(index, map, withMarkers(map, objects.get(index)))));
            counts.put(map.name(), map.objects().size());
        }
        WorldPlan plan = BadInputException.within(file, () -> new WorldPlan(rooms));
        return new TiledWorld(plan, Collections.unmodifiableMap(counts), List.copyOf(warnings), files.opened());
    }

    /** The files so far, with one that could not be read. */
    List<Path> files() {
        return files.opened();
    }

    private void add(WorldFile.Entry entry, Node root) {
        MapFile map = MapFile.read(entry.file(), root, files, warnings::add);
        MapFile namesake = maps.put(map.name(), map);
        if (namesake != null) {
            throw new BadInputException(file + ": two rooms are named " + Words.quote(map.name()) + " ("
                    + namesake.file() + " and " + map.file() + "); rooms are named after their files, so rename one");
        }
        BadInputException.within(map.file(), () -> placement.add(map, entry.box()));
    }

    private List<ObjectPlan> factoryObjects(MapFile map) {
        ClassDefaults defaults = projects.defaultsFor(map.file());
        List<ObjectPlan> objects = new ArrayList<>();
        for (MapObject object : map.objects().values()) {
            String place = map.file() + ": " + BadInputException.within(map.file(), object::place);
            BadInputException.within(
                            place, () -> read(map, object, defaults, warning -> warnings.add(place + ": " + warning)))
                    .ifPresent(objects::add);
        }
        return objects;
    }

    private Optional<ObjectPlan> read(MapFile map, MapObject object, ClassDefaults defaults, Consumer<String> warn) {
        String className = object.className();
        List<Node> members = defaults.of(className, object.classUses());
        return parts.read(map.name(), className, object.properties(members), warn)
                .map(part -> new ObjectPlan(
                        object.id(), object.name(), object.shapeWithPieces(part.isRegion(), files), part));
    }

    private List<ObjectPlan> withMarkers(MapFile map, List<ObjectPlan> objects) {
        String room = map.name();
        List<ObjectPlan> all = new ArrayList<>(objects);
        for (MapObject object : map.objects().values()) {
            if (parts.isTarget(new ObjectId(room, object.id()))
                    && !PartReader.CLASSES.contains(Words.key(object.className()))) {
                Shape shape = BadInputException.within(object.place(), object::shape);
                all.add(new ObjectPlan(object.id(), object.name(), shape, new Part.Marker()));
            }
        }
        return all;
    }

    private RoomPlan room(int index, MapFile map, List<ObjectPlan> objects) {
        String orientation = map.header().text("orientation");
        if (!objects.isEmpty() && !orientation.isEmpty() && !orientation.equals("orthogonal")) {
            throw new BadInputException(
                    "a factory needs an orthogonal map, but this one is " + Words.quote(orientation));
        }
        ClassDefaults defaults = projects.defaultsFor(map.file());
        String className = map.header().text("class");
        List<Node> members = defaults.of(className, Set.of("map"));
        Properties properties = new Properties().add(members).add(map.header());
        double gravity = properties.number("gravity", RoomPlan.DEFAULT_GRAVITY);
        boolean collisions = properties.flag("collisions");
        properties.likelyTypos().forEach(typo -> warnings.add(map.file() + ": " + typo));

        Box declared = placement.of(index);
        Box box = map.header().flag("infinite") ? placement.grow(index, objects) : declared;
        List<ObjectPlan> placed = new ArrayList<>();
        for (ObjectPlan object : objects) {
            Shape shape = object.shape().moved(declared.x() - box.x(), declared.y() - box.y());
            if (!shape.bounds().grown(1).overlaps(new Box(0, 0, box.width(), box.height()))) {
                warnings.add(
                        map.file() + ": " + MapObject.place(object.id(), object.name()) + ": it lies outside the room");
            }
            placed.add(new ObjectPlan(object.id(), object.name(), shape, object.part()));
        }
        return new RoomPlan(map.name(), box, gravity, collisions, placed);
    }
}
