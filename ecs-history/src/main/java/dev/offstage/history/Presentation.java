package dev.offstage.history;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.utils.ImmutableBag;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.Image;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.tick.IdleTicks;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.history.internal.timeline.Mover;
import dev.offstage.history.internal.timeline.Recorder;
import dev.offstage.history.internal.timeline.WatchedRewind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the game's presentation systems alone, and undoes whatever they do to logical state. */
final class Presentation {
    private final Activity activity;
    private final Entities entities;
    private final StateEngine engine;
    private final IdleTicks idle;
    private final Recorder recorder;
    private final Mover mover;
    private final List<BaseSystem> named = new ArrayList<>();

    /** The state before drawing. It is kept from frame to frame, so that taking it copies only what changed. */
    private @Nullable Image before;

    Presentation(Kernel kernel, Recorder recorder, Mover mover, List<Class<? extends BaseSystem>> types) {
        this.recorder = recorder;
        this.mover = mover;
        idle = kernel.idleTicks();
        activity = kernel.activity();
        entities = kernel.entities();
        engine = kernel.engine();
        ImmutableBag<BaseSystem> all = entities.world().getSystems();
        for (int i = 0; i < all.size(); i++) {
            BaseSystem system = all.get(i);
            if (types.stream().anyMatch(type -> type.isInstance(system))) {
                named.add(system);
                engine.model().leaveOut(system);
            }
        }
        for (Class<? extends BaseSystem> type : types) {
            if (named.stream().noneMatch(type::isInstance)) {
                throw new OffstageException(type.getSimpleName() + " is named as a presentation system, but the world"
                        + " has none. Add it to the world's configuration.");
            }
        }
    }

    void draw(float delta) {
        activity.requireBetweenTicks("draw");
        List<BaseSystem> systems = named.isEmpty() ? presenters() : named;
        if (systems.isEmpty()) {
            throw new OffstageException("There is nothing to draw with. Have the systems that draw call"
                    + " simulation.presents(this), or name them in History.builder().presentation(...).");
        }
        WatchedRewind rewind = mover.watchedRewind();
        if (rewind != null && rewind.isInPart()) {
            rewind.draw(() -> run(systems, delta));
            return;
        }
        Runnable resume = recorder.pause();
        try {
            drawAndUndo(systems, delta);
        } finally {
            resume.run();
            recorder.fitEdits();
        }
    }

    /** In the world's order. */
    private List<BaseSystem> presenters() {
        List<BaseSystem> presenters = new ArrayList<>();
        entities.world().getSystems().forEach(presenters::add);
        presenters.retainAll(idle.presenters());
        return presenters;
    }

    private void drawAndUndo(List<BaseSystem> systems, float delta) {
        entities.settle();
        if (before == null) {
            before = engine.emptyImage();
        }
        Image image = before.capture();
        try {
            run(systems, delta);
        } finally {
            // Half a restore is not worth keeping, and the next one compares everything.
            if (!engine.isTorn(entities.allocator().main())) {
                engine.undo(image);
            }
        }
    }

    private void run(List<BaseSystem> systems, float delta) {
        World world = entities.world();
        float tickDelta = world.delta;
        world.setDelta(delta);
        try {
            for (BaseSystem system : systems) {
                if (system.isEnabled()) {
                    system.process();
                    entities.flush();
                }
            }
        } finally {
            world.setDelta(tickDelta);
        }
    }

    void release() {
        before = null;
    }
}
