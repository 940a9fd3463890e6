package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.utils.IntBag;
import dev.offstage.core.Core;
import dev.offstage.core.Edit;
import dev.offstage.core.Restore;
import dev.offstage.core.state.Marked;
import dev.offstage.history.RandomWorld.Counted;
import dev.offstage.history.RandomWorld.Numbers;
import dev.offstage.history.RandomWorld.Things;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TimelineTest {
    private final Game game = new Game();
    private final Timeline timeline = game.timeline;
    private final int entity = game.world.create();
    private final Numbers numbers = game.add(entity, Numbers.class);

    @Test
    void queriesLeaveTheWorldAlone() {
        Things things = game.add(entity, Things.class);
        game.logic = () -> {
            long tick = game.simulation.tick();
            numbers.whole += tick % 4 == 0 ? 1 : 0;
            numbers.x = tick >= 6 ? 1.5f : 0;
            things.stock[1] = (int) tick / 9;
        };
        game.tick(10);
        long digest = game.simulation.digest();
        assertThat(timeline.valueAt(entity, Things.class, 2).stock).containsExactly(0, 0);
        assertThat(timeline.changes(entity, Numbers.class, 0, 99)).containsExactly(4, 6, 8);
        assertThat(timeline.changes(entity, Numbers.class, 5, 8, "whole")).containsExactly(8);
        assertThat(timeline.changes(entity, Things.class, 0, 99, "stock")).containsExactly(9);
        assertThat(timeline.diff(5, 9))
                .extracting(it -> it.component() + "." + it.field() + " " + it.left() + ">" + it.right())
                .containsExactly(
                        "Numbers.whole 1>2", "Numbers.x 0.0>1.5", "Things.stock[1] 0>1", "offstage.clock.tick 5>9");
        assertThat(timeline.bytesByType()).containsKeys("Numbers", "Things");
        assertThat(timeline.bytesByType().values().stream().mapToLong(it -> it).sum())
                .isBetween(1L, timeline.bytes());
        assertThat(game.simulation.digest()).isEqualTo(digest);
        assertThatThrownBy(() -> timeline.changes(entity, Numbers.class, 0, 9, "hole"))
                .hasMessageContaining("no recorded field 'hole'");
    }

    @Test
    void queriesTellAnEntityFromEarlierOwnersOfItsId() {
        game.logic = () -> numbers.whole++;
        game.tick(2);
        game.world.delete(entity);
        game.tick();
        game.add(game.world.create(), Numbers.class).whole = -1;
        game.tick();
        assertThat(timeline.valueAt(entity, Numbers.class, 2)).isNull();
        assertThat(timeline.changes(entity, Numbers.class, 0, 9)).containsExactly(4);
        assertThat(timeline.diff(2, 4))
                .filteredOn(it -> it.component().equals("Numbers"))
                .extracting(it -> it.stableId() + " " + it.right())
                .containsExactly("1 absent", "2 present");
    }

    @Test
    void secondsAreSumsOfDeltasAlsoOverTicksThatWereNotRecorded() {
        game.tick();
        for (float delta : new float[] {0.5f, 0.25f, 0.125f}) {
            game.world.setDelta(delta);
            game.world.process();
            if (delta != 0.25f) {
                timeline.record();
            }
        }
        assertThat(timeline.seconds(4)).isEqualTo(0.875);
        assertThat(timeline.tickAt(0.8)).isEqualTo(2);
        assertThatThrownBy(() -> timeline.seek(3)).hasMessageContaining("nearest that were are 2 and 4");
        timeline.step(-1);
        assertThat(game.world.delta).isEqualTo(0.5f);
    }

    @Test
    void recordingATickAgainTakesNoMoreRoom() {
        game.tick(3);
        long bytes = timeline.bytes();
        for (int i = 0; i < 5000; i++) {
            numbers.whole = i;
            timeline.record();
        }
        assertThat(timeline.bytes()).isLessThan(bytes + 1000);
        timeline.step(-1);
        timeline.step(1);
        assertThat(numbers.whole).isEqualTo(4999);
    }

    @Test
    void aRestoreTouchesOnlyWhatChanged() {
        IntStream.range(0, 3000).forEach(i -> game.add(game.world.create(), Numbers.class));
        game.tick();
        numbers.whole++;
        int born = game.world.create();
        game.tick();
        List<Restore> restores = new ArrayList<>();
        game.simulation.addRestoreListener(restores::add);
        timeline.step(-1);
        timeline.step(1);
        assertThat(restores.get(0).changed()).containsExactly(entity);
        assertThat(restores.get(0).deleted()).containsExactly(born);
        assertThat(restores.get(1).created()).containsExactly(born);
    }

    @Test
    void aBudgetTooSmallSaysHowMuchIsNeeded() {
        Function<Long, Game> crowded = budget -> {
            Game small = new Game(Core.builder(), History.builder().maxBytes(budget));
            small.tick(3);
            IntStream.range(0, 5000).forEach(i -> small.add(small.world.create(), Numbers.class));
            return small;
        };
        Game small = crowded.apply(200_000L);
        String message =
                org.assertj.core.api.Assertions.catchThrowable(small::tick).getMessage();
        assertThat(small.timeline.newest()).isEqualTo(3);
        long needed = Long.parseLong(message.replaceAll(".*maxBytes to (\\d+).*", "$1"));
        Game enough = crowded.apply(needed);
        enough.tick(5);
        assertThat(enough.timeline.bytes()).isLessThanOrEqualTo(needed);
        assertThat(enough.timeline.step(-1)).isTrue();
    }

    @Test
    void theCheckingModeCatchesAMissedMark() {
        Game checked = new Game(Core.builder().checkMarks(true), History.builder());
        Counted counted = checked.add(checked.world.create(), Counted.class);
        checked.tick();
        counted.count++;
        assertThatThrownBy(checked::tick).hasMessageContaining("Counted of entity 4096 changed without a change mark");
    }

    @Marked
    public static final class Listed extends Component {
        IntBag items = new IntBag(1);
    }

    @Test
    void aListThatGrewAfterTheTickThatIsSoughtIsNoMissedMark() {
        Game checked = new Game(Core.builder().checkMarks(true), History.builder());
        int owner = checked.world.create();
        Listed listed = checked.add(owner, Listed.class);
        checked.tick();
        IntStream.range(0, 9).forEach(listed.items::add);
        checked.simulation.marks(Listed.class).mark(owner);
        checked.tick();

        checked.timeline.seek(1);
        checked.tick();

        assertThat(listed.items.size()).isZero();
    }

    @Test
    void movingOrRecordingDuringATickIsRefused() {
        game.tick();
        game.logic = () -> {
            assertThatThrownBy(() -> timeline.seek(1)).hasMessageContaining("Cannot rewind during a tick");
            assertThatThrownBy(timeline::record).hasMessageContaining("after world.process()");
        };
        game.tick();
        assertThat(timeline.newest()).isEqualTo(2);
    }

    @Test
    void aQueuedEditRewindsWithItsTick() {
        record Bump(int entity) implements Edit {
            @Override
            public void apply(World world) {
                world.getMapper(Numbers.class).get(entity).whole++;
            }
        }
        game.logic = () -> game.simulation.edit(new Bump(entity));
        game.tick(3);
        game.logic = () -> {};
        game.tick(3);
        timeline.seek(1);
        game.tick(2);
        assertThat(numbers.whole).isEqualTo(1);
    }

    @Test
    void historyCanBeAddedToAPlainConfiguration() {
        World world = new World(History.builder().keepTicks(5).build().addTo(new WorldConfiguration()));
        Timeline plain = world.getSystem(Timeline.class);
        for (int i = 0; i < 20; i++) {
            world.create();
            world.process();
            plain.record();
        }
        plain.seek(plain.oldest());
        assertThat(world.getAspectSubscriptionManager()
                        .get(Aspect.all())
                        .getEntities()
                        .size())
                .isEqualTo(15);
    }

    @Test
    void optionsOutOfRangeAreRefused() {
        assertThatThrownBy(() -> History.builder().keepSeconds(Double.NaN)).hasMessageContaining("keepSeconds is NaN");
        assertThatThrownBy(() -> History.builder().maxBytes(0)).hasMessageContaining("maxBytes");
        game.world.setDelta(Float.NaN);
        assertThatThrownBy(game::tick).hasMessageContaining("world.delta is NaN");
        game.world.setDelta(0.5f);
        game.tick(3);
        assertThat(timeline.seconds(timeline.newest())).isEqualTo(1);
    }
}
