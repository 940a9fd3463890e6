package dev.offstage.fidelity;

import com.artemis.utils.IntBag;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses each room's level from the focus, pins and collisions, and applies it between ticks. None of it is logical. */
final class LevelPolicy {
    private final Stage stage;
    private final Fidelity options;
    private final List<LevelListener> listeners = new ArrayList<>();
    /** The rooms whose level may have to change: in or near the focus, lingering, or with a change put off. */
    private final Set<RoomNode> watched = new LinkedHashSet<>();

    private List<RoomNode> focused = List.of();
    private @Nullable Level pinOnAll;
    private long nextReview = Long.MAX_VALUE;
    private boolean stale;
    private boolean applying;

    LevelPolicy(Stage stage, Fidelity options) {
        this.stage = stage;
        this.options = options;
    }

    void addListener(LevelListener listener) {
        listeners.add(listener);
    }

    Stream<RoomNode> focused() {
        return focused.stream().filter(node -> !node.removed);
    }

    void focus(List<RoomNode> rooms) {
        focused = rooms;
        reviewAll();
    }

    void pinAll(@Nullable Level level) {
        pinOnAll = level;
        watched.addAll(stage.graph.nodes());
        reviewAll();
    }

    /** The ways between rooms changed. A world is built in many such steps, so this waits for the end of a tick. */
    void graphChanged() {
        stale |= options.neighbourDepth > 0;
    }

    /** Applies a change that concerns one room: at once between ticks, and otherwise after the tick or restore. */
    void review(RoomNode node) {
        if (mustWait()) {
            if (choose(node) != node.level) {
                watched.add(node);
                stale = true;
            }
            return;
        }
        applying = true;
        try {
            apply(node);
        } finally {
            applying = false;
        }
        catchUp();
    }

    /** Applies what was put off. */
    void catchUp() {
        stale |= stage.ticksRun >= nextReview;
        applying = true;
        try {
            while (stale) {
                stale = false;
                weighFocus();
                // A copy, because a listener may add to it.
                for (RoomNode node : watched.toArray(RoomNode.NONE)) {
                    if (node.wanted == Level.ABSTRACT && lingering(node) == Level.ABSTRACT) {
                        watched.remove(node);
                    }
                    apply(node);
                }
            }
        } finally {
            applying = false;
        }
    }

    private void reviewAll() {
        stale = true;
        if (!mustWait()) {
            catchUp();
        }
    }

    private boolean mustWait() {
        return applying || stage.simulation.isTicking() || stage.isTorn();
    }

    private void weighFocus() {
        nextReview = Long.MAX_VALUE;
        for (RoomNode node : watched) {
            if (node.wanted == Level.REAL) {
                node.realUntil = stage.ticksRun + options.linger;
            }
            if (node.wanted != Level.ABSTRACT) {
                node.physicsUntil = stage.ticksRun + options.linger;
            }
            node.wanted = Level.ABSTRACT;
        }
        List<RoomNode> ring = focused().toList();
        ring.forEach(node -> node.wanted = Level.REAL);
        watched.addAll(ring);
        for (int depth = 0; depth < options.neighbourDepth && !ring.isEmpty(); depth++) {
            List<RoomNode> next = new ArrayList<>();
            for (RoomNode node : ring) {
                for (RoomNode neighbour : stage.graph.neighbours(node)) {
                    if (!neighbour.wanted.isAtLeast(options.neighbourLevel)) {
                        neighbour.wanted = options.neighbourLevel;
                        next.add(neighbour);
                    }
                }
            }
            watched.addAll(next);
            ring = next;
        }
    }

    private Level lingering(RoomNode node) {
        if (stage.ticksRun < node.realUntil) {
            return Level.REAL;
        }
        return stage.ticksRun < node.physicsUntil ? Level.PHYSICS : Level.ABSTRACT;
    }

    private Level choose(RoomNode node) {
        Level pin = pinOnAll != null ? pinOnAll : node.pin;
        Level level = pin != null ? pin : node.wanted.max(lingering(node));
        return node.collisions ? level.max(Level.PHYSICS) : level;
    }

    private void apply(RoomNode node) {
        if (!node.wanted.isAtLeast(lingering(node))) {
            nextReview = Math.min(nextReview, lingering(node) == Level.REAL ? node.realUntil : node.physicsUntil);
        }
        Level from = node.level;
        Level to = choose(node);
        if (from == to || node.removed) {
            return;
        }
        node.level = to;
        stage.movement.reconsider(node);
        if (stage.facets.differ(from, to)) {
            IntBag entities = stage.roster.list(node, true, new IntBag());
            for (int i = 0; i < entities.size(); i++) {
                stage.facets.update(entities.get(i));
            }
        }
        for (int i = 0; i < listeners.size(); i++) {
            listeners.get(i).levelChanged(node.entity, from, to);
        }
    }
}
