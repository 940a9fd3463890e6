package dev.offstage.history.internal.timeline;

import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.history.internal.query.KeptTicks;
import dev.offstage.history.internal.ticks.Line;
import java.util.BitSet;

/** The timeline's own ticks, to read. */
public final class TimelineTicks implements KeptTicks {
    private final Recording recording;

    public TimelineTicks(Recording recording) {
        this.recording = recording;
    }

    @Override
    public Line line() {
        recording.line().requireRecord();
        return recording.line();
    }

    @Override
    public Rows page(Table table, int index, long tick) {
        return recording.past().page(table, index, tick);
    }

    @Override
    public long[] changes(Table table, int entity, long from, long to) {
        BitSet columns = new BitSet();
        columns.set(0, table.bitWidth() + table.refWidth() + table.graphWidth());
        return recording.past().changes(table, entity, columns, from, to);
    }

    @Override
    public FrozenImage imageAt(long tick) {
        return recording.imageAt(tick);
    }
}
