package dev.offstage.fidelity.internal.levels;

import dev.offstage.core.internal.tick.Scheduled;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/** The level that the focus gives to the rooms in it, near it, and lately left by it. Time is counted in ticks run. */
public final class Surroundings {

    /** What the focus wants of a room now, and until when the room lingers at each level. */
    private static final class Claim {
        Level wanted = Level.ABSTRACT;
        long realUntil;
        long physicsUntil;

        boolean isLingering(long now) {
            return !wanted.isAtLeast(lingering(now));
        }

        Claim delayedBy(long ticks) {
            Claim copy = new Claim();
            copy.wanted = wanted;
            copy.realUntil = realUntil + ticks;
            copy.physicsUntil = physicsUntil + ticks;
            return copy;
        }

        Level lingering(long now) {
            return now < realUntil ? Level.REAL : now < physicsUntil ? Level.PHYSICS : Level.ABSTRACT;
        }
    }

    private final RoomGraph graph;
    private final Level neighbourLevel;
    private final int depth;
    private final int linger;
    private final Map<RoomNode, Claim> claims = new LinkedHashMap<>();
    private long nextLapse = Scheduled.NEVER;

    public Surroundings(RoomGraph graph, Level neighbourLevel, int depth, int linger) {
        this.graph = graph;
        this.neighbourLevel = neighbourLevel;
        this.depth = depth;
        this.linger = linger;
    }

    boolean reachesNeighbours() {
        return depth > 0;
    }

    /** Whether some room has lingered for long enough, so that it is time to {@link #weigh} again. */
    boolean isLingerOver(long now) {
        return now >= nextLapse;
    }

    /** When that will be, or {@code Scheduled.NEVER}. */
    long nextLapse() {
        return nextLapse;
    }

    Level levelOf(RoomNode node, long now) {
        Claim claim = claims.get(node);
        return claim == null ? Level.ABSTRACT : claim.isLingering(now) ? claim.lingering(now) : claim.wanted;
    }

    /** Works the levels out anew, and adds each room whose level may have changed to {@code affected}. */
    void weigh(List<RoomNode> focused, long now, Collection<RoomNode> affected) {
        for (Claim claim : claims.values()) {
            claim.realUntil = claim.wanted == Level.REAL ? now + linger : claim.realUntil;
            claim.physicsUntil = claim.wanted != Level.ABSTRACT ? now + linger : claim.physicsUntil;
            claim.wanted = Level.ABSTRACT;
        }
        spread(focused);
        affected.addAll(claims.keySet());
        claims.keySet().removeIf(node -> node.isRemoved() || levelOf(node, now) == Level.ABSTRACT);
        nextLapse = Scheduled.NEVER;
        for (Claim claim : claims.values()) {
            if (claim.isLingering(now)) {
                nextLapse =
                        Math.min(nextLapse, claim.lingering(now) == Level.REAL ? claim.realUntil : claim.physicsUntil);
            }
        }
    }

    private void spread(List<RoomNode> focused) {
        focused.forEach(node -> claim(node).wanted = Level.REAL);
        List<RoomNode> ring = focused;
        for (int step = 0; step < depth && !ring.isEmpty(); step++) {
            List<RoomNode> next = new ArrayList<>();
            for (RoomNode node : ring) {
                for (RoomNode neighbour : graph.neighbours(node)) {
                    if (!claim(neighbour).wanted.isAtLeast(neighbourLevel)) {
                        claim(neighbour).wanted = neighbourLevel;
                        next.add(neighbour);
                    }
                }
            }
            ring = next;
        }
    }

    /**
     * Returns the action that makes the claims what they are now. It is given the ticks that have run in between, which
     * are not to count as lingering. A room that has been made again by then is found by its name.
     */
    LongConsumer remember() {
        Map<String, Claim> before = new LinkedHashMap<>();
        claims.forEach((node, claim) -> {
            if (!node.isRemoved()) {
                before.put(node.name, claim.delayedBy(0));
            }
        });
        long lapse = nextLapse;
        return ticks -> {
            claims.clear();
            before.forEach((name, claim) -> {
                RoomNode node = graph.find(name);
                if (node != null) {
                    claims.put(node, claim.delayedBy(ticks));
                }
            });
            nextLapse = lapse == Scheduled.NEVER ? lapse : lapse + ticks;
        };
    }

    private Claim claim(RoomNode node) {
        return claims.computeIfAbsent(node, unused -> new Claim());
    }
}
