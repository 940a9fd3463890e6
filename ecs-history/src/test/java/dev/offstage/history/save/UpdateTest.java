package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ObjectMap;
import dev.offstage.core.Core;
import dev.offstage.core.Gauge;
import dev.offstage.core.Simulation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules of updates, one at a time. A class of the old game stands here under another name, or is given one. */
public class UpdateTest {
    private final World old = newWorld();
    private final World next = newWorld();
    private final int hero = old.create();

    private static World newWorld(BaseSystem... systems) {
        return new World(
                new WorldConfigurationBuilder().with(new Core()).with(systems).build());
    }

    private static Simulation simulation(World world) {
        return world.getSystem(Simulation.class);
    }

    private static byte[] saveOf(World world) {
        return Saves.builder("game").build().capture(world).toBytes();
    }

    private LoadReport load(Consumer<Update> update) {
        return Saves.builder("game")
                .version(2)
                .update(2, update)
                .build()
                .read(saveOf(old))
                .restore(next);
    }

    public static class OldPurse extends Component {
        int gold = 500;
        int gems = 7;
    }

    public static class Purse extends Component {
        int coins;
        int gems;
    }

    @Test
    void aFieldThatLooksRenamedIsRefusedUntilTheGameSaysWhichItIs() {
        old.edit(hero).create(OldPurse.class);
        Function<Update, Update> moved = update -> update.renameClass(OldPurse.class.getName(), Purse.class);
        assertThatThrownBy(() -> load(update -> update.renameClass(OldPurse.class.getName(), Purse.class)))
                .hasMessageContainingAll(
                        "Purse.gold",
                        "renameField(Purse.class, \"gold\", \"coins\")",
                        "dropField(Purse.class, \"gold\")");

        assertThat(load(update -> moved.apply(update).dropField(Purse.class, "gold"))
                        .notes())
                .containsExactly("Purse.coins is not in the save, so it was not loaded.");
        assertThat(load(update -> moved.apply(update).renameField(Purse.class, "gold", "coins"))
                        .notes())
                .isEmpty();
        assertThat(next.getMapper(Purse.class).get(hero).coins).isEqualTo(500);
    }

    @Test
    void theRenamesOfOneVersionAreSimultaneousAndOverwriteNothing() {
        old.edit(hero).create(OldPurse.class);
        load(update -> update.renameField(OldPurse.class, "gold", "gems").renameField(OldPurse.class, "gems", "gold"));
        assertThat(next.getMapper(OldPurse.class).get(hero).gems).isEqualTo(500);
        assertThatThrownBy(() -> load(update -> update.renameField(OldPurse.class, "gold", "gems")))
                .hasMessageContaining("renamed to gems, which the save has too");

        List.of("a", "b")
                .forEach(key -> simulation(old).alarm(key, entity -> {}).set(hero, 9));
        simulation(next).alarm("b", entity -> {});
        assertThatThrownBy(() -> load(update -> update.renameAlarm("a", "b"))).hasMessageContaining("has both");
    }

    @Test
    void anAlarmGaugeOrTrackedStateThatLooksRenamedIsRefused() {
        simulation(old).alarm("wake", entity -> {}).set(hero, 9);
        simulation(old).gauge("hunger", 0, 9).set(hero, 3);
        simulation(old).state().track("score", new int[] {4});
        assertThat(load(update -> {}).notes()).as("nothing is new").hasSize(3);

        simulation(next).alarm("rise", entity -> {});
        simulation(next).gauge("appetite", 0, 9);
        simulation(next).state().track("points", new int[1]);
        assertThatThrownBy(() -> load(update -> {}))
                .hasMessageContainingAll(
                        "renameAlarm(\"wake\", \"rise\")",
                        "renameGauge(\"hunger\", \"appetite\")",
                        "dropTracked(\"score\")");
    }

    @Test
    void whatTheOldGameHadWithoutUsingItIsNotNew() {
        simulation(old).alarm("wake", entity -> {}).set(hero, 9);
        List.of(old, next).forEach(world -> simulation(world).alarm("unused", entity -> {}));
        assertThat(load(update -> {}).notes())
                .containsExactly("alarm:wake is no longer saved state, so it was dropped from 1 entity.");
    }

    @Test
    void aRenameWithoutAVersionLeavesANewClassOfTheOldNameAlone() {
        old.edit(hero).create(OldPurse.class);
        Saves saves = Saves.builder("game")
                .renamed(OldPurse.class.getName(), Purse.class)
                .build();
        saves.read(saves.capture(old).toBytes()).restore(next);
        assertThat(next.getMapper(OldPurse.class).has(hero)).isTrue();
    }

    enum Crop {
        WHEAT,
        RYE,
        WEED
    }

