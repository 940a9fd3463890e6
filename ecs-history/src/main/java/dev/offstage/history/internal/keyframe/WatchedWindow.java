package dev.offstage.history.internal.keyframe;

import static java.util.Objects.requireNonNull;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.image.Diff;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.image.WatchedImage;
import dev.offstage.core.internal.input.EditedRows;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.world.Watched;
import dev.offstage.history.internal.log.DenseWindow;
import dev.offstage.history.internal.memory.Budget;
import dev.offstage.history.internal.ticks.Line;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A dense window on the watched entities alone, which follows live play or a resimulation. A held rewind writes back only those, so its
 * frames cost what the watched rooms cost. It begins anew when a room or a door comes or goes.
 */
public final class WatchedWindow implements Budget.Store {
    /** If the watched entities alone do not fit, so many ticks pass before the next try. */
    private static final int PAUSE = 3600;

    /** An estimate for one view, with its sets of rooms. */
    private static final long VIEW_BYTES = 512;

    private record Cell(TableImage table, int entity) {}

    private final StateEngine engine;
    private final Watched watched;
    private final Line line;
    private final DenseWindow window;
    private final long maxBytes;
    /** Each by the first tick that had it. */
    private final NavigableMap<Long, Watched.View> views = new TreeMap<>();
    /** Null while it has no ticks. */
    private @Nullable WatchedImage image;

    /** The rows that the last restore could not make agree, because they refer to an entity that is not watched. */
    private Map<Cell, Row> inexact = Map.of();

    private int pause;

    WatchedWindow(StateEngine engine, Watched watched, IdBlock block, Line line, long maxBytes) {
        this.engine = engine;
        this.watched = watched;
        this.line = line;
        this.maxBytes = maxBytes;
        window = new DenseWindow(engine, block, line.ticks());
    }

    /** Adds the settled world as a tick, which follows or replaces the previous one. */
    void record(long previous, long tick) {
        Watched.View view = pause > 0 ? null : watched.view();
        pause = Math.max(0, pause - 1);
        try {
            if (view == null) {
                close();
                return;
            } else if (!stage(previous, view)) {
                close();
                image = engine.watchedImage(watched, view);
                window.open(image.image(), maxBytes);
            }
        } catch (OffstageException unreadable) { // the record has been accepted, and a keyframe will refuse the value
            close();
            return;
        }
        window.append(tick);
        views.tailMap(Math.min(tick, previous + 1), true).clear();
        if (views.isEmpty() || !views.lastEntry().getValue().equals(view)) {
            views.put(tick, view);
        }
        if (!window.shrinkTo(maxBytes, tick)) {
            close();
            pause = PAUSE;
        }
        forgetOldViews();
    }

    private boolean stage(long previous, Watched.View view) {
        if (image == null || !window.has(previous)) {
            return false;
        }
        boolean anew = !window.isAt(previous);
        if (anew) {
            window.moveImage(previous);
        }
        if (!image.follow(view, anew)) {
            return false;
        }
        window.stage();
        return true;
    }

    private void forgetOldViews() {
        while (views.size() > 1 && requireNonNull(views.higherKey(views.firstKey())) <= window.first()) {
            views.pollFirstEntry();
        }
    }

    public boolean has(long tick) {
        return window.has(tick);
    }

    /** Which rooms were watched at one of its ticks. */
    public Watched.View viewAt(long tick) {
        return views.floorEntry(tick).getValue();
    }

    /** Whether the image has the entity, or it is outside the simulation. */
    public boolean covers(int entity) {
        return requireNonNull(image).covers(entity);
    }

    /**
     * Puts the watched entities at one of its ticks, from the cursor, which it has too.
     *
     * @param arrive runs before the world is written
     */
    public void restore(long tick, Runnable arrive) {
        boolean anew = !window.isAt(line.cursor());
        arrive.run();
        window.moveImage(tick);
        engine.restoreWatched(requireNonNull(image), viewAt(tick), anew);
        inexact = differences();
    }

    /**
     * What the game has written to the watched entities since the last {@link #restore}. Returns the action that writes it
     * again once the world is whole, or null if that cannot be done: the game has created or deleted an entity, or
     * written to a row that was not as recorded.
     */
    public @Nullable Runnable keepWrites() {
        EditedRows edit = new EditedRows();
        for (Map.Entry<Cell, Row> difference : differences().entrySet()) {
            TableImage table = difference.getKey().table;
            int entity = difference.getKey().entity;
            Row left = inexact.get(difference.getKey());
            if (left == null && table != requireNonNull(image).image().ids()) {
                edit.add(
                        table.table,
                        table.first,
                        entity,
                        difference.getValue().rows(),
                        table.page(table.pageOf(entity)));
            } else if (left == null || !Diff.isSame(left, difference.getValue())) {
                return null;
            }
        }
        return edit.isEmpty(true) ? () -> {} : () -> engine.restoreKeyframe(edit.applyTo(engine.keyframe()));
    }

    /** The watched rows in which the settled world differs from the image, table by table. */
    private Map<Cell, Row> differences() {
        requireNonNull(image).follow(viewAt(line.cursor()), false);
        window.stage();
        Map<Cell, Row> differences = new LinkedHashMap<>();
        for (TableImage table : image.image().tableImages()) {
            for (int i = 0; i < table.found.size(); i++) {
                if (table.differsInContent(i)) {
                    differences.put(
                            new Cell(table, table.found.getInt(i)), new Row(table.table, table.staged, i).copy());
                }
            }
        }
        return differences;
    }

    /** The page with an entity's row at a tick, or null unless the entity was watched then. */
    public @Nullable Rows page(Table table, int index, int row, long tick) {
        return window.has(tick)
                        && window.page(engine.model().ids(), index, tick).has(row)
                ? window.page(table, index, tick)
                : null;
    }

    /** The watched entities and the state outside entities at a tick, or null if it lacks that. */
    @Nullable
    FrozenImage freeze(long tick) {
        return window.has(tick) ? window.freeze(tick) : null;
    }

    void dropBefore(long oldest) {
        window.dropBefore(oldest);
        if (window.isEmpty()) {
            close();
        }
    }

    void close() {
        if (image != null) {
            image.close();
            image = null;
        }
        window.close();
        views.clear();
        inexact = Map.of();
    }

    @Override
    public long bytes() {
        return window.bytes() + VIEW_BYTES * views.size();
    }

    /** Reading may unpack as much as its share allows. */
    @Override
    public long neededBytes() {
        return image == null ? 0 : maxBytes + VIEW_BYTES * views.size();
    }
}
