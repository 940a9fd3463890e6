package example;

import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.inspector.Inspector;

/** Runs the colony with the inspector on, until it is ended. Open the address that it prints, and find who shot a raider. */
public final class Watch {
    public static void main(String[] arguments) throws InterruptedException {
        World world = new World(new WorldConfigurationBuilder()
                .with(Fidelity.builder().motion(new Ballistics()).build(), new History(), new Inspector())
                .with(new Land(), new Farmers(), new Raids())
                .build());
        Timeline timeline = world.getSystem(Timeline.class);
        world.getSystem(Rooms.class).focus(world.getSystem(Land.class).house);

        // The first six hours pass at once, so that there is a past to look at.
        while (true) {
            world.process();
            timeline.record(); // The inspector answers here.
            if (timeline.tick() > 6 * Farmers.HOUR) {
                Thread.sleep(16);
            }
        }
    }
}
