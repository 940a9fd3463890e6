package dev.offstage.history.check;

import java.util.ArrayList;
import com.artemis.BaseSystem;
import com.artemis.Component;
import dev.offstage.core.state.Derived;
import java.util.HashMap;
import dev.offstage.history.History;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.Gdx;
import java.util.concurrent.ConcurrentHashMap;

public class AuditTest {
    private static Audit audit(BaseSystem... systems) {
        World world = new World(new WorldConfigurationBuilder().with(systems).with(new History()).build());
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
}
