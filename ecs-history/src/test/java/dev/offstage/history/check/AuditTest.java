package dev.offstage.history.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.badlogic.gdx.Gdx;
import dev.offstage.core.state.Derived;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

public class AuditTest {
    private static Audit audit(BaseSystem... systems) {
        World world = new World(new WorldConfigurationBuilder()
                .with(systems)
                .with(new History())
                .build());
        Audit audit = Audit.start(world);
        world.process();
        return audit;
    }

    static class Careless extends BaseSystem {
        final Random random = new Random();
        long started;

        @Override
        protected void processSystem() {
            started = System.nanoTime() + random.nextInt();
            setEnabled(Gdx.input == null);
        }
    }

    static final class Seeded extends BaseSystem {
        final Random random = new Random(1);

        @Override
        protected void processSystem() {
            random.nextInt();
        }
    }

    @Derived
    static final class Menu extends Careless {}

    @Test
    void itNamesLogicThatReadsWhatDiffersFromRunToRun() {
        assertThat(audit(new Careless(), new Seeded()).problems())
                .singleElement()
                .asString()
                .startsWith("NONDETERMINISTIC Careless")
                .contains("without a seed", "reads the clock", "reads Gdx.input");
        assertThat(audit(new Menu(), new Seeded()).problems()).isEmpty();
    }

    public static final class Image {
        native void bind();
    }

    public static class Look extends Component {
        final Map<Integer, List<Image>> clips = new HashMap<>(Map.of(0, new ArrayList<>(List.of(new Image()))));
        final Map<Integer, Integer> counts = new ConcurrentHashMap<>();
    }

    static final class Dressing extends BaseSystem {
        @Override
        protected void processSystem() {
            world.edit(world.create()).create(Look.class);
        }
    }

    @Test
    void itSharesTheRefusedObjectAndNothingThatTheGameMayChange() {
        assertThat(audit(new Dressing()).configuration().lines().filter(line -> !line.startsWith("//")))
                .containsExactly("state.shared(" + Image.class.getCanonicalName() + ".class);");
    }

    public static class Score extends Component {
        long points;
    }

    static final class Timing extends BaseSystem {
        @Derived
        long hidden;

        long reading;

        @Override
        protected void processSystem() {
            reading = hidden++;
        }
    }

    static final class Scoring extends BaseSystem {
        Timing timing;

        @Derived
        int bonus;

        @Override
        protected void processSystem() {
            world.edit(world.create()).create(Score.class).points = timing.isEnabled() ? timing.reading : bonus;
        }
    }

    @Test
    void theSyncTestNamesTheSystemThatFirstDiffered() {
        Timing timing = new Timing();
        Scoring scoring = new Scoring();
        World world = new World(new WorldConfigurationBuilder()
                .with(timing, scoring, new Seeded())
                .with(new History())
                .build());
        Timeline timeline = world.getSystem(Timeline.class);
        timeline.record();
        world.process();
        timeline.record();

        assertThat(SyncTest.run(world, 1).orElseThrow())
                .extracting(SyncTest.Desync::system, SyncTest.Desync::systemField)
                .containsExactly("Scoring", "Timing.reading");

        timing.setEnabled(false);
        for (int i = 0; i < 2; i++) {
            world.process();
            timeline.record();
        }
        scoring.bonus = 5;
        assertThat(SyncTest.run(world, 1).orElseThrow()).asString().contains("It first differed in Scoring. Something");
    }
}
