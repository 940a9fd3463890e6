package dev.offstage.core.internal.engine.table;

import dev.offstage.core.internal.engine.value.Catalog;
import dev.offstage.core.internal.engine.value.Freezer;
import dev.offstage.core.internal.engine.value.Leaves;
import dev.offstage.core.internal.engine.value.Refills;
import dev.offstage.core.internal.engine.value.Weigher;
import java.util.List;

/** One world's tools for the values that fields refer to. */
public record Values(
        Catalog catalog,
        Freezer freezer,
        Leaves leaves,
        Weigher weigher,
        Refills refills,
        List<Runnable> pendingReleases,
        boolean plainReflection) {}
