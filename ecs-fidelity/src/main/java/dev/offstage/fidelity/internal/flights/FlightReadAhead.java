package dev.offstage.fidelity.internal.flights;

import dev.offstage.core.internal.cache.ReadAhead;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.time.DueList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The flights' share of {@link ReadAhead}, which says why these loops are apart. It changes nothing but speed. */
public final class FlightReadAhead {
    private final ReadAhead core;
    private final FlightStore store;
    private final IdAllocator ids;
    private final IntArrayList onCourses = new IntArrayList();
    private final IntArrayList ordinary = new IntArrayList();
    private final int[] recipients = new int[ReadAhead.BATCH];
    private final @Nullable Course[] courses = new Course[ReadAhead.BATCH];

    public FlightReadAhead(ReadAhead core, FlightStore store, IdAllocator ids) {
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

    void beforeWaking(DueList due) {
        if (!core.pays()) {
            return;
        }
        Followers followers = store.followers;
        long read = 0;
        for (int i = 0; i < due.size(); i++) {
            read += followers.tick(due.entity(i)) + followers.recipient(due.entity(i));
        }
        for (int i = 0; i < due.size(); i++) {
            read += ids.slot(due.entity(i));
        }
        onCourses.clear();
        ordinary.clear();
        for (int i = 0; i < due.size(); i++) {
            int entity = due.entity(i);
            if (store.is(entity, FlightStore.LOOSE)) {
                read += store.loosen(entity).touch();
            } else if (store.is(entity, FlightStore.FOLLOWING)) {
                read += ids.slot(followers.recipient(entity));
                if (followers.recipientStableId(entity) == 0) {
                    onCourses.add(entity);
                }
            }
            if (!store.is(entity, FlightStore.LIGHT)) {
                ordinary.add(entity);
            }
        }
        for (int i = 0; i < onCourses.size(); i++) {
            read += followers.course(onCourses.getInt(i)).touch();
        }
        for (int i = 0; i < onCourses.size(); i++) {
            read += followers.course(onCourses.getInt(i)).touchNext();
        }
        core.keep(read);
        core.wholeEntities(ordinary.elements(), ordinary.size());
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
}
