package example;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import dev.offstage.core.Alarm;
import dev.offstage.core.Gauge;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Meetings;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.Walkers;
import dev.offstage.fidelity.walking.WalkEvent;
import java.util.stream.IntStream;
import org.joml.Vector2d;

/** Four farmers harvest their plots when those are ripe, eat when they are hungry, and otherwise stay in bed. */
final class Farmers extends BaseSystem {
    static final int HOUR = 3600;

    public static final class Farmer extends Component {
        int plot;
        int bed;
        int harvests;
        int meals;
        int greetings;
    }

    private Simulation simulation;
    private Rooms rooms;
    private Walkers walkers;
    private Meetings meetings;
    private Land land;
    private ComponentMapper<Farmer> farmers;
    private Gauge hunger;
    private Gauge growth;
    private Alarm retry;

    @Override
    protected void initialize() {
        hunger = simulation.gauge("hunger", 0, 8 * HOUR).onRise(5 * HOUR, this::decide);
        growth = simulation.gauge("growth", 0, 3 * HOUR).onRise(3 * HOUR, this::decide);
        retry = simulation.alarm("retry", this::decide);
        walkers.on(WalkEvent.ARRIVED, this::arrived);
        walkers.on(WalkEvent.UNREACHABLE, entity -> {
            if (farmers.has(entity)) {
                retry.set(entity, simulation.tick() + HOUR);
            }
        });
        meetings.between("greeting", Aspect.all(Farmer.class), Aspect.all(Farmer.class), 0.9)
                .onMeet((one, other) -> {
                    farmers.get(one).greetings++;
                    farmers.get(other).greetings++;
                });
        IntStream.range(0, 4).forEach(this::hire);
        simulation.sleeps(this);
    }

    @Override
    protected void processSystem() {}

    private void hire(int number) {
        int entity = world.create();
        Farmer farmer = farmers.create(entity);
        farmer.plot = number;
        farmer.bed = 2 * number;
        walkers.put(entity, land.house, Land.OPEN.centre(farmer.bed, 4));
        walkers.setSpeed(entity, 0.02);
        walkers.setKeys(entity, Land.HOUSE_KEY);
        hunger.set(entity, 500 * number);
        hunger.setRate(entity, 1);
        growth.set(entity, 200 * number); // Of the farmer's own plot.
        growth.setRate(entity, 1);
    }

    private void decide(int entity) {
        Farmer farmer = farmers.get(entity);
        if (hunger.get(entity) >= 5 * HOUR) {
            walkers.send(entity, land.house, Land.TABLE);
        } else if (growth.get(entity) == 3 * HOUR) {
            walkers.send(entity, land.field, Land.OPEN.centre(6, farmer.plot));
        } else {
            walkers.send(entity, land.house, Land.OPEN.centre(farmer.bed, 4));
        }
    }

    private void arrived(int entity) {
        if (!farmers.has(entity)) {
            return;
        }
        if (rooms.roomOf(entity) == land.field) {
            farmers.get(entity).harvests++;
            growth.set(entity, 0);
            decide(entity);
        } else if (walkers.position(entity, new Vector2d()).equals(Land.TABLE)) {
            farmers.get(entity).meals++;
            hunger.set(entity, 0);
            decide(entity);
        }
    }
}
