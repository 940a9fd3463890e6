package dev.offstage.core.internal.artemis;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.annotations.SkipWire;
import com.artemis.utils.Bag;

/** Runs an action once every system has initialized. It is the world's last system until then, and no system after. */
@SkipWire
public final class AfterInitialize extends BaseSystem {
    private final Runnable action;

    private AfterInitialize(Runnable action) {
        this.action = action;
    }

    /** Call from a system's {@code setWorld}, while Artemis can still be given another system. */
    public static void run(World world, Runnable action) {
        systemsOf(world).add(new AfterInitialize(action));
    }

    private static Bag<BaseSystem> systemsOf(World world) {
        return (Bag<BaseSystem>) world.getSystems();
    }

    @Override
    protected void initialize() {
        systemsOf(world).removeLast();
        action.run();
    }

    @Override
    protected void processSystem() {}
}
