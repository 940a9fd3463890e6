package dev.offstage.history.internal.query;

import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Ticks;

/** Read access to one line of history: the timeline itself, or a branch with the past that leads to it. */
public interface KeptTicks {
    /** Its ticks and its input. */
    Line line();

    default Ticks ticks() {
        return line().ticks();
    }

    /** A page as it was at a kept tick. It is good until the next call, and is not to be written to. */
    Rows page(Table table, int index, long tick);

    /** The kept ticks of a range on which an entity's row may have come, gone or changed. */
    long[] changes(Table table, int entity, long from, long to);

    FrozenImage imageAt(long tick);
}
