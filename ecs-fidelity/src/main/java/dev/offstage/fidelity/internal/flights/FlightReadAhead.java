package dev.offstage.fidelity.internal.flights;

import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.tick.DueList;
import dev.offstage.core.internal.tick.ReadAhead;
import dev.offstage.fidelity.internal.memo.LegMemo;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.motion.Body;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The flights' share of {@link ReadAhead}, which says why these loops are apart. It changes nothing but speed. */
public final class FlightReadAhead {
    private final ReadAhead core;
    private final FlightStore store;
    private final IdAllocator ids;
    private final RoomGraph graph;
    private final LegMemo memo;
    private final Body anchor = new Body();
    private final int[] hashes = new int[ReadAhead.BATCH];
    private final int[] links = new int[ReadAhead.BATCH];
    private final IntArrayList loose = new IntArrayList();
    private final IntArrayList following = new IntArrayList();
    private final IntArrayList ordinary = new IntArrayList();
    private final int[] recipients = new int[ReadAhead.BATCH];
    private final @Nullable Course[] courses = new Course[ReadAhead.BATCH];

    public FlightReadAhead(ReadAhead core, FlightStore store, IdAllocator ids, RoomGraph graph, LegMemo memo) {
        this.graph = graph;
        this.memo = memo;
        this.core = core;
        this.store = store;
        this.ids = ids;
    }

    /** Has the launchers that the game's components hold read before an alarm, with their courses. */
    public <T> void followLaunchers(Class<T> type, Function<T, @Nullable Course> courseOf) {
        core.beforeAlarms(type, (launchers, count) -> {
            for (int i = 0; i < count; i++) {
                courses[i] = launchers[i] == null ? null : courseOf.apply(type.cast(launchers[i]));
            }
            long read = 0;
            for (int i = 0; i < count; i++) {
                Course course = courses[i];
                read += course == null ? 0 : course.touch();
            }
            core.keep(read);
        });
    }

    /** Call for each of the flights whose legs are to be looked up, in turn. */
    void beforePlanning(IntArrayList flights, int index) {
        if (index % ReadAhead.BATCH != 0 || !core.pays()) {
            return;
        }
        int count = 0;
        for (int i = index; i < Math.min(flights.size(), index + ReadAhead.BATCH); i++) {
            FlightState flight = store.peek(flights.getInt(i));
            RoomNode node = flight == null ? null : graph.find(flight.room);
            if (flight != null && node != null) {
                hashes[count++] =
                        memo.hashOf(node.layoutIndex(flight.motion), flight.readAnchor(anchor), Legs.limit(flight));
            }
        }
        for (int i = 0; i < count; i++) {
            links[i] = memo.firstLink(hashes[i]);
        }
        for (int depth = 0; depth < 2; depth++) {
            for (int i = 0; i < count; i++) {
                links[i] = memo.nextLink(links[i], hashes[i]);
            }
        }
    }

    void beforeWaking(DueList due) {
        if (!core.pays()) {
            return;
        }
        long read = 0;
        for (int i = 0; i < due.size(); i++) {
            read += ids.slot(due.entity(i));
        }
        loose.clear();
        following.clear();
        ordinary.clear();
        for (int i = 0; i < due.size(); i++) {
            int entity = due.entity(i);
            (store.is(entity, FlightStore.FOLLOWING) ? following : loose).add(entity);
            if (!store.is(entity, FlightStore.LIGHT)) {
                ordinary.add(entity);
            }
        }
        core.keep(read + readFollowers(store.followers) + readLoose());
        core.beforeDeleting(ordinary.elements(), ordinary.size());
    }

    void beforeStepping(IntArrayList flights) {
        long read = 0;
        for (int i = 0; i < flights.size() && core.pays(); i++) {
            FlightState flight = store.peek(flights.getInt(i));
            read += flight == null ? 0 : flight.touch();
        }
        core.keep(read);
    }

    /** Call for each of a tick's arrivals in turn. */
    void beforeArrival(LegEnd[] ends, int index, int count) {
        if (index % ReadAhead.BATCH == 0 && core.pays()) {
            int found = 0;
            for (int i = index; i < Math.min(count, index + ReadAhead.BATCH); i++) {
                recipients[found] = ends[i].recipient;
                found += ends[i].recipient < 0 ? 0 : 1;
            }
            core.recipients(recipients, found);
        }
    }

    private long readFollowers(Followers followers) {
        int[] entities = following.elements();
        long read = 0;
        for (int i = 0; i < following.size(); i++) {
            read += followers.tick(entities[i]) + followers.recipient(entities[i]);
        }
        int needCourses = 0;
        for (int i = 0; i < following.size(); i++) {
            read += ids.slot(followers.recipient(entities[i]));
            entities[needCourses] = entities[i];
            needCourses += followers.recipientStableId(entities[i]) == 0 ? 1 : 0;
        }
        for (int i = 0; i < needCourses; i++) {
            read += followers.course(entities[i]).touch();
        }
        for (int i = 0; i < needCourses; i++) {
            read += followers.course(entities[i]).touchNext();
        }
        return read;
    }

    private long readLoose() {
        int[] entities = loose.elements();
        long read = 0;
        for (int i = 0; i < loose.size(); i++) {
            FlightState flight = store.peek(entities[i]);
            read += flight == null ? 0 : flight.touch();
        }
        for (int i = 0; i < loose.size(); i++) {
            FlightState flight = store.peek(entities[i]);
            RoomNode node = flight == null ? null : graph.find(flight.room);
            entities[i] = flight == null || node == null ? 0 : node.lastRecipient(flight.legEnding);
        }
        for (int i = 0; i < loose.size(); i++) {
            read += ids.slot(entities[i]);
        }
        return read;
    }
}
