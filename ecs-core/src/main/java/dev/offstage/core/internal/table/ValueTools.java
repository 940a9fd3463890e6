package dev.offstage.core.internal.table;

import dev.offstage.core.internal.graph.Freezer;
import dev.offstage.core.internal.graph.Leaves;
import dev.offstage.core.internal.graph.Weigher;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.Refills;
import java.util.List;

/** What the slots of one world share in order to copy and restore the values in fields. */
public record ValueTools(
        Catalog catalog,
        Freezer freezer,
        Leaves leaves,
        Weigher weigher,
        Refills refills,
        List<Runnable> pendingReleases,
        boolean plainReflection) {
    ValueTools withFreezer(Freezer other) {
        return new ValueTools(catalog, other, leaves, weigher, refills, pendingReleases, plainReflection);
    }
}