    public static class Barn extends Component {
        Map<Crop, Integer> stock = new EnumMap<>(Map.of(Crop.WHEAT, 3, Crop.WEED, 1));
        Set<Crop> one = Collections.singleton(Crop.WEED);
        Array<Crop> row = Array.with(Crop.WEED, Crop.RYE);
        Crop[] plots = {Crop.WEED, Crop.RYE};
        Crop favourite = Crop.WEED;
        ObjectMap<Crop, String> labels;
    }

    @Test
    void aDroppedValueLeavesCollectionsAndIsNullElsewhere() {
        Barn saved = old.edit(hero).create(Barn.class);
        assertThat(load(update -> update.dropConstant(Crop.class, "WEED")).notes())
                .isEmpty();

        Barn barn = next.getMapper(Barn.class).get(hero);
        assertThat(barn.stock).isEqualTo(Map.of(Crop.WHEAT, 3));
        assertThat(barn.one).isEmpty();
        assertThat(barn.row).containsExactly(Crop.RYE);
        assertThat(barn.plots).containsExactly(null, Crop.RYE);
        assertThat(barn.favourite).isNull();

        saved.labels = new ObjectMap<>();
        saved.labels.put(Crop.WEED, "pull up");
        assertThatThrownBy(() -> load(update -> update.dropConstant(Crop.class, "WEED")))
                .hasMessageContainingAll("Barn.labels", "cannot be taken out");
    }

    @Test
    void mergedConstantsLoseNoEntry() {
        old.edit(hero).create(Barn.class);
        assertThatThrownBy(() -> load(update -> update.renameConstant(Crop.class, "WEED", "WHEAT")))
                .hasMessageContainingAll("Barn.stock", "now both WHEAT");
    }

    @Test
    @SuppressWarnings("unchecked")
    void aMigrationSeesTheNamesOfItsOwnVersionAndMayResizeACollection() {
        old.edit(hero).create(Barn.class);
        List<Object> seen = new ArrayList<>();
        Saves.builder("game")
                .version(3)
                .update(
                        2,
                        update -> update.renameConstant(Crop.class, "WHEAT", "CORN")
                                .migrate(Barn.class, barn -> {
                                    List<Object> stock = (List<Object>) barn.get("stock");
                                    seen.addAll(stock);
                                    stock.subList(2, 4).clear();
                                    ((List<Object>) barn.get("row")).add("CORN");
                                    barn.set("favourite", "CORN");
                                }))
                .update(3, update -> update.renameConstant(Crop.class, "CORN", "RYE"))
                .build()
                .read(saveOf(old))
                .restore(next);

        Barn barn = next.getMapper(Barn.class).get(hero);
        assertThat(seen).containsExactly("CORN", 3, "WEED", 1);
        assertThat(barn.stock).isEqualTo(Map.of(Crop.RYE, 3));
        assertThat(barn.row).containsExactly(Crop.WEED, Crop.RYE, Crop.RYE);
        assertThat(barn.favourite).isEqualTo(Crop.RYE);
    }

    @Test
    void aMigrationOfTheWorldThatThrowsLeavesTheWorldItsInputAndItsTimelineAsTheyWere() {
        Orchard saved = new Orchard().run(40);
        Orchard running = new Orchard().run(21);
        Orchard twin = new Orchard().run(21);
        List.of(running, twin).forEach(game -> game.simulation.input().submit(25, 0, World::create));
        Saves saves = Saves.builder("game")
                .version(2)
                .update(
                        2,
                        update -> update.migrateWorld((world, save) -> {
                            world.create();
                            throw new IllegalStateException("no such room");
                        }))
                .build();

        assertThatThrownBy(() -> saves.read(saveOf(saved.world)).restore(running.world))
                .hasMessageContainingAll("the migration of the world to version 2", "no such room");
        assertThat(running.run(30).simulation.digest())
                .isEqualTo(twin.run(30).simulation.digest());
        List.of(running, twin).forEach(game -> game.timeline.seek(10));
        assertThat(running.run(30).simulation.digest())
                .isEqualTo(twin.run(30).simulation.digest());
    }

