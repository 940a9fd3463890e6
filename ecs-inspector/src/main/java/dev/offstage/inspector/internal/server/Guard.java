package dev.offstage.inspector.internal.server;

import static dev.offstage.inspector.internal.server.RequestException.ADDRESS_TOO_LONG;
import static dev.offstage.inspector.internal.server.RequestException.BODY_TOO_LARGE;
import static dev.offstage.inspector.internal.server.RequestException.FORBIDDEN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import java.net.URI;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;

/**
 * Decides who may ask. The token keeps out other users of the machine and other pages, the check of {@code Host} a page
 * whose name has been pointed at loopback, and that of {@code Origin} a page that has learned the token.
 */
final class Guard {
    private static final int LONGEST_ADDRESS = 4096;

    private final String token;
    private final List<String> hosts;

    Guard(int port) {
        byte[] random = new byte[16];
        new SecureRandom().nextBytes(random);
        token = HexFormat.of().formatHex(random);
        String suffix = port == 80 ? "" : ":" + port;
        hosts = List.of("127.0.0.1" + suffix, "localhost" + suffix);
    }

    URI address() {
        return URI.create("http://" + hosts.get(0) + "/" + token + "/");
    }

    /** Returns what follows the token in the path, from its slash on, or throws. */
    String admit(HttpExchange exchange) {
        Headers headers = exchange.getRequestHeaders();
        List<String> host = headers.getOrDefault("Host", List.of());
        if (host.size() != 1 || !hosts.contains(host.get(0))) {
            throw new RequestException(FORBIDDEN, "The Host header has to be one of " + hosts + ".");
        }
        if (!headers.getOrDefault("Origin", List.of()).stream().allMatch(("http://" + host.get(0))::equals)) {
            throw new RequestException(FORBIDDEN, "Only the inspector's own page may ask: the Origin is another.");
        }
        URI uri = exchange.getRequestURI();
        if (uri.toString().length() > LONGEST_ADDRESS) {
            throw new RequestException(
                    ADDRESS_TOO_LONG, "The address is too long. Keep it to " + LONGEST_ADDRESS + " characters.");
        }
        String[] path = String.valueOf(uri.getRawPath()).split("/", 3);
        if (path.length < 2 || !MessageDigest.isEqual(token.getBytes(UTF_8), path[1].getBytes(UTF_8))) {
            throw new RequestException(
                    FORBIDDEN, "The token is missing or wrong. Open the address that the game printed in this run.");
        }
        if (headers.containsKey("Transfer-Encoding")
                || !headers.getOrDefault("Content-Length", List.of()).stream().allMatch("0"::equals)) {
            throw new RequestException(BODY_TOO_LARGE, "A request has no body. Put its parameters in the address.");
        }
        return path.length == 2 ? "" : "/" + path[2];
    }
}
