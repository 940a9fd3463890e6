package dev.offstage.kinematic.factory;

import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Core;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.history.History;
import java.util.function.Consumer;

/** Puts Offstage's plugins and the factory's systems together. */
final class Assembly {
    private static final int HISTORY_TICKS = 10 * 60 * 60;

    private Assembly() {}

    static World newWorld(boolean history, boolean checkMarks, Consumer<WorldConfigurationBuilder> extras) {
        ViewSystem view = new ViewSystem();
        WorldConfigurationBuilder configuration = new WorldConfigurationBuilder()
                .with(Core.builder().checkMarks(checkMarks && history).build())
                .with(view.describe(Fidelity.builder().motion(new Ballistics())).build())
                .with(new TallySystem(), new ResourceSystem(), new MachineSystem(), new DoorSystem(), view);
        if (history) {
            configuration.with(History.builder()
                    .keepSeconds(Double.POSITIVE_INFINITY)
                    .keepTicks(HISTORY_TICKS)
                    .maxBytes(Runtime.getRuntime().maxMemory() / 2)
                    .build());
        }
        extras.accept(configuration);
        WorldConfiguration built;
        synchronized (Assembly.class) { // Artemis sorts systems with a static sorter.
            built = configuration.build();
        }
        return new World(built);
    }
}
