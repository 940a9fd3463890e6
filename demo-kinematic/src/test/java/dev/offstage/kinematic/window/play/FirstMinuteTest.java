package dev.offstage.kinematic.window.play;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.utils.IntBag;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Script;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the window tells a newcomer, in the six built-in rooms. */
class FirstMinuteTest {
    private final Session session = new Session(TiledWorld.builtIn().plan(), Path.of("unused.sav"));
    private final Game game = session.game();

    @Test
    void eachPromptGoesWhenItIsDoneAndNoSooner() {
        play("run 200");
        session.focus(game.room("quarry"));
        frames(2);
        assertThat(session.prompts().current()).isEqualTo(Prompts.Prompt.REWIND);

        session.transport().rewind(true);
        frames(30);
        assertThat(session.prompts().current()).isEqualTo(Prompts.Prompt.NEXT_DOOR);

        session.focus(game.room("prism"));
        frames(1);
        assertThat(session.prompts().current()).isEqualTo(Prompts.Prompt.COMPARE);

        session.prompts().compared();
        assertThat(session.prompts().current()).isNull();
    }

    @Test
    void theCostIsOfTheLevelsAsTheyAreNow() {
        Meter meter = session.meter();
        play("run 400");
        Meter.Cost few = meter.cost();

        play("fidelity real\nrun 1");
        assertThat(meter.cost()).isNull();
        play("run 30");

        assertThat(meter.cost().steps()).isGreaterThan(few.steps());
    }

    @Test
    void aNewGameIsBusyAndHasAMeasuredSpeedUpAndARate() {
        List<Long> progress = new ArrayList<>();
        NewSessions.underWay(session, () -> progress.add(game.tick()));

        assertThat(progress).hasSize(NewSessions.headStartTicks(session)).startsWith(1L, 2L);
        assertThat(session.comparison().holds()).isTrue();
        assertThat(session.comparison().allReal().steps())
                .isGreaterThan(session.comparison().asPlayed().steps());
        assertThat(session.goal().perMinute())
                .isPositive()
                .isEqualTo(game.production().usedPerMinute("clock"));
    }

    @Test
    void aPauseBetweenTicksRestsOnTheTickWhoseDigestIsShown() {
        play("run 99");
        session.advance(0.5 / 60);
        session.transport().togglePause();
        frames(20);

        Game plain = Game.builder(game.plan()).build();
        plain.apply(new Command.Run(100));
        assertThat(session.transport().playhead().position()).isEqualTo(100);
        assertThat(session.digests().last()).isEqualTo(new DigestReader.Reading(100, plain.digest()));
        assertThat(session.digests().isCurrent()).isTrue();

        play("place foundry wall 10 10 20 20");
        frames(1);
        assertThat(session.digests().isCurrent()).isFalse();
    }

    @Test
    void followingAResourceTakesTheFocusFromRoomToRoom() {
        play("focus quarry\nrun 300");
        IntBag flying = game.flights().in(session.room(), new IntBag());
        session.following()
                .start(IntStream.range(0, flying.size())
                        .map(flying::get)
                        .filter(entity -> game.resourceName((int) game.flights().cargo(entity))
                                .equals("rock"))
                        .findFirst()
                        .orElseThrow());

        Set<String> seen = new LinkedHashSet<>();
        for (int i = 0; i < 500; i++) {
            frames(1);
            seen.add(session.following().sighting().resource() + " in " + game.focus());
        }
        assertThat(seen).startsWith("rock in quarry", "ore in quarry", "ore in foundry");

        session.focus(game.room("prism"));
        frames(1);
        assertThat(game.focus()).isEqualTo("prism");
    }

    @Test
    void theMapShowsResourcesOfAnAbstractRoomWhereTheyAre() {
        play("run 300");
        int quarry = game.room("quarry");
        Swarm swarm = new Swarm(session, new Atlas(game));
        swarm.refresh(List.of(quarry));
        Map<Integer, Point> shown = new HashMap<>();
        swarm.forEach(quarry, (stableId, kind, x, y) -> shown.put(swarm.entity(stableId), new Point(x, y)));

        play("focus quarry");
        assertThat(shown)
                .isNotEmpty()
                .hasSize(game.flights().in(quarry, new IntBag()).size());
        shown.forEach((entity, at) -> {
            Body body = game.flights().body(entity, new Body());
            assertThat(at).isEqualTo(new Point(body.x, body.y));
        });
    }

    @Test
    void noTwoResourcesLookAlike() {
        List<String> names = new ArrayList<>(game.resourceNames());
        IntStream.range(0, 300).forEach(i -> names.add("part" + i));

        assertThat(names.stream().map(session.looks()::of)).doesNotHaveDuplicates();
        assertThat(session.looks().of("plate").variant())
                .isNotEqualTo(session.looks().of("steam").variant());
    }

    @Test
    void theRateAfterALoadIsOfWhatHasBeenPlayedSince(@TempDir Path folder) {
        Path save = folder.resolve("game.sav");
        play("sleep 1800");
        session.apply(new Command.Save(save));
        session.apply(new Command.Load(save));
        frames(1);
        assertThat(session.goal().brief()).isEqualTo("goal 120");

        play("sleep 600");
        frames(1);

        assertThat(session.goal().brief()).startsWith(session.goal().perMinute() + " a minute");
        assertThat(session.goal().figures())
                .startsWith(session.goal().perMinute() + " a minute")
                .doesNotContain("best");
        assertThat(session.goal().perMinute()).isBetween(80L, 100L);
        assertThat(session.goal().bestMinute()).isLessThan(20);
    }

    @Test
    void theGoalIsOutOfReachUntilTheFactoryIsImproved() {
        play("sleep 5400");
        frames(1);
        assertThat(session.goal().perMinute()).isBetween(85L, 100L);
        assertThat(session.goal().target()).isEqualTo(120);

        play("""
                set quarry:1 ticks 26
                set quarry:2 ticks 26
                set quarry:3 ticks 12
                set quarry:6 ticks 26
                set quarry:8 ticks 14
                set foundry:1 gap 6
                set foundry:1 ticks 16
                set foundry:2 ticks 10
                set tumbler:kiln ticks 14
                set prism:1 ticks 14
                set prism:2 ticks 24
                set assembly:1 ticks 20
                sleep 4500
                """);
        frames(1);
        assertThat(session.goal().perMinute()).isGreaterThanOrEqualTo(120);
        assertThat(session.goal().target()).isEqualTo(200);
    }

    private void play(String script) {
        session.play(Script.parse("test", script));
    }

    private void frames(int count) {
        for (int i = 0; i < count; i++) {
            session.advance(1f / 60);
        }
    }
}
