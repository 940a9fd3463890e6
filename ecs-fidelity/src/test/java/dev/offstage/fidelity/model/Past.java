package dev.offstage.fidelity.model;

import dev.offstage.core.Edit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** All the input that leads to one moment: the last thing that happened, and a link to the past before it. */
final class Past {
    enum Kind {
        START,
        TICK,
        /** A command that was applied between ticks. */
        APPLIED,
        /** A change that was made straight to the world. */
        WRITTEN
    }

    record Order(int player, Edit command) {}

    final Past parent;
    final Kind kind;
    final long tick;
    final float delta;

    /** In the order in which they were handed in. */
    final List<Order> orders;

    // What the twin has found at this moment, once it has been here.
    int gold;
    int events;

    Past() {
        this(null, Kind.START, 0, List.of());
    }

    private Past(Past parent, Kind kind, float delta, List<Order> orders) {
        this.parent = parent;
        this.kind = kind;
        this.delta = delta;
        this.orders = orders;
        tick = parent == null ? 0 : parent.tick + (kind == Kind.TICK ? 1 : 0);
    }

    Past thenTick(float delta, List<Order> orders) {
        return new Past(this, Kind.TICK, delta, orders);
    }

    Past then(Kind kind, Edit change) {
        return new Past(this, kind, delta, List.of(new Order(0, change)));
    }

    /** What has happened since an earlier moment, in order. Null if this past has not come by way of it. */
    List<Past> since(Past earlier) {
        List<Past> steps = new ArrayList<>();
        for (Past it = this; it != earlier; it = it.parent) {
            if (it == null) {
                return null;
            }
            steps.add(it);
        }
        Collections.reverse(steps);
        return steps;
    }

    /** Whether this very order is part of it, and not just an equal one. */
    @SuppressWarnings("ReferenceEquality")
    boolean hasApplied(Order order) {
        return since(null).stream().flatMap(step -> step.orders.stream()).anyMatch(it -> it == order);
    }

    boolean hasWriteSince(Past earlier) {
        return since(earlier).stream().anyMatch(step -> step.kind == Kind.WRITTEN);
    }

    /** This past with other commands of one player on one tick. {@code made} has the moments that are corrected already. */
    Past corrected(long at, int player, List<Edit> commands, Map<Past, Past> made) {
        if (tick < at) {
            return this;
        } else if (!made.containsKey(this)) {
            List<Order> own = new ArrayList<>(orders);
            if (kind == Kind.TICK && tick == at) {
                own.removeIf(order -> order.player == player);
                commands.forEach(command -> own.add(new Order(player, command)));
            }
            made.put(this, new Past(parent.corrected(at, player, commands, made), kind, delta, own));
        }
        return made.get(this);
    }
}
