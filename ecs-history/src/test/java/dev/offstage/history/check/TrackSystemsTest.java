package dev.offstage.history.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.annotations.Wire;
import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.math.MathUtils;
import dev.offstage.OffstageException;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import dev.offstage.core.StateModel;
import dev.offstage.history.History;
import dev.offstage.history.Releases;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Finding and tracking the state that a game keeps outside its components. */
public class TrackSystemsTest {
    /** A value like any other, whatever its name. */
    static final class Pool {
        int water;
    }

    static final class Context {
        final OrthographicCamera camera = new OrthographicCamera();
        final List<Integer> log = new ArrayList<>();
        int turn;
    }

    public static final class Settings {
        private static int difficulty;

        private Settings() {}
    }

    public static final class Statistics {
        static final Statistics INSTANCE = new Statistics();
        int rolls;
    }

    @SuppressWarnings("UnusedVariable") // they are there to be left alone
    public static class Roller extends BaseSystem {
        private static int rounds;
        private final Pool pond = new Pool();
        private final TreeSet<Integer> best = new TreeSet<>(Comparator.comparingInt(roll -> -roll));
        private final OrthographicCamera camera = new OrthographicCamera();
        private Texture texture;
        private Map<String, Texture> skins = new HashMap<>();
        private Thread worker = Thread.currentThread();
        private Runnable callback = () -> {};
        private int score;

        @Wire
        private Random random;

        @Wire
        private Context context;

        @Override
        protected void processSystem() {
            score += random.nextInt(100) + MathUtils.random(9) + Settings.difficulty++ + Statistics.INSTANCE.rolls++;
            best.add(score % 17);
            pond.water += context.turn++ + rounds++;
            context.log.add(score);
            camera.zoom++;
        }

        String observe() {
            return List.of(score, best, pond.water, context.log).toString();
        }
    }

    public static class Idler extends BaseSystem {
        @Wire
        private Random random;

        @Wire
        private Context context;

        @Override
        protected void processSystem() {
            context.turn += random.nextInt(2);
        }
    }

    private static World world(Consumer<StateModel> description) {
        WorldConfiguration configuration = new WorldConfigurationBuilder()
                .with(new Roller(), new Idler())
                .with(new History(), Core.builder().state(description).build())
                .build();
        return new World(configuration.register(new Random(1)).register(new Context()));
    }

    private static String play(World world, int ticks) {
        for (int i = 0; i < ticks; i++) {
            world.process();
            world.getSystem(Timeline.class).record();
        }
        return world.getSystem(Roller.class).observe();
    }

    private static void assertRewindsAndLoads(Consumer<StateModel> description, Path folder) {
        World world = world(description);
        Audit audit = Audit.start(world);
        Saves saves = Saves.builder("rolls").build();
        play(world, 5);
        saves.save(world, folder.resolve("a.sav"));
        String future = play(world, 10);
        world.getSystem(Timeline.class).seek(5);
        assertThat(world.getSystem(Roller.class).camera.zoom).isEqualTo(6);
        assertThat(play(world, 10)).isEqualTo(future);
        assertThat(audit.problems()).isEmpty();
        World other = world(description);
        assertThat(saves.load(other, folder.resolve("a.sav")).notes()).isEmpty();
        assertThat(play(other, 10)).isEqualTo(future);
    }

    @Test
    void oneCallTracksThePlainFieldsAndEachInjectedObjectOnce() {
        World world = world(StateModel::trackSystems);
        play(world, 1);
        String prefix = TrackSystemsTest.class.getName() + "$";
        assertThat(world.getSystem(Simulation.class).snapshot().toString().replace(prefix, ""))
                .contains("  Roller\n    score = ", "Roller#rounds", "Roller#pond\n    water = ", "Roller#best")
                .containsOnlyOnce("injected java.util.Random")
                .containsOnlyOnce("turn = ")
                .doesNotContain("camera", "texture", "skins", "worker", "callback");
    }

    @Test
    void theAuditNamesTheStaticsThatDoNotRewind() {
        World world = world(state -> {});
        Audit audit = Audit.start(world);
        play(world, 3);
        assertThat(audit.problems())
                .extracting(Finding::path)
                .containsExactly("Settings.difficulty", "Statistics.INSTANCE");
    }

    @Test
    void theConfigurationThatTheAuditPrintsCanBePasted(@TempDir Path folder) {
        World world = world(state -> {});
        Audit audit = Audit.start(world);
        play(world, 3);
        assertThat(audit.toString()).endsWith(audit.configuration());
        Class<?> pasted = Releases.compile(
                folder, "public static void describe(StateModel state) {\n" + audit.configuration() + "\n}");
        assertRewindsAndLoads(state -> Releases.call(pasted, "describe", state), folder);
    }

    @Test
    void aStaticFieldThatDoesNotExistIsRefused() {
        assertThatThrownBy(() -> world(state -> state.trackStatics(Settings.class, "dificulty")))
                .isInstanceOf(OffstageException.class)
                .hasMessageContaining("It has [difficulty]");
    }

    abstract static class Counter extends BaseSystem {
        int count;

        @Override
        protected void processSystem() {
            count++;
        }
    }

    static final class Logic extends Counter {}

    static final class Drawing extends Counter {}

    @Test
    void exceptingASystemLeavesTheFieldsOfItsSiblingsTracked() {
        World world = new World(new WorldConfigurationBuilder()
                .with(new Logic(), new Drawing())
                .with(
                        new History(),
                        Core.builder()
                                .state(state -> state.trackSystems(Drawing.class))
                                .build())
                .build());
        Audit audit = Audit.start(world);
        world.getSystem(Timeline.class).record();
        world.process();
        assertThat(audit.problems()).isEmpty();
        world.getSystem(Timeline.class).seek(0);
        assertThat(world.getSystem(Logic.class).count).isZero();
        assertThat(world.getSystem(Drawing.class).count).isOne();
    }
}
