package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.OffstageException;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import dev.offstage.core.StateModel;
import dev.offstage.core.state.Derived;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Mappers that mark what they hand out. Each test runs with dense history and with history by running again. */
public class MarkOnAccessTest {
    public static class Stock extends Component {
        int count;
        final List<String> names = new ArrayList<>();
    }

    public static class Buyer extends Component {
        Stock supplier;
    }

    /** Counts how often it is compared. */
    public static class Probe {}

    public static class Probed extends Component {
        final Probe probe = new Probe();
    }

    public static class Rules extends BaseSystem {
        Stock treasury;

        @Derived
        Runnable each = () -> {};

        @Override
        protected void processSystem() {
            each.run();
        }
    }

    private final Rules rules = new Rules();
    private World world;
    private Timeline timeline;
    private ComponentMapper<Stock> stocks;
    private int[] entities;
    private int probesRead;

    private void start(boolean runAgain, boolean checkMarks, int count) {
        Core core = Core.builder()
                .checkMarks(checkMarks)
                .state(state -> state.markOnAccess().encoded(Probe.class, this::read, bytes -> new Probe()))
                .build();
        History history = runAgain ? History.builder().runAgain(4).build() : new History();
        world = new World(
                new WorldConfigurationBuilder().with(core, history).with(rules).build());
        timeline = world.getSystem(Timeline.class);
        stocks = world.getMapper(Stock.class);
        entities = IntStream.range(0, count).map(unused -> world.create()).toArray();
        IntStream.of(entities).forEach(stocks::create);
    }

    private byte[] read(Probe probe) {
        probesRead++;
        return new byte[0];
    }

    private void tick(int ticks) {
        for (int i = 0; i < ticks; i++) {
            world.process();
            timeline.record();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatIsWrittenThroughAMapperRewinds(boolean runAgain) {
        start(runAgain, true, 10);
        Simulation simulation = world.getSystem(Simulation.class);
        rules.each =
                () -> stocks.get(entities[(int) simulation.tick() % 10]).names.add("ore");
        tick(25);
        timeline.seek(13);
        assertThat(IntStream.of(entities).map(entity -> stocks.get(entity).names.size()))
                .containsExactly(1, 2, 2, 2, 1, 1, 1, 1, 1, 1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void componentsThatNobodyAsksForAreNotCompared(boolean runAgain) {
        start(runAgain, false, 5000);
        IntStream.of(entities).forEach(world.getMapper(Probed.class)::create);
        tick(10);
        probesRead = 0;
        tick(20);
        assertThat(probesRead).isBetween(1, 20 * 300); // the slices that are checked in turn
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aComponentMayBeWrittenAfterARecordThatFollowsItsAccess(boolean runAgain) {
        start(runAgain, true, 3);
        tick(5);
        world.process();
        Stock stock = stocks.get(entities[1]);
        timeline.record();
        stock.count = 7;
        tick(5);
        timeline.seek(6);
        assertThat(stocks.get(entities[1]).count).isZero();
        timeline.seek(7);
        assertThat(stocks.get(entities[1]).count).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aComponentInAFieldOfASystemOrOfAComponentNeedsNoMapper(boolean runAgain) {
        start(runAgain, true, 3);
        rules.treasury = stocks.get(entities[0]);
        ComponentMapper<Buyer> buyers = world.getMapper(Buyer.class);
        buyers.create(entities[2]).supplier = stocks.get(entities[1]);
        rules.each = () -> {
            rules.treasury.count++;
            buyers.get(entities[2]).supplier.count--;
        };
        tick(20);
        timeline.seek(11);
        assertThat(stocks.get(entities[0]).count).isEqualTo(11);
        assertThat(stocks.get(entities[1]).count).isEqualTo(-11);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void entitiesThatHaveOneInstanceBetweenThemNeedOneAccess(boolean runAgain) {
        start(runAgain, true, 2);
        world.edit(entities[1]).add(stocks.get(entities[0]));
        rules.each = () -> stocks.get(entities[0]).count++;
        tick(20);
        timeline.seek(11);
        assertThat(stocks.get(entities[1]).count).isEqualTo(11);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWriteThroughAKeptObjectIsRefusedByNameWhenItsSliceComes(boolean runAgain) {
        start(runAgain, false, 3000);
        List<String> kept = stocks.get(entities[2500]).names;
        tick(5);
        kept.add("smuggled");
        assertThatThrownBy(() -> tick(14))
                .isInstanceOf(OffstageException.class)
                .hasMessageContainingAll("Stock.names", "entity " + entities[2500], "markOnAccess()");

        tick(2); // a game that carries on has lost nothing
        long now = timeline.newest();
        timeline.seek(3);
        assertThat(kept).isEmpty();
        timeline.seek(now);
        assertThat(stocks.get(entities[2500]).names).containsExactly("smuggled");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void checkMarksRefusesItAtOnce(boolean runAgain) {
        start(runAgain, true, 3000);
        Stock kept = stocks.get(entities[2900]);
        tick(5);
        kept.count++;
        assertThatThrownBy(() -> tick(1)).hasMessageContaining("Stock.count");
    }

    @Test
    void aSeekThatMeetsSuchAWriteBeforeItsSliceComesNamesThePromise() {
        start(true, false, 3000);
        Stock kept = stocks.get(entities[2900]);
        tick(3);
        kept.count = 9;
        assertThatThrownBy(() -> timeline.seek(2))
                .hasMessageContainingAll("Stock.count", "markOnAccess()", "checkMarks(true)");
        assertThat(timeline.tick()).isEqualTo(3);
        assertThat(kept.count).isEqualTo(9);
    }

    @Test
    void itCannotBeTurnedOnOnceStateHasBeenRead() {
        World plain =
                new World(new WorldConfigurationBuilder().with(new History()).build());
        plain.getMapper(Stock.class).create(plain.create());
        plain.getSystem(Timeline.class).record();
        StateModel state = plain.getSystem(Simulation.class).state();
        assertThatThrownBy(state::markOnAccess).hasMessageContaining("initialize()");
    }
}
