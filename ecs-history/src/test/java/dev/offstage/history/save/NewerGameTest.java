package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An old save in a game whose classes have changed. The old classes stand here under other names. */
public class NewerGameTest {
    enum OldClass {
        FIGHTER,
        MAGE
    }

    record OldStats(byte luck, String motto, int strength) {}

    public static class OldHero extends Component {
        int gold = 70_000;
        float speed = 1.5f;
        int[] scores = {1, -2};
        int hitPoints = 12;
        String obsolete = "x";
        OldClass role = OldClass.MAGE;
        List<OldStats> stats = List.of(new OldStats((byte) -3, "onward", 5));
    }

    public static class Retired extends Component {}

    enum NewClass {
        THIEF,
        WIZARD,
        FIGHTER
    }

    record NewStats(long strength, double charm, int luck) {}

    public static class NewHero extends Component {
        long gold;
        double speed;
        long[] scores;
        float health;
        int level = 1;
        NewClass role;
        List<NewStats> stats;
    }

    public static class PoorHero extends Component {
        short gold;
    }

    private final World world = new World(new Core().addTo(new WorldConfiguration()));
    private Path file;
    private int hero;

    @BeforeEach
    void saveWithTheOldGame(@TempDir Path folder) {
        World old = new World(new Core().addTo(new WorldConfiguration()));
        hero = old.create();
        old.edit(hero).add(new OldHero()).add(new Retired());
        old.getSystem(Simulation.class).alarm("rest", entity -> {}).set(hero, 9);
        file = folder.resolve("hero.sav");
        Saves.builder("quest").build().save(old, file);
    }

    private static Saves.Builder newGame() {
        return Saves.builder("quest")
                .version(3)
                .renamed(OldHero.class.getName(), NewHero.class)
                .renamed(OldStats.class.getName(), NewStats.class)
                .renamed(OldClass.class.getName(), NewClass.class);
    }

    @Test
    void fieldsFollowTheirNamesAndNothingIsDroppedInSilence() {
        world.getSystem(Simulation.class).state().derived(Retired.class).track("weather", new int[] {4});
        Saves saves = newGame()
                .update(2, update -> update.dropField(NewHero.class, "obsolete").dropField(NewStats.class, "motto"))
                .migration(3, NewHero.class, saved -> saved.set("health", (Integer) saved.get("health") / 16f))
                .migration(
                        2,
                        NewHero.class,
                        saved -> saved.rename("hitPoints", "health")
                                .set("role", saved.get("role").equals("MAGE") ? NewClass.WIZARD : saved.get("role")))
                .build();
        LoadReport report = saves.load(world, file);
        NewHero loaded = world.getMapper(NewHero.class).get(hero);
        assertThat(List.of(loaded.gold, loaded.speed, loaded.health, loaded.level, loaded.role))
                .containsExactly(70_000L, 1.5, 0.75f, 1, NewClass.WIZARD);
        assertThat(loaded.scores).containsExactly(1, -2);
        assertThat(loaded.stats).containsExactly(new NewStats(5, 0, -3));
        assertThat(report.savedVersion()).isEqualTo(1);
        assertThat(report.notes())
                .containsExactlyInAnyOrder(
                        "NewHero.level is not in the save, so it was not loaded.",
                        "NewStats.charm is not in the save, so it was not loaded.",
                        Retired.class.getName() + " is no longer saved state, so it was dropped from 1 entity.",
                        "alarm:rest is no longer saved state, so it was dropped from 1 entity.",
                        "weather is not in the save, so it keeps its value.");

        saves.save(world, file);
        assertThat(saves.load(world, file).notes()).isEmpty();
        assertThat(world.getMapper(NewHero.class).get(hero).health)
                .as("migrated once")
                .isEqualTo(0.75f);
    }

    @Test
    void aValueThatNoLongerFitsAsksForAMigration() {
        assertThatThrownBy(() -> newGame()
                        .update(
                                2,
                                update -> update.dropField(NewHero.class, "obsolete")
                                        .dropField(NewHero.class, "hitPoints"))
                        .build()
                        .load(world, file))
                .hasMessageContainingAll(
                        "NewHero.role was saved as MAGE, which NewClass no longer has", "renameConstant");
        assertThatThrownBy(() -> Saves.builder("quest")
                        .renamed(OldHero.class.getName(), PoorHero.class)
                        .build()
                        .load(world, file))
                .hasMessageEndingWith("PoorHero.gold was saved as 70000, which a short cannot hold: add a migration.");
        assertThatThrownBy(() -> newGame()
                        .migration(2, NewHero.class, saved -> saved.remove("gould"))
                        .build()
                        .load(world, file))
                .hasMessageContaining("gould, but the save has only");
    }
}
