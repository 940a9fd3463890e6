package example;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import dev.offstage.core.Alarm;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Meetings;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.Walkers;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.walking.WalkEvent;
import org.joml.Vector2d;

/** Every two hours a raider makes for the table. A trap in the field shoots at it, and does not always hit. */
final class Raids extends BaseSystem {
    public static final class Raider extends Component {}

    public static final class Arrow extends Component {}

    /** The woods keep count of what became of their raiders. */
    public static final class Tally extends Component {
        int shot;
        int fed;
        int lockedOut;
    }

    private Simulation simulation;
    private Rooms rooms;
    private Walkers walkers;
    private Flights flights;
    private Meetings meetings;
    private Land land;
    private ComponentMapper<Raider> raiders;
    private ComponentMapper<Arrow> arrows;
    private ComponentMapper<Tally> tallies;
    private Alarm raid;

    @Override
    protected void initialize() {
        tallies.create(land.woods);
        raid = simulation.alarm("raid", this::raid);
        raid.set(land.woods, Farmers.HOUR);
        walkers.on(WalkEvent.ENTERED, this::entered);
        walkers.on(WalkEvent.ARRIVED, entity -> leave(entity, () -> tally().fed++));
        walkers.on(WalkEvent.UNREACHABLE, entity -> leave(entity, () -> tally().lockedOut++));
        meetings.between("hit", Aspect.all(Arrow.class), Aspect.all(Raider.class), 0.5)
                .onMeet((arrow, raider) -> {
                    tally().shot++;
                    world.delete(arrow);
                    world.delete(raider);
                });
        simulation.sleeps(this);
    }

    @Override
    protected void processSystem() {}

    Tally tally() {
        return tallies.get(land.woods);
    }

    private void raid(int woods) {
        int raider = world.create();
        raiders.create(raider);
        walkers.put(raider, woods, new Vector2d(7.5, 0.5));
        walkers.send(raider, land.house, Land.TABLE, 0.03);
        raid.set(woods, simulation.tick() + 2 * Farmers.HOUR);
    }

    private void entered(int entity) {
        if (raiders.has(entity) && rooms.roomOf(entity) == land.field) {
            int arrow = world.create();
            arrows.create(arrow);
            int aim = simulation.dice().roll(simulation.stableId(entity), 0, 4);
            flights.launch(arrow, land.field, new Body().at(5, 2.5).aim(20 * aim - 40, 6));
        }
    }

    private void leave(int entity, Runnable count) {
        if (raiders.has(entity)) {
            count.run();
            world.delete(entity);
        }
    }
}
