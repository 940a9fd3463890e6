package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.history.Counter.Keeping;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BranchTest {
    private static Branch named(Timeline timeline, String name) {
        return timeline.branches().stream()
                .filter(it -> it.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @ParameterizedTest
    @EnumSource
    void switchingSwapsTheFuturesWithTheirEventsAndUndoPoints(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        Timeline timeline = counter.timeline;
        counter.game.tick(40);
        timeline.seek(20);
        Branch slow = timeline.keepFuture("slow");
        assertThat(timeline.branches()).containsExactly(slow).containsExactly(new Branch(1, "slow", 20, 40));
        counter.setPaceUndoably(20);
        counter.game.tick(2);

        timeline.switchTo(slow);
        assertThat(counter.count().value).isEqualTo(40);
        assertThat(counter.logged()).containsExactly(10, 20, 30, 40);
        assertThat(timeline.undoPoints()).isEmpty();
        assertThat(timeline.branches()).containsExactly(new Branch(0, "main", 20, 22));
        assertThatThrownBy(() -> timeline.switchTo(slow)).hasMessageContaining("timeline.branches()");

        timeline.switchTo(named(timeline, "main"));
        counter.game.tick();
        assertThat(counter.logged()).containsExactly(10, 20, 40, 60, 80);
        assertThat(timeline.undoPoints()).containsExactly(new UndoPoint("pace 20", 20));
        assertThat(timeline.branches()).containsExactly(slow);
    }

    @ParameterizedTest
    @EnumSource
    void aBranchKeepsItsPastWhenPlayReplacesThat(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        counter.game.tick(40);
        counter.timeline.seek(30);
        counter.timeline.keepFuture("late");
        counter.timeline.seek(10);
        counter.count().pace = 7;
        counter.game.tick(3);
        assertThat(counter.timeline.branches()).containsExactly(new Branch(1, "late", 10, 40));
        counter.timeline.switchTo(named(counter.timeline, "late"));
        for (int tick = 40; tick >= 0; tick--) {
            counter.timeline.seek(tick);
            assertThat(counter.count().value).isEqualTo(tick);
        }
    }

    @ParameterizedTest
    @EnumSource
    void entitiesOfTwoBranchesAreNotTakenForOneThoughTheirIdsAreTheSame(Keeping keeping) {
        Counter counter = new Counter(keeping.history().keepBranches(true));
        counter.game.tick(3);
        int first = counter.game.world.create();
        counter.game.tick(3);
        counter.timeline.seek(2);
        assertThat(counter.game.world.create()).isEqualTo(first);
        int sprite = counter.game.simulation.createOutside(first);
        counter.game.tick();
        counter.timeline.switchTo(named(counter.timeline, "future of tick 2"));
        assertThat(counter.game.simulation.isAlive(first)).isTrue();
        assertThat(counter.game.simulation.isAlive(sprite)).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void aBranchCountsUntilItIsDropped(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        counter.game.tick(600);
        counter.timeline.seek(1);
        Branch branch = counter.timeline.keepFuture("long");
        long with = counter.timeline.bytes();
        counter.timeline.drop(branch);
        assertThat(counter.timeline.bytes()).isLessThan(with - 10_000);
        assertThat(counter.timeline.branches()).isEmpty();
        assertThatThrownBy(() -> counter.timeline.keepFuture("none")).hasMessageContaining("no future");
    }

    @Test
    void aFutureThatIsTooLargeIsRefusedAndStays() {
        Counter counter = new Counter(History.builder().maxBytes(500_000));
        counter.game.tick(1500);
        counter.timeline.seek(1);
        assertThatThrownBy(() -> counter.timeline.keepFuture("long")).hasMessageContaining("Raise maxBytes");
        counter.timeline.seek(1500);
        assertThat(counter.count().value).isEqualTo(1500);
    }

    @ParameterizedTest
    @EnumSource
    void aBranchThatIsPassedOnTheWayToAnotherKeepsItsPlaceInTheList(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        Timeline timeline = counter.timeline;
        counter.game.tick(40);
        timeline.seek(20);
        Branch first = timeline.keepFuture("first");
        counter.game.tick(2);
        timeline.seek(10);
        timeline.keepFuture("second");
        counter.game.tick(5);

        timeline.switchTo(first);

        assertThat(timeline.branches()).extracting(Branch::name).containsExactly("second", "main");
    }

    @ParameterizedTest
    @EnumSource
    void anUndoneFutureIsKeptWhenTheGameSwitchesToABranchOfIt(Keeping keeping) {
        Counter counter = new Counter(keeping.history().keepBranches(true));
        Timeline timeline = counter.timeline;
        counter.setPaceUndoably(2);
        counter.game.tick(24);
        timeline.seek(21);
        counter.game.tick(9);
        timeline.undo();

        timeline.switchTo(timeline.branches().get(0));
        assertThat(timeline.tick()).isEqualTo(24);
        timeline.switchTo(timeline.branches().get(0));
        counter.game.tick();

        assertThat(counter.count().value).isEqualTo(2 * 31);
    }

    @ParameterizedTest
    @EnumSource
    void aListenerThatThrowsDuringASwitchCostsNoBranchItsName(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        Timeline timeline = counter.timeline;
        counter.game.tick(40);
        timeline.seek(20);
        Branch first = timeline.keepFuture("first");
        counter.game.tick(2);
        timeline.seek(10);
        timeline.keepFuture("second");
        counter.game.tick(5);
        List<Long> failAt = new ArrayList<>(List.of(22L));
        counter.game.simulation.addRestoreListener(restore -> {
            if (failAt.remove(Long.valueOf(timeline.tick()))) {
                throw new IllegalStateException("on the way");
            }
        });

        assertThatThrownBy(() -> timeline.switchTo(first)).hasMessage("on the way");
        timeline.switchTo(named(timeline, "main"));

        assertThat(timeline.branches()).extracting(Branch::name).containsExactlyInAnyOrder("first", "second");
    }

    @ParameterizedTest
    @EnumSource
    void aSwitchByWayOfAnUndoneFutureBringsBackNoCommandThatHasRun(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        Timeline timeline = counter.timeline;
        counter.setPaceUndoably(2);
        counter.game.tick(6);
        timeline.seek(3);
        Branch branch = timeline.keepFuture("first");
        counter.game.simulation.input().submit(counter.pace(50));
        timeline.undo();
        counter.game.tick();

        timeline.switchTo(branch);
        counter.game.tick();

        assertThat(counter.count().value).isEqualTo(2 * 7);
    }
}
