package dev.offstage.inspector.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The clock is the test's own: each step of a query takes a millisecond of it, or what the query's name says. */
class SchedulerTest {
    private static final long MILLISECOND = 1_000_000;

    private final List<String> steps = new ArrayList<>();
    private long now;
    private final Scheduler scheduler = new Scheduler(this::endless, Duration.ofMillis(4), () -> now);

    private Query endless(Request request) {
        return () -> {
            if (request.name().equals("throws")) {
                throw new IllegalStateException("the game's own");
            }
            steps.add(request.name());
            now += (request.name().equals("long") ? 40 : 1) * MILLISECOND;
            return null;
        };
    }

    private Scheduler.Job submit(String name) {
        return scheduler.submit(new Request("GET", name, null));
    }

    private long shareOfASecond() {
        long worked = 0;
        while (now < 1000 * MILLISECOND) {
            long before = now;
            scheduler.takeTurn();
            worked += now - before;
            now += MILLISECOND / 10;
        }
        return 100 * worked / now;
    }

    @Test
    void aTurnTakesAStepOfEachInTurnUntilItsBudgetIsUsed() {
        submit("a");
        submit("b");
        scheduler.takeTurn();
        assertThat(steps).containsExactly("a", "b", "a", "b");
    }

    @Test
    void manyTurnsInAFrameGetNoMoreThanOne() {
        submit("a");
        assertThat(shareOfASecond()).isBetween(22L, 24L);
    }

    @Test
    void aStepThatOverrunsIsPaidForByALongerRest() {
        submit("long");
        assertThat(shareOfASecond()).isBetween(22L, 25L);
    }

    @Test
    void aRequestThatWasGivenUpCostsNothingAndOneThatThrowsLeavesTheGameAlone() {
        submit("a").answer.cancel(false);
        Scheduler.Job failing = submit("throws");
        scheduler.takeTurn();
        assertThat(steps).isEmpty();
        assertThat(failing.answer)
                .failsWithin(Duration.ZERO)
                .withThrowableThat()
                .withMessageContaining("the game's own");
    }
}
