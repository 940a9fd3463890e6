package dev.offstage.kinematic.factory;

import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Core;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.history.History;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts Offstage's plugins and the factory's systems together. */
final class Assembly {
    private static final int RECENT_TICKS = 10 * 60 * 60;

    private Assembly() {}

    /** Every tick of the last ten minutes. */
    static History recentHistory() {
        return History.builder()
                .keepSeconds(Double.POSITIVE_INFINITY)
                .keepTicks(RECENT_TICKS)
                .maxBytes(Runtime.getRuntime().maxMemory() / 2)
                .build();
    }

    /** Keyframes and the input of the whole session, and every tick of the watched rooms. */
    static History unlimitedHistory() {
        return History.builder()
                .rewindWatchedRooms()
                .keepBranches(true)
                .maxBytes(Runtime.getRuntime().maxMemory() / 2)
                .build();
    }

    static World newWorld(@Nullable History history, boolean checkMarks, Consumer<WorldConfigurationBuilder> extras) {
        ViewSystem view = new ViewSystem();
        WorldConfigurationBuilder configuration = new WorldConfigurationBuilder()
                .with(Core.builder().checkMarks(checkMarks && history != null).build())
                .with(view.describe(Fidelity.builder().motion(new Ballistics()).collideAtTickEnd(room -> true))
                        .build())
                .with(new TallySystem(), new ResourceSystem(), new MachineSystem(), new DoorSystem(), view);
        if (history != null) {
            configuration.with(history);
        }
        extras.accept(configuration);
        WorldConfiguration built;
        synchronized (Assembly.class) { // Artemis sorts systems with a static sorter.
            built = configuration.build();
        }
        return new World(built);
    }
}
