package dev.offstage.core.internal.tick;

import com.artemis.BaseSystem;
import com.artemis.EntitySubscription;
import com.artemis.InvocationStrategy;
import com.artemis.SystemInvocationStrategy;
import com.artemis.utils.BitVector;
import dev.offstage.core.internal.artemis.SystemList;
import dev.offstage.core.internal.world.Entities;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for Artemis's own invocation strategy during an advance, with the same result. It bypasses each system whose
 * turn is known to be empty, and the flush that would follow it. It enters a flush only if Artemis has something to do there. So a
 * tick on which only the library has work costs about the same however many managers and iterating systems the game has.
 */
final class SleepStrategy extends InvocationStrategy {
    /**
     * A system's turn.
     *
     * @param empty whether it always is
     * @param entities if it only iterates over these, and so is empty while there are none
     */
    private record Turn(
            BaseSystem system, boolean empty, @Nullable EntitySubscription entities) {
        boolean hasWork() {
            return !empty && (entities == null || !entities.getEntities().isEmpty());
        }
    }

    private final Entities entities;
    private final Runnable takeTurns = this::process;
    private final SystemInvocationStrategy games;
    private final BitVector disabledSystems;
    private final Turn[] turns;

    SleepStrategy(Entities entities, SystemInvocationStrategy games) {
        setWorld(entities.world());
        this.entities = entities;
        this.games = games;
        disabledSystems = SystemList.disabledIn(games);
        turns = new Turn[world.getSystems().size()];
        for (int i = 0; i < turns.length; i++) {
            BaseSystem system = world.getSystems().get(i);
            turns[i] = new Turn(system, SystemSleepers.hasEmptyTurn(system), SystemSleepers.iterated(system));
        }
    }

    /** The strategy that it stands in for. */
    SystemInvocationStrategy games() {
        return games;
    }

    /** Runs a tick without {@code World.process()}. */
    void tick() {
        entities.process(takeTurns);
    }

    @Override
    protected void process() {
        boolean flushed = false;
        for (int i = 0; i < turns.length; i++) {
            if (!disabledSystems.get(i)) {
                if (!flushed && entities.beginFlush()) {
                    updateEntityStates();
                }
                flushed = !turns[i].hasWork();
                if (!flushed) {
                    turns[i].system().process();
                }
            }
        }
        if (!flushed && entities.beginFlush()) {
            updateEntityStates();
        }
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
