package dev.offstage.fidelity.internal.meetings;

import dev.offstage.core.internal.time.DueList;
import dev.offstage.core.internal.time.TimingWheel;
import dev.offstage.fidelity.internal.paths.Route;
import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.walkers.Walk;
import org.joml.Vector2d;

/**
 * Meetings and partings in rooms that are not stepped. For a pair it looks ahead, as far as both stay on their legs, to the
 * first tick on which the test gives another answer, and sets a wake-up. The wake-up applies the test again, so one too many does
 * no harm; what matters is that no tick is skipped on which the answer could change.
 */
final class Forecast {
    /** As a share of the numbers involved: a million times what rounding can do to a distance. */
    private static final double MARGIN = 1e-9;

    /** After this many tests of a pair it sleeps until the next, in case one of the two turns off before. */
    private static final int MAX_LOOKS = 32;

    private static final int ENTITY_BITS = 31;
    private static final int VERSIONS = 1 << 24;

    private final Census census;
    private final Tracks tracks;
    private final Distances distances;
    private final Pairs pairs;

    /** An entry has the first for its entity, the rule for its key, and the second and both versions for its order. */
    final TimingWheel wheel = new TimingWheel((entity, key, order, tick) -> isCurrent(entity, order));

    private final Vector2d velocity = new Vector2d();
    private final Vector2d otherVelocity = new Vector2d();

    Forecast(Census census, Tracks tracks, Distances distances, Pairs pairs) {
        this.census = census;
        this.tracks = tracks;
        this.distances = distances;
        this.pairs = pairs;
    }

    /** Looks at the pairs that are due. */
    void wake(long now) {
        DueList due = wheel.take(now);
        for (int i = 0; i < due.size(); i++) {
            if (isCurrent(due.entity(i), due.order(i))) {
                Presence first = census.obtain(due.entity(i));
                Presence second = second(due.order(i));
                Rule rule = pairs.rules[due.key(i)];
                if (rule.pairs(first, second)
                        && !first.room().isStepped()
                        && !second.room().isStepped()) {
                    tracks.survey(first);
                    tracks.survey(second);
                    lookAhead(rule, first, second, now);
                }
            }
        }
    }

    /** Looks at all pairs of an entity that has begun a leg, apart from those with another that has yet to have its turn. */
    void moved(Presence presence, long now) {
        for (Rule rule : pairs.rules) {
            if ((presence.kinds & rule.first.bit) != 0) {
                pairWith(rule.second, presence, rule, now);
            }
            if ((presence.kinds & rule.second.bit) != 0 && rule.first != rule.second) {
                pairWith(rule.first, presence, rule, now);
            }
        }
    }

    private void pairWith(Kind kind, Presence presence, Rule rule, long now) {
        RoomNode room = presence.room();
        Presence[] crowd = kind.crowd(room);
        for (int i = 0, count = kind.count(room); i < count; i++) {
            Presence other = crowd[i];
            if (!other.fresh) {
                tracks.survey(presence);
                tracks.survey(other);
                double reach = rule.radius + margin(rule, presence, other);
                if (!presence.staysClearOf(other.left, other.top, other.right, other.bottom, reach)) {
                    consider(rule, kind, presence, other, now);
                }
            }
        }
        for (Doorway doorway : distances.doorways(room)) {
            if (kind.count(doorway.to) > 0
                    && Distances.leadsAway(doorway)
                    && !doorway.to.isStepped()
                    && comesNear(presence, doorway.x, doorway.y, rule)) {
                pairThrough(doorway, kind, presence, rule, now);
            }
        }
    }

    private void pairThrough(Doorway doorway, Kind kind, Presence presence, Rule rule, long now) {
        Presence[] crowd = kind.crowd(doorway.to);
        for (int i = 0, count = kind.count(doorway.to); i < count; i++) {
            if (!crowd[i].fresh && comesNear(crowd[i], doorway.toX, doorway.toY, rule)) {
                consider(rule, kind, presence, crowd[i], now);
            }
        }
    }

    private boolean comesNear(Presence presence, double x, double y, Rule rule) {
        tracks.survey(presence);
        return !presence.staysClearOf(x, y, x, y, rule.radius + MARGIN * (rule.radius + presence.scale));
    }

