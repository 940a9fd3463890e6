package dev.offstage.kinematic.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.history.save.Saves;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Proof;
import dev.offstage.kinematic.script.Command;

/** Plays commands, and before some of them does things that must leave no trace. */
final class Detours {
    private static final Saves SAVES = Saves.builder("detours").build();

    private Detours() {}

    /** The game needs history. */
    static void apply(Game game, Command command) {
        int choice = Math.floorMod(command.toString().hashCode(), 8);
        if (command instanceof Command.Edit edit && choice < 2) {
            long supposed = game.suppose(edit, game::digest);
            game.apply(edit);
            assertThat(game.digest()).isEqualTo(supposed);
            return;
        }
        if (command instanceof Command.Forget
                && game.tick() % 3 == 0
                && game.tick() > game.timeline().oldest()) {
            Proof proof = game.prove(40);
            assertThat(proof.allReal().digest())
                    .isEqualTo(proof.asPlayed().digest())
                    .isEqualTo(game.digest());
        } else if (command instanceof Command.Forget && game.tick() % 3 == 1) {
            game.timeline().lookAhead(30, game::counts);
        } else if (command instanceof Command.Forget) {
            SAVES.capture(game.world());
        }
        game.apply(command);
    }
}
