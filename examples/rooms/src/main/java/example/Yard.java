package example;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Facet;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Flight;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Levels;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.ballistics.Ballistics;

/** Runs {@link Cannon} for a minute, watched and unwatched. */
public final class Yard {
    /** Stands for whatever draws a ball. Balls have one only while their room is real. */
    public static final class Sprite extends Component {}

    static World buildWorld(BaseSystem... systems) {
        Facet sprites = Facet.of(Levels.only(Level.REAL), Aspect.all(Flight.class), Sprite.class);
        Fidelity fidelity = Fidelity.builder().motion(new Ballistics()).facet(sprites).build();
        return new World(new WorldConfigurationBuilder().with(fidelity).with(systems).build());
    }

    public static void main(String[] arguments) {
        long watched = play(true);
        long unwatched = play(false);
        System.out.println("same state: " + (watched == unwatched));
    }

    private static long play(boolean watched) {
        Cannon cannon = new Cannon();
        World world = buildWorld(cannon);
        Rooms rooms = world.getSystem(Rooms.class);
        if (watched) {
            rooms.focus(cannon.yard);
        }
        for (int tick = 0; tick < 3600; tick++) {
            world.process();
        }
        System.out.println(rooms.level(cannon.yard) + ": "
                + cannon.baskets.get(cannon.basket).balls + " balls in the basket, "
                + countSprites(world) + " sprites, "
                + world.getSystem(Flights.class).counters().steps() + " physics steps");
        return world.getSystem(Simulation.class).digest();
    }

    static int countSprites(World world) {
        return world.getAspectSubscriptionManager().get(Aspect.all(Sprite.class)).getEntities().size();
    }
}
