package dev.offstage.history.internal;

import dev.offstage.core.internal.engine.TableImage;
import dev.offstage.core.internal.engine.table.Rows;
import dev.offstage.core.internal.engine.table.Table;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;

/**
 * One table's pages at the two ticks that were last asked for, in arrays that are reused. Each is played from the
 * nearest tick at hand, so a walk through the past costs one tick's changes a step.
 */
public final class PageCopies {
    private static final class Copy {
        final Rows rows;
        long tick;
        long revision = -1;

        Copy(Rows rows) {
            this.rows = rows;
        }
    }

    private final Recording recording;
    private final Table table;

    /** By page: the copy that was used last, then the other. */
    private final Int2ObjectOpenHashMap<Copy[]> copies = new Int2ObjectOpenHashMap<>();

    public PageCopies(Recording recording, Table table) {
        this.recording = recording;
        this.table = table;
    }

    /** Where an entity of the recording's block is in its page. */
    public int rowOf(int entity) {
        return (entity - recording.block().first()) % TableImage.PAGE;
    }

    /**
     * The entity's page at a kept tick. It is good for one more call, and is not to be written to.
     *
     * @param revision any number that changes with each record
     */
    public Rows at(int entity, long tick, long revision) {
        TableImage tableImage = recording.image().tableImage(table);
        int index = tableImage.pageOf(entity);
        Rows page = tableImage.pageOrNone(index);
        if (tick == recording.cursor()) {
            return page;
        }
        Copy[] pair = copies.get(index);
        if (pair == null) {
            int first = entity - rowOf(entity);
            pair = new Copy[] {new Copy(new Rows(table, first)), new Copy(new Rows(table, first))};
            copies.put(index, pair);
        }
        Copy last = pair[0];
        if (last.revision == revision && last.tick == tick) {
            return last.rows;
        }
        Copy copy = pair[1];
        if (copy.revision != revision || copy.tick != tick) {
            boolean nearer =
                    last.revision == revision && Math.abs(last.tick - tick) < Math.abs(recording.cursor() - tick);
            overwrite(copy.rows, nearer ? last.rows : page);
            recording.log().move(page, copy.rows, nearer ? last.tick : recording.cursor(), tick);
            copy.tick = tick;
            copy.revision = revision;
        }
        pair[0] = copy;
        pair[1] = last;
        return copy.rows;
    }

    private static void overwrite(Rows to, Rows from) {
        to.ensureRow(from.capacity() - 1);
        System.arraycopy(from.present, 0, to.present, 0, from.present.length);
        System.arraycopy(from.bits, 0, to.bits, 0, from.bits.length);
        System.arraycopy(from.refs, 0, to.refs, 0, from.refs.length);
        Arrays.fill(to.present, from.present.length, to.present.length, false);
        Arrays.fill(to.bits, from.bits.length, to.bits.length, 0);
        Arrays.fill(to.refs, from.refs.length, to.refs.length, null);
    }
}
