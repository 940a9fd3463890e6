package dev.offstage.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.World;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.InputEntry.Kind;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.input.InputPath;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class InputTest {
    private final Worlds.Script script = new Worlds.Script();
    private final World world = Worlds.of(script);
    private final Simulation simulation = Worlds.simulation(world);
    private final Input input = simulation.input();
    private final InputLog log = world.getSystem(Kernel.class).input();
    private final List<String> done = new ArrayList<>();

    private Edit say(String word) {
        return unused -> done.add(word + "@" + simulation.tick());
    }

    private void run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            world.process();
        }
    }

    private List<String> entriesAfter(InputEntry start) {
        InputPath path = new InputPath();
        path.follow(log.head());
        return path.after(start).stream()
                .map(entry -> entry.kind() + "@" + entry.tick())
                .toList();
    }

    @Test
    void commandsApplyAfterQueuedEditsByPlayerAndThenAsSubmitted() {
        input.submit(2, 1, say("b1"));
        input.submit(3, 0, say("later"));
        input.submit(2, 0, say("a1"));
        input.submit(2, 1, say("b2"));
        script.action = () -> simulation.edit(say("queued"));
        run(1);
        script.action = () -> {};
        input.submit(say("a2"));
        run(2);
        assertThat(done).containsExactly("queued@2", "a1@2", "a2@2", "b1@2", "b2@2", "later@3");
    }

    @Test
    void aTickThatHasBegunAndANegativePlayerAreRefused() {
        run(2);
        assertThatThrownBy(() -> input.submit(2, 0, say("late"))).hasMessageContaining("timeline.rollback");
        assertThatThrownBy(() -> input.submit(3, -1, say("who"))).hasMessageContaining("from 0");
        run(2);
        assertThat(done).isEmpty();
    }

    @Test
    void waitingCommandsAreInNoDigest() {
        long digest = simulation.digest();
        input.submit(9, 0, say("soon"));
        assertThat(simulation.digest()).isEqualTo(digest);
    }

    @Test
    void aCommandThatThrowsLosesNoneBehindIt() {
        input.submit(unused -> {
            throw new IllegalStateException("no");
        });
        input.submit(say("behind"));
        assertThatThrownBy(world::process).hasMessage("no");
        run(1);
        assertThat(done).containsExactly("behind@2");
    }

    @Test
    void aCommandAppliesAtOnceOnlyBetweenTicks() {
        int entity = world.create();
        input.apply(edited -> edited.delete(entity));
        assertThat(simulation.stableId(entity)).as("purged").isZero();
        assertThatThrownBy(() -> input.apply(unused -> input.apply(say("nested"))))
                .hasMessageContaining("another command");
        script.action = () -> input.apply(say("in a tick"));
        assertThatThrownBy(world::process).hasMessageContaining("during a tick");
        assertThat(done).isEmpty();
    }

    @Test
    void aCommandCannotRunTicks() {
        assertThatThrownBy(() -> input.apply(World::process)).hasMessageContaining("run a tick from within a command");
        assertThatThrownBy(() -> input.apply(unused -> simulation.advance(9)))
                .hasMessageContaining("advance from within a command");
        run(1);
        assertThat(simulation.tick()).isEqualTo(1);
    }

    @Test
    void onlyCommandsNewDeltasAndOtherChangesMakeEntries() {
        log.keepPast(true);
        InputEntry start = log.head();
        simulation.afterTick(() -> simulation.edit(say("follows from the tick")));
        run(3);
        input.submit(say("a"));
        run(2);
        input.apply(edited -> simulation.edit(say("follows from the command")));
        world.setDelta(0.5f);
        run(2);
        simulation.edit(say("not input"));
        script.action = () -> {
            throw new IllegalStateException();
        };
        assertThatThrownBy(world::process).isInstanceOf(IllegalStateException.class);
        script.action = () -> {};
        run(1);
        assertThat(entriesAfter(start)).containsExactly("TICK@1", "TICK@4", "EDIT@5", "TICK@6", "BREAK@7", "BREAK@8");
    }

    @Test
    void nothingIsKeptUnlessSomebodyAsks() {
        for (int i = 0; i < 5; i++) {
            input.apply(say("a"));
        }
        assertThat(log.head().kind()).isEqualTo(Kind.EDIT);
        assertThat(log.head().parent().parent().parent()).isNull();
    }

    @Test
    void aRecordHasTheEditsThatWereMadeBeforeIt() {
        log.keepPast(true);
        InputPath path = new InputPath();
        run(1);
        input.apply(say("before"));
        InputEntry recorded = log.head();
        path.recorded(recorded, 1);
        input.apply(say("after"));
        InputEntry unrecorded = log.head();
        run(1);
        path.recorded(log.head(), 2);
        assertThat(path.at(1)).isSameAs(recorded);
        assertThat(path.at(2)).isSameAs(unrecorded);
        path.dropBefore(1);
        assertThat(recorded.parent()).isNull();
        assertThat(path.bytes()).isEqualTo(recorded.bytes() + unrecorded.bytes());
    }

    @Test
    void commandsThatAreUsedUpAsideWaitAgainAfterwards() {
        input.submit(1, 0, say("a"));
        InputEntry head = log.head();
        InputLog.Aside aside = log.setAside();
        input.submit(7, 0, say("only aside"));
        run(1);
        aside.close();
        assertThat(log.head()).isSameAs(head);
        run(9);
        assertThat(done).containsExactly("a@1", "a@2");
    }
}
