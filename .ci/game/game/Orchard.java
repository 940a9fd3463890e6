package game;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.managers.TagManager;
import com.artemis.utils.IntBag;
import dev.offstage.core.Alarm;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Facet;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Flight;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Levels;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.ballistics.Shape;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.history.History;
import game.Parts.Barn;
import game.Parts.Bird;
import game.Parts.Crate;
import game.Parts.Fruit;
import game.Parts.Grade;
import game.Parts.Sprite;
import java.util.List;
import java.util.Random;

/** Fruit is thrown into a barn, and birds come and go. It uses only what the first release has. */
public final class Orchard extends BaseSystem {
    private Simulation simulation;
    private Rooms rooms;
    private Flights flights;
    private TagManager tags;
    private ComponentMapper<Barn> barns;
    private ComponentMapper<Bird> birds;
    private Alarm leave;
    private final Random random = new Random(7);
    private int yard;

    static World buildWorld(History history) {
        Facet sprites = Facet.of(Levels.only(Level.REAL), Aspect.all(Flight.class), Sprite.class);
        Orchard orchard = new Orchard();
        World world = new World(new WorldConfigurationBuilder()
                .with(orchard, new TagManager())
                .with(Core.builder().state(state -> state.track("random", orchard.random)).build())
                .with(Fidelity.builder().motion(new Ballistics()).facet(sprites).build(), history)
                .build());
        world.setDelta(1 / 64f);
        return world;
    }

    @Override
    protected void initialize() {
        Shape door = Shape.rectangle(230, 400, 60, 20);
        yard = rooms.create("yard", Layout.builder(640, 480).gravity(0, 600).sensor(0, door).build());
        int building = world.create();
        barns.create(building);
        tags.register("barn", building);
        rooms.bind(yard, 0, building);
        leave = simulation.alarm("leave", world::delete);
        flights.onArrival(arrival -> {
            if (arrival.recipient() == tags.getEntityId("barn")) {
                store(barn());
                world.delete(arrival.entity());
            }
        });
    }

    Barn barn() {
        return barns.get(tags.getEntityId("barn"));
    }

    void watch() {
        rooms.focus(yard);
    }

    private void store(Barn barn) {
        Fruit fruit = Fruit.values()[random.nextInt(3)];
        int day = (int) simulation.tick() / 7;
        barn.crates().add(new Crate(simulation.tick(), fruit, day, List.of("a", "b", "c" + day), new int[] {day}));
        barn.stock.merge(fruit, 1, Integer::sum);
        barn.sales.merge("day " + day, barn.grade.price, Integer::sum);
        barn.days.add(day);
        barn.debts.addTo("buyer " + day % 20, barn.bargain.price);
        barn.prices.add(day);
        barn.ledger[day % barn.ledger.length] += random.nextLong();
        barn.grade = barn.grade == Grade.FINE ? Grade.POOR : Grade.FINE;
        barn.bargain = new Grade(day);
    }

    @Override
    protected void processSystem() {
        if (simulation.tick() % 10 == 0) {
            flights.launch(world.create(), yard, new Body().at(100, 400).aim(-45, 300).radius(4));
        }
        if (simulation.tick() % 25 == 0) {
            int bird = world.create();
            birds.create(bird).appetite = (int) (10 * random.nextGaussian());
            leave.set(bird, simulation.tick() + 90);
        }
        IntBag flock = world.getAspectSubscriptionManager().get(Aspect.all(Bird.class)).getEntities();
        for (int i = 0; i < flock.size(); i++) {
            Bird bird = birds.get(flock.get(i));
            bird.place.add(random.nextDouble(), 1);
            barn().coins -= bird.appetite;
        }
    }
}