    private void consider(Rule rule, Kind ofOther, Presence presence, Presence other, long now) {
        if (ofOther == rule.second && rule.pairs(presence, other)) {
            lookAhead(rule, presence, other, now);
        } else if (ofOther == rule.first && rule.pairs(other, presence)) {
            lookAhead(rule, other, presence, now);
        }
    }

    private void lookAhead(Rule rule, Presence first, Presence second, long now) {
        boolean together = within(rule, first, second, now);
        if (together != pairs.areTogether(rule, first, second)) {
            pairs.change(together, rule, first, second);
        }
        long until = Math.min(first.until, second.until);
        long tick = now;
        for (int looks = 1; first.isMoving() || second.isMoving(); looks++) {
            // NaN gives 0, and so the next tick.
            tick += 1 + Math.max(0, (long) Math.min(safeTicks(rule, first, second, together, tick), 1e17));
            if (tick > until) {
                return;
            }
            if (looks == MAX_LOOKS || within(rule, first, second, tick) != together) {
                wheel.add(tick, order(first, second), first.entity, rule.index);
                return;
            }
        }
    }

    private boolean within(Rule rule, Presence first, Presence second, long tick) {
        tracks.locate(first, tick);
        tracks.locate(second, tick);
        return distances.within(first.room(), first.place, second.room(), second.place, rule.radius);
    }

    /** For how long after the tick on which both have been located the test cannot give another answer. */
    private double safeTicks(Rule rule, Presence first, Presence second, boolean together, long tick) {
        double margin = margin(rule, first, second);
        double limit = together ? rule.radius - margin : rule.radius + margin;
        double distance = distances.between(first.room(), first.place, second.room(), second.place);
        double gap = together ? limit - distance : distance - limit;
        if (!(gap > 0)) {
            return 0;
        }
        double atTopSpeed = gap / (first.topSpeed + second.topSpeed);
        if (first.room != second.room || first.flying || second.flying) {
            return atTopSpeed;
        }
        double straight = Math.min(heading(first, tick, velocity), heading(second, tick, otherVelocity));
        return straight <= atTopSpeed
                ? atTopSpeed
                : Math.min(straight, ticksTo(limit, together, first.place, second.place));
    }

    /** Writes the velocity of a walker or a thing that stands, and returns how long it keeps it. */
    private static double heading(Presence presence, long tick, Vector2d out) {
        Walk walk = presence.walk;
        if (walk == null) {
            out.set(0, 0);
            return Double.POSITIVE_INFINITY;
        }
        walk.route().velocity(presence.corner, walk.speed(), out);
        return (walk.route().effort(Route.next(presence.corner)) - walk.effortAt((double) tick)) / walk.speed();
    }

    /** How long two that keep their velocities take until they are {@code limit} apart, from within that or from outside. */
    private double ticksTo(double limit, boolean fromWithin, Vector2d place, Vector2d other) {
        double dx = place.x - other.x;
        double dy = place.y - other.y;
        double vx = velocity.x - otherVelocity.x;
        double vy = velocity.y - otherVelocity.y;
        double speedSquared = vx * vx + vy * vy;
        double closing = -(dx * vx + dy * vy);
        double aside = dx * vy - dy * vx;
        double chordSquared = limit * limit * speedSquared - aside * aside;
        if (speedSquared == 0 || (!fromWithin && (closing <= 0 || chordSquared < 0))) {
            return Double.POSITIVE_INFINITY;
        }
        double chord = chordSquared > 0 ? Math.sqrt(chordSquared) : 0;
        return (fromWithin ? closing + chord : closing - chord) / speedSquared;
    }

    private static double margin(Rule rule, Presence one, Presence other) {
        return MARGIN * (rule.radius + one.scale + other.scale);
    }

    private static long order(Presence first, Presence second) {
        return (long) ((first.version + second.version) & (VERSIONS - 1)) << ENTITY_BITS | second.entity;
    }

    private Presence second(long order) {
        return census.obtain((int) (order & Integer.MAX_VALUE));
    }

    private boolean isCurrent(int first, long order) {
        return order == order(census.obtain(first), second(order));
    }
}
