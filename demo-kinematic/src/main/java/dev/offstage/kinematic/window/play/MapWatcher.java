package dev.offstage.kinematic.window.play;

import java.io.File;
import java.nio.file.Path;
import java.util.List;

/** Notices when one of a world's files is saved. It looks at a few of them each frame, so large worlds don't stutter. */
final class MapWatcher {
    private static final int FILES_PER_FRAME = 24;

    /** How long the files must rest, so that one is not read while it is being written. */
    private static final double SETTLE_SECONDS = 0.25;

    private final List<File> files;
    private final long[] stamps;
    private int next;
    private double sinceChange = Double.NaN;

    MapWatcher(List<Path> paths) {
        files = paths.stream().map(Path::toFile).toList();
        stamps = files.stream().mapToLong(MapWatcher::stamp).toArray();
    }

    /** True once for each burst of changes. */
    boolean poll(double seconds) {
        sinceChange += seconds;
        for (int i = 0; i < Math.min(FILES_PER_FRAME, stamps.length); i++) {
            next = (next + 1) % stamps.length;
            long stamp = stamp(files.get(next));
            if (stamp != stamps[next]) {
                stamps[next] = stamp;
                sinceChange = 0;
            }
        }
        boolean settled = sinceChange >= SETTLE_SECONDS;
        if (settled) {
            sinceChange = Double.NaN;
        }
        return settled;
    }

    private static long stamp(File file) {
        return 31 * file.lastModified() + file.length();
    }
}
