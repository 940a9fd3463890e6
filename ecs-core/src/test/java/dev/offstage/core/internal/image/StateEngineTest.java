package dev.offstage.core.internal.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.utils.IntBag;
import dev.offstage.core.Core;
import dev.offstage.core.Restore;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.state.Marked;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The engine's contract, without a timeline. */
public class StateEngineTest {
    public static class Stock extends Component {
        int count;
        final List<String> names = new ArrayList<>();
    }

    @Marked
    public static class Gauge extends Component {
        int level;
    }

    private final World world =
            new World(Core.builder().outsideEntities(4).build().addTo(new WorldConfiguration()));
    private final Simulation simulation = world.getSystem(Simulation.class);
    private final StateEngine engine = world.getSystem(Kernel.class).engine();
    private final IdBlock block =
            world.getSystem(Kernel.class).entities().allocator().main();
    private final ComponentMapper<Stock> stocks = world.getMapper(Stock.class);
    private final List<Restore> heard = new ArrayList<>();
    private final int first = world.create();
    private final int second = world.create();
    private Runnable afterRestore = () -> {};

    StateEngineTest() {
        stocks.create(first).names.add("ore");
        stocks.create(second);
        simulation.addRestoreListener(restore -> {
            heard.add(restore);
            afterRestore.run();
        });
    }

    private void restore(Image image) {
        engine.restore(image, () -> {});
    }

    private Restore last() {
        return heard.get(heard.size() - 1);
    }

    private static void fail() {
        throw new IllegalStateException("bug");
    }

    @Test
    void anImageSharesNothingWithTheWorldAndCanBeRestoredTwice() {
        Image image = engine.capture();
        List<String> names = stocks.get(first).names;
        for (int i = 0; i < 2; i++) {
            names.add("slag");
            stocks.get(first).count++;
            restore(image);
            assertThat(stocks.get(first).names).isSameAs(names).containsExactly("ore");
            assertThat(stocks.get(first).count).isZero();
        }
    }

    @Test
    void frozenImagesShareWhatDidNotChangeAndEachCanBeRestored() {
        FrozenImage before = engine.freeze();
        assertThat(engine.freeze().bytesApartFrom(before)).isZero();
        stocks.get(first).names.add("slag");
        world.delete(second);
        FrozenImage after = engine.freeze();
        assertThat(after.bytesApartFrom(before)).isPositive().isLessThan(after.bytes());

        engine.restore(before);
        assertThat(stocks.get(first).names).containsExactly("ore");
        assertThat(last().created()).containsExactly(second);
        Image image = engine.trackingImage(block).capture();
        engine.restore(image, () -> image.become(after));
        assertThat(stocks.get(first).names).containsExactly("ore", "slag");
        assertThat(last().deleted()).containsExactly(second);
    }

    @Test
    void aTrackingImageSeesWhatRestoringAFrozenOneWrote() {
        Gauge gauge = world.getMapper(Gauge.class).create(first);
        FrozenImage empty = engine.freeze();
        gauge.level = 5;
        Image image = engine.trackingImage(block).capture();
        engine.restore(empty);
        assertThat(gauge.level).isZero();
        restore(image);
        assertThat(gauge.level).isEqualTo(5);
    }

    @Test
    void listenersHearOfJustTheEntitiesThatDiffered() {
        Image image = engine.capture();
        world.delete(second);
        int newcomer = world.create();
        world.process();
        restore(image);
        assertThat(last().created()).containsExactly(second);
        assertThat(last().deleted()).containsExactly(newcomer);
        assertThat(last().changed()).containsExactly(second);
        assertThat(last().isRebuild()).isFalse();
        assertThat(last().isSimulation()).isTrue();
        restore(image);
        assertThat(List.of(last().created(), last().deleted(), last().changed()))
                .allMatch(ids -> ids.length == 0);
    }

    @Test
    void anUndoOfNothingIsNotARestore() {
        Image image = engine.capture();
        engine.undo(image);
        assertThat(heard).isEmpty();
        stocks.get(second).count = 4;
        engine.undo(image);
        assertThat(last().changed()).containsExactly(second);
    }

    @Test
    void replacingMakesEveryEntityAnew() {
        engine.replace(engine.capture());
        assertThat(last().deleted()).containsExactly(first, second);
        assertThat(last().created()).containsExactly(first, second);
        assertThat(stocks.get(first).names).containsExactly("ore");
    }

