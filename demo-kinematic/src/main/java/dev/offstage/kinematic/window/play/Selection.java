package dev.offstage.kinematic.window.play;

import dev.offstage.core.Simulation;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Part;

/** The entity that the player picked. It is kept by stable id, so it outlives the entity, which a rewind may bring back. */
public final class Selection {
    private final Game game;
    private final Simulation simulation;
    private long stableId;

    Selection(Game game) {
        this.game = game;
        simulation = game.world().getSystem(Simulation.class);
    }

    /** Picks an entity, or nothing for -1. */
    public void set(int entity) {
        stableId = entity < 0 ? 0 : simulation.stableId(entity);
    }

    /** Picks a room's machine with the longest recipe, so that there is something to inspect. */
    public void showpieceOf(int room) {
        int most = 0;
        for (int fixture : room < 0 ? new int[0] : game.fixturesIn(room)) {
            if (game.planOf(fixture).part() instanceof Part.Machine machine) {
                int terms = machine.recipe().inputs().size()
                        + machine.recipe().outputs().size();
                if (terms > most) {
                    most = terms;
                    set(fixture);
                }
            }
        }
    }

    /** 0 if nothing is picked. */
    public long stableId() {
        return stableId;
    }

    /** -1 if there is none at this tick, and while only the watched rooms are rewound. */
    public int entity() {
        return stableId == 0 || game.timeline().isRewoundInPart() ? -1 : simulation.entity(stableId);
    }

    /** After an edit in the past, a stable id that has yet to be handed out will go to some other entity. */
    void forgetIfAbsent() {
        if (entity() < 0) {
            stableId = 0;
        }
    }
}
