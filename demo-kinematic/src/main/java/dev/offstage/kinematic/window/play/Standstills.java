package dev.offstage.kinematic.window.play;

import com.artemis.ComponentMapper;
import dev.offstage.kinematic.component.Machine;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Standstill;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;

/** Why machines stand still. Finding that out means predicting shots, so an answer is kept for a few ticks. */
public final class Standstills {
    private static final int KEPT_TICKS = 15;

    private record Question(long tick, int revision) {}

    private final Game game;
    private final IntSupplier revision;
    private final ComponentMapper<Machine> machines;
    private final Map<Integer, Optional<Standstill>> answers = new HashMap<>();
    private Question asked = new Question(-1, -1);

    Standstills(Game game, IntSupplier revision) {
        this.game = game;
        this.revision = revision;
        machines = game.world().getMapper(Machine.class);
    }

    /** Empty unless the entity is a machine that waits. */
    public Optional<Standstill> of(int entity) {
        Question now = new Question(game.tick() / KEPT_TICKS, revision.getAsInt());
        if (!now.equals(asked)) {
            asked = now;
            answers.clear();
        }
        boolean waits = machines.has(entity) && machines.get(entity).state == Machine.State.WAITING;
        return waits ? answers.computeIfAbsent(entity, game::standstill) : Optional.empty();
    }
}
