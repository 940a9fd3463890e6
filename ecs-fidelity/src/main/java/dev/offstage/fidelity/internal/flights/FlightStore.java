package dev.offstage.fidelity.internal.flights;

import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.fidelity.internal.rooms.Moves;
import dev.offstage.fidelity.motion.Body;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Every flight, by entity id: a byte of flags, and either a row among the {@link Followers} or a state among the {@link LooseFlights}.
 * Whoever writes an anchor {@linkplain #publish publishes} it, which puts it where history finds it: in an ordinary
 * flight's component, or among the marks of the light flights' table.
 */
public final class FlightStore {
    /** The components of ordinary flights, which are API and so are not known here. */
    public interface Components {
        /** False once the game has removed it. */
        boolean has(int entity);

        /** Copies the flight's logical state into its component, which is added if need be. */
        void write(int entity, int room, long tick, long expires, boolean resting, Body anchor);

        /** Makes the store agree with the component, which the entity has. */
        void read(int entity, FlightStore store);

        void remove(int entity);
    }

    /** It is a light flight. The flag outlasts a deletion, so that the cargo can still be read. */
    static final int LIGHT = 1;

    static final int FOLLOWING = 2;

    /** It has a state of its own. */
    static final int LOOSE = 4;

    /** For a follower that is being offered: its row still has the leg that has ended, and its anchor is at the end of that. */
    static final int AT_END = 8;

    /** Its leg ended in this tick, and the listeners have yet to hear. */
    static final int ARRIVING = 16;

    /** With {@link #ARRIVING}: it was destroyed or lost. */
    static final int DOOMED = 32;

    /** It is among the {@link #unplanned}. */
    static final int UNPLANNED = 64;

    private static final int FLYING = FOLLOWING | LOOSE;

    final Timetable timetable = new Timetable();
    final Followers followers = new Followers(timetable);
    final LooseFlights loose = new LooseFlights();
    final FlightMotions motions = new FlightMotions(loose);

    /** The flights whose legs are looked up in the next movement phase. */
    final IntArrayList unplanned = new IntArrayList();

    final DirtySet lightMarks = new DirtySet();

    private final Components components;
    private final Moves moves;

    private final FlightState copy = new FlightState();
    private final Body anchor = new Body();
    private byte[] flags = {};

    private int count;

    public FlightStore(Components components, Moves moves) {
        this.moves = moves;
        this.components = components;
    }

    /** How many are flying. */
    public int count() {
        return count;
    }

    /** Safe for any {@code int}. */
    public boolean isFlying(int entity) {
        return isFlyingWith(entity, FLYING);
    }

    /** False once the game has deleted, landed or relaunched it since its leg ended. */
    boolean isArriving(int entity) {
        return isFlyingWith(entity, ARRIVING);
    }

    private boolean isFlyingWith(int entity, int anyOf) {
        int has = flagsOf(entity);
        return (has & anyOf) != 0 && ((has & LIGHT) != 0 || components.has(entity));
    }

    /** As {@link #isFlying}, but true until the next flush for one whose component the game has removed. */
    public boolean contains(int entity) {
        return is(entity, FLYING);
    }

    /** Whether the entity is flying, and is light. Safe for any {@code int}. */
    public boolean isLight(int entity) {
        return is(entity, LIGHT) && is(entity, FLYING);
    }

    /** Whether the id's last owner to be deleted was a light flight, or its present owner is one. */
    public boolean hasCargo(int entity) {
        return is(entity, LIGHT);
    }

    /** 0 for an ordinary flight. */
    public long cargo(int entity) {
        return is(entity, LIGHT) ? followers.cargo(entity) : 0;
    }

    /** The index of a flight's motion; 0 for any other entity. */
    public int motion(int entity) {
        return motions.get(entity);
    }

    /** This is logical state of its own, which outlasts {@link #begin} and {@link #end}, because a restore calls those. */
    public void setMotion(int entity, int motion) {
        motions.set(entity, motion);
    }

    /** The entity of a flight's room. */
    public int room(int entity) {
        return is(entity, LOOSE) ? loose.get(entity).room : course(entity).roomEntity;
    }

    /** A flight's state, only to be read. For one on a course it is a copy, which the next call reuses. */
    public FlightState read(int entity) {
        return is(entity, LOOSE) ? loose.get(entity) : copyFollower(entity, copy);
    }

    /** A flight's state, to be changed. One that is on a course leaves it with the same anchor, and is planned again. */
    public FlightState loosen(int entity) {
        if (is(entity, FOLLOWING)) {
            if (leaveTimetable(entity)) {
                planLater(entity);
            }
            copyFollower(entity, loose.add(entity, motion(entity)));
            change(entity, FOLLOWING | AT_END, LOOSE);
        }
        return loose.get(entity);
    }

    /** Starts a flight, in place of any that the entity has. The state has to be anchored next. */
    public FlightState begin(int entity, long expires, boolean light, long cargo) {
        begin(entity, light, cargo, LOOSE);
        FlightState flight = loose.add(entity, motion(entity));
        flight.expires = expires;
        return flight;
    }

    /** Follows the deletion of any entity. */
    public void deleted(int entity) {
        if (is(entity, FLYING)) {
            stop(entity);
        } else if (is(entity, LIGHT)) {
            change(entity, LIGHT, 0);
        }
    }

    /** Ends an entity's flight, if it has one, and forgets its cargo. */
    public void end(int entity) {
        deleted(entity);
        if (is(entity, LIGHT)) {
            change(entity, LIGHT, 0);
        }
    }

    /** Turns a light flight into an ordinary one, or the other way round. */
    public void convert(int entity, boolean light, long cargo) {
        loosen(entity);
        change(entity, LIGHT, light ? LIGHT : 0);
        followers.setCargo(entity, cargo);
        lightMarks.mark(entity);
        publish(entity);
    }

    /** Starts a flight at the start of a course, in place of any that the entity has. */
    void follow(int entity, Course course, int motion, long tick, boolean light, long cargo) {
        begin(entity, light, cargo, FOLLOWING);
        setMotion(entity, motion);
        followers.anchor(entity, course, tick);
    }

    /** Starts and publishes the flight of a light entity that has just been created, on a leg that is current. */
    void followNew(int entity, long stableId, Course course, KnownLeg leg, long tick, long cargo) {
        makeRoom(entity);
        flags[entity] |= LIGHT | FOLLOWING;
        count++;
        followers.launch(entity, stableId, course, leg, tick, cargo);
        setMotion(entity, leg.motion);
        moves.moved(entity);
        lightMarks.mark(entity);
    }

    /** Lets history and meetings see a change to the flight's logical state. */
    void publish(int entity) {
        moves.moved(entity);
        if (is(entity, LIGHT)) {
            lightMarks.mark(entity);
        } else if (is(entity, LOOSE)) {
            FlightState flight = loose.get(entity);
            components.write(
                    entity, flight.room, flight.tick, flight.expires, flight.resting, flight.readAnchor(anchor));
        } else {
            Course course = course(entity);
            long tick = followerTick(entity);
            components.write(
                    entity, course.roomEntity, tick, Course.expiry(tick, course.lifetime), false, course.start);
        }
    }

    /** Anchors a follower at the end of its leg, to be offered there. That takes two flags: its row is not touched. An ordinary one has to be published next. */
    void reachRecipient(int entity) {
        change(entity, 0, AT_END | ARRIVING);
        if (is(entity, LIGHT)) {
            moves.moved(entity);
            lightMarks.mark(entity);
        }
    }

    /** Ends a flight's arrival, and leaves it at the start of its next leg. */
    void flyOn(int entity) {
        if (is(entity, AT_END)) {
            followers.anchor(entity, course(entity), followerTick(entity));
        }
        change(entity, ARRIVING | DOOMED | AT_END, 0);
    }

    void planLater(int entity) {
        if (!is(entity, UNPLANNED)) {
            change(entity, 0, UNPLANNED);
            unplanned.add(entity);
        }
    }

    /** As {@link FlightState#due}; also 0 for an entity that is not flying. */
    long due(int entity) {
        if (is(entity, FOLLOWING)) {
            return is(entity, AT_END) ? 0 : followers.due(entity);
        }
        return is(entity, LOOSE) ? loose.get(entity).due : 0;
    }

    /** The tick of a follower's anchor. */
    long followerTick(int entity) {
        return is(entity, AT_END) ? followers.due(entity) : followers.tick(entity);
    }

    /** The course at whose start a follower is anchored. */
    Course course(int entity) {
        Course course = followers.course(entity);
        return is(entity, AT_END) ? course.next() : course;
    }

    /** Whether it has any of these flags. */
    boolean is(int entity, int anyOf) {
        return (flagsOf(entity) & anyOf) != 0;
    }

    private int flagsOf(int entity) {
        return entity >= 0 && entity < flags.length ? flags[entity] : 0;
    }

    void change(int entity, int cleared, int set) {
        flags[entity] = (byte) ((flags[entity] & ~cleared) | set);
    }

    private void begin(int entity, boolean light, long cargo, int kind) {
        makeRoom(entity);
        if (is(entity, FLYING)) {
            stop(entity);
        }
        count++;
        change(entity, LIGHT, light ? kind | LIGHT : kind);
        if (light) {
            followers.setCargo(entity, cargo);
        }
    }

    private void makeRoom(int entity) {
        if (entity >= flags.length) {
            growTo(entity + entity / 4 + 1);
        }
    }

    private void growTo(int ids) {
        flags = Arrays.copyOf(flags, ids);
        loose.growTo(ids);
        followers.growTo(ids);
    }

    /** Takes a follower's entry out of the timetable, and returns whether it had one. */
    private boolean leaveTimetable(int entity) {
        long due = due(entity);
        if (due > 0) {
            followers.unschedule(entity);
        }
        return due > 0;
    }

    private void stop(int entity) {
        int had = flags[entity];
        if ((had & AT_END) == 0) {
            dropLeg(entity);
        }
        flags[entity] = (byte) (had & (LIGHT | UNPLANNED));
        count--;
        moves.moved(entity);
        if ((had & LIGHT) != 0) {
            lightMarks.mark(entity);
        }
    }

    private void dropLeg(int entity) {
        if (is(entity, LOOSE)) {
            loose.remove(entity);
        } else {
            leaveTimetable(entity);
        }
    }

    private FlightState copyFollower(int entity, FlightState out) {
        Course course = course(entity);
        long tick = followerTick(entity);
        out.anchor(course.roomEntity, tick, course.start, false);
        out.motion = course.motion;
        out.expires = Course.expiry(tick, course.lifetime);
        out.due = due(entity);
        return out;
    }
}
