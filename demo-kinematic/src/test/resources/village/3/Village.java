import com.artemis.*;
import dev.offstage.core.*;
import dev.offstage.fidelity.*;
import dev.offstage.fidelity.ballistics.*;
import dev.offstage.fidelity.motion.*;
import dev.offstage.fidelity.walking.*;
import dev.offstage.history.save.*;
import java.util.*;
import java.util.function.*;

/** Version 3 drops one of everything, changes its rules and uses old names again. {@link #get} builds its world, and {@link #toString} describes that. */
public class Village extends BaseSystem implements Supplier<World> {
    public static final Saves SAVES = Saves.builder("village").version(3)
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
            .update(3, update -> update
                    .dropClass("Village$Curse")
                    .dropClass("Village$Stick")
                    .dropClass("Village$Hex")
                    .dropField(Person.class, "gold")
                    .dropField(Person.class, "thirst")
                    .dropField(Person.class, "scars")
                    .dropConstant(Crop.class, "WEED")
                    .dropAlarm("nag")
                    .dropGauge("mood")
                    .dropMeeting("fight")
                    .dropMotion("belt")
                    .dropTracked("omens")
                    .renameAlarm("rise", "wake")
                    .migrate(Item.class, item -> item.set("mass", (Integer) item.get("mass") * 1000))
                    .migrateWorld((world, old) -> world.getSystem(Village.class).catchUp(old)))
            .build();

    enum Crop { MAIZE, RYE, WHEAT }
    abstract static class Item { int mass = 3000; int value = 20; }
    static class Blade extends Item {}

    public static class Person extends Component {
        int health = 10;
        int trades;
        int level = 1;
        Crop likes = Crop.MAIZE;
        Map<Crop, Integer> pantry = new EnumMap<>(Map.of(Crop.MAIZE, 2));
        List<Item> items = new ArrayList<>(List.of(new Blade()));
        Launcher sling;
    }

    /** Not the class that had this name in version 1. */
    public static class Villager extends Component { long coins; String past = ""; }

    record Present(int to, Crop crop) implements Edit {
        public void apply(World world) { world.getMapper(Person.class).get(to).pantry.merge(crop, 1, Integer::sum); }
    }

    Simulation simulation;
    Rooms rooms;
    Walkers walkers;
    Flights flights;
    Meetings meetings;
    ComponentMapper<Person> people;
    ComponentMapper<Villager> villagers;
    Gauge thirst;
    Alarm wake;
    Gauge hunger;
    Meeting trade;
    final int[] book = {0, 0};
    int ada;

    public World get() {
        return new World(new WorldConfigurationBuilder()
                .with(Fidelity.builder().motion("tossed", new Ballistics()).build())
                .with(this)
                .build());
    }

    protected void initialize() {
        simulation.state().track("accounts", book);
        wake = simulation.alarm("wake", e -> { people.get(e).health++; wake.set(e, simulation.tick() + 40); });
        hunger = simulation.gauge("appetite", 0, 500).onRise(500, e -> book[1]++);
        trade = meetings.between("barter", Aspect.all(Person.class), Aspect.all(Person.class), 1);
        trade.onMeet((a, b) -> { people.get(a).trades++; book[0]++; });
        thirst = simulation.gauge("thirst", 0, 100);
        TileGrid floor = TileGrid.parse(1, "....");
        int town = rooms.create("town", floor, Layout.builder(1000, 4).build());
        for (int i = 0; i < 2; i++) {
            ada = world.create();
            people.create(ada).sling = flights.using("tossed").launcher(town, new Body().at(1, 1).velocity(0.1, 0));
            walkers.put(ada, town, floor.centre(0, 0));
            wake.set(ada, 40);
            hunger.set(ada, 0);
            hunger.setRate(ada, 6);
        }
        flights.launchLight(people.get(ada).sling, 1);
        rooms.create("harbour", floor);
    }

    void catchUp(OldSave old) {
        old.components(Person.class).forEach((entity, person) -> {
            Villager villager = villagers.create(entity);
            villager.coins = person.get("gold", long.class);
            SavedObject curse = old.components("Village$Curse").get(entity);
            villager.past = Arrays.toString(person.get("scars", int[].class)) + " " + (curse == null ? 0 : curse.get("strength"))
                    + " " + old.alarms("nag").get(entity) + " " + old.gauges("mood").get(entity)
                    + " " + old.tracked("omens").orElseThrow().get("value", int[].class)[0];
            thirst.set(entity, (Integer) person.get("thirst"));
        });
        rooms.create("harbour", TileGrid.parse(1, "...."));
    }

    protected void processSystem() {
        if (simulation.tick() % 50 == 5) {
            simulation.input().submit(simulation.tick() + 60, 0, new Present(ada, Crop.MAIZE));
        }
    }

    public String toString() {
        Person it = people.get(ada);
        return "life " + it.health + ", corn " + it.pantry.get(Crop.MAIZE) + ", book " + Arrays.toString(book)
                + ", together " + trade.areTogether(ada - 1, ada) + ", due " + wake.due(ada) + ", fed " + hunger.get(ada)
                + ", flying " + flights.in(rooms.find("town"), new com.artemis.utils.IntBag()).size()
                + "; coins " + villagers.get(ada).coins + ", past " + villagers.get(ada).past + ", thirst " + thirst.get(ada)
                + ", pantry " + it.pantry.keySet() + ", masses " + it.items.stream().map(item -> item.mass).toList()
                + ", rooms " + rooms.all().length + ", sling " + flights.motion(flights.launchLight(it.sling, 3));
    }
}
