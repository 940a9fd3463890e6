package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.Entity;
import com.artemis.annotations.EntityId;
import com.artemis.link.EntityLinkManager;
import com.artemis.link.LinkListener;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Artemis's link manager notices a change on its next run, which may be after the record. */
public class LinksTest {
    public static class Follows extends Component {
        @EntityId
        public int leader = -1;

        public Entity rival;
        public int steps;
    }

    private final EntityLinkManager manager = new EntityLinkManager();
    private Runnable afterManager = () -> {};
    private final Game game = new Game(manager, new BaseSystem() {
        @Override
        protected void processSystem() {
            afterManager.run();
        }
    });
    private final List<String> heard = new ArrayList<>();

    private void listen() {
        game.world.getMapper(Follows.class);
        manager.register(Follows.class, "leader", new LinkListener() {
            @Override
            public void onLinkEstablished(int source, int target) {
                heard.add(source + " to " + target);
            }

            @Override
            public void onLinkKilled(int source, int target) {
                heard.add(source + " killed, with " + target);
            }

            @Override
            public void onTargetDead(int source, int target) {
                heard.add(source + " lost " + target);
            }

            @Override
            public void onTargetChanged(int source, int target, int before) {
                heard.add(source + " from " + before + " to " + target);
            }
        });
    }

    /** Runs before the manager in a tick, and again after it, so that some changes are unnoticed at the record. */
    private void stir(int[] entities, int salt) {
        Random random = new Random(game.simulation.tick() * 7919 + salt);
        for (int i = random.nextInt(3); i > 0; i--) {
            int index = random.nextInt(entities.length);
            int other = entities[random.nextInt(entities.length)];
            switch (random.nextInt(8)) {
                case 0 -> {
                    game.world.delete(entities[index]);
                    entities[index] = game.world.create();
                }
                case 1 -> game.world.getMapper(Follows.class).remove(entities[index]);
                case 2 -> game.add(entities[index], Follows.class).rival = game.world.getEntity(other);
                default -> game.add(entities[index], Follows.class).leader = random.nextInt(5) == 0 ? -1 : other;
            }
        }
    }

    private List<String> runTick() {
        heard.clear();
        game.world.process();
        return List.copyOf(heard);
    }

    @Test
    void listenersHearTheSameWhenTheGameRunsOnFromAnyTick() {
        listen();
        int[] entities =
                IntStream.range(0, 3).map(unused -> game.world.create()).toArray();
        game.simulation.state().track("entities", entities);
        game.logic = () -> stir(entities, 0);
        afterManager = () -> stir(entities, 1);
        List<List<String>> events = new ArrayList<>();
        List<Long> digests = new ArrayList<>();
        game.timeline.record();
        for (int i = 0; i < 400; i++) {
            events.add(runTick());
            game.timeline.record();
            digests.add(game.simulation.digest());
        }
        assertThat(events.toString()).contains("lost", "killed", "from");

        Random random = new Random(1);
        for (int i = 0; i < 600; i++) {
            game.timeline.seek(5 + random.nextInt(385));
            for (int steps = random.nextInt(4); steps > 0; steps--) {
                game.timeline.step(random.nextBoolean() ? 1 : -1);
            }
            for (int left = 3; left > 0; left--) {
                int tick = (int) game.simulation.tick();
                assertThat(runTick()).isEqualTo(events.get(tick));
                assertThat(game.simulation.digest()).isEqualTo(digests.get(tick));
            }
        }
    }

    @Test
    void aRewindTellsOfTheLinksThatItChangedAndTheOthersMakeNoGarbage() {
        listen();
        int[] entities =
                IntStream.range(0, 20_000).map(unused -> game.world.create()).toArray();
        IntStream.of(entities).forEach(entity -> game.add(entity, Follows.class).leader = entities[500]);
        Follows last = game.get(entities[19_999], Follows.class);
        game.tick();
        last.leader = entities[600];
        game.logic = () -> last.steps++;
        game.tick(20);
        assertThat(allocatedBy(game::tick)).isLessThan(20_000);
        heard.clear();
        game.timeline.step(-10);

        assertThat(allocatedBy(() -> game.timeline.step(-1))).isLessThan(20_000);
        assertThat(heard).isEmpty();
        game.timeline.seek(1);
        assertThat(heard).containsExactly(entities[19_999] + " from " + entities[600] + " to " + entities[500]);
    }

    private static long allocatedBy(Runnable action) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        action.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }
}
