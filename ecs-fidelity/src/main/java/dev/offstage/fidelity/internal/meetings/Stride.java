package dev.offstage.fidelity.internal.meetings;

import dev.offstage.fidelity.internal.rooms.RoomNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector2d;

/**
 * The way that one entity took in one tick, as straight pieces, each in one room and at a steady velocity. Times run from 0, before
 * the tick's movement, to 1. A walker has a piece for each segment of its route, and a flight goes straight.
 */
final class Stride {
    // A piece's numbers. Its x and y are where it is at its start.
    static final int START = 0;
    static final int END = 1;
    static final int X = 2;
    static final int Y = 3;
    static final int VX = 4;
    static final int VY = 5;
    static final int PIECE = 6;

    /** The tick that it is for. */
    long tick = Presence.NOWHERE;

    /** A walker's speed, or the length of a flight's step. */
    double pace;

    double[] pieces = new double[PIECE];
    final List<RoomNode> rooms = new ArrayList<>(1);

    void begin(long ofTick, double atPace) {
        tick = ofTick;
        pace = atPace;
        rooms.clear();
    }

    /** Adds a piece, unless it takes no time. */
    void add(RoomNode room, double start, double end, double x, double y, double toX, double toY) {
        if (!(end > start)) {
            return;
        }
        int at = rooms.size() * PIECE;
        pieces = at < pieces.length ? pieces : Arrays.copyOf(pieces, 2 * at);
        pieces[at + START] = start;
        pieces[at + END] = end;
        pieces[at + X] = x;
        pieces[at + Y] = y;
        pieces[at + VX] = (toX - x) / (end - start);
        pieces[at + VY] = (toY - y) / (end - start);
        rooms.add(room);
    }

    /** Writes where the piece that begins at an index has got to at a time, and returns {@code out}. */
    Vector2d place(int at, double time, Vector2d out) {
        double since = time - pieces[at + START];
        return out.set(pieces[at + X] + pieces[at + VX] * since, pieces[at + Y] + pieces[at + VY] * since);
    }
}
