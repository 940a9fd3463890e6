package dev.offstage.kinematic.verify;

import com.artemis.utils.IntBag;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.kinematic.factory.Game;
import java.util.ArrayList;
import java.util.List;

/** What a digest leaves out: each resource's Artemis id, and exactly where it is now. */
final class Bodies {
    private Bodies() {}

    static List<String> of(Game game) {
        List<String> bodies = new ArrayList<>();
        for (int room : game.rooms().all()) {
            IntBag resources = game.flights().in(room, new IntBag());
            for (int i = 0; i < resources.size(); i++) {
                bodies.add(game.rooms().name(room) + " " + resources.get(i) + " "
                        + game.flights().body(resources.get(i), new Body()));
            }
        }
        return bodies;
    }
}
