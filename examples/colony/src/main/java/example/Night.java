package example;

import com.artemis.Aspect;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.utils.IntBag;
import dev.offstage.core.Advance;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import dev.offstage.core.StateModel;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Saves;

/** Plays an evening while watching the field, saves, and sleeps through the night. Then it tries that night twice more. */
public final class Night {
    private static final int LENGTH = 8 * Farmers.HOUR;

    static World buildWorld() {
        return new World(new WorldConfigurationBuilder()
                // Its systems get each component from a mapper when they need it, so a record can skip the others.
                .with(Core.builder().state(StateModel::markOnAccess).build())
                .with(Fidelity.builder().motion(new Ballistics()).build(), new History())
                .with(new Land(), new Farmers(), new Raids())
                .build());
    }

    public static void main(String[] arguments) {
        World world = buildWorld();
        Simulation simulation = world.getSystem(Simulation.class);
        Timeline timeline = world.getSystem(Timeline.class);
        Rooms rooms = world.getSystem(Rooms.class);
        Land land = world.getSystem(Land.class);
        Saves saves = Saves.builder("colony").build();

        rooms.focus(land.field);
        for (int tick = 0; tick < 6 * Farmers.HOUR; tick++) {
            world.process();
            timeline.record();
        }
        report("evening", world);
        byte[] saved = saves.capture(world).toBytes();
        long bedtime = simulation.tick();

        rooms.focus();
        Advance night = simulation.advance(LENGTH);
        timeline.record();
        report("morning", world);
        System.out.println("skipped " + 100 * night.skipped() / LENGTH + "% of the night");

        World awake = buildWorld();
        saves.read(saved).restore(awake);
        awake.getSystem(Rooms.class).pinAll(Level.REAL);
        for (int tick = 0; tick < LENGTH; tick++) {
            awake.process();
        }
        boolean same = awake.getSystem(Simulation.class).digest() == simulation.digest();
        System.out.println("same as staying up to watch every room: " + same);

        timeline.seek(bedtime);
        land.lockTheHouse();
        simulation.advance(LENGTH);
        report("rewound, with the house locked", world);
    }

    private static void report(String when, World world) {
        IntBag all = world.getAspectSubscriptionManager().get(Aspect.all(Farmers.Farmer.class)).getEntities();
        Farmers.Farmer first = world.getMapper(Farmers.Farmer.class).get(all.get(0));
        Raids.Tally raiders = world.getSystem(Raids.class).tally();
        System.out.println(when + ": the first farmer has " + first.harvests + " harvests, " + first.meals + " meals, "
                + first.greetings + " greetings; raiders: " + raiders.shot + " shot, " + raiders.fed + " fed, "
                + raiders.lockedOut + " locked out");
    }
}
