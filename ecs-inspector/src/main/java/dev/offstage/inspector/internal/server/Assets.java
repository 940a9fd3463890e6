package dev.offstage.inspector.internal.server;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;

/** The page's files, from the class path: its own, and those of its libraries' jars. */
final class Assets {
    private static final String OWN = "dev/offstage/inspector/page";
    private static final String UPLOT = "META-INF/resources/webjars/uplot/1.6.30/dist/";
    private static final Map<String, String> LIBRARIES = Map.of(
            "/lib/uplot.js", UPLOT + "uPlot.esm.js",
            "/lib/uplot.css", UPLOT + "uPlot.min.css",
            "/lib/preact.js", "META-INF/resources/_static/htm/3.1.1/preact/standalone.module.js");

    private Assets() {}

    static byte[] read(String path) throws IOException {
        String resource = path.matches("/[a-z]+\\.(html|css|js|svg)") ? OWN + path : LIBRARIES.get(path);
        try (InputStream in =
                resource == null ? null : Assets.class.getClassLoader().getResourceAsStream(resource)) {
            if (in == null) {
                throw new RequestException(RequestException.NOT_FOUND, "The inspector has no file " + path + ".");
            }
            return in.readAllBytes();
        }
    }

    static String typeOf(String path) {
        return switch (path.substring(path.lastIndexOf('.') + 1)) {
            case "html" -> "text/html; charset=utf-8";
            case "css" -> "text/css; charset=utf-8";
            case "svg" -> "image/svg+xml";
            default -> "text/javascript; charset=utf-8";
        };
    }
}
