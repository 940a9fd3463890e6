package dev.offstage.fidelity;

import dev.offstage.fidelity.motion.Body;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything derived about one room: caches of its logical state, its level, and how its flights are run. */
final class RoomNode {
    static final RoomNode[] NONE = {};

    /** Where a room lies in the world. One without a width borders on none. */
    record Place(double x, double y, double width, double height) {
        boolean isThatOf(Room room) {
            return room.x == x && room.y == y && room.width == width && room.height == height;
        }

        double right() {
            return x + width;
        }

        double bottom() {
            return y + height;
        }
    }

    // What every flight needs comes first, which keeps it to few cache lines.
    final int entity;
    Level level = Level.ABSTRACT;

    /** For each slot, its recipient's stable id (0 for a portal or none) and the Artemis id last found for it. */
    long[] recipients = new long[0];

    long stableId;
    String name = "";
    boolean removed;

    // The layout, as the table first saw its content, and that content's index.
    Object layout = this;
    long layoutIndex = -1;

    Wiring wiring = Wiring.EMPTY;

    /** For each slot, the cosine and sine of its portal's turn. From Java 21 on, working those out allocates. */
    private double[] turns = new double[0];

    boolean collisions;
    Place place = new Place(0, 0, 0, 0);
    RoomNode[] bordering = NONE;
    final List<RoomNode> neighbours = new ArrayList<>();

    // Kept by the roster. Ask it for the flights, since the newest are not here yet.
    final IntArrayList flights = new IntArrayList();
    final IntArrayList residents = new IntArrayList();

    Level wanted = Level.ABSTRACT;
    // Until when it lingers at each level, in ticks run.
    long realUntil;
    long physicsUntil;

    @Nullable
    Level pin;

    /** Whether its bodies are stepped on every tick, rather than looked up. */
    boolean stepped;

    long lastEdit = Long.MIN_VALUE;
    long churnUntil;

    RoomNode(int entity) {
        this.entity = entity;
    }

    /** The Artemis id last found for a leg's ending, which may be out of date; 0 if there is none. */
    int lastRecipient(int ending) {
        return ending >= 0 && ending < recipients.length / 2 ? (int) recipients[2 * ending + 1] : 0;
    }

    /** As {@link Body#turn} by the portal's angle. */
    void turn(int slot, Body body) {
        double cos = turns[2 * slot];
        double sin = turns[2 * slot + 1];
        body.velocity(body.vx * cos - body.vy * sin + 0.0, body.vx * sin + body.vy * cos + 0.0);
    }

    void rewire(Wiring changed) {
        wiring = changed;
        recipients = new long[2 * changed.slots().size()];
        turns = new double[recipients.length];
        Body unit = new Body();
        for (int slot = 0; slot < changed.slots().size(); slot++) {
            unit.velocity(1, 0).turn(changed.slot(slot).turn());
            turns[2 * slot] = unit.vx;
            turns[2 * slot + 1] = unit.vy;
            recipients[2 * slot] =
                    changed.slot(slot).portal() ? 0 : changed.slot(slot).target();
        }
    }
}
