package dev.offstage.history.preset;

import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.physics.box2d.World;
import dev.offstage.core.StateModel;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** For games that use libGDX. Its vectors, colours and collections need no configuration. */
public final class GdxPreset {
    private GdxPreset() {}

    /** Tracks the generator in {@link MathUtils#random}. If the game puts its own there, that has to come first. */
    public static Consumer<StateModel> random() {
        return state -> state.track("libgdx.random", MathUtils.random);
    }

    /**
     * Shares textures, atlases, fonts, sounds and music under their file names, and an atlas's regions under their names
     * in it. Other regions and sprites are copied, with their texture shared. Before a load, the manager has to have the
     * assets that the save refers to.
     */
    public static Consumer<StateModel> assets(AssetManager assets) {
        return state -> new GdxAssets(assets).describe(state);
    }

    /**
     * Makes Box2D's bodies {@link dev.offstage.core.state.Foreign}, with their fixtures and user data. Joints are not
     * covered.
     *
     * @param physics gives the Box2D world in which a restore creates bodies
     */
    public static Consumer<StateModel> bodies(Supplier<World> physics) {
        return state -> Box2dBodies.describe(physics, state);
    }
}
