package dev.offstage.history.internal.query;

import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.inspect.StateView;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of a range of kept ticks, in turn. It keeps those that have been asked for, and when each changes next. */
public final class FollowedState extends StateView {
    private record Key(Table table, int entity) {}

    private static final class Followed {
        final long[] changes;
        int next;

        @Nullable
        Row row;

        Followed(long[] changes) {
            this.changes = changes;
        }

        long nextChange() {
            return next < changes.length ? changes[next] : Long.MAX_VALUE;
        }
    }

    private final Kernel kernel;
    private final KeptTicks kept;
    private final long last;
    private final Map<Key, Followed> followed = new HashMap<>();
    private final Long2IntMap entities = new Long2IntOpenHashMap();
    private long tick;

    /** It is told the Artemis id that one stable id has in the range, or -1, since that entity may not be there yet. */
    public FollowedState(Kernel kernel, KeptTicks kept, long first, long last, long stableId, int entity) {
        super(kernel.engine().model());
        this.kernel = kernel;
        this.kept = kept;
        this.last = last;
        tick = first;
        entities.put(stableId, entity);
    }

    @Override
    public long tick() {
        return tick;
    }

    /** The next tick on which any row changes that has been asked for, or {@code Long.MAX_VALUE}. */
    public long nextChange() {
        return followed.values().stream().mapToLong(Followed::nextChange).min().orElse(Long.MAX_VALUE);
    }

    /** Goes on to a kept tick that is no later than {@link #nextChange}. */
    public void moveTo(long later) {
        tick = later;
        followed.forEach((key, each) -> {
            if (each.nextChange() == tick) {
                each.next++;
                each.row = read(key);
            }
        });
    }

    @Override
    public @Nullable Row row(Table table, int entity) {
        if (KeptState.placeOf(kernel.entities().allocator(), table, entity) < 0) {
            return null;
        }
        return followed.computeIfAbsent(new Key(table, entity), this::follow).row;
    }

    private Followed follow(Key key) {
        Followed each =
                new Followed(tick < last ? kept.changes(key.table(), key.entity(), tick + 1, last) : new long[0]);
        each.row = read(key);
        return each;
    }

    private @Nullable Row read(Key key) {
        int place = KeptState.placeOf(kernel.entities().allocator(), key.table(), key.entity());
        Rows page = kept.page(key.table(), place / TableImage.PAGE, tick);
        return page.has(place % TableImage.PAGE) ? new Row(key.table(), page, place % TableImage.PAGE).copy() : null;
    }

    @Override
    public int entity(long stableId) {
        if (!entities.containsKey(stableId)) {
            entities.put(stableId, new KeptState(kernel, kept, tick).entity(stableId));
        }
        int known = entities.get(stableId);
        return stableId(known) == stableId ? known : -1;
    }
}
