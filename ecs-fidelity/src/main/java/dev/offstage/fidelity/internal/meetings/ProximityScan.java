package dev.offstage.fidelity.internal.meetings;

import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.RoomNode;

/** Tests pairs where they are now. A stepped room does this for all its pairs on every tick, and uses no forecast. */
final class ProximityScan {
    private final PresenceIndex presences;
    private final Tracks tracks;
    private final Distances distances;
    private final Pairs pairs;
    private final Sweeps sweeps;

    ProximityScan(PresenceIndex presences, Tracks tracks, Distances distances, Pairs pairs, Sweeps sweeps) {
        this.presences = presences;
        this.tracks = tracks;
        this.distances = distances;
        this.pairs = pairs;
        this.sweeps = sweeps;
    }

    /** Finds the meetings and partings of everybody in a room. */
    void watch(RoomNode room, long now) {
        for (Population kind : presences.kinds()) {
            Presence[] crowd = kind.crowd(room);
            for (int i = 0, count = kind.count(room); i < count; i++) {
                tracks.locate(crowd[i], now);
                findPartings(crowd[i], now);
            }
        }
        for (MeetingRule rule : pairs.rules) {
            findMeetings(rule, room, now);
            for (Doorway doorway : distances.doorways(room)) {
                if (Distances.leadsAway(doorway)) {
                    lookThrough(doorway, rule, true, now);
                    if (!doorway.to.isStepped()) {
                        lookThrough(doorway, rule, false, now);
                    }
                }
            }
        }
    }

    /** Parts an entity from those that it is no longer within the radius of, or no longer a pair with. */
    void findPartings(Presence presence, long now) {
        for (int i = presence.partners.size() - 1; i >= 0; i--) {
            long link = presence.partners.getLong(i);
            MeetingRule rule = pairs.rule(link);
            Presence first = Pairs.isFirst(link) ? presence : pairs.other(link);
            Presence second = Pairs.isFirst(link) ? pairs.other(link) : presence;
            if (!rule.pairs(first, second) || !within(rule, first, second, now)) {
                pairs.change(false, rule, first, second);
            }
        }
    }

    private void findMeetings(MeetingRule rule, RoomNode room, long now) {
        Presence[] firsts = rule.first.crowd(room);
        Presence[] seconds = rule.second.crowd(room);
        for (int i = 0, count = rule.second.count(room); count > 0 && i < rule.first.count(room); i++) {
            for (int j = 0; j < count; j++) {
                if (!rule.pairs(firsts[i], seconds[j])) {
                    continue;
                }
                if (distances.within(room, firsts[i].place, room, seconds[j].place, rule.radius, rule.needsSight)) {
                    meet(rule, firsts[i], seconds[j]);
                } else {
                    sweeps.consider(rule, firsts[i], seconds[j], now);
                }
            }
        }
    }

    /** Tests those of one kind who are near a door against those of the other kind behind it. */
    private void lookThrough(Doorway doorway, MeetingRule rule, boolean firstsHere, long now) {
        Population here = firstsHere ? rule.first : rule.second;
        Population there = firstsHere ? rule.second : rule.first;
        for (int i = 0, count = there.count(doorway.to); count > 0 && i < here.count(doorway.from); i++) {
            Presence near = here.crowd(doorway.from)[i];
            if (Distances.to(near.place, doorway.x, doorway.y) > rule.radius) {
                continue;
            }
            for (int j = 0; j < count; j++) {
                Presence first = firstsHere ? near : there.crowd(doorway.to)[j];
                Presence second = firstsHere ? there.crowd(doorway.to)[j] : near;
                if (rule.pairs(first, second) && within(rule, first, second, now)) {
                    meet(rule, first, second);
                }
            }
        }
    }

    private boolean within(MeetingRule rule, Presence first, Presence second, long now) {
        tracks.locate(first, now);
        tracks.locate(second, now);
        return distances.within(first.room(), first.place, second.room(), second.place, rule.radius, rule.needsSight);
    }

    private void meet(MeetingRule rule, Presence first, Presence second) {
        if (!pairs.areTogether(rule, first, second)) {
            pairs.change(true, rule, first, second);
        }
    }
}
