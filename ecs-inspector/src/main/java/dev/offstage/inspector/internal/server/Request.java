package dev.offstage.inspector.internal.server;

import static dev.offstage.inspector.internal.server.RequestException.MALFORMED;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A call of the JSON API: its name, and the parameters of its query string. An empty parameter counts as left out. */
public final class Request {
    private final String method;
    private final String name;
    private final Map<String, String> parameters = new HashMap<>();
    private final Set<String> known = new TreeSet<>();

    /** The query string is that of a {@code URI}, so its escapes are well formed. */
    Request(String method, String name, @Nullable String query) {
        this.method = method;
        this.name = name;
        for (String pair : query == null ? new String[0] : query.split("&", -1)) {
            String[] sides = pair.split("=", 2);
            String key = URLDecoder.decode(sides[0], UTF_8);
            if (sides.length < 2 && !pair.isEmpty()) {
                throw new RequestException(MALFORMED, "The parameter '" + key + "' has no value. Write name=value.");
            }
            if (!pair.isEmpty() && parameters.put(key, URLDecoder.decode(sides[1], UTF_8)) != null) {
                throw new RequestException(MALFORMED, "The parameter '" + key + "' is given twice. Give it once.");
            }
        }
    }

    public String method() {
        return method;
    }

    public String name() {
        return name;
    }

    /** Empty if it is left out. */
    public String text(String key) {
        known.add(key);
        return parameters.getOrDefault(key, "");
    }

    /** A whole number from 0 up, which has to be given. */
    public long number(String key) {
        String text = text(key);
        if (!text.matches("[0-9]{1,18}")) {
            throw new RequestException(
                    MALFORMED,
                    "The parameter '" + key + "' is " + (text.isEmpty() ? "missing" : "'" + text + "'")
                            + ". Give a whole number from 0 up, of at most 18 digits.");
        }
        return Long.parseLong(text);
    }

    public long number(String key, long otherwise) {
        return text(key).isEmpty() ? otherwise : number(key);
    }

    /** The size of a page of results. */
    public int limit(int otherwise, int most) {
        long limit = number("limit", otherwise);
        if (limit < 1 || limit > most) {
            throw new RequestException(MALFORMED, "The limit is " + limit + ". Give one from 1 to " + most + ".");
        }
        return (int) limit;
    }

    /** False if it is left out. */
    public boolean flag(String key) {
        String text = text(key);
        if (!text.matches("true|false|")) {
            throw new RequestException(MALFORMED, "The parameter '" + key + "' is '" + text + "'. Give true or false.");
        }
        return text.equals("true");
    }

    /** Refuses a parameter that nobody has asked for, which is most likely misspelled. */
    void requireAllKnown() {
        for (String key : parameters.keySet()) {
            if (!known.contains(key)) {
                throw new RequestException(
                        MALFORMED, "'" + name + "' has no parameter '" + key + "'. It takes " + known + ".");
            }
        }
    }
}
