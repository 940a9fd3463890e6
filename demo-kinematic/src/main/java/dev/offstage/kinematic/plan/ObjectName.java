package dev.offstage.kinematic.plan;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Words;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** An object as a user names it: {@code room:id} or {@code room:name}. */
public record ObjectName(String room, String idOrName) {
    private static final Pattern ID = Pattern.compile("-?\\d{1,10}");

    public static ObjectName of(ObjectId object) {
        return new ObjectName(object.room(), Integer.toString(object.id()));
    }

    public static ObjectName parse(String text) {
        int colon = text.indexOf(':');
        String room = Words.tidy(text.substring(0, Math.max(colon, 0)));
        String object = Words.tidy(text.substring(colon + 1));
        if (room.isEmpty() || object.isEmpty()) {
            throw new BadInputException(Words.quote(text) + " does not name an object; write room:id or room:name");
        }
        return new ObjectName(room, object);
    }

    /** As {@link #parse(String)}, where a text without a room means an object of {@code room}. */
    public static ObjectName parse(String text, String room) {
        return text.contains(":") ? parse(text) : new ObjectName(room, Words.tidy(text));
    }

    /** The id that this means, given the name of every object in the room by id. An id wins over a name. */
    public int pick(Map<Integer, String> names) {
        if (ID.matcher(idOrName).matches()) {
            long id = Long.parseLong(idOrName);
            if (id == (int) id && names.containsKey((int) id)) {
                return (int) id;
            }
        }
        List<Integer> matches = names.entrySet().stream()
                .filter(entry -> entry.getValue().equals(idOrName))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
        if (matches.isEmpty()) {
            throw new BadInputException("room " + Words.quote(room) + " has no object " + Words.quote(idOrName)
                    + (ID.matcher(idOrName).matches() ? "" : Words.suggestion(idOrName, names.values())));
        }
        if (matches.size() > 1) {
            throw new BadInputException("room " + Words.quote(room) + " has " + matches.size() + " objects named "
                    + Words.quote(idOrName) + "; use an id, such as " + new ObjectId(room, matches.get(0)));
        }
        return matches.get(0);
    }

    @Override
    public String toString() {
        return room + ":" + idOrName;
    }
}
