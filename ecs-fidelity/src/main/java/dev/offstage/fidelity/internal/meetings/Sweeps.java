package dev.offstage.fidelity.internal.meetings;

import static dev.offstage.fidelity.internal.meetings.Stride.END;
import static dev.offstage.fidelity.internal.meetings.Stride.PIECE;
import static dev.offstage.fidelity.internal.meetings.Stride.START;
import static dev.offstage.fidelity.internal.meetings.Stride.VX;
import static dev.offstage.fidelity.internal.meetings.Stride.VY;

import dev.offstage.fidelity.internal.rooms.Moves;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.walkers.Walk;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.joml.Vector2d;

/**
 * Finds the pairs that have passed each other between two ticks. That is looked for only where two are in one room, and one
 * moves by more than the radius in a tick as seen from the other. Such a pair is together for that one tick.
 *
 * <p>Candidates may come in any order, and more than once. They meet only when the test at the tick's end has had its say about
 * every pair, and only if that has left them apart without parting them.
 */
final class Sweeps {
    private final Strides strides;
    private final Distances distances;
    private final Pairs pairs;
    private final Moves moves;
    private final RoomGraph graph;
    private final List<Pairs.Change> found = new ArrayList<>();
    /** For each room, those who were in it during this tick and no longer are. */
    private final IdentityHashMap<RoomNode, List<Presence>> leavers = new IdentityHashMap<>();

    private final Vector2d place = new Vector2d();
    private final Vector2d otherPlace = new Vector2d();

    Sweeps(RoomGraph graph, Strides strides, Distances distances, Pairs pairs, Moves moves) {
        this.graph = graph;
        this.strides = strides;
        this.distances = distances;
        this.pairs = pairs;
        this.moves = moves;
    }

    /** Forgets the candidates of a tick that did not finish. */
    void begin() {
        found.clear();
    }

    /** Looks at a pair, in the rule's order. */
    void consider(MeetingRule rule, Presence first, Presence second, long now) {
        if (first.topPace + second.topPace > rule.radius
                && havePassed(rule, strides.of(first, now), strides.of(second, now))) {
            found.add(new Pairs.Change(true, rule, first, second));
        }
    }

    /** Looks at all pairs of those whose legs began or ended in this tick, which no forecast covers. */
    void considerMoved(List<Presence> moved, long now) {
        for (int i = 0; i < moved.size(); i++) {
            Presence presence = moved.get(i);
            if (presence.room == null || !hasFastPair(presence)) {
                continue;
            }
            if (!presence.room.isStepped()) {
                considerCrowd(presence, presence.room, now);
            }
            Walk walk = presence.walkOn(now);
            if (walk != null) {
                for (int leg = presence.legBefore(now); leg < walk.leg(); leg++) {
                    left(
                            presence,
                            Objects.requireNonNull(
                                    graph.findByStableId(walk.route().room(leg))),
                            now);
                }
            } else if (presence.changedAt == now && presence.startRoom != null) {
                left(presence, presence.startRoom, now);
            }
        }
        if (!leavers.isEmpty()) {
            leavers.clear();
        }
    }

    /** Has the candidates meet. The next tick has to look at them again, though they may stand still by then. */
    void finish() {
        if (found.isEmpty()) {
            return;
        }
        Set<Pairs.Change> told = new HashSet<>(pairs.changes);
        for (Pairs.Change pair : found) {
            if (!pairs.areTogether(pair.rule(), pair.first(), pair.second())
                    && !told.contains(new Pairs.Change(false, pair.rule(), pair.first(), pair.second()))) {
                pairs.change(true, pair.rule(), pair.first(), pair.second());
                moves.add(pair.first().entity);
            }
        }
    }

    private boolean hasFastPair(Presence presence) {
        for (MeetingRule rule : pairs.rules) {
            if (isFastAmong(rule.second, presence, rule) || isFastAmong(rule.first, presence, rule)) {
                return true;
            }
        }
        return false;
    }

    /** Whether one of the rule's kinds holds partners of an entity that may be quick enough to pass it. */
    private static boolean isFastAmong(Population others, Presence presence, MeetingRule rule) {
        Population own = others == rule.second ? rule.first : rule.second;
        return (presence.kinds & own.bit) != 0 && presence.topPace + others.topPace > rule.radius;
    }

    private void left(Presence presence, RoomNode room, long now) {
        if (room == presence.room) {
            return;
        }
        considerCrowd(presence, room, now);
        List<Presence> others = leavers.computeIfAbsent(room, unused -> new ArrayList<>());
        for (MeetingRule rule : pairs.rules) {
            others.forEach(other -> considerEitherWay(rule, presence, other, now));
        }
        others.add(presence);
    }

    private void considerCrowd(Presence presence, RoomNode room, long now) {
        for (MeetingRule rule : pairs.rules) {
            considerAmong(rule.second, rule, presence, room, now);
            if (rule.first != rule.second) {
                considerAmong(rule.first, rule, presence, room, now);
            }
        }
    }

    private void considerAmong(Population others, MeetingRule rule, Presence presence, RoomNode room, long now) {
        for (int i = isFastAmong(others, presence, rule) ? others.count(room) - 1 : -1; i >= 0; i--) {
            considerEitherWay(rule, presence, others.crowd(room)[i], now);
        }
    }

    private void considerEitherWay(MeetingRule rule, Presence one, Presence other, long now) {
        if (one != other && rule.pairs(one, other)) {
            consider(rule, one, other, now);
        } else if (one != other && rule.pairs(other, one)) {
            consider(rule, other, one, now);
        }
    }

    /** The one test of passing, at every level. */
    private boolean havePassed(MeetingRule rule, Stride one, Stride other) {
        for (int i = 0; one.pace + other.pace > rule.radius && i < one.rooms.size(); i++) {
            for (int j = 0; j < other.rooms.size(); j++) {
                if (one.rooms.get(i) == other.rooms.get(j)
                        && havePassed(rule, one.rooms.get(i), one, i * PIECE, other, j * PIECE)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Tests two pieces at their closest, unless that is where the tick began: two who only draw apart do not meet. */
    private boolean havePassed(MeetingRule rule, RoomNode room, Stride one, int i, Stride other, int j) {
        double start = Math.max(one.pieces[i + START], other.pieces[j + START]);
        double end = Math.min(one.pieces[i + END], other.pieces[j + END]);
        double vx = one.pieces[i + VX] - other.pieces[j + VX];
        double vy = one.pieces[i + VY] - other.pieces[j + VY];
        double speedSquared = vx * vx + vy * vy;
        if (start > end || !(speedSquared > rule.radius * rule.radius)) {
            return false;
        }
        one.place(i, start, place);
        other.place(j, start, otherPlace);
        double closing = (otherPlace.x - place.x) * vx + (otherPlace.y - place.y) * vy;
        double closest = Math.max(start, Math.min(end, start + closing / speedSquared));
        return closest > 0
                && distances.within(
                        room,
                        one.place(i, closest, place),
                        room,
                        other.place(j, closest, otherPlace),
                        rule.radius,
                        rule.needsSight);
    }
}
