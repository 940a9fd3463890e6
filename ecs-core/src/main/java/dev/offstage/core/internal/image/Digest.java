package dev.offstage.core.internal.image;

import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.world.Entities;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** The hash of all of a world's logical state. */
public final class Digest {
    private final Entities entities;
    private final Model model;
    /** Weak, because it holds a copy of the state that only makes the next digest quicker. */
    private WeakReference<@Nullable RowHashes> last = new WeakReference<>(null);

    private int keysAtLast;

    public Digest(Entities entities, Model model) {
        this.entities = entities;
        this.model = model;
    }

    public long compute() {
        model.beginReading();
        RowHashes hashes = last.get();
        int keys = model.catalog().sharedObjects().named();
        if (hashes == null || keysAtLast != keys) {
            hashes = new RowHashes(entities, model);
            keysAtLast = keys;
        }
        last.clear(); // a refusal leaves it half done
        long hash = hashes.sumOf(model.entityTables()) + hashes.sumOf(model.trackedInDigest());
        last = new WeakReference<>(hashes);
        return hash;
    }
}
