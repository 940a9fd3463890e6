package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.badlogic.gdx.ScreenAdapter;
import com.badlogic.gdx.math.Vector2;
import dev.offstage.core.Core;
import dev.offstage.core.StateModel;
import dev.offstage.core.state.Derived;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What {@code problems} says of the state that ticks keep outside the world. */
public class UnrecordedFieldsTest {
    static final class Progress {
        static final List<String> KEYS = new ArrayList<>();
        static final int[] COSTS = {1, 2};
        static final Vector2 SCRATCH = new Vector2();
        static int level;
        static int volume;

        @Derived
        static int frames;

        static void next() {
            level += COSTS[0];
            frames++;
        }
    }

    static final class Purse {
        private static final Purse ONLY = new Purse();
        int gold;

        static Purse get() {
            return ONLY;
        }
    }

    /** What Kotlin compiles an {@code object} to. */
    static final class Till {
        static final Till INSTANCE = new Till();
        private static final List<String> SOLD = new ArrayList<>();

        List<String> getSold() {
            return SOLD;
        }
    }

    static final class Play extends ScreenAdapter {
        final List<String> loot = new ArrayList<>();
        final List<String> hints = new ArrayList<>();

        void pickUp(String item) {
            loot.add(item);
        }

        @Override
        public void show() {
            hints.add("hello");
            Progress.volume++;
        }
    }

    interface Journal {
        List<String> PAGES = new ArrayList<>();
    }

    static final class Quest extends BaseSystem implements Journal {
        final Play screen = new Play();

        @Override
        protected void processSystem() {
            Progress.next();
            PAGES.add("page");
            Progress.KEYS.add("key");
            Progress.SCRATCH.set(1, screen.hints.size());
            Purse.get().gold++;
            Till.INSTANCE.getSold().add("fig");
            screen.pickUp("gem");
        }
    }

    private static Map<String, String> problems(Quest quest, Consumer<StateModel> state) {
        World world = new World(new WorldConfigurationBuilder()
                .with(Core.builder().state(state).build())
                .with(quest)
                .build());
        world.process();
        return Saves.builder("game").build().problems(world);
    }

    @Test
    void staticsAndTheCollectionsOfScreensThatTicksChangeAreProblems() {
        assertThat(problems(new Quest(), state -> {}))
                .containsOnlyKeys(
                        "Progress.level", "Progress.KEYS", "Purse.ONLY", "Till.SOLD", "Play.loot", "Journal.PAGES");
    }

    @Test
    void theAdviceEndsThem() {
        Quest quest = new Quest();

        assertThat(problems(
                        quest,
                        state -> state.trackStatics(Progress.class, "level", "KEYS")
                                .trackStatics(Purse.class, "ONLY")
                                .trackStatics(Till.class, "SOLD")
                                .trackStatics(Journal.class, "PAGES")
                                .track("loot", quest.screen, "loot")))
                .isEmpty();
    }
}
