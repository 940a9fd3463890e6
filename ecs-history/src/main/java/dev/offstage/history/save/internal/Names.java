package dev.offstage.history.save.internal;

import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.types.SharedObjects;
import dev.offstage.history.internal.classes.GameClasses;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one load needs to find a game's classes and objects by their names. It may run the game's constructors. */
final class Names {
    private final Catalog catalog;
    final GameClasses game;
    final KnownTypes types;
    final Constants constants;
    private final SystemKeys systemKeys;
    final InitialLambdas lambdas;

    Names(Model model, List<Class<?>> allowed) {
        catalog = model.catalog();
        game = new GameClasses(model, allowed);
        types = new KnownTypes(catalog, game, KnownTypes.roots(catalog, allowed));
        constants = new Constants(catalog, model.freezer(), model.leaves());
        systemKeys = new SystemKeys(model.world());
        lambdas = new InitialLambdas(catalog, Runnable::run);
    }

    /**
     * Null if nothing has the key.
     *
     * @param declarers finds a class that may be initialized
     * @param find finds any class
     */
    @Nullable
    Object lookup(
            String key, Function<String, @Nullable Class<?>> declarers, Function<String, @Nullable Class<?>> find) {
        Object shared = key.startsWith(SharedObjects.CONSTANT)
                ? constants.read(key.substring(SharedObjects.CONSTANT.length()), declarers)
                : catalog.sharedObjects().lookup(key, find);
        return shared != null ? shared : systemKeys.lookup(key);
    }
}
