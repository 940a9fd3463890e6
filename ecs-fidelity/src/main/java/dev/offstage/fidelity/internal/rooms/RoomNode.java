package dev.offstage.fidelity.internal.rooms;

import dev.offstage.core.state.Shared;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.internal.memo.LayoutTable.Indexed;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One room: a copy of its logical state, which the {@link RoomGraph} writes, and how it is being run. */
@Shared // A launcher leads here, and history is not to count this as part of one that it keeps.
public final class RoomNode {
    public static final Comparator<RoomNode> BY_AGE = Comparator.comparingLong(node -> node.stableId);

    public final int entity;
    public final String name;

    /** A small number that no other living room has. */
    public final int number;

    /** The level policy writes it. */
    public Level level = Level.ABSTRACT;

    /** Whether its flights collide with each other. */
    public boolean collisions;

    /** The count of ticks run at which an edit last met flights here. Movement writes it. */
    public long lastEdit = Long.MIN_VALUE;

    /** The count of ticks run until which it is stepped, because it is edited so often. Movement writes it. */
    public long churnUntil;

    /** The steps of each flight's probe that an edit threw away, when it last met probed legs here. Movement writes it. */
    public int wastedSteps;

    long stableId;
    boolean removed;
    boolean stepped;

    // The main motion's layout, as the table first saw its content, and that content's index.
    private @Nullable Object layout;
    private long layoutIndex = -1;

    /** The layouts of the other motions and of the walkers, from index 1. */
    private @Nullable Indexed[] others = {};

    /** For each slot, its recipient's stable id (0 for a portal or none) and the Artemis id last found for it. */
    long[] recipients = {};

    @Nullable
    Portal[] portals = {};

    /** The stable ids of the rooms that its portals and connections name. Some may be gone. */
    LongSet targets = LongSet.of();

    Place place = Place.NOWHERE;

    /** Oldest first. */
    final List<RoomNode> bordering = new ArrayList<>();

    // Kept by the roster.
    final IntArrayList flights = new IntArrayList();
    final IntArrayList residents = new IntArrayList();

    RoomNode(int entity, String name, int number) {
        this.entity = entity;
        this.name = name;
        this.number = number;
    }

    public long stableId() {
        return stableId;
    }

    /** Its residents, in no order that logic may depend on. Only the roster may change the list. */
    public IntArrayList residents() {
        return residents;
    }

    public boolean isRemoved() {
        return removed;
    }

    /** Whether its bodies are stepped on every tick, rather than looked up. */
    public boolean isStepped() {
        return stepped;
    }

    /** The layout for the motion with this index, if it has one. The walkers' index follows the motions'. */
    public @Nullable Object layout(int user) {
        if (user == 0) {
            return layout;
        }
        Indexed other = user < others.length ? others[user] : null;
        return other == null ? null : other.layout();
    }

    public Place place() {
        return place;
    }

    /** -1 if there is no such layout. */
    public long layoutIndex(int user) {
        if (user == 0) {
            return layoutIndex;
        }
        Indexed other = user < others.length ? others[user] : null;
        return other == null ? -1 : other.index();
    }

    /** No layout has an index from this one on. */
    int layoutCount() {
        return Math.max(1, others.length);
    }

    void setLayout(int user, @Nullable Indexed indexed) {
        if (user == 0) {
            layout = indexed == null ? null : indexed.layout();
            layoutIndex = indexed == null ? -1 : indexed.index();
        } else {
            others = Arrays.copyOf(others, Math.max(others.length, user + 1));
            others[user] = indexed;
        }
    }

    /** The stable id that a slot is bound to, living or not, or 0. */
    public long boundTo(int slot) {
        return slot >= 0 && slot < recipients.length / 2 ? recipients[2 * slot] : 0;
    }
}
