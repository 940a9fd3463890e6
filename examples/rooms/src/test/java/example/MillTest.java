package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.artemis.World;
import dev.offstage.fidelity.equivalence.Action;
import dev.offstage.fidelity.equivalence.Equivalence;
import java.util.List;
import org.junit.jupiter.api.Test;

class MillTest {
    @Test
    void everySackThatHasLandedIsInTheStore() {
        Mill game = new Mill();
        World world = game.buildWorld();
        for (int tick = 0; tick < 3600; tick++) {
            world.process();
        }
        assertEquals(118 * 25, game.stores.get(game.mill).kilograms);
    }

    @Test
    void abstractEqualsReal() {
        Equivalence.of(() -> new Mill().buildWorld()).verify(List.of(Action.run(600)));
    }
}
