package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import dev.offstage.core.state.Immutable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reading a save on another thread leaves little for the world's, and changes nothing about the result. */
public class BackgroundLoadTest {
    private static final Map<String, Set<String>> THREADS = new ConcurrentHashMap<>();
    private static final Saves SAVES = Saves.builder("maze").build();

    private static void made(String what) {
        THREADS.computeIfAbsent(what, unused -> ConcurrentHashMap.newKeySet())
                .add(Thread.currentThread().getName());
    }

    record Wall(int length, List<String> marks) {
        static final Wall OUTER = new Wall(99, List.of("outer"));

        Wall {
            made("wall");
        }
    }

    static final class Dice {
        int side;

        Dice() {
            made("dice");
        }
    }

    record Trap(Dice dice) {}

    @Immutable
    record Plan(List<Wall> walls) {}

    public static class Cell extends Component {
        Plan plan;
        Wall wall;
        Trap trap;
    }

    private final World saved = newWorld();
    private final World loaded = newWorld();
    private Path file;

    private static World newWorld() {
        World world = new World(new WorldConfigurationBuilder().with(new Core()).build());
        world.getMapper(Cell.class);
        return world;
    }

    private static long digest(World world) {
        return world.getSystem(Simulation.class).digest();
    }

    @BeforeEach
    void save(@TempDir Path folder) {
        for (int i = 0; i < 600; i++) {
            Cell cell = saved.getMapper(Cell.class).create(saved.create());
            cell.wall = new Wall(i, List.of("a"));
            cell.plan = new Plan(List.of(cell.wall, i % 2 == 0 ? Wall.OUTER : new Wall(-i, List.of())));
            cell.trap = new Trap(new Dice());
        }
        file = folder.resolve("maze.sav");
        SAVES.save(saved, file);
        THREADS.clear();
    }

    @Test
    void immutableValuesAreBuiltOnTheReadingThreadAndAllElseOnTheWorlds() {
        List<Double> reading = Collections.synchronizedList(new ArrayList<>());
        List<Double> restoring = new ArrayList<>();
        Capture capture = SAVES.readInBackground(loaded, file, reading::add).join();
        loaded.process();
        assertThat(capture.restore(loaded, restoring::add).notes()).isEmpty();

        assertThat(THREADS.get("wall")).containsExactly("offstage-load");
        assertThat(THREADS.get("dice")).containsExactly(Thread.currentThread().getName());
        assertThat(digest(loaded)).isEqualTo(digest(saved));
        Cell first = loaded.getMapper(Cell.class)
                .get(loaded.getSystem(Simulation.class).entity(1));
        assertThat(first.plan.walls())
                .satisfiesExactly(
                        wall -> assertThat(wall).isSameAs(first.wall),
                        wall -> assertThat(wall).isSameAs(Wall.OUTER));
        assertThat(List.of(reading, restoring))
                .allSatisfy(done ->
                        assertThat(done).hasSizeGreaterThan(3).isSorted().endsWith(1.0));
    }

    @Test
    void theResultRestoresAgainAndIntoAnotherWorld() {
        Capture capture = SAVES.readInBackground(loaded, file, done -> {}).join();
        for (World world : List.of(loaded, loaded, newWorld())) {
            capture.restore(world);
            assertThat(digest(world)).isEqualTo(digest(saved));
        }
    }

    @Test
    void aFileThatCannotBeReadFailsTheFutureAndARefusalComesFromTheRestore() {
        assertThatThrownBy(SAVES.readInBackground(loaded, file.resolveSibling("none"), done -> {})::join)
                .hasMessageContaining("no such file");
        Capture capture = Saves.builder("maze")
                .version(2)
                .migration(2, Wall.class, wall -> wall.set("length", "long"))
                .build()
                .readInBackground(loaded, file, done -> {})
                .join();
        assertThatThrownBy(() -> capture.restore(loaded))
                .hasMessageContaining("Cell.plan.walls[0].length was saved as long");
    }
}
