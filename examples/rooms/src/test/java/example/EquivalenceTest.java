package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.artemis.BaseSystem;
import com.artemis.World;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.equivalence.Action;
import dev.offstage.fidelity.equivalence.Divergence;
import dev.offstage.fidelity.equivalence.Equivalence;
import java.util.List;
import org.junit.jupiter.api.Test;

class EquivalenceTest {
    @Test
    void abstractEqualsReal() {
        Equivalence.of(() -> Yard.buildWorld(new Cannon())).verify(List.of(
                Action.run(310),
                Action.of("lower gravity", EquivalenceTest::lowerGravity),
                Action.run(300)));
    }

    static void lowerGravity(World world) {
        Rooms rooms = world.getSystem(Rooms.class);
        int yard = rooms.find("yard");
        rooms.setLayout(yard, rooms.layout(yard, Layout.class).toBuilder().gravity(0, 550).build());
    }

    /** Wrong on purpose: it scores for sprites, which only real rooms have. */
    static final class Applause extends BaseSystem {
        private Cannon cannon;

        @Override
        protected void processSystem() {
            cannon.baskets.get(cannon.basket).balls += Yard.countSprites(world);
        }
    }

    @Test
    void logicThatReadsASpriteIsCaught() {
        Equivalence checker = Equivalence.of(() -> Yard.buildWorld(new Cannon(), new Applause()));

        Divergence divergence = checker.check(List.of(Action.run(300))).orElseThrow();

        assertEquals("""
                The result depends on the level, at tick 30. Reference / twin:
                  Basket.balls of entity 4097 (stable id 2): 1 / 0
                Look for logic that reads a facet or a level, a Motion that is not pure, \
                or a facet that makes entities without Simulation.createOutside.""", divergence.toString());
    }
}
