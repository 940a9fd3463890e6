package dev.offstage.fidelity.internal.meetings;

import dev.offstage.core.internal.tick.DueList;
import dev.offstage.core.internal.tick.Scheduled;
import dev.offstage.core.internal.tick.TimingWheel;
import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.RoomNode;

/**
 * Predicts meetings and partings in rooms that are not stepped. For a pair it looks ahead, as far as both stay on their legs, to the
 * first tick on which the test could give another answer, and sets a wake-up. Only the test itself ever decides, so one too many does
 * no harm; what matters is that no tick is skipped on which the answer could change.
 */
final class Forecast {
    /** As a share of the numbers involved: a million times what rounding can do to a distance. */
    private static final double MARGIN = 1e-9;

    private static final int ENTITY_BITS = 31;
    private static final int VERSIONS = 1 << 24;

    private final PresenceIndex presences;
    private final Tracks tracks;
    private final Distances distances;
    private final Pairs pairs;
    private final Sweeps sweeps;

    /** An entry has the first for its entity, the rule for its key, and the second and both versions for its order. */
    final TimingWheel wheel = new TimingWheel((entity, key, order, tick) -> isCurrent(entity, order));

    Forecast(PresenceIndex presences, Tracks tracks, Distances distances, Pairs pairs, Sweeps sweeps) {
        this.presences = presences;
        this.tracks = tracks;
        this.distances = distances;
        this.pairs = pairs;
        this.sweeps = sweeps;
    }

    /** Looks at the pairs that are due. */
    void wake(long now) {
        DueList due = wheel.take(now);
        for (int i = 0; i < due.size(); i++) {
            if (isCurrent(due.entity(i), due.order(i))) {
                Presence first = presences.obtain(due.entity(i));
                Presence second = second(due.order(i));
                MeetingRule rule = pairs.rules[due.key(i)];
                if (rule.pairs(first, second)
                        && !first.room().isStepped()
                        && !second.room().isStepped()) {
                    test(rule, first, second, now);
                }
            }
        }
    }

    /** Looks at all pairs of an entity that has begun a leg, apart from those with another that has yet to have its turn. */
    void moved(Presence presence, long now) {
        for (MeetingRule rule : pairs.rules) {
            if ((presence.kinds & rule.first.bit) != 0) {
                pairWith(rule.second, presence, rule, now);
            }
            if ((presence.kinds & rule.second.bit) != 0 && rule.first != rule.second) {
                pairWith(rule.first, presence, rule, now);
            }
        }
    }

    private void pairWith(Population kind, Presence presence, MeetingRule rule, long now) {
        RoomNode room = presence.room();
        Presence[] crowd = kind.crowd(room);
        for (int i = 0, count = kind.count(room); i < count; i++) {
            if (!crowd[i].fresh) {
                Track track = tracks.survey(presence, now);
                Track other = tracks.survey(crowd[i], now);
                if (!track.staysClearOf(other, rule.radius + margin(rule, track, other))) {
                    consider(rule, kind, presence, crowd[i], now);
                }
            }
        }
        for (Doorway doorway : distances.doorways(room)) {
            if (kind.countBehind(doorway) > 0
                    && Distances.leadsAway(doorway)
                    && comesNear(presence, doorway.x, doorway.y, rule, now)
                    && !doorway.to.isStepped()) {
                pairThrough(doorway, kind, presence, rule, now);
            }
        }
    }

    private void pairThrough(Doorway doorway, Population kind, Presence presence, MeetingRule rule, long now) {
        Presence[] crowd = kind.crowd(doorway.to);
        for (int i = 0, count = kind.count(doorway.to); i < count; i++) {
            if (!crowd[i].fresh && comesNear(crowd[i], doorway.toX, doorway.toY, rule, now)) {
                consider(rule, kind, presence, crowd[i], now);
            }
        }
    }

    private boolean comesNear(Presence presence, double x, double y, MeetingRule rule, long now) {
        Track track = tracks.survey(presence, now);
        return !track.staysClearOf(x, y, rule.radius + margin(rule, track, track));
    }

    private void consider(MeetingRule rule, Population ofOther, Presence presence, Presence other, long now) {
        boolean isFirst = ofOther == rule.second && rule.pairs(presence, other);
        if (isFirst || (ofOther == rule.first && rule.pairs(other, presence))) {
            Presence first = isFirst ? presence : other;
            Presence second = isFirst ? other : presence;
            long due = nextInDoubt(rule, presence, other, Pairs.hasLink(presence, rule, other, isFirst), now);
            if (due == now) {
                test(rule, first, second, now);
            } else {
                sleep(rule, first, second, due);
            }
        }
    }

    private void test(MeetingRule rule, Presence first, Presence second, long now) {
        tracks.locate(first, now);
        tracks.locate(second, now);
        boolean together =
                distances.within(first.room(), first.place, second.room(), second.place, rule.radius, rule.needsSight);
        if (together != pairs.areTogether(rule, first, second)) {
            pairs.change(together, rule, first, second);
        }
        boolean mayPass = !together && first.room == second.room && first.topPace + second.topPace > rule.radius;
        if (mayPass) {
            sweeps.consider(rule, first, second, now);
        }
        if (first.isMoving() || second.isMoving()) {
            // Two who may pass each other are in doubt between this tick and the next, too.
            sleep(
                    rule,
                    first,
                    second,
                    Math.max(now + 1, nextInDoubt(rule, first, second, together, mayPass ? now : now + 1)));
        }
    }

    private void sleep(MeetingRule rule, Presence first, Presence second, long due) {
        if (due != Scheduled.NEVER) {
            wheel.add(due, order(first, second), first.entity, rule.index);
        }
    }

    /** The first tick from this one on at which the test may not say {@code together}, if there is one on the two's legs. */
    private long nextInDoubt(MeetingRule rule, Presence one, Presence other, boolean together, long from) {
        if (together && rule.needsSight) {
            return from; // A wall may come between them on any tick.
        }
        double margin = margin(rule, one, other);
        double limit = together ? rule.radius - margin : rule.radius + margin;
        double ticks = together ? 0 : Double.POSITIVE_INFINITY;
        if (one.room == other.room) {
            ticks = Approach.until(one, other, null, limit, together, from);
        } else {
            // One door is enough to keep them together, or to bring them so.
            for (Doorway doorway : distances.doorways(one.room())) {
                if (doorway.to == other.room && doorway.isOpen()) {
                    double through = Approach.until(one, other, doorway, limit, together, from);
                    ticks = together ? Math.max(ticks, through) : Math.min(ticks, through);
                }
            }
        }
        return ticks == Double.POSITIVE_INFINITY ? Scheduled.NEVER : from + (long) Math.ceil(ticks);
    }

    private static double margin(MeetingRule rule, Track one, Track other) {
        return MARGIN * (rule.radius + one.scale + other.scale);
    }

    private static long order(Presence first, Presence second) {
        return (long) ((first.version + second.version) & (VERSIONS - 1)) << ENTITY_BITS | second.entity;
    }

    private Presence second(long order) {
        return presences.obtain((int) (order & Integer.MAX_VALUE));
    }

    private boolean isCurrent(int first, long order) {
        return order == order(presences.obtain(first), second(order));
    }
}
