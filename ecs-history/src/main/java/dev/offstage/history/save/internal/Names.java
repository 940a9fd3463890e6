package dev.offstage.history.save.internal;

import dev.offstage.core.internal.engine.table.Model;
import dev.offstage.core.internal.engine.value.Catalog;
import dev.offstage.core.internal.engine.value.SharedObjects;
import dev.offstage.history.internal.classes.GameClasses;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one save or load needs to name a game's classes and objects, and to find them again. */
public final class Names {
    private final Catalog catalog;
    final GameClasses game;
    final KnownTypes types;
    final Constants constants;
    private final SystemKeys systemKeys;
    final InitialLambdas lambdas;

    /** @param undisturbed runs the game's code, and leaves the world as it was */
    public Names(Model model, List<Class<?>> allowed, Consumer<Runnable> undisturbed) {
        catalog = model.catalog();
        game = new GameClasses(model, allowed);
        types = new KnownTypes(model.catalog(), game, allowed);
        constants = new Constants(game, model);
        systemKeys = new SystemKeys(model.world());
        lambdas = new InitialLambdas(model.catalog(), undisturbed);
    }

    /** Null for a shared object that has no key. */
    @Nullable
    String keyOf(Object shared) {
        String key = catalog.sharedObjects().keyOf(shared);
        if (key != null && key.startsWith(SharedObjects.CONSTANT)) {
            Class<?> declarer = shared.getClass();
            while (!key.startsWith(SharedObjects.CONSTANT + declarer.getName() + "#")) {
                declarer = declarer.getSuperclass();
            }
            types.admitDeclarer(declarer);
        }
        String constant = key != null ? null : constants.keyOf(shared);
        if (constant != null && !Constants.isElement(constant)) {
            return SharedObjects.CONSTANT + constant;
        }
        return key != null ? key : systemKeys.keyOf(shared);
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
