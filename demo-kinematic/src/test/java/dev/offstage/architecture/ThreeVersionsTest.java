package dev.offstage.architecture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.BaseSystem;
import com.artemis.World;
import dev.offstage.core.Phase;
import dev.offstage.core.Simulation;
import dev.offstage.history.save.Replay;
import dev.offstage.history.save.ReplayRecorder;
import dev.offstage.history.save.Saves;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Takes one game through three versions, each compiled from its own source into a class loader of its own. */
class ThreeVersionsTest {
    private static final List<Class<?>> VERSIONS = new ArrayList<>();

    @TempDir
    static Path folder;

    private record Game(BaseSystem village, World world, Saves saves) {
        static Game of(int version) throws ReflectiveOperationException {
            Class<?> type = VERSIONS.get(version - 1);
            Object village = type.getConstructor().newInstance();
            return new Game((BaseSystem) village, (World) ((Supplier<?>) village).get(), (Saves)
                    type.getField("SAVES").get(null));
        }

        Game run(int ticks) {
            IntStream.range(0, ticks).forEach(unused -> world.process());
            return this;
        }

        byte[] save() {
            return saves.capture(world).toBytes();
        }

        List<String> load(byte[] save) {
            return saves.read(save).restore(world).notes();
        }

        Replay open(Path file) {
            Replay replay = Replay.read(saves, file);
            replay.load(world);
            return replay;
        }
    }

    @BeforeAll
    static void compile() throws Exception {
        for (int version = 1; version <= 3; version++) {
            Path classes = Files.createDirectory(folder.resolve("version " + version));
            Path source = Path.of(ThreeVersionsTest.class
                    .getResource("/village/" + version + "/Village.java")
                    .toURI());
            String[] arguments = {
                "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes.toString(), source.toString()
            };
            assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                    .isZero();
            VERSIONS.add(
                    new URLClassLoader(new URL[] {classes.toUri().toURL()}, ThreeVersionsTest.class.getClassLoader())
                            .loadClass("Village"));
        }
    }

    @Test
    void afterRenamesAGameGoesOnAsIfNothingHadChanged() throws ReflectiveOperationException {
        Game first = Game.of(1).run(100);
        Game second = Game.of(2);
        assertThat(second.load(first.save())).containsExactly("Person.level is not in the save, so it was not loaded.");

        assertThat(second.run(200).village())
                .hasToString(first.run(200).village().toString());
        assertThat(second.world().getSystem(Simulation.class).digest())
                .isEqualTo(
                        Game.of(2).run(300).world().getSystem(Simulation.class).digest());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theThirdVersionKeepsAllProgressWhetherOrNotThePlayerHadTheSecond(boolean hadTheSecond)
            throws ReflectiveOperationException {
        byte[] save = Game.of(1).run(100).save();
        if (hadTheSecond) {
            Game second = Game.of(2);
            second.load(save);
            save = second.save();
        }
        Game third = Game.of(3);
        assertThat(third.load(save))
                .filteredOn(note -> !note.startsWith("Person.level"))
                .containsExactlyInAnyOrder(
                        "gauge 'appetite' was beyond its new bounds for 2 entities, and was brought within them.",
                        "Flights with a motion that was dropped have ended. Light ones that were deleted: 1. Entities that are now in no room: 0.");
        Game again = Game.of(3);
        assertThat(again.load(third.save())).as("its own saves need no update").isEmpty();

        assertThat(List.of(third, again))
                .allSatisfy(
                        game -> assertThat(game.run(19).village())
                                .hasToString(
                                        "life 12, corn 4, book [1, 2], together true, due 120, fed 500, flying 1; coins 50,"
                                                + " past [1, 2] 6 777 150 13, thirst 4, pantry [MAIZE], masses [3000], rooms 2, sling tossed"));
    }

    @Test
    void withoutItsUpdateTheLoadIsRefusedAndSaysWhatToDo() throws ReflectiveOperationException {
        byte[] save = Game.of(1).run(100).save();
        World second = Game.of(2).world();
        Saves.Builder saves = Saves.builder("village").version(2);

        assertThatThrownBy(() -> saves.build().read(save).restore(second))
                .hasMessageContainingAll("'thrown'", "renameMotion");
        saves.update(2, update -> update.renameMotion("thrown", "tossed"));
        assertThatThrownBy(() -> saves.build().read(save).restore(second))
                .hasMessageContainingAll(
                        "renameClass(\"Village$Villager\", Person.class)",
                        "renameAlarm(\"wake\", \"rise\")",
                        "renameMeeting(\"trade\", \"barter\")");
    }

    private static Path replayOfTheFirst(String name) throws ReflectiveOperationException {
        Game first = Game.of(1);
        try (ReplayRecorder recorder =
                ReplayRecorder.of(first.saves(), first.world()).checkEvery(10).start(folder.resolve(name))) {
            first.run(300);
        }
        return folder.resolve(name);
    }

    @Test
    void aReplayVerifiesAfterRenamesAndSaysWhatItCouldNotCheck() throws ReflectiveOperationException {
        Path file = replayOfTheFirst("renames.replay");
        Replay replay = Game.of(2).open(file);
        assertThat(replay.play()).as("%s", replay.divergence()).isTrue();
        assertThat(replay.verifiedTick()).isEqualTo(300);
        assertThat(replay.uncheckedFields())
                .containsExactly(
                        "Company", "Company.seconds", "Person.level", "Room.layout", "Villager.sling", "motion");

        Game otherRules = Game.of(2);
        Simulation simulation = otherRules.world().getSystem(Simulation.class);
        Replay diverging = otherRules.open(file);
        simulation.on(Phase.ALARMS, () -> {
            if (simulation.tick() == 33) {
                otherRules.world().delete(simulation.entity(2));
            }
        });
        assertThat(diverging.play()).isFalse();
        assertThat(diverging.divergence().orElseThrow()).startsWith("Tick 40 differs");
        assertThat(diverging.differingFields()).contains("Villager.hp", "Villager.items", "alarm 'wake'");
    }

    @Test
    void aReplayRunsTheMigrationsAndSkipsDroppedCommands() throws ReflectiveOperationException {
        Game third = Game.of(3);
        Replay replay = third.open(replayOfTheFirst("migrations.replay"));
        while (!replay.isAtEnd()) {
            replay.play(); // Its rules differ, so some checks do.
        }
        assertThat(third.village().toString()).startsWith("life 17, corn 7").contains("coins 50", "rooms 2");
        assertThat(replay.uncheckedFields()).contains("Curse.strength", "Villager.gold", "Villager.items");
    }
}
