package dev.offstage.history.internal.log;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.types.HeapSizes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A frozen image that is kept for long, and therefore packed. {@link PackedImages} makes it, and counts its bytes until
 * each holder has released it.
 */
public final class PackedImage {
    private static final long OWN_BYTES = HeapSizes.ofInstance(PackedImage.class);

    private final PackedImages owner;
    final List<Table> tables;

    /** By table, as far as it is packed. */
    final List<List<PackedPage>> pages = new ArrayList<>();

    /** Null once all is packed. */
    @Nullable
    FrozenImage unpacked;

    private int holders = 1;

    PackedImage(PackedImages owner, FrozenImage image) {
        this.owner = owner;
        tables = image.tables();
        unpacked = image;
    }

    public PackedImage hold() {
        holders++;
        return this;
    }

    public void release() {
        if (--holders == 0) {
            owner.forget(this);
        }
    }

    public FrozenImage unpack() {
        if (unpacked != null) {
            return unpacked;
        }
        Map<Table, List<Rows>> all = new LinkedHashMap<>();
        for (int t = 0; t < tables.size(); t++) {
            List<Rows> rows = new ArrayList<>();
            pages.get(t).forEach(page -> rows.add(page.unpack()));
            all.put(tables.get(t), rows);
        }
        return new FrozenImage(all);
    }

    /** One page, which is not to be written to, or null if the image has none there. */
    public @Nullable Rows page(Table table, int index) {
        if (unpacked != null) {
            return index < unpacked.pages(table).size() ? unpacked.pages(table).get(index) : null;
        }
        for (int t = 0; t < tables.size(); t++) {
            if (tables.get(t).name().equals(table.name())
                    && index < pages.get(t).size()) {
                return pages.get(t).get(index).unpack();
            }
        }
        return null;
    }

    /** Packs the next page, and returns a measure of the work. */
    int packNext() {
        FrozenImage image = requireNonNull(unpacked);
        int t = pages.size() - 1;
        if (t >= 0 && pages.get(t).size() < image.pages(tables.get(t)).size()) {
            int index = pages.get(t).size();
            Rows rows = image.pages(tables.get(t)).get(index);
            PackedPage page = owner.pack(tables.get(t), index, rows);
            pages.get(t).add(page);
            return page.isShared() ? 1 : 1 + rows.capacity();
        } else if (t + 1 < tables.size()) {
            pages.add(new ArrayList<>(image.pages(tables.get(t + 1)).size()));
        } else {
            unpacked = null;
        }
        return 1;
    }

    long ownBytes() {
        long bytes = OWN_BYTES + 2 * HeapSizes.ofList(tables.size() + 2L);
        for (List<PackedPage> ofTable : pages) {
            bytes += HeapSizes.ofList(ofTable.size());
        }
        return bytes;
    }
}
