import com.artemis.*;
import dev.offstage.core.*;
import dev.offstage.fidelity.*;
import dev.offstage.fidelity.ballistics.*;
import dev.offstage.fidelity.motion.*;
import dev.offstage.fidelity.walking.*;
import dev.offstage.history.save.*;
import java.util.*;
import java.util.function.*;

/** Version 2 has the rules of version 1, other names and a new field. {@link #get} builds its world, and {@link #toString} describes that. */
public class Village extends BaseSystem implements Supplier<World> {
    public static final Saves SAVES = Saves.builder("village").version(2)
            .update(2, update -> update
                    .renameClass("Village$Villager", Person.class)
                    .renameClass("Village$Sword", Blade.class)
                    .renameClass("Village$Gift", Present.class)
                    .renameField(Person.class, "hp", "health")
                    .renameField(Item.class, "weight", "mass")
                    .renameConstant(Crop.class, "CORN", "MAIZE")
                    .renameAlarm("wake", "rise")
                    .renameGauge("hunger", "appetite")
                    .renameMeeting("trade", "barter")
                    .renameMotion("thrown", "tossed")
                    .renameTracked("ledger", "accounts"))
            .build();

    enum Crop { MAIZE, RYE, WHEAT, WEED }
    abstract static class Item { int mass = 3; int value = 20; }
    static class Blade extends Item {}
    static class Stick extends Item {}
    record Belt(double speed) {}

    public static class Person extends Component {
        int health = 10;
        int gold = 50;
        int thirst = 4;
        int trades;
        int level = 1;
        Crop likes = Crop.MAIZE;
        Map<Crop, Integer> pantry = new EnumMap<>(Map.of(Crop.MAIZE, 2, Crop.WEED, 1));
        List<Item> items = new ArrayList<>(List.of(new Blade(), new Stick()));
        int[] scars = {1, 2};
        Launcher sling;
    }

    public static class Curse extends Component { int strength = 6; }

    record Present(int to, Crop crop) implements Edit {
        public void apply(World world) { world.getMapper(Person.class).get(to).pantry.merge(crop, 1, Integer::sum); }
    }

    record Hex(int on) implements Edit {
        public void apply(World world) { world.getMapper(Curse.class).create(on); }
    }

    static class Rolling implements Motion<Belt> {
        public Class<Belt> layoutType() { return Belt.class; }
        public void step(Belt belt, Body body, Step step) { body.x += belt.speed(); }
    }

    Simulation simulation;
    Rooms rooms;
    Walkers walkers;
    Flights flights;
    Meetings meetings;
    ComponentMapper<Person> people;
    ComponentMapper<Curse> curses;
    Alarm wake;
    Gauge hunger;
    Meeting trade;
    final int[] book = {0, 0};
    int ada;

    public World get() {
        return new World(new WorldConfigurationBuilder()
                .with(Fidelity.builder().motion("tossed", new Ballistics()).motion("belt", new Rolling()).build())
                .with(this)
                .build());
    }

    protected void initialize() {
        simulation.state().track("accounts", book).track("omens", new int[] {13});
        wake = simulation.alarm("rise", e -> { people.get(e).health++; wake.set(e, simulation.tick() + 40); });
        hunger = simulation.gauge("appetite", 0, 1000).onRise(1000, e -> book[1]++);
        trade = meetings.between("barter", Aspect.all(Person.class), Aspect.all(Person.class), 1);
        trade.onMeet((a, b) -> { people.get(a).trades++; book[0]++; });
        meetings.between("fight", Aspect.all(Person.class), Aspect.all(Person.class), 2);
        Alarm nag = simulation.alarm("nag", e -> {});
        Gauge mood = simulation.gauge("mood", 0, 150);
        TileGrid floor = TileGrid.parse(1, "....");
        int town = rooms.create("town", floor, Layout.builder(1000, 4).build(), new Belt(0.01));
        for (int i = 0; i < 2; i++) {
            ada = world.create();
            people.create(ada).sling = flights.using("tossed").launcher(town, new Body().at(1, 1).velocity(0.1, 0));
            walkers.put(ada, town, floor.centre(0, 0));
            wake.set(ada, 40);
            nag.set(ada, 777);
            hunger.set(ada, 0);
            hunger.setRate(ada, 6);
            mood.set(ada, 0);
            mood.setRate(ada, 2);
        }
        flights.launchLight(people.get(ada).sling, 1);
        flights.using("belt").launchLight(town, new Body().at(1, 1), 5000, 2);
    }

    protected void processSystem() {
        if (simulation.tick() % 50 == 5) {
            simulation.input().submit(simulation.tick() + 60, 0, new Present(ada, Crop.MAIZE));
            simulation.input().submit(simulation.tick() + 60, 0, new Hex(ada));
        }
    }

    public String toString() {
        Person it = people.get(ada);
        return "life " + it.health + ", corn " + it.pantry.get(Crop.MAIZE) + ", book " + Arrays.toString(book)
                + ", together " + trade.areTogether(ada - 1, ada) + ", due " + wake.due(ada) + ", fed " + hunger.get(ada)
                + ", flying " + flights.in(rooms.find("town"), new com.artemis.utils.IntBag()).size();
    }
}
