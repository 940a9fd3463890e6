package dev.offstage.history.save.internal;

import dev.offstage.core.internal.engine.table.Model;
import dev.offstage.history.internal.classes.GameClasses;
import java.util.List;
import java.util.function.Consumer;

/** What one save or load needs to name a game's classes and objects, and to find them again. */
public final class Names {
    final GameClasses game;
    final KnownTypes types;
    final Constants constants;
    final SystemKeys systemKeys;
    final InitialLambdas lambdas;

    /** @param undisturbed runs the game's code, and leaves the world as it was */
    public Names(Model model, List<Class<?>> allowed, Consumer<Runnable> undisturbed) {
        game = new GameClasses(model, allowed);
        types = new KnownTypes(model.catalog(), game, allowed);
        constants = new Constants(game, model);
        systemKeys = new SystemKeys(model.world());
        lambdas = new InitialLambdas(model.catalog(), undisturbed);
    }
}
