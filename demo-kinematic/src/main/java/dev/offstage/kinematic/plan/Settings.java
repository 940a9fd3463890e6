package dev.offstage.kinematic.plan;

import static java.util.Objects.requireNonNull;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.input.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A part's properties by the names that they have in Tiled, to show and to change one at a time. */
public final class Settings {
    /** Those of all classes. */
    public static final List<String> NAMES = List.of(
            "recipe ticks angle speed gap capacity spread variants restitution force period on target turn opener"
                    .split(" "));

    private static final String NONE = "none";

    /** The value of a property that names another object. */
    private record Link(@Nullable ObjectId object) {
        @Override
        public String toString() {
            return object == null ? NONE : object.toString();
        }
    }

    private final Part part;
    private final Map<String, Object> values = new LinkedHashMap<>();

    private Settings(Part part) {
        this.part = part;
        if (part instanceof Part.Machine machine) {
            values.put("recipe", machine.recipe());
            values.put("ticks", machine.ticks());
            values.put("angle", machine.angle());
            values.put("speed", machine.speed());
            values.put("gap", machine.gap());
            values.put("capacity", machine.capacity());
            values.put("spread", machine.spread());
            values.put("variants", machine.variants());
        } else if (part instanceof Part.Mirror mirror) {
            values.put("restitution", mirror.restitution());
        } else if (part instanceof Part.Fan fan) {
            values.put("force", fan.force());
            values.put("angle", fan.angle());
            values.put("period", fan.pulses() ? fan.period() : 0);
            values.put("on", fan.pulses() ? fan.on() : 0);
        } else if (part instanceof Part.Portal portal) {
            values.put("target", new Link(portal.target()));
            values.put("turn", portal.turn());
        } else if (part instanceof Part.Door door) {
            values.put("opener", new Link(door.opener()));
        }
    }

    /** Each property as the text that {@link #with} takes, in the order of the manual. */
    public static Map<String, String> of(Part part) {
        Map<String, String> texts = new LinkedHashMap<>();
        new Settings(part)
                .values.forEach((name, value) ->
                        texts.put(name, value instanceof Double number ? Numbers.format(number) : value.toString()));
        return texts;
    }

    /**
     * The part with one property changed. A steady fan that is given a period blows for half of it.
     *
     * @param objects finds the object that a text names
     */
    public static Part with(Part part, String property, String text, Function<String, ObjectId> objects) {
        Settings settings = new Settings(part);
        settings.values.put(property, settings.parse(property, text, objects));
        if (part instanceof Part.Fan fan && !fan.pulses()) {
            if (property.equals("period")) {
                settings.values.put("on", settings.whole("period") / 2);
            } else if (settings.whole("on") > 0) {
                throw new BadInputException("the fan blows all the time; give it a period first");
            }
        }
        return settings.toPart();
    }

    /** The properties of {@code theirs}, but for those in which {@code ours} differs from {@code base}. */
    public static Part merge(Part base, Part ours, Part theirs) {
        Map<String, Object> before = new Settings(base).values;
        Settings merged = new Settings(theirs);
        new Settings(ours).values.forEach((name, value) -> {
            if (!value.equals(before.get(name))) {
                merged.values.put(name, value);
            }
        });
        return merged.toPart();
    }

    private Object parse(String property, String text, Function<String, ObjectId> objects) {
        Object old = values.get(property);
        if (old == null) {
            throw new BadInputException("a " + part.className() + " has no property " + Words.quote(property)
                    + (values.isEmpty() ? ", nor any other" : "; it has " + String.join(", ", values.keySet())));
        } else if (old instanceof Integer) {
            return Numbers.parseWhole(property, text);
        } else if (old instanceof Double) {
            return Numbers.parse(property, text);
        } else if (old instanceof Recipe) {
            return Recipe.parse(text);
        }
        return new Link(part instanceof Part.Door && Words.key(text).equals(NONE) ? null : objects.apply(text));
    }

    private Part toPart() {
        if (part instanceof Part.Machine) {
            return new Part.Machine(
                    (Recipe) value("recipe"),
                    whole("ticks"),
                    number("angle"),
                    number("speed"),
                    whole("gap"),
                    whole("capacity"),
                    number("spread"),
                    whole("variants"));
        } else if (part instanceof Part.Mirror) {
            return new Part.Mirror(number("restitution"));
        } else if (part instanceof Part.Fan) {
            return new Part.Fan(number("force"), number("angle"), whole("period"), whole("on"));
        } else if (part instanceof Part.Portal) {
            return new Part.Portal(requireNonNull(((Link) value("target")).object()), number("turn"));
        }
        return part instanceof Part.Door ? new Part.Door(((Link) value("opener")).object()) : part;
    }

    private int whole(String name) {
        return (Integer) value(name);
    }

    private double number(String name) {
        return (Double) value(name);
    }

    private Object value(String name) {
        return requireNonNull(values.get(name));
    }
}