    /** Levels below zero are falls. The value is 100 at first, and rises to 700 before the save. */
    @ParameterizedTest
    @CsvSource({
        "1000, 1000,    500, 500,       500,  500, 1",
        "1000, 900,     1000, 600,      700,  600, 0",
        "1000, 500,     1000, 400,      700,  '',  0",
        "1000, 500,     1000, 600,      700,  '',  0",
        "1000, 500,     1000, 500 650,  700,  650, 0",
        "1000, 500,     1000, 300 500,  700,  300, 0",
        "1000, 900,     1000, 900 -800, 700,  -800, 0",
        "600,  600,     1000, 600 650,  600,  '',  0"
    })
    void aGaugeBeyondNewBoundsOrThresholdsIsHeardOnce(
            long oldMax, String oldLevels, long max, String levels, long value, String heard, int notes) {
        List<String> calls = new ArrayList<>();
        Gauge before = gauge(old, oldMax, oldLevels, new ArrayList<>());
        Gauge after = gauge(next, max, levels, calls);
        before.set(hero, 100);
        before.setRate(hero, 100);
        IntStream.range(0, 6).forEach(tick -> old.process());

        assertThat(load(update -> {}).notes()).hasSize(notes);
        assertThat(after.get(hero)).isEqualTo(value);
        after.setRate(hero, 0);
        IntStream.range(0, 3).forEach(tick -> next.process());
        assertThat(String.join(" ", calls)).isEqualTo(heard);
    }

    private static Gauge gauge(World world, long max, String levels, List<String> calls) {
        Gauge gauge = simulation(world).gauge("hunger", 0, max);
        for (String level : levels.split(" ", -1)) {
            if (level.startsWith("-")) {
                gauge.onFall(-Long.parseLong(level), entity -> calls.add(level));
            } else {
                gauge.onRise(Long.parseLong(level), entity -> calls.add(level));
            }
        }
        return gauge;
    }

    static final class Founder extends BaseSystem {
        private final int entities;

        Founder(int entities) {
            this.entities = entities;
        }

        @Override
        protected void initialize() {
            IntStream.range(0, entities).forEach(unused -> world.create());
        }

        @Override
        protected void processSystem() {}
    }

    @Test
    void newEntitiesOfInitializeThatALoadRemovesAreReportedUnlessAMigrationMakesThem() {
        World played = newWorld(new Founder(2));
        played.delete(simulation(played).entity(1));
        byte[] save = saveOf(played);
        Saves.Builder saves = Saves.builder("game").version(2);

        assertThat(saves.build().read(save).restore(newWorld(new Founder(2))).notes())
                .isEmpty();
        assertThat(saves.build().read(save).restore(newWorld(new Founder(3))).notes())
                .singleElement()
                .asString()
                .startsWith("The load removed 1 entity that this version makes in initialize()");
        saves.update(2, update -> update.migrateWorld((world, unused) -> world.create()));
        assertThat(saves.build().read(save).restore(newWorld(new Founder(3))).notes())
                .isEmpty();
    }

    static final class Score extends BaseSystem {
        int points;

        @Override
        protected void processSystem() {
            points++;
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSystemKeepsItsStateWhenTheGameBeginsOrCeasesToDeclareIt(boolean declaredBefore) {
        World before = newWorld(new Score());
        World after = newWorld(new Score());
        simulation(declaredBefore ? before : after).state().trackSystems();
        before.process();

        assertThat(Saves.builder("game")
                        .build()
                        .read(saveOf(before))
                        .restore(after)
                        .notes())
                .isEmpty();
        assertThat(after.getSystem(Score.class).points).isOne();
    }

    @Test
    void aMigrationThatSetsAFieldWhichTheClassLacksIsRefused() {
        old.edit(hero).create(OldPurse.class);
        assertThatThrownBy(() -> load(update -> update.migrate(OldPurse.class, saved -> saved.set("glod", 1))))
                .hasMessageContainingAll("sets OldPurse.glod", "gold");

        Saves.builder("game")
                .version(3)
                .update(
                        2,
                        update -> update.migrate(
                                OldPurse.class, saved -> saved.remove("gold").set("silver", 1)))
                .update(3, update -> update.renameField(OldPurse.class, "silver", "gold"))
                .build()
                .read(saveOf(old))
                .restore(next);
        assertThat(next.getMapper(OldPurse.class).get(hero).gold).isEqualTo(1);
    }

    @Test
    void aNewThresholdBeforeOneThatWasHeardIsHeardOnce() {
        simulation(old).gauge("heat", 0, 100).onRise(50, entity -> {}).set(hero, 60);
        simulation(old).gauge("fuel", 0, 100).onFall(50, entity -> {}).set(hero, 40);
        old.process();
        List<String> heard = new ArrayList<>();
        Gauge heat = simulation(next).gauge("heat", 0, 100);
        Gauge fuel = simulation(next).gauge("fuel", 0, 100);
        for (int level : new int[] {30, 50, 70}) {
            heat.onRise(level, entity -> heard.add("heat " + level));
            fuel.onFall(level, entity -> heard.add("fuel " + level));
        }

        assertThat(load(update -> {}).notes()).isEmpty();
        next.process();

        assertThat(heard).containsExactlyInAnyOrder("heat 30", "fuel 70");
    }
}
