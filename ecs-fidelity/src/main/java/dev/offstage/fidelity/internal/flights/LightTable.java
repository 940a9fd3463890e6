package dev.offstage.fidelity.internal.flights;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.table.LongTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.fidelity.motion.Body;

/**
 * Light flights as history, saves and the digest see them: a row of numbers each, which says nothing of whether the
 * anchor is shared. The room is named by its stable id. The name and the columns are part of the save format.
 */
public final class LightTable extends LongTable {
    private static final int ROOM = 0;
    private static final int TICK = 1;
    private static final int EXPIRES = 2;
    private static final int CARGO = 3;
    private static final int RESTING = 4;
    private static final int X = 5;
    private static final int Y = 6;
    private static final int VX = 7;
    private static final int VY = 8;
    private static final int RADIUS = 9;
    private static final int DATA = 10;

    private final FlightStore store;
    private final Entities entities;
    private final IdAllocator ids;
    private final Body body = new Body();

    public LightTable(FlightStore store, Entities entities, Model model) {
        super(
                "offstage.light",
                "light flight",
                model.leaves(),
                "room tick expires cargo resting x y vx vy radius data".split(" ", -1));
        this.store = store;
        this.entities = entities;
        ids = entities.allocator();
    }

    @Override
    public long get(int entity) {
        return store.isLight(entity) ? ids.stableId(store.room(entity)) : 0;
    }

    @Override
    public boolean has(int entity) {
        return store.isLight(entity);
    }

    /** The anchor of a flight that is on a course is two references away. */
    @Override
    public int peek(int[] flights, int count) {
        int read = 0;
        for (int i = 0; i < count; i++) {
            if (store.is(flights[i], FlightStore.FOLLOWING)) {
                Course course = store.course(flights[i]);
                read += (int) course.touchWithAnchor();
                read += (int) store.followerTick(flights[i]);
            } else if (store.is(flights[i], FlightStore.LOOSE)) {
                read += (int) store.read(flights[i]).touch();
            }
        }
        return read;
    }

    @Override
    public void readRow(int entity, long[] out, int at) {
        out[at + CARGO] = store.cargo(entity);
        if (store.is(entity, FlightStore.FOLLOWING)) {
            Course course = store.course(entity);
            long tick = store.followerTick(entity);
            fill(course.roomEntity, tick, Course.expiry(tick, course.lifetime), false, course.start, out, at);
        } else {
            FlightState flight = store.read(entity);
            fill(flight.room, flight.tick, flight.expires, flight.resting, flight.readAnchor(body), out, at);
        }
    }

    private void fill(int room, long tick, long expires, boolean resting, Body anchor, long[] out, int at) {
        out[at + ROOM] = ids.stableId(room);
        out[at + TICK] = tick;
        out[at + EXPIRES] = expires;
        out[at + RESTING] = resting ? 1 : 0;
        out[at + X] = doubleToRawLongBits(anchor.x);
        out[at + Y] = doubleToRawLongBits(anchor.y);
        out[at + VX] = doubleToRawLongBits(anchor.vx);
        out[at + VY] = doubleToRawLongBits(anchor.vy);
        out[at + RADIUS] = doubleToRawLongBits(anchor.radius);
        out[at + DATA] = anchor.data;
    }

    @Override
    public boolean accepts(long[] row) {
        return row[ROOM] > 0 && row[TICK] >= 0 && row[EXPIRES] > 0 && (row[RESTING] == 0 || row[RESTING] == 1);
    }

    @Override
    public DirtySet marks() {
        return store.lightMarks;
    }

    /** Only the logical state. The flight gets its place in its room, and its wake-up, once the restore is whole. */
    @Override
    public void write(int entity, Rows rows, int row) {
        if (rows.has(row) != store.isLight(entity)) {
            entities.lightnessChanged(entity);
        }
        if (!rows.has(row)) {
            if (store.isLight(entity)) {
                store.end(entity);
            }
            return;
        }
        body.at(number(rows, row, X), number(rows, row, Y))
                .velocity(number(rows, row, VX), number(rows, row, VY))
                .radius(number(rows, row, RADIUS))
                .data(valueOf(rows, row, DATA));
        FlightState flight = store.begin(entity, valueOf(rows, row, EXPIRES), true, valueOf(rows, row, CARGO));
        int room = ids.entity(valueOf(rows, row, ROOM));
        flight.anchor(room, valueOf(rows, row, TICK), body, valueOf(rows, row, RESTING) != 0);
    }

    /** The stable id of the room in a row's columns. */
    public static long roomOf(long[] row) {
        return row[ROOM];
    }

    public static long tickOf(long[] row) {
        return row[TICK];
    }

    public static boolean isResting(long[] row) {
        return row[RESTING] != 0;
    }

    public static Body anchorOf(long[] row) {
        return new Body()
                .at(longBitsToDouble(row[X]), longBitsToDouble(row[Y]))
                .velocity(longBitsToDouble(row[VX]), longBitsToDouble(row[VY]))
                .radius(longBitsToDouble(row[RADIUS]))
                .data(row[DATA]);
    }

    @Override
    protected boolean isDouble(int column) {
        return column >= X && column < DATA;
    }

    private static double number(Rows rows, int row, int column) {
        return longBitsToDouble(valueOf(rows, row, column));
    }
}
