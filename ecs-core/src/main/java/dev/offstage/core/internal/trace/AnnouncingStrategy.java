package dev.offstage.core.internal.trace;

import com.artemis.BaseSystem;
import com.artemis.InvocationStrategy;
import com.artemis.SystemInvocationStrategy;
import com.artemis.World;
import dev.offstage.core.internal.artemis.SystemList;
import dev.offstage.core.internal.trace.Trace.Writer;

/**
 * Runs the enabled systems in order, as Artemis's own strategy does, and announces each to the trace. Artemis tells nobody
 * which system is running, so this stands in for the game's strategy during a traced tick.
 */
public final class AnnouncingStrategy extends SystemInvocationStrategy {
    private final SystemInvocationStrategy games;
    private final Trace trace;

    public AnnouncingStrategy(World world, Trace trace) {
        setWorld(world);
        this.trace = trace;
        games = SystemList.strategyOf(world);
    }

    /** Whether it is known to do what the game's does. Otherwise only running a tick both ways can tell. */
    public boolean isLikeTheGames() {
        return games.getClass() == InvocationStrategy.class;
    }

    /** The simple name of the game's strategy. */
    public String nameOfTheGames() {
        return games.getClass().getName().replaceFirst(".*[.$](?=\\D)", "");
    }

    /** One {@code world.process()} under this strategy. */
    public void tick() {
        SystemList.setStrategy(world, this);
        try {
            world.process();
        } finally {
            SystemList.setStrategy(world, games);
        }
    }

    @Override
    protected void process() {
        flush();
        for (int i = 0; i < world.getSystems().size(); i++) {
            BaseSystem system = world.getSystems().get(i);
            if (games.isEnabled(system)) {
                trace.begin(Writer.SYSTEM, system);
                system.process();
                flush();
            }
        }
        trace.begin(Writer.STEP, "an action at the end of the tick");
    }

    private void flush() {
        trace.begin(Writer.CALLBACKS, "a subscription listener");
        updateEntityStates();
    }

    @Override
    public boolean isEnabled(BaseSystem system) {
        return games.isEnabled(system);
    }

    @Override
    public void setEnabled(BaseSystem system, boolean enabled) {
        games.setEnabled(system, enabled);
    }
}
