package dev.offstage.history.preset;

import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.physics.box2d.World;
import dev.offstage.core.StateModel;
import dev.offstage.core.internal.Kernel;
import dev.offstage.history.preset.internal.Box2dBodies;
import dev.offstage.history.preset.internal.GdxAssets;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** For games that use libGDX. Its vectors, colours and collections need no configuration. */
public final class GdxPreset {
    private GdxPreset() {}

    /** Puts the generator in {@link MathUtils#random} into the digest. It rewinds and saves without this. */
    public static Consumer<StateModel> random() {
        return state -> state.track("libgdx.random", MathUtils.random);
    }

    /**
     * Lets saves name every asset of the manager by its file, and an atlas's regions by their names in it, also the copies
     * that {@code findRegions} makes. Other regions and sprites are copied. Before a load, the manager has to have the assets
     * that the save refers to.
     */
    public static Consumer<StateModel> assets(AssetManager assets) {
        return state -> new GdxAssets(assets).describe(state);
    }

    /**
     * Makes Box2D's bodies {@link dev.offstage.core.state.Foreign}, with their fixtures, joints, forces and user data. The
     * history plugin does that by itself, so this is for a world without it, or one whose physics world no system holds.
     *
     * <p>Hold each body in one field of a component. Fields of systems that hold the body, and fields that hold a joint
     * or a fixture, follow it. User data that is not a plain value, an entity, a component or a shared object comes
     * back as a copy.
     *
     * <p>A body in free flight runs on bit for bit if its centre of mass is its origin. Bodies that touch or are
     * jointed look right and then drift, because Box2D keeps contacts, warm-starting impulses and sleep timers out of
     * reach.
     *
     * <p>Box2D has no call to read a waiting force or to make a very thin box again, so Offstage finds them in its
     * memory. It first looks for known values at those very places, and refuses a build of Box2D in which they are not
     * there.
     *
     * @param physics returns the Box2D world in which a restore creates bodies
     */
    public static Consumer<StateModel> bodies(Supplier<World> physics) {
        return state -> Box2dBodies.addTo(state.world().getSystem(Kernel.class), physics);
    }
}
