package dev.offstage.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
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
    void aCommandThatThrowsEndsOnlyItself() {
        input.submit(unused -> {
            throw new IllegalStateException("no");
        });
        input.submit(say("behind"));
        input.submit(1, 1, unused -> {
            throw new AssertionError("nor this");
        });
        int victim = world.create();
        script.action = () -> {
            done.add("system");
            world.delete(victim);
        };
        assertThatThrownBy(world::process).hasMessage("no").hasSuppressedException(new AssertionError("nor this"));
        assertThat(done).containsExactly("behind@1", "system");
        assertThat(simulation.isTicking()).isFalse();
        assertThat(log.head().isRepeatable()).isTrue();
        assertThat(world.create()).as("the id that the tick's purge has freed").isEqualTo(victim);
    }

    static final class Tally extends BaseSystem {
        final List<Integer> seen = new ArrayList<>();

        @Override
        protected void processSystem() {
            seen.add((int) world.getSystem(Simulation.class).tick());
        }
    }

    static final class Report implements Edit {
        int number;
        final int[] more = {0};

        @Override
        public void apply(World world) {
            world.getSystem(Tally.class).seen.add(number + more[0]);
            more[0] = -1;
        }
    }

    @Test
    void aCommandThatIsReusedIsKeptAsItWasEachTime() {
        Tally tally = new Tally();
        World own = Worlds.of(tally);
        Report report = new Report();
        for (int i = 1; i <= 3; i++) {
            report.number = 100 * i;
            report.more[0] = i;
            Worlds.simulation(own).input().submit(report);
        }
        own.process();
        assertThat(tally.seen).containsExactly(101, 202, 303, 1);
        assertThat(own.getSystem(Kernel.class).input().head().commands())
                .extracting(command -> ((Report) command.edit()).more[0])
                .containsExactly(1, 2, 3);
    }

    record Post(Thread receiver) implements Edit {
        @Override
        public void apply(World world) {}
    }

    @Test
    void aMutableCommandThatCannotBeCopiedIsRefused() {
        assertThatThrownBy(() -> input.submit(new Post(Thread.currentThread())))
                .hasMessageContainingAll("The command Post", "receiver");
        assertThatThrownBy(() -> input.submit(new Edit() {
                    int times;

                    @Override
                    public void apply(World world) {
                        done.add("time " + ++times);
                    }
                }))
                .hasMessageContainingAll("'times'", "static class");
    }

    @Test
    void theTickBeginsBeforeASystemOfTheHighestPriority() {
        Tally tally = new Tally();
        World own = new World(new WorldConfigurationBuilder()
                .with(WorldConfigurationBuilder.Priority.HIGHEST, tally)
                .with(new Core())
                .build());
        own.process();
        own.process();
        assertThat(tally.seen).containsExactly(1, 2);
    }

    public static class Fire extends Component {}

    @Test
    void aComponentThatIsGivenToADeletedEntityGoesWithIt() {
        int victim = world.create();
        script.action = () -> {
            world.delete(victim);
            world.getMapper(Fire.class).create(victim);
        };
        run(1);
        assertThat(world.create()).isEqualTo(victim);
        assertThat(world.getMapper(Fire.class).has(victim)).isFalse();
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
