package dev.offstage.kinematic.tiled;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Words;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Recipe;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Reads what an object does from its class and properties, and resolves its references to other objects. */
final class PartReader {
    static final List<String> CLASSES = List.of("machine", "wall", "mirror", "fan", "portal", "door");

    private final Map<String, MapFile> rooms;
    private final Set<ObjectId> targets = new HashSet<>();

    PartReader(Map<String, MapFile> rooms) {
        this.rooms = rooms;
    }

    /** The object's part, or none for scenery. */
    Optional<Part> read(String room, String className, Properties properties, Consumer<String> warn) {
        Part part = switch (Words.key(className)) {
            case "machine" -> machine(properties, warn);
            case "wall" -> new Part.Wall();
            case "mirror" -> new Part.Mirror(properties.number("restitution", 1));
            case "fan" -> fan(properties, warn);
            case "portal" -> portal(room, properties);
            case "door" -> door(room, properties);
            default -> null;
        };
        if (part != null) {
            properties.likelyTypos().forEach(warn);
        } else if (Words.likelyMeant(className, CLASSES).isPresent()) {
            warn.accept("class " + Words.quote(className) + " is ignored" + Words.suggestion(className, CLASSES));
        } else if (properties.mentions("recipe")) {
            warn.accept("it has a recipe but is ignored; did you mean to give it the class \"machine\"?");
        }
        return Optional.ofNullable(part);
    }

    /** Whether a portal that was read leads to this object. */
    boolean isTarget(ObjectId object) {
        return targets.contains(object);
    }

    private static Part machine(Properties properties, Consumer<String> warn) {
        Part.Machine usual =
                Part.Machine.of(properties.has("recipe") ? Recipe.parse(properties.text("recipe")) : Recipe.NONE);
        Part.Machine machine = new Part.Machine(
                usual.recipe(),
                properties.whole("ticks", usual.ticks()),
                properties.number("angle", usual.angle()),
                properties.number("speed", usual.speed()),
                properties.whole("gap", usual.gap()),
                properties.whole("capacity", usual.capacity()),
                properties.number("spread", usual.spread()),
                properties.whole("variants", usual.variants()));
        if (machine.recipe().isNone()) {
            warn.accept("the machine has no recipe, so it stands idle");
        }
        for (Recipe.Term input : machine.recipe().inputs()) {
            if (input.count() > machine.capacity()) {
                warn.accept("the machine can never start: it needs " + input + " but its capacity is "
                        + machine.capacity());
            }
        }
        return machine;
    }

    private static Part fan(Properties properties, Consumer<String> warn) {
        int period = properties.whole("period", 0);
        int on = properties.whole("on", period);
        if (period == 0 && on > 0) {
            warn.accept("the fan has \"on\" but no \"period\", so it always blows");
        }
        return new Part.Fan(properties.number("force", 900), properties.number("angle", -90), period, on);
    }

    private Part portal(String room, Properties properties) {
        double turn = properties.number("turn", 0);
        ObjectId target = reference(room, properties, "target")
                .orElseThrow(() -> new BadInputException("the portal leads nowhere; give it a \"target\" property"
                        + properties.likelyTypos().stream()
                                .map(typo -> " (" + typo + ")")
                                .collect(Collectors.joining())));
        targets.add(target);
        return new Part.Portal(target, turn);
    }

    private Part door(String room, Properties properties) {
        ObjectId opener = reference(room, properties, "opener").orElse(null);
        if (opener != null) {
            String className = Objects.requireNonNull(
                            map(opener.room()).objects().get(opener.id()))
                    .className();
            if (!Words.key(className).equals("machine")) {
                throw new BadInputException(
                        "opener " + opener + " must be a machine, but its class is " + Words.quote(className));
            }
        }
        return new Part.Door(opener);
    }

    private Optional<ObjectId> reference(String room, Properties properties, String property) {
        String text = properties.text(property);
        if (text.isEmpty() || text.equals("0")) { // Tiled writes an unset object reference as 0.
            return Optional.empty();
        }
        return BadInputException.within(property + " " + Words.quote(text), () -> {
            ObjectName name = text.contains(":") ? ObjectName.parse(text) : new ObjectName(room, text);
            Map<Integer, String> names = new HashMap<>();
            map(name.room()).objects().forEach((id, object) -> names.put(id, object.name()));
            return Optional.of(new ObjectId(name.room(), name.pick(names)));
        });
    }

    private MapFile map(String room) {
        MapFile map = rooms.get(room);
        if (map == null) {
            throw new BadInputException(
                    "there is no room " + Words.quote(room) + Words.suggestion(room, rooms.keySet()));
        }
        return map;
    }
}
