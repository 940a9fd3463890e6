package dev.offstage.history.messy;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.utils.IntBag;
import com.badlogic.gdx.math.MathUtils;
import dev.offstage.core.Simulation;
import dev.offstage.core.Snapshot;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.check.Audit;
import dev.offstage.history.check.Finding;
import dev.offstage.history.check.Finding.Kind;
import dev.offstage.history.check.SyncTest;
import dev.offstage.history.messy.Parts.Loot;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DungeonTest {
    private Dungeon dungeon;
    private Timeline timeline;
    private final List<String> seen = new ArrayList<>();

    private void start(History.Builder history, boolean ownStrategy, boolean trackSystems) {
        dungeon = new Dungeon(history, ownStrategy, trackSystems);
        timeline = dungeon.world.getSystem(Timeline.class);
        timeline.record();
        seen.add(dungeon.observe());
    }

    /** One frame, at 30 to 144 Hz. */
    private void frame() {
        long tick = timeline.tick() + 1;
        dungeon.world.setDelta(1f / (30 + tick * 37 % 115));
        dungeon.combat.press(tick);
        dungeon.world.process();
    }

    private void play(int frames) {
        for (int i = 0; i < frames; i++) {
            frame();
            timeline.record();
            seen.add(dungeon.observe());
        }
    }

    @ParameterizedTest
    @CsvSource({"false,false", "true,false", "false,true", "true,true"})
    void itRewindsAndRunsOnExactly(boolean ownStrategy, boolean muteDrops) {
        start(muteDrops ? History.builder().mute(Dungeon.Drops.class) : History.builder(), ownStrategy, true);
        play(400);
        assertThat(dungeon.combat.score).isGreaterThan(20);
        Random random = new Random(3 + (ownStrategy ? 1 : 0) + (muteDrops ? 2 : 0));
        for (int i = 0; i < 120; i++) {
            timeline.seek(1 + random.nextInt(370));
            for (int steps = random.nextInt(4); steps > 0; steps--) {
                timeline.step(-1);
            }
            for (int frames = 0; frames < 25; frames++) {
                assertThat(dungeon.observe()).isEqualTo(seen.get((int) timeline.tick()));
                frame();
            }
        }
    }

    @Test
    void aMutedSystemHearsNothingOfARestore() {
        start(History.builder().mute(Dungeon.Drops.class), false, true);
        play(200);
        int heard = dungeon.drops.heard;
        timeline.seek(20);
        assertThat(dungeon.drops.heard).isEqualTo(heard).isPositive();
    }

    @Test
    void callbacksThatNeverLetGoAreOutlasted() {
        start(History.builder(), false, true);
        World world = dungeon.world;
        Simulation simulation = world.getSystem(Simulation.class);
        Set<Boolean> restoring = new HashSet<>();
        play(200);
        world.getAspectSubscriptionManager()
                .get(Aspect.all(Loot.class))
                .addSubscriptionListener(new EntitySubscription.SubscriptionListener() {
                    @Override
                    public void inserted(IntBag entities) {}

                    @Override
                    public void removed(IntBag entities) {
                        restoring.add(simulation.isRestoring());
                        world.edit(world.create()).create(Loot.class);
                    }
                });
        timeline.seek(20);
        assertThat(dungeon.observe()).isEqualTo(seen.get(20));
        assertThat(restoring).containsExactly(true);
    }

    @Test
    void drawingInThePastChangesNothing() {
        start(History.builder(), false, true);
        play(100);
        timeline.seek(50);
        int frames = dungeon.renderer.frames;
        for (int i = 0; i < 5; i++) {
            timeline.draw(1 / 60f);
        }
        assertThat(dungeon.renderer.frames).isEqualTo(frames + 5);
        assertThat(timeline.newest()).isEqualTo(100);
        assertThat(dungeon.observe()).isEqualTo(seen.get(50));
        timeline.step(-1);
        frame();
        assertThat(dungeon.observe()).isEqualTo(seen.get(50));
    }

    @Test
    void theSyncTestPassesASoundGameAndLeavesItAsItWas() {
        start(History.builder(), false, true);
        play(150);
        Simulation simulation = dungeon.world.getSystem(Simulation.class);
        assertThat(SyncTest.run(dungeon.world, 100, tick -> {
                    assertThat(simulation.isResimulating()).isTrue();
                    dungeon.combat.press(tick);
                }))
                .isEmpty();
        assertThat(simulation.isResimulating()).isFalse();
        assertThat(dungeon.observe()).isEqualTo(seen.get(150));
    }

    @Test
    void theSyncTestNamesTheFirstFieldThatDiffers() {
        start(History.builder(), false, true);
        play(50);
        SyncTest.Desync desync = SyncTest.run(dungeon.world, 10, tick -> dungeon.combat.press(tick == 45 ? 46 : tick))
                .orElseThrow();
        assertThat(desync.tick()).isEqualTo(45);
        assertThat(desync).asString().contains("Player.body");
    }

    @Test
    void itPassesBothChecksWithoutTrackingItsSystems() {
        start(History.builder(), false, false);
        Audit audit = Audit.start(dungeon.world);
        play(300);

        assertThat(SyncTest.run(dungeon.world, 250, dungeon.combat::press)).isEmpty();
        assertThat(audit.problems()).extracting(Finding::kind).doesNotContain(Kind.UNRECORDED);
    }

    public static class Careless extends Component {
        static int made;

        Thread worker = Thread.currentThread();
        Runnable onDeath;
        int[] table;
    }

    @Test
    void theAuditListsEveryProblemAtOnce() {
        start(History.builder(), false, true);
        Audit audit = Audit.start(dungeon.world);
        play(100);
        assertThat(audit.problems()).isEmpty();
        int[] table = {MathUtils.random(3)};
        for (int i = 0; i < 2; i++) {
            Careless careless = dungeon.world.edit(dungeon.world.create()).create(Careless.class);
            careless.table = table;
            careless.onDeath = () -> Careless.made++;
            Careless.made++;
            frame();
        }
        assertThat(audit.problems())
                .extracting(it -> it.kind() + " " + it.path())
                .containsExactly(
                        "UNRECORDABLE Careless.worker",
                        "UNRECORDED Careless.made",
                        "ALIASED Careless.table",
                        "UNSAVABLE Careless.onDeath");
        assertThat(audit.toString())
                .contains("Monster.breed is shared", "Player.body is foreign", "Burning.left is copied, not saved");
    }

    @Test
    void aSaveKeepsItsSharedAndTrackedObjectsAndSaysWhatItLeftOut(@TempDir Path folder) {
        start(History.builder(), false, true);
        play(120);
        Saves saves = Saves.builder("dungeon").build();
        saves.save(dungeon.world, folder.resolve("a.sav"));
        Snapshot saved = dungeon.world.getSystem(Simulation.class).snapshot();
        start(History.builder(), false, true);
        assertThat(saves.load(dungeon.world, folder.resolve("a.sav")).notes())
                .containsExactly(
                        "Burning is @Transient, so it was not saved.",
                        "Monster.mood is transient, so it was not loaded.");
        assertThat(saved.diff(dungeon.world.getSystem(Simulation.class).snapshot()))
                .extracting(it -> it.component() + "." + it.field())
                .containsOnly("Burning.", "Monster.mood");
        play(20);
        assertThat(dungeon.combat.ledger)
                .isSameAs(dungeon.world.getMapper(Parts.Ledger.class).get(dungeon.combat.keeper));
    }
}
