package dev.offstage.inspector;

import com.artemis.BaseSystem;
import com.artemis.annotations.SkipWire;
import dev.offstage.core.Simulation;
import dev.offstage.core.state.Derived;

/** Ties an inspector to the life of its world. It takes no turn in a tick. */
@SkipWire
final class InspectorSystem extends BaseSystem {
    @Derived
    private final Inspector inspector;

    InspectorSystem(Inspector inspector) {
        this.inspector = inspector;
    }

    Inspector inspector() {
        return inspector;
    }

    @Override
    protected void initialize() {
        inspector.attach(world);
        world.getSystem(Simulation.class).presents(this);
        setEnabled(false);
    }

    @Override
    protected void processSystem() {}

    @Override
    protected void dispose() {
        inspector.close();
    }
}
