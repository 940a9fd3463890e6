package dev.offstage.history;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.utils.ImmutableBag;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.engine.Image;
import dev.offstage.core.internal.engine.Restorer;
import dev.offstage.history.internal.Recording;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the game's presentation systems alone, and undoes whatever they do to logical state. */
final class Presentation {
    private final Recording recording;
    private final List<BaseSystem> systems = new ArrayList<>();

    /** The state before drawing. It is kept from frame to frame, so that taking it copies only what changed. */
    private @Nullable Image before;

    Presentation(Recording recording, List<Class<? extends BaseSystem>> types) {
        this.recording = recording;
        ImmutableBag<BaseSystem> all = recording.kernel().world().getSystems();
        for (int i = 0; i < all.size(); i++) {
            BaseSystem system = all.get(i);
            if (types.stream().anyMatch(type -> type.isInstance(system))) {
                systems.add(system);
            }
        }
        for (Class<? extends BaseSystem> type : types) {
            if (systems.stream().noneMatch(type::isInstance)) {
                throw new OffstageException(type.getSimpleName() + " is named as a presentation system, but the world"
                        + " has none. Add it to the world's configuration.");
            }
        }
    }

    void draw(float delta) {
        Kernel kernel = recording.kernel();
        kernel.requireBetweenTicks("draw");
        if (systems.isEmpty()) {
            throw new OffstageException("There is nothing to draw with. Name the systems that draw in"
                    + " History.builder().presentation(...).");
        }
        kernel.settle();
        if (before == null) {
            before = new Image(kernel, recording.block(), false);
        }
        Image image = before.capture();
        World world = kernel.world();
        float tickDelta = world.delta;
        world.setDelta(delta);
        try {
            for (BaseSystem system : systems) {
                if (system.isEnabled()) {
                    system.process();
                    kernel.flush();
                }
            }
        } finally {
            world.setDelta(tickDelta);
            Restorer restorer = new Restorer(image, recording.callbacks(), Image.Search.THOROUGH);
            if (restorer.isNeeded()) {
                restorer.run();
            }
        }
    }

    void release() {
        before = null;
    }
}
