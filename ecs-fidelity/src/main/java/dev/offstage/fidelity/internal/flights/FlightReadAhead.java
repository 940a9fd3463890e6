package dev.offstage.fidelity.internal.flights;

import dev.offstage.core.internal.tick.DueList;
import dev.offstage.core.internal.tick.ReadAhead;
import dev.offstage.fidelity.internal.memo.LegMemo;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.motion.Body;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** The flights' share of {@link ReadAhead}, which says why these loops are apart. It changes nothing but speed. */
public final class FlightReadAhead {
    private final ReadAhead core;
    private final FlightStore store;

    private final RoomGraph graph;
    private final LegMemo memo;
    private final Body anchor = new Body();
    private final int[] hashes = new int[ReadAhead.BATCH];
    private final int[] links = new int[ReadAhead.BATCH];
    private final IntArrayList following = new IntArrayList();
    private final IntArrayList ordinary = new IntArrayList();
    private final int[] recipients = new int[ReadAhead.BATCH];

    public FlightReadAhead(ReadAhead core, FlightStore store, RoomGraph graph, LegMemo memo) {
        this.graph = graph;
        this.memo = memo;
        this.core = core;
        this.store = store;
    }

    /** Call for each of the flights whose legs are to be looked up, in turn. */
    void beforePlanning(IntArrayList flights, int index) {
        if (index % ReadAhead.BATCH != 0 || !core.pays()) {
            return;
        }
        int count = 0;
        for (int i = index; i < Math.min(flights.size(), index + ReadAhead.BATCH); i++) {
            FlightState flight = store.loose.find(flights.getInt(i));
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

    /** For the flights whose legs are about to be ended. */
    void beforeEnding(DueList woken) {
        if (!core.pays()) {
            return;
        }
        following.clear();
        ordinary.clear();
        for (int i = 0; i < woken.size(); i++) {
            int entity = woken.entity(i);
            if (store.is(entity, FlightStore.FOLLOWING)) {
                following.add(entity);
            }
            if (!store.is(entity, FlightStore.LIGHT)) {
                ordinary.add(entity);
            }
        }
        long read = 0;
        for (int i = 0; i < following.size(); i++) {
            read += store.followers.course(following.getInt(i)).touch();
        }
        for (int i = 0; i < following.size(); i++) {
            Course course = store.followers.course(following.getInt(i));
            read += course.touchNext(!ordinary.isEmpty());
        }
        core.keep(read);
        core.beforeDeleting(ordinary.elements(), ordinary.size());
    }

    /** For ordinary followers whose components are about to get the anchors at the ends of their legs. */
    void beforePublishing(IntArrayList flights) {
        if (!core.pays()) {
            return;
        }
        long read = 0;
        for (int i = 0; i < flights.size(); i++) {
            read += store.followers.course(flights.getInt(i)).touch();
        }
        for (int i = 0; i < flights.size(); i++) {
            read += store.followers.course(flights.getInt(i)).touchNext(true) + store.followers.due(flights.getInt(i));
        }
        core.keep(read);
        core.beforeDeleting(flights.elements(), flights.size());
    }

    void beforeStepping(IntArrayList flights) {
        long read = 0;
        for (int i = 0; i < flights.size() && core.pays(); i++) {
            FlightState flight = store.loose.find(flights.getInt(i));
            read += flight == null ? 0 : flight.touch();
        }
        core.keep(read);
    }

    /** Call for each of a tick's offers in turn. */
    void beforeOffer(DueList offers, int index) {
        if (index % ReadAhead.BATCH == 0 && core.pays()) {
            int count = Math.min(offers.size() - index, ReadAhead.BATCH);
            Timetable timetable = store.timetable;
            long read = 0;
            for (int i = 0; i < count; i++) {
                int entry = offers.entity(index + i);
                read += store.followers.touch(timetable.entity(entry));
                recipients[i] = timetable.recipient(entry);
            }
            core.keep(read);
            core.beforeOffering(recipients, count);
        }
    }

    /** Call for each of a tick's other arrivals in turn. */
    void beforeArrival(LegEnd[] ends, int index, int count) {
        if (index % ReadAhead.BATCH == 0 && core.pays()) {
            int found = 0;
            for (int i = index; i < Math.min(count, index + ReadAhead.BATCH); i++) {
                recipients[found] = ends[i].recipient;
                found += ends[i].recipient < 0 ? 0 : 1;
            }
            core.beforeOffering(recipients, found);
        }
    }
}
