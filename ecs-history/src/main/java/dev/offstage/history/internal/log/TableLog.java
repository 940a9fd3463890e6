package dev.offstage.history.internal.log;

import dev.offstage.core.internal.graph.Weigher;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.types.HeapSizes;
import dev.offstage.history.internal.codec.Palette;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The logs of one table's pages, and what they have in common. */
final class TableLog {
    /** Places that let go of an object, besides the reference columns: a child in a graph, and a node. */
    static final int LEAF = -1;

    static final int ORIGIN = -2;

    private static final long OWN_BYTES = HeapSizes.ofInstance(TableLog.class) + HeapSizes.ofList(10);

    final TableImage image;
    final Palette palette;
    final LargeObjects large = new LargeObjects();

    /** By page. Null for one that has never had a row. */
    final List<@Nullable PageLog> pages = new ArrayList<>();

    private final Weigher weigher;

    TableLog(TableImage image, Weigher weigher, long maxBytes) {
        this.image = image;
        this.weigher = weigher;
        palette = Palette.forStrips(image.table, maxBytes / 32);
    }

    @Nullable
    PageLog find(int page) {
        return page >= 0 && page < pages.size() ? pages.get(page) : null;
    }

    /** The heap that holding an object keeps alive, once a reference column, {@link #LEAF} or {@link #ORIGIN} has let go. */
    long weigh(Object object, int place) {
        if (place >= 0) {
            return image.table.weigh(place, object);
        }
        return place == LEAF ? weigher.ofLeaf(object) : weigher.ofOrigin(object);
    }

    /** Heap bytes, without those of its pages. */
    long ownBytes() {
        return OWN_BYTES + image.workingBytes() + palette.bytes() + large.bytes();
    }

    long bytes() {
        return ownBytes()
                + pages.stream()
                        .filter(Objects::nonNull)
                        .mapToLong(PageLog::bytes)
                        .sum();
    }
}
