package dev.offstage.fidelity.internal.meetings;

import com.artemis.Aspect;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.offstage.OffstageException;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.tick.Scheduled;
import dev.offstage.core.internal.trace.Trace;
import dev.offstage.fidelity.MeetingListener;
import dev.offstage.fidelity.internal.flights.FlightStore;
import dev.offstage.fidelity.internal.flights.SteppedRooms;
import dev.offstage.fidelity.internal.rooms.Moves;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Holds the rules of meetings, and applies them in each tick. A world that has no rule pays one test for each call. */
public final class Encounters implements Scheduled {
    private final Simulation simulation;
    private final RoomGraph graph;
    private final Roster roster;
    private final SteppedRooms stepped;
    private final Moves moves;
    private final Trace trace;
    private final PresenceIndex presences;
    private final Pairs pairs;
    private final ProximityScan scan;
    private final Forecast forecast;
    private final Sweeps sweeps;

    /** The rooms that were stepped on the last tick. */
    private final List<RoomNode> watched = new ArrayList<>();

    /** Those who have been read again, and whose pairs have yet to be looked at. */
    private final List<Presence> moved = new ArrayList<>();

    private boolean forecastIsStale;

    /** Why this tick has gone without meetings, if it has. */
    private @Nullable OffstageException refusal;

    public Encounters(
            World world,
            RoomGraph graph,
            Roster roster,
            FlightStore store,
            SteppedRooms stepped,
            Tracks tracks,
            Strides strides,
            Distances distances,
            Moves moves) {
        this.graph = graph;
        this.roster = roster;
        this.stepped = stepped;
        this.moves = moves;
        simulation = world.getSystem(Simulation.class);
        trace = world.getSystem(Kernel.class).trace();
        presences = new PresenceIndex(world, roster, store, tracks, moves);
        pairs = new Pairs(world, presences);
        sweeps = new Sweeps(graph, strides, distances, pairs, moves);
        scan = new ProximityScan(presences, tracks, distances, pairs, sweeps);
        forecast = new Forecast(presences, tracks, distances, pairs, sweeps);
        graph.doorways().onChange(presences::disturb);
    }

    public boolean hasRules() {
        return pairs.rules.length > 0;
    }

    public MeetingRule add(
            String name, Aspect.Builder first, Aspect.Builder second, double radius, boolean needsSight) {
        requireRoomFor(name);
        return add(name, presences.kindOf(first), presences.kindOf(second), radius, needsSight);
    }

    public MeetingRule add(String name, Aspect.Builder first, LongPredicate cargo, double radius) {
        requireRoomFor(name);
        return add(name, presences.kindOf(first), presences.kindOf(cargo), radius, false);
    }

    /** Whether the two are together, in either order. Safe for any {@code int}. */
    public boolean areTogether(MeetingRule rule, int one, int other) {
        Presence a = presences.find(one);
        Presence b = presences.find(other);
        return a != null && b != null && (pairs.areTogether(rule, a, b) || pairs.areTogether(rule, b, a));
    }

    /** Fills {@code out} with those that an entity is together with, in stable-id order. */
    public IntBag partners(MeetingRule rule, int entity, IntBag out) {
        out.setSize(0);
        Presence presence = presences.find(entity);
        for (int i = 0; presence != null && i < presence.partners.size(); i++) {
            if (pairs.rule(presence.partners.getLong(i)) == rule) {
                out.add(pairs.other(presence.partners.getLong(i)).entity);
            }
        }
        roster.sort(out);
        return out;
    }

    /** Reads those whom the game has moved, so that it is known where each one's step begins. */
    public void beforeMovement() {
        if (hasRules()) {
            readMoves(Presence.NOWHERE);
        }
    }

    /** Finds this tick's meetings and partings, once everything has moved. */
    public void find(long now) {
        if (!hasRules()) {
            return;
        }
        pairs.changes.clear();
        refusal = null;
        sweeps.begin();
        if (forecastIsStale) {
            forecastIsStale = false;
            forecast.wheel.clear();
            forecast.wheel.moveTo(now - 1);
            presences.disturbMoving();
        }
        followLevels();
        readMoves(now);
        if (!moved.isEmpty()) {
            refusal = findCrowding();
            if (refusal != null) {
                forecastIsStale = true; // The moves are kept, and this tick's wake-ups are lost.
                return;
            }
            sweeps.considerMoved(moved, now);
            followMoves(now);
        }
        forecast.wake(now);
        for (int i = 0; i < watched.size(); i++) {
            scan.watch(watched.get(i), now);
        }
        sweeps.finish();
    }

    /** Tells each listener in turn, for as long as both of the pair live. */
    public void announce() {
        List<Pairs.Change> changes = pairs.changes;
        if (changes.isEmpty()) {
            return;
        }
        Collections.sort(changes);
        for (int i = 0; i < changes.size(); i++) {
            Pairs.Change change = changes.get(i);
            List<MeetingListener> listeners = change.meet() ? change.rule().onMeet : change.rule().onPart;
            int first = change.first().entity;
            int second = change.second().entity;
            trace.begin(change.meet() ? Trace.Writer.MEETING : Trace.Writer.PARTING, change.rule().name, first, second);
            for (int j = 0; j < listeners.size() && simulation.isAlive(first) && simulation.isAlive(second); j++) {
                listeners.get(j).accept(first, second);
            }
        }
        changes.clear();
    }

