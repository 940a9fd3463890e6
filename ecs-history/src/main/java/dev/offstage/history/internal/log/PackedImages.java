package dev.offstage.history.internal.log;

import dev.offstage.core.internal.graph.Weigher;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.table.LongTable;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.history.internal.codec.PageDelta;
import dev.offstage.history.internal.codec.Palette;
import dev.offstage.history.internal.log.PackedPage.Base;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Packs a timeline's keyframes and undo points, and counts the heap that they take together.
 *
 * <p>A page is kept as its difference from a base, so any image unpacks without its neighbours, and any can be dropped.
 * A page that has drifted far from its base becomes the next base. The library's tables of numbers turn over too fast for
 * a base to help, and have an empty one.
 */
@SuppressWarnings("ReferenceEquality")
public final class PackedImages {
    private static final class TablePages {
        final List<@Nullable PackedPage> latest = new ArrayList<>();

        @Nullable
        Palette palette;

        long bytes;
    }

    private final Weigher weigher;
    private final long maxPaletteBytes;
    private final Map<String, TablePages> tables = new HashMap<>();
    private @Nullable PackedImage packing;
    private long bytes;

    public PackedImages(Weigher weigher, long maxBytes) {
        this.weigher = weigher;
        maxPaletteBytes = maxBytes / 24;
    }

    /** Heap bytes, without the image that is still being packed. */
    public long bytes() {
        return bytes;
    }

    /** Forgets what it knows of earlier images. All of them have to be released. */
    public void clear() {
        tables.clear();
        packing = null;
        bytes = 0;
    }

    public long bytes(Table table) {
        TablePages pages = tables.get(table.name());
        return pages == null ? 0 : pages.bytes;
    }

    private void count(TablePages table, long more) {
        table.bytes += more;
        bytes += more;
    }

    /** The caller holds the result. It is packed by {@link #packSome}, and at the latest when the next is added. */
    public PackedImage add(FrozenImage image) {
        packSome(Integer.MAX_VALUE);
        packing = new PackedImage(this, image);
        return packing;
    }

    /** Packs about so many rows, and says whether there were any to pack. */
    public boolean packSome(int rows) {
        PackedImage image = packing;
        if (image == null) {
            return false;
        }
        for (int left = rows; left > 0 && image.unpacked != null; ) {
            left -= image.packNext();
        }
        if (image.unpacked == null) {
            bytes += image.ownBytes();
            packing = null;
        }
        return true;
    }

    PackedPage pack(Table table, int index, Rows rows) {
        TablePages known = tables.computeIfAbsent(table.name(), unused -> newPages(table));
        while (known.latest.size() <= index) {
            known.latest.add(null);
        }
        PackedPage latest = known.latest.get(index);
        long paletteBefore = known.palette == null ? 0 : known.palette.bytes();
        PackedPage page = latest != null && latest.source.get() == rows ? latest : repack(table, rows, latest, known);
        known.latest.set(index, page);
        count(known, page.hold() + (known.palette == null ? 0 : known.palette.bytes() - paletteBefore));
        return page;
    }

    private TablePages newPages(Table table) {
        TablePages pages = new TablePages();
        Palette palette = Palette.forKeyframes(table, maxPaletteBytes);
        pages.palette = table instanceof LongTable && palette.isUsed() ? palette : null;
        return pages;
    }

    private PackedPage repack(Table table, Rows rows, @Nullable PackedPage latest, TablePages known) {
        boolean numbers = table instanceof LongTable;
        if (latest == null && !numbers) {
            return new PackedPage(new Base(rows), null, rows);
        }
        Base base = latest != null ? latest.base : new Base(new Rows(table, rows.first));
        PageDelta delta = new PageDelta(table, base.rows, rows, weigher, known.palette);
        count(known, base.noteLoss(delta));
        if (latest != null && latest.delta != null && delta.leadsToSame(latest.delta)) {
            latest.source = new WeakReference<>(rows);
            return latest;
        }
        return numbers || base.isWorthKeepingFor(delta)
                ? new PackedPage(base, delta, rows)
                : new PackedPage(new Base(rows), null, rows);
    }

    void forget(PackedImage image) {
        if (image == packing) {
            packing = null;
        } else {
            bytes -= image.ownBytes();
        }
        for (int t = 0; t < image.pages.size(); t++) {
            List<PackedPage> pages = image.pages.get(t);
            TablePages known = tables.get(image.tables.get(t).name());
            for (int i = 0; known != null && i < pages.size(); i++) {
                count(known, -pages.get(i).release());
                if (!pages.get(i).isHeld() && known.latest.get(i) == pages.get(i)) {
                    known.latest.set(i, null);
                }
            }
        }
    }
}
