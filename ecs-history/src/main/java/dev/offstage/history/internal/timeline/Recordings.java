package dev.offstage.history.internal.timeline;

import static java.util.Objects.requireNonNull;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.annotations.SkipWire;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.tick.Passive;
import dev.offstage.history.preset.internal.DefaultPresets;
import java.util.IdentityHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The recording behind each timeline of a world. A system, so that playback and the checks can find it. */
@SkipWire
@Passive
public final class Recordings extends BaseSystem {
    private final IdentityHashMap<BaseSystem, Recording> byTimeline = new IdentityHashMap<>();

    public void put(BaseSystem timeline, Recording recording) {
        byTimeline.put(timeline, recording);
    }

    /** The recording of a timeline that the game has handed in, which may be null or belong to no world yet. */
    public static <T extends BaseSystem> Recording of(@Nullable T timeline, Function<T, @Nullable World> worldOf) {
        return requireNonNull(worldOf(timeline, worldOf)
                .getSystem(Recordings.class)
                .byTimeline
                .get(timeline));
    }

    /** The world of such a timeline. */
    public static <T extends BaseSystem> World worldOf(@Nullable T timeline, Function<T, @Nullable World> worldOf) {
        World world = timeline == null ? null : worldOf.apply(timeline);
        if (world == null) {
            throw new OffstageException("The timeline is null. Add the History plugin to the world, and ask for its"
                    + " Timeline once the world is built.");
        }
        return world;
    }

    @Override
    protected void setWorld(World world) {
        super.setWorld(world);
        DefaultPresets.addTo(world.getSystem(Kernel.class));
    }

    @Override
    protected boolean checkProcessing() {
        return false;
    }

    @Override
    protected void processSystem() {}
}
