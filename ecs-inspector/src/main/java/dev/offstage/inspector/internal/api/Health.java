package dev.offstage.inspector.internal.api;

import dev.offstage.history.Timeline;
import dev.offstage.history.check.Audit;
import dev.offstage.history.check.Finding;
import dev.offstage.inspector.internal.server.Query;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The audit's findings, and what takes history's bytes. */
final class Health {
    record Findings(long watchedTicks, List<Finding> findings, String configuration) {}

    record Share(String name, long bytes) {}

    record Bytes(long total, List<Share> byType, @Nullable String shortfall) {}

    private record Watch(Audit audit, long firstTick) {}

    private static final long LINGER_NANOS = TimeUnit.SECONDS.toNanos(15);

    private final Map<Game, Watch> watches = new HashMap<>();
    private long lastAsked;

    /** An audit sees the changes that are made while it runs, so each call finds more than the one before. */
    Query audit(Game game) {
        return () -> {
            Watch watch =
                    watches.computeIfAbsent(game, unused -> new Watch(Audit.start(game.world), game.simulation.tick()));
            Findings findings = new Findings(
                    Math.max(0, game.simulation.tick() - watch.firstTick()),
                    watch.audit().findings(),
                    watch.audit().configuration());
            lastAsked = System.nanoTime();
            return findings;
        };
    }

    void stopUnusedAudit() {
        if (!watches.isEmpty() && System.nanoTime() - lastAsked > LINGER_NANOS) {
            watches.values().forEach(watch -> watch.audit().stop());
            watches.clear();
        }
    }

    static Query bytes(Game game) {
        Timeline timeline = game.timeline();
        return () -> new Bytes(
                timeline.bytes(),
                timeline.bytesByType().entrySet().stream()
                        .map(entry -> new Share(entry.getKey(), entry.getValue()))
                        .toList(),
                timeline.shortfall().map(Object::toString).orElse(null));
    }
}