    /** Runs once the tick is over, so that a game which catches the refusal has lost no alarm or arrival to it. */
    public void refuseCrowding() {
        if (refusal != null) {
            throw refusal;
        }
    }

    /** Whether the next tick has work whatever the forecast says: somebody has moved, or is in a stepped room. */
    private boolean isBusy() {
        if (!hasRules()) {
            return false;
        }
        for (int i = 0; i < stepped.rooms().size(); i++) {
            if (presences.isAnyoneIn(stepped.rooms().get(i))) {
                return true;
            }
        }
        return forecastIsStale || !moved.isEmpty() || !moves.list().isEmpty();
    }

    @Override
    public long nextDue() {
        return isBusy() ? 0 : forecast.wheel.nextDue();
    }

    /** The next tick makes the forecast anew for all that move: a pair that is as it was may have met and parted since. */
    @Override
    public void restored(long tick, boolean rebuild) {
        forecastIsStale = true;
    }

    @Override
    public void jumped(long tick) {
        forecast.wheel.moveTo(tick);
    }

    /** Follows the game's deletion of any entity, at once. */
    public void deleted(int entity) {
        Presence presence = presences.find(entity);
        if (presence != null) {
            pairs.deleted(presence);
            presences.remove(presence);
        }
    }

    /**
     * Reads the links of the entities that a restore has deleted or changed again.
     */
    public void update(int[] deleted, IntArrayList changed, boolean rebuild) {
        if (!hasRules()) {
            return;
        }
        IntSet toRead = new IntOpenHashSet(changed);
        IntConsumer forget = entity -> {
            Presence presence = presences.find(entity);
            if (presence != null) {
                pairs.forget(presence, toRead);
                presences.remove(presence);
            }
        };
        (rebuild ? IntStream.range(0, presences.end()) : IntStream.of(deleted)).forEach(forget);
        changed.intStream().forEach(forget);
        changed.forEach(moves::add);
        toRead.forEach(pairs::read);
    }

    private MeetingRule add(String name, Population first, Population second, double radius, boolean needsSight) {
        if (needsSight && Arrays.stream(pairs.rules).noneMatch(other -> other.needsSight)) {
            graph.doorways().onRevision(presences::disturb); // An edit of a floor may hide or show.
        }
        MeetingRule rule = new MeetingRule(name, pairs.rules.length, first, second, radius, needsSight);
        pairs.rules = Arrays.copyOf(pairs.rules, rule.index + 1);
        pairs.rules[rule.index] = rule;
        forecastIsStale = true;
        for (int entity : first.subscribers()) {
            pairs.read(entity);
        }
        IntStream.concat(IntStream.of(first.subscribers()), IntStream.of(second.subscribers()))
                .forEach(moves::add);
        graph.nodes().forEach(room -> roster.flights(room).forEach(moves::add));
        return rule;
    }

    private void requireRoomFor(String name) {
        for (MeetingRule rule : pairs.rules) {
            if (rule.code == MeetingRule.codeOf(name)) {
                throw new OffstageException("The name '" + name + "' cannot be told from that of the meeting '"
                        + rule.name + "'. Give it another, or add your listener to that meeting.");
            }
        }
        if (pairs.rules.length == Pairs.MAX_RULES) {
            throw new OffstageException("A world has at most " + Pairs.MAX_RULES + " kinds of meeting. Declare each"
                    + " once, in initialize(), and let one serve all that have the same radius.");
        }
    }

    /** A room that is no longer stepped needs a forecast. */
    private void followLevels() {
        for (int i = 0; i < watched.size(); i++) {
            if (!watched.get(i).isStepped()) {
                presences.disturb(watched.get(i));
            }
        }
        watched.clear();
        for (int i = 0; i < stepped.rooms().size(); i++) {
            watched.add(stepped.rooms().get(i));
        }
    }

    private void readMoves(long movedOn) {
        for (int i = 0; i < moves.list().size(); i++) {
            Presence presence = presences.update(moves.list().getInt(i), movedOn);
            if (presence != null && !presence.fresh) {
                presence.fresh = true;
                moved.add(presence);
            }
        }
        moves.clear();
    }

    private @Nullable OffstageException findCrowding() {
        for (int i = 0; i < moved.size(); i++) {
            RoomNode room = moved.get(i).room;
            for (int j = 0; room != null && j < pairs.rules.length; j++) {
                if (pairs.rules[j].hasTooManyPairs(room)) {
                    return pairs.rules[j].tooManyPairs(room);
                }
            }
        }
        return null;
    }

    private void followMoves(long now) {
        for (int i = 0; i < moved.size(); i++) {
            Presence presence = moved.get(i);
            scan.findPartings(presence, now);
            if (presence.room != null && !presence.room.isStepped()) {
                forecast.moved(presence, now);
            }
            presence.fresh = false;
        }
        moved.clear();
    }
}
