package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Component;
import com.artemis.PooledComponent;
import dev.offstage.OffstageException;
import dev.offstage.core.Alarm;
import dev.offstage.core.Core;
import dev.offstage.core.state.Derived;
import dev.offstage.core.state.Marked;
import dev.offstage.history.Counter.Count;
import dev.offstage.history.playback.Effects;
import dev.offstage.history.playback.Playhead;
import dev.offstage.history.playback.Sampler;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RunAgainTest {
    public static class Team extends Component {
        int[] score;
    }

    @Marked
    public static class Stone extends Component {
        int weight;
    }

    @Marked
    public static class Pebble extends PooledComponent {
        int weight;

        @Override
        protected void reset() {
            weight = 0;
        }
    }

    @Derived
    public static class Sprite extends Component {}

    private int unrecorded;

    @Test
    void aMarkedWriteIsAnEditAndANewDerivedComponentIsNone() {
        Counter counter = new Counter(History.builder().runAgain(100));
        Game game = counter.game;
        Stone stone = game.add(counter.entity, Stone.class);
        game.tick(3);
        stone.weight = 7;
        game.simulation.marks(Stone.class).mark(counter.entity);
        game.tick(3);
        game.timeline.seek(3);
        assertThat(game.get(counter.entity, Stone.class).weight).isZero();
        game.timeline.seek(6);
        assertThat(game.get(counter.entity, Stone.class).weight).isEqualTo(7);

        game.add(counter.entity, Sprite.class);
        game.timeline.record();
        game.tick(3);
        assertThat(game.timeline.rollback(5, 0, counter.pace(2))).isTrue();
    }

    @Test
    void aMarkedComponentThatIsRemovedAndAddedAgainIsAnEdit() {
        Counter counter = new Counter(History.builder().runAgain(100));
        Game game = counter.game;
        game.add(counter.entity, Stone.class).weight = 7;
        game.add(counter.entity, Pebble.class).weight = 7;
        for (Class<? extends Component> type : List.of(Stone.class, Pebble.class)) {
            game.tick(3);
            game.world.getMapper(type).remove(counter.entity);
            game.add(counter.entity, type);
        }
        game.tick(3);

        List<String> weights = new ArrayList<>();
        for (int tick : new int[] {2, 5, 8}) {
            game.timeline.seek(tick);
            weights.add(
                    game.get(counter.entity, Stone.class).weight + " " + game.get(counter.entity, Pebble.class).weight);
        }
        assertThat(weights).containsExactly("7 7", "0 7", "0 0");
    }

    @Test
    void comparingTwoOldTicksLeavesNoKeyframeThatTheBudgetCannotHold() {
        int budget = 1_250_000;
        Counter counter =
                new Counter(History.builder().runAgain(10).maxBytes(budget).onShortfall(unused -> {}));
        Game game = counter.game;
        Team team = game.add(counter.entity, Team.class);
        team.score = new int[40_000];
        game.logic = () -> Arrays.setAll(
                game.get(counter.entity, Team.class).score,
                i -> HashCommon.murmurHash3(i + 40_000 * (int) game.simulation.tick()));
        game.timeline.keepRecentTicksDense();
        game.tick(68);
        long oldest = game.timeline.oldest();

        assertThat(game.timeline.diff(oldest + 1, oldest + 2)).isNotEmpty();
        assertThat(game.timeline.bytes()).isLessThanOrEqualTo(budget);
    }

    @Test
    void aLongSessionReachesItsStartWithItsEventsInASmallBudget() {
        Counter counter = new Counter(History.builder().runAgain(50).maxBytes(300_000));
        counter.game.tick(20_000);
        assertThat(counter.repeated).isZero();
        assertThat(counter.chimes.bytes()).isLessThan(40_000);
        counter.timeline.seek(0);
        assertThat(counter.count().value).isZero();
        assertThat(counter.logged())
                .isEqualTo(
                        IntStream.rangeClosed(1, 2000).map(i -> 10 * i).boxed().toList());
        assertThat(counter.timeline.bytes()).isLessThanOrEqualTo(300_000);
        assertThat(counter.timeline.shortfall()).isEmpty();
    }

    @Test
    void keyframesAreThinnedWithAge() {
        Counter counter = new Counter(History.builder().runAgain(10).maxBytes(200_000));
        counter.game.tick(10_000);
        counter.timeline.seek(9_903);
        int recent = counter.repeated;
        counter.timeline.seek(103);
        assertThat(counter.repeated - recent).isGreaterThan(3 * recent).isLessThan(2_500);
    }

    @Test
    void heldRewindShowsSamplesAndEffectsAsDenseHistoryDoes() {
        List<List<String>> shown = new ArrayList<>();
        for (History.Builder history :
                List.of(History.builder(), History.builder().runAgain(100).maxBytes(220_000))) {
            Counter counter = new Counter(history);
            Playhead playhead =
                    Playhead.builder(counter.timeline).rewind(2.7, 0).build();
            Sampler<Count> sampler =
                    Sampler.builder(playhead, Count.class).linear("value").build();
            List<String> frames = new ArrayList<>();
            Effects<Counter.Sound> effects = Effects.builder(playhead, counter.chimes)
                    .closedForm(Counter.Sound.CHIME, 0.5, (event, age, emitted) -> frames.add(event + " " + age))
                    .build();
            List<Integer> heard = counter.listen(playhead);
            counter.setPaceUndoably(5);
            playhead.step(900);
            playhead.holdRewind(true);
            Count sample = new Count();
            while (playhead.position() > 0) {
                playhead.update(1 / 60.0);
                frames.add(effects.draw(0) + " " + sampler.sample(counter.entity, sample) + sample.value);
            }
            frames.add(heard.toString());
            shown.add(frames);
        }
        assertThat(shown.get(1)).hasSizeGreaterThan(1000).isEqualTo(shown.get(0));
    }

    @Test
    void recentTicksThatAreKeptDenseAreRewoundWithoutRunningAny() {
        for (boolean dense : new boolean[] {true, false}) {
            Counter counter = new Counter(History.builder().runAgain(100));
            if (dense) {
                counter.timeline.keepRecentTicksDense();
            }
            counter.game.tick(700);
            for (long tick = 699; tick > 10; tick--) {
                counter.timeline.step(-1);
                assertThat(counter.count().value).isEqualTo(tick);
            }
            assertThat(counter.repeated == 0).isEqualTo(dense);
        }
    }

    @Test
    void aGameThatRunsDifferentlyIsToldAndStaysWhereItIs() {
        Counter counter = new Counter(History.builder().runAgain(16));
        counter.game.logic = () -> counter.count().value += unrecorded;
        counter.game.tick(240);
        counter.timeline.seek(135);
        unrecorded = 1;
        assertThatThrownBy(() -> counter.timeline.seek(20))
                .isInstanceOf(OffstageException.class)
                .hasMessageContainingAll("from 16 to 32", "Count.value of entity 4096 was 0", "now 16");
        assertThatThrownBy(() -> counter.timeline.valueAt(counter.entity, Count.class, 3))
                .hasMessageContaining("from 0 to 16");
        assertThat(counter.timeline.tick()).isEqualTo(135);
        assertThat(counter.count().value).isZero();
        unrecorded = 0;
        counter.timeline.seek(20);
    }

    @Test
    void theNewestTicksAreCheckedTooWhenTheWorldHasGoneOnUnrecorded() {
        Counter counter = new Counter(History.builder().runAgain(100));
        counter.game.logic = () -> counter.count().value += unrecorded++;
        counter.game.tick(9);
        counter.game.world.process();
        assertThatThrownBy(() -> counter.timeline.seek(5)).hasMessageContaining("from 0 to 10");
        assertThat(counter.count().value).isEqualTo(45);
    }

    @Test
    void fieldsThatAreWrittenOnEveryFrameAndDeltasThatVaryAreHonoured() {
        Counter counter = new Counter(History.builder().runAgain(64));
        counter.game.logic = () -> counter.count().value += (long) (counter.count().pace * counter.game.world.delta);
        List<Long> values = new ArrayList<>(List.of(0L));
        for (int i = 0; i < 200; i++) {
            counter.count().pace = i * 7 % 11;
            counter.game.world.setDelta(1 + i % 5);
            counter.game.world.process();
            counter.count().value += i % 3;
            counter.timeline.record();
            values.add(counter.count().value);
        }
        do {
            assertThat(counter.count().value).isEqualTo(values.get((int) counter.timeline.tick()));
        } while (counter.timeline.step(-1));
    }

    @Test
    void anEditThatSharesAnObjectStillSharesItInASecondRun() {
        Game game = new Game(Core.builder(), History.builder().runAgain(1000));
        int first = game.world.create();
        int second = game.world.create();
        Team maker = game.add(first, Team.class);
        Team joiner = game.add(second, Team.class);
        game.logic = () -> {
            maker.score = maker.score == null ? new int[1] : maker.score;
            maker.score[0]++;
        };
        game.timeline.record();
        game.tick(5);
        joiner.score = maker.score;
        game.tick(5);
        game.timeline.seek(4);
        game.timeline.seek(8);
        assertThat(joiner.score).isSameAs(maker.score).containsExactly(8);
    }

    @Test
    void aYearsSleepIsJumpedOverAgain() {
        Game game = new Game(Core.builder(), History.builder().runAgain());
        game.world.getSystems().forEach(game.simulation::sleeps);
        int entity = game.world.create();
        Count count = game.add(entity, Count.class);
        Alarm alarm = game.simulation.alarm("day", woken -> count.value++);
        alarm.set(entity, 5_000_000);
        game.timeline.record();
        game.tick(3);
        game.simulation.advance(1_900_000_000);
        game.tick(3);
        game.timeline.seek(2);
        assertThat(count.value).isZero();
        game.timeline.step(3);
        assertThat(game.timeline.tick()).isEqualTo(1_900_000_005);
        assertThat(count.value).isEqualTo(1);
    }

    @Test
    void recordingInAnActionAfterTheTickTakesNoMoreRoomAndRunsTheSame() {
        long[] bytes = new long[2];
        for (int inAction = 0; inAction < 2; inAction++) {
            Game game = new Game(Core.builder(), History.builder().runAgain(50));
            game.logic = () -> game.world.delete(game.world.create());
            if (inAction == 1) {
                game.simulation.afterTick(game.timeline::record);
            }
            game.tick(120);
            long digest = game.simulation.digest();
            game.tick(200);
            bytes[inAction] = game.timeline.bytes();
            game.timeline.seek(120);
            assertThat(game.simulation.digest()).isEqualTo(digest);
        }
        assertThat(bytes[1]).isLessThan(bytes[0] + 20_000);
    }

    @Test
    void clearingGivesTheRoomOfTheInputBack() {
        Counter counter = new Counter(History.builder().runAgain(1000));
        long atFirst = counter.timeline.bytes();
        for (int i = 0; i < 500; i++) {
            counter.game.simulation.input().submit(counter.pace(0));
            counter.game.tick();
        }
        counter.timeline.clear();
        counter.timeline.record();
        assertThat(counter.timeline.bytes()).isLessThan(atFirst + 20_000);
    }

    private static void breakATick(Counter counter) {
        Runnable logic = counter.game.logic;
        counter.game.logic = () -> {
            throw new IllegalStateException("broken");
        };
        assertThatThrownBy(counter.game::tick).hasMessage("broken");
        counter.game.logic = logic;
    }

    @Test
    void playThatWentOnAfterATickThrewCanBeRewound() {
        Counter counter = new Counter(History.builder().runAgain(100));
        counter.game.tick(5);
        breakATick(counter);
        counter.game.tick(5);
        counter.timeline.seek(8);
        assertThat(counter.count().value).isEqualTo(7);
        counter.timeline.seek(3);
        assertThat(counter.count().value).isEqualTo(3);
    }

    @Test
    void aSeekAfterATickThrewGoesBackToTheLastRecord() {
        Counter counter = new Counter(History.builder().runAgain(100));
        counter.game.tick(5);
        breakATick(counter);
        counter.timeline.seek(5);
        counter.game.tick(5);
        counter.timeline.seek(7);
        assertThat(counter.count().value).isEqualTo(7);
    }

    @Test
    void whenTheInputAloneFillsTheBudgetTheOldestTicksGoAndTheGameIsTold() {
        List<Shortfall> told = new ArrayList<>();
        Counter counter =
                new Counter(History.builder().runAgain(50).maxBytes(300_000).onShortfall(told::add));
        for (int i = 0; i < 2000; i++) {
            counter.game.simulation.input().submit(counter.pace(1));
            counter.game.tick();
        }
        assertThat(told).hasSize(1);
        counter.timeline.seek(counter.timeline.oldest() + 1);
        assertThat(counter.count().value).isEqualTo(counter.timeline.tick()).isBetween(1000L, 1800L);
    }

    @Test
    void aQuestionThatWouldRunTheGameInsideATickIsRefused() {
        Counter counter = new Counter(History.builder().runAgain(100));
        counter.game.tick(5);
        counter.game.logic = () -> counter.timeline.valueAt(counter.entity, Count.class, 2);
        assertThatThrownBy(counter.game::tick).hasMessageContaining("from the game loop");
    }

    @Test
    void aBudgetThatCannotHoldTheWorldIsRefusedWithOneThatCan() {
        assertThatThrownBy(() -> new Counter(History.builder().runAgain().maxBytes(100_000)))
                .isInstanceOfSatisfying(OffstageException.class, refusal -> {
                    long enough = Long.parseLong(refusal.getMessage().replaceAll(".* to (\\d+) .*", "$1"));
                    new Counter(History.builder().runAgain().maxBytes(enough).onShortfall(unused -> {})).game.tick(99);
                });
    }
}
