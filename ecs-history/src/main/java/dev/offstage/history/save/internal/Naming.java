package dev.offstage.history.save.internal;

import dev.offstage.core.internal.graph.Freezer;
import dev.offstage.core.internal.graph.Leaves;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.types.SavedNames;
import dev.offstage.core.internal.types.SharedObjects;
import dev.offstage.history.internal.classes.GameClasses;
import java.lang.reflect.Type;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a writer needs to name a game's classes and objects. It is for one thread at a time, as its catalog is. */
final class Naming {
    final Findings findings;
    final Catalog catalog;
    final Leaves leaves;
    final KnownTypes types;
    final Constants constants;
    private final IdentityHashMap<Object, String> keys = new IdentityHashMap<>();

    Naming(Findings findings, Catalog catalog, GameClasses game, List<Type> roots) {
        this.findings = findings;
        this.catalog = catalog;
        leaves = new Leaves(catalog);
        types = new KnownTypes(catalog, game, roots);
        constants = new Constants(catalog, new Freezer(catalog), leaves);
    }

    /** Null for a shared object that has no key. */
    @Nullable
    String keyOf(Object shared) {
        return keys.computeIfAbsent(shared, this::findKey);
    }

    private @Nullable String findKey(Object shared) {
        String key = catalog.sharedObjects().keyOf(shared);
        if (key != null && key.startsWith(SharedObjects.CONSTANT)) {
            Class<?> declarer = shared.getClass();
            while (!key.startsWith(SharedObjects.CONSTANT + SavedNames.of(declarer) + "#")) {
                declarer = declarer.getSuperclass();
            }
            types.admitDeclarer(declarer);
        }
        return key != null ? key : findings.fieldKeys.get(shared);
    }
}