    @Test
    void aRebuildIsForEveryEntityAndHappensOnce() {
        List<Integer> rebuilt = new ArrayList<>();
        simulation.state().rebuild(Stock.class, rebuilt::add);
        engine.rebuild();
        assertThat(last().isRebuild()).isTrue();
        assertThat(last().changed()).containsExactly(first, second);
        assertThat(last().created()).isEmpty();
        restore(engine.capture());
        assertThat(last().isRebuild()).isFalse();
        assertThat(rebuilt).containsExactly(first, second);
    }

    @Test
    void aRebuildFindsAWriteWhoseMarkWasNeverMade() {
        Gauge gauge = world.getMapper(Gauge.class).create(first);
        world.process();
        Image image = engine.trackingImage(block).capture();
        assertThatThrownBy(() -> simulation.edit(unused -> {
                    gauge.level = 9;
                    fail();
                }))
                .hasMessage("bug");
        restore(image);
        assertThat(gauge.level).isZero();
    }

    @Test
    void aTrackingImageFindsThatWriteEvenIfAnotherRestoreCameFirst() {
        Gauge gauge = world.getMapper(Gauge.class).create(first);
        Image image = engine.trackingImage(block).capture();
        assertThatThrownBy(() -> simulation.edit(unused -> {
                    gauge.level = 9;
                    fail();
                }))
                .hasMessage("bug");
        engine.restore(engine.freeze());
        restore(image);
        assertThat(gauge.level).isZero();
    }

    @Test
    void theNextRestoreTellsOfWhatAnUnfinishedOneDid() {
        Image image = engine.capture();
        int newcomer = world.create();
        world.delete(second);
        afterRestore = StateEngineTest::fail;
        assertThatThrownBy(() -> restore(image)).hasMessage("bug");
        assertThat(simulation.isRestoring()).isFalse();
        afterRestore = () -> {};
        restore(image);
        assertThat(last().isRebuild()).isTrue();
        assertThat(last().created()).containsExactly(second);
        assertThat(last().deleted()).containsExactly(newcomer);
    }

    @Test
    void anUndoLeavesTheRebuildOwingToTheNextSeek() {
        Image whole = engine.capture();
        assertThatThrownBy(() -> simulation.edit(unused -> fail())).hasMessage("bug");
        List<Boolean> rebuilds = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            stocks.get(first).count++;
            engine.undo(whole);
            rebuilds.add(last().isRebuild());
        }
        restore(whole);
        rebuilds.add(last().isRebuild());
        assertThat(rebuilds).containsExactly(true, false, true);
    }

    @Test
    void whatARestoreDeletesOutsideGivesItsIdsToWhatItCreates() {
        int[] shadows = new int[3];
        Arrays.setAll(shadows, unused -> simulation.createOutside());
        afterRestore = () -> {
            Arrays.stream(shadows).forEach(world::delete);
            Arrays.setAll(shadows, unused -> simulation.createOutside());
        };
        restore(engine.capture());
        assertThat(shadows).doesNotHaveDuplicates();
        assertThat(Arrays.stream(shadows)).allMatch(simulation::isAlive);
        simulation.createOutside();
        assertThatThrownBy(simulation::createOutside).hasMessageContaining("All 4 ids");
    }

    @Test
    void anEntityThatIsDeletedButNotYetPurgedIsNotCaptured() {
        world.delete(second);
        Image image = engine.capture();
        world.process();
        restore(image);
        assertThat(simulation.isAlive(second)).isFalse();
    }

    @Test
    void aLoadRebuildsOnlyAfterSomethingHasNotFinished() {
        engine.replace(engine.capture());
        assertThatThrownBy(() -> simulation.edit(unused -> fail())).hasMessage("bug");
        engine.replace(engine.capture());
        engine.replace(engine.capture());
        assertThat(heard).extracting(Restore::isRebuild).containsExactly(false, true, false);
    }

    @Test
    void anErrorInAListenerLeavesARestoreThatTheNextCompletes() {
        List<Integer> inserted = new ArrayList<>();
        Image image = engine.capture();
        world.delete(second);
        world.process();
        world.getAspectSubscriptionManager()
                .get(Aspect.all(Stock.class))
                .addSubscriptionListener(new EntitySubscription.SubscriptionListener() {
                    @Override
                    public void inserted(IntBag entities) {
                        inserted.add(entities.get(0));
                        assertThat(inserted).hasSize(2);
                    }

                    @Override
                    public void removed(IntBag entities) {}
                });
        assertThatThrownBy(() -> restore(image)).isInstanceOf(AssertionError.class);
        assertThat(engine.isTorn(block)).isTrue();
        restore(image);
        assertThat(engine.isTorn(block)).isFalse();
        assertThat(inserted).containsExactly(second, second);
    }
}
