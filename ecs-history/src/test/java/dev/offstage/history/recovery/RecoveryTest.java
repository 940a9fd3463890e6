package dev.offstage.history.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.EntitySubscription.SubscriptionListener;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.utils.IntBag;
import dev.offstage.core.Alarm;
import dev.offstage.core.Phase;
import dev.offstage.core.Simulation;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.playback.Playhead;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What each kind of exception leaves, and what the game may do next. */
public class RecoveryTest {
    public static class Crop extends Component {
        int height;
    }

    private final World world =
            new World(new WorldConfigurationBuilder().with(new History()).build());
    private final Simulation simulation = world.getSystem(Simulation.class);
    private final Timeline timeline = world.getSystem(Timeline.class);
    private final ComponentMapper<Crop> crops = world.getMapper(Crop.class);
    private final List<String> log = new ArrayList<>();
    private boolean broken;
    private int season;

    private void hook() {
        if (broken) {
            throw new IllegalStateException("bug");
        }
    }

    private void tick(int times) {
        for (int i = 0; i < times; i++) {
            world.process();
            timeline.record();
        }
    }

    private void failIn(Runnable action) {
        broken = true;
        assertThatThrownBy(action::run).hasStackTraceContaining("bug");
        broken = false;
    }

    private EntitySubscription listen(Aspect.Builder aspect, String name, boolean fragile) {
        EntitySubscription subscription = world.getAspectSubscriptionManager().get(aspect);
        subscription.addSubscriptionListener(new SubscriptionListener() {
            @Override
            public void inserted(IntBag entities) {
                hear("+", entities);
            }

            @Override
            public void removed(IntBag entities) {
                hear("-", entities);
            }

            private void hear(String sign, IntBag entities) {
                if (fragile) {
                    hook();
                }
                log.add(name + sign + entities.size());
            }
        });
        return subscription;
    }

    private void trackSeasonWithFragileSetter() {
        simulation.state().track("season", () -> season, value -> {
            hook();
            season = value;
        });
        simulation.on(Phase.EDITS, () -> season++);
    }

    @Test
    void alarmsBehindOneThatThrewRingAfterASeek() {
        Alarm ripe = simulation.alarm("ripe", crop -> {
            hook();
            log.add("ripe " + simulation.stableId(crop));
        });
        IntStream.range(0, 3).forEach(unused -> ripe.set(world.create(), 2));
        tick(1);
        failIn(world::process);
        timeline.seek(1);
        tick(1);
        assertThat(log).containsExactly("ripe 1", "ripe 2", "ripe 3");
    }

    @Test
    void aTickThatThrewOnAnotherThreadCanBeRewound() {
        simulation.on(Phase.ALARMS, this::hook);
        tick(2);
        failIn(() -> CompletableFuture.runAsync(world::process).join());
        timeline.seek(1);
        assertThat(simulation.tick()).isEqualTo(1);
    }

    @Test
    void listenersAndSubscriptionsBehindOneThatThrewStillHearOfTheBatch() {
        listen(Aspect.all(Crop.class), "fragile", true);
        listen(Aspect.all(Crop.class), "beside", false);
        EntitySubscription behind = listen(Aspect.one(Crop.class), "behind", false);
        int old = world.create();
        crops.create(old);
        tick(1);
        log.clear();
        world.delete(old);
        int young = world.create();
        crops.create(young);
        failIn(world::process);
        world.process();
        assertThat(log).containsExactly("fragile+1", "beside-1", "beside+1", "behind-1", "behind+1");
        assertThat(behind.getEntities().size()).isEqualTo(1);
        assertThat(behind.getEntities().get(0)).isEqualTo(young);
    }

    @Test
    void anInsertedThatThrewInARestoreIsCalledAgainByTheNext() {
        listen(Aspect.all(Crop.class), "fragile", true);
        int crop = world.create();
        crops.create(crop);
        tick(1);
        world.delete(crop);
        tick(1);
        log.clear();
        failIn(() -> timeline.seek(1));
        timeline.seek(1);
        timeline.seek(1);
        assertThat(log).containsExactly("fragile+1");
    }

    @Test
    void halfARestoreIsNeitherRecordedNorSaved(@TempDir Path folder) {
        trackSeasonWithFragileSetter();
        tick(5);
        failIn(() -> timeline.seek(2));
        assertThatThrownBy(timeline::record).hasMessageContaining("Seek or load again");
        assertThatThrownBy(() -> Saves.builder("farm").build().save(world, folder.resolve("a.sav")))
                .hasMessageContaining("Seek or load again");
        timeline.seek(2);
        assertThat(timeline.newest()).isEqualTo(5);
        tick(1);
        assertThat(season).isEqualTo(3);
    }

    @Test
    void clearingTheTimelineTakesHalfARestoreAsItIs() {
        trackSeasonWithFragileSetter();
        tick(5);
        failIn(() -> timeline.seek(2));
        timeline.clear();
        timeline.record();
        assertThat(timeline.newest()).isEqualTo(2);
    }

    @Test
    void aPlayheadRepeatsASeekThatFailed() {
        trackSeasonWithFragileSetter();
        Playhead playhead = Playhead.builder(timeline).build();
        playhead.step(5);
        failIn(() -> playhead.seek(2));
        playhead.seek(2);
        assertThat(season).isEqualTo(2);
        assertThat(timeline.newest()).isEqualTo(5);
    }

    @Test
    void aPlayheadRunsATickThatThrewAgainFromItsStart() {
        simulation.state().track("season", () -> season, value -> season = value);
        simulation.on(Phase.EDITS, this::hook);
        simulation.on(Phase.ALARMS, () -> season++);
        Playhead playhead = Playhead.builder(timeline).build();
        playhead.step(3);
        failIn(() -> playhead.step(1));
        playhead.step(2);
        assertThat(simulation.tick()).isEqualTo(5);
        assertThat(season).isEqualTo(5);
    }

    @Test
    void aStepUndoesAnEditThatWasMadeSinceTheLastMove() {
        Crop crop = crops.create(world.create());
        tick(4);
        timeline.step(-1);
        simulation.edit(unused -> crop.height = 9);
        timeline.step(-1);
        assertThat(crop.height).isZero();
    }
}
