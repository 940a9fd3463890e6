package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.Core;
import dev.offstage.core.Edit;
import dev.offstage.core.state.Shared;
import dev.offstage.history.playback.EventLog;
import dev.offstage.history.playback.Playhead;
import dev.offstage.history.playback.Sampler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** One session is played in two worlds: one with roomy dense history, and one that runs again within a tight budget. */
class RunAgainProperties {
    private enum Sound {
        BANG,
        HUM
    }

    private record Act(@Shared RandomWorld target, long seed) implements Edit {
        @Override
        public void apply(World world) {
            target.act(new Random(seed));
        }
    }

    private record Heard(long tick, String event) {}

    private static final class Player {
        final RandomWorld subject;
        final Game game;
        final Timeline timeline;
        final Playhead playhead;
        final EventLog<Sound> sounds;
        final Sampler<RandomWorld.Numbers> sampler;

        /** All the answers that the game got. */
        final List<String> told = new ArrayList<>();

        final List<Heard> heard = new ArrayList<>();
        long maxBytes = Long.MAX_VALUE;

        Player(long seed, History.Builder history, boolean sampled) {
            subject = new RandomWorld(seed, 10, Core.builder().checkMarks(true), history);
            game = subject.game;
            timeline = game.timeline;
            playhead = Playhead.builder(timeline).build();
            sounds = EventLog.of(timeline, Sound.class);
            sampler = sampled
                    ? Sampler.builder(playhead, RandomWorld.Numbers.class).build()
                    : null;
            Random dice = new Random(seed);
            game.simulation.state().track("sounds", dice);
            Runnable play = game.logic;
            game.logic = () -> {
                play.run();
                makeNoise(dice);
            };
            sounds.listen(playhead, (event, forward) -> heard.add(new Heard(event.tick(), forward + " " + event)));
            timeline.record();
        }

        private void makeNoise(Random dice) {
            int entities = game.world
                    .getAspectSubscriptionManager()
                    .get(Aspect.all())
                    .getEntities()
                    .size();
            for (int i = dice.nextInt(3) * dice.nextInt(12); i > 0; i--) {
                sounds.log(Sound.BANG, 0, entities, dice.nextInt(), dice.nextFloat(), dice.nextFloat());
            }
            switch (dice.nextInt(60)) {
                case 0 -> sounds.start(Sound.HUM, 0, dice.nextInt(2), 0, 0, 0);
                case 1 -> sounds.stop(Sound.HUM, dice.nextInt(2));
                default -> {}
            }
        }

        Act act(Random random) {
            return new Act(subject, random.nextLong());
        }

        void play(Random random, int ticks, boolean everyTick) {
            for (int i = ticks; i > 0; i--) {
                if (random.nextInt(6) == 0) {
                    game.simulation.input().submit(timeline.tick() + 1, random.nextInt(2), act(random));
                }
                game.world.setDelta(random.nextInt(8) == 0 ? 1 / 50f : 1 / 60f);
                game.world.process();
                if (everyTick || i == 1 || random.nextInt(20) == 0) {
                    timeline.record();
                    assertThat(timeline.bytes()).isLessThanOrEqualTo(maxBytes);
                }
            }
        }
    }

    private Player dense;
    private Player again;
    private Random random;

    @Property(tries = 4, seed = "19", shrinking = ShrinkingMode.OFF)
    void everyTickThatIsRunAgainIsAsInADenseTimeline(@ForAll long seed) {
        TightBudget.play(least -> playBoth(seed, least));
    }

    private void playBoth(long seed, long leastBudget) {
        random = new Random(seed);
        long budget = Math.max(leastBudget, (600L + random.nextInt(750)) << 10);
        boolean keepBranches = random.nextBoolean();
        boolean sampled = random.nextInt(3) == 0;
        History.Builder tight =
                History.builder().runAgain(1 + random.nextInt(50)).maxBytes(budget);
        dense = new Player(seed, History.builder().keepSeconds(1e9).keepBranches(keepBranches), sampled);
        again = new Player(seed, tight.keepBranches(keepBranches).onShortfall(unused -> {}), sampled);
        again.maxBytes = budget;
        for (int i = 0; i < 110; i++) {
            long oldest = again.timeline.oldest();
            actOnce(i);
            assertThat(again.subject.describe()).isEqualTo(dense.subject.describe());
            assertThat(again.told).isEqualTo(dense.told);
            // A playhead that lags behind the game cannot play the ticks that were evicted meanwhile.
            dense.heard.removeIf(it -> it.tick <= oldest && !again.heard.contains(it));
            assertThat(again.heard).isEqualTo(dense.heard);
            assertThat(again.timeline.newest()).isEqualTo(dense.timeline.newest());

            assertThat(again.timeline.bytes()).isLessThanOrEqualTo(budget);
            dense.told.clear();
            again.told.clear();
            dense.heard.clear();
            again.heard.clear();
        }
    }

    private void actOnce(int number) {
        long kept = anyKept();
        long other = anyKept();
        long recent = kept(Math.max(again.timeline.oldest(), again.timeline.newest() - random.nextInt(30)));
        switch (random.nextInt(16)) {
            case 0, 1, 2 ->
                both((it, dice) -> {
                    it.timeline.seek(it.timeline.newest());
                    it.play(dice, dice.nextInt(80), dice.nextInt(5) > 0);
                });
            case 3 -> both((it, dice) -> it.timeline.seek(kept));
            case 4 ->
                both((it, dice) -> {
                    it.timeline.seek(recent);
                    it.play(dice, 1 + dice.nextInt(9), true);
                });
            case 5 -> playAcross(kept);
            case 6 -> editDirectly(recent);
            case 7 ->
                both((it, dice) -> {
                    it.timeline.seek(dice.nextBoolean() ? recent : it.timeline.newest());
                    it.timeline.undoable(
                            "edit " + number, () -> it.game.simulation.input().apply(it.act(dice)));
                });
            case 8 -> undoOrRedo();
            case 9 -> switchBranches(recent, number);
            case 10, 11 -> rollBack(recent);
            case 12 -> both((it, dice) -> it.told.add(it.timeline.lookAhead(dice.nextInt(9), it.subject::describe)));
            case 13 ->
                both((it, dice) -> { // never recorded
                    it.subject.act(dice);
                    it.game.world.process();
                    it.subject.act(dice);
                    it.told.add(it.timeline.diff(kept, other).toString());
                    it.game.world.process();
                    it.told.add(it.subject.describe());
                    it.timeline.seek(kept);
                });
            default -> both((it, dice) -> ask(it, dice, Math.min(kept, other), Math.max(kept, other)));
        }
    }

    private void both(BiConsumer<Player, Random> action) {
        long seed = random.nextLong();
        action.accept(dense, new Random(seed));
        action.accept(again, new Random(seed));
    }

    private long anyKept() {
        long oldest = again.timeline.oldest();
        return kept(oldest + random.nextInt((int) (again.timeline.newest() - oldest + 1)));
    }

    private long kept(long tick) {
        for (long earlier = tick; ; earlier--) {
            try {
                again.timeline.seconds(earlier);
                return earlier;
            } catch (OffstageException skipped) {
                assertThat(earlier).isGreaterThan(again.timeline.oldest());
            }
        }
    }

    private void playAcross(long target) {
        both((it, dice) -> {
            it.playhead.seek((double) it.timeline.tick());
            for (int left = 40; left > 0 && it.timeline.tick() != target; left--) {
                it.playhead.step(Long.signum(target - it.timeline.tick()));
            }
            if (it.sampler != null
                    && it.timeline.tick() > again.timeline.oldest()
                    && target > again.timeline.oldest()) {
                it.playhead.seek(it.timeline.tick() - 0.5);
                RandomWorld.Numbers numbers = new RandomWorld.Numbers();
                it.told.add(it.sampler.sample(4096 + dice.nextInt(12), numbers) + " " + numbers);
            }
        });
    }

    private void editDirectly(long tick) {
        both((it, dice) -> {
            it.timeline.seek(tick);
            if (dice.nextBoolean()) {
                it.game.simulation.edit(it.act(dice));
            } else {
                it.subject.act(dice);
            }
            it.sounds.log(Sound.BANG, 1, 0, 0, 0, 0);
            it.play(dice, dice.nextInt(2), true);
            it.timeline.record();
        });
    }

    private void undoOrRedo() {
        List<UndoPoint> undone = again.timeline.redoPoints();
        if (!undone.isEmpty()
                && undone.get(0).equals(dense.timeline.redoPoints().get(0))
                && random.nextBoolean()) {
            both((it, dice) -> assertThat(it.timeline.redo()).isTrue());
            dense.timeline.seek(again.timeline.tick()); // the tick itself may have been evicted by now
        } else if (again.timeline.undoPoints().stream().anyMatch(point -> point.tick() <= again.timeline.tick())) {
            both((it, dice) -> assertThat(it.timeline.undo()).isTrue());
        }
    }

    private void switchBranches(long fork, int number) {
        List<Branch> branches = new ArrayList<>(again.timeline.branches());
        branches.retainAll(dense.timeline.branches());
        if (!branches.isEmpty() && random.nextBoolean()) {
            Branch branch = branches.get(random.nextInt(branches.size()));
            both((it, dice) -> it.timeline.switchTo(branch));
        } else if (fork < again.timeline.newest()) {
            both((it, dice) -> {
                it.timeline.seek(fork);
                it.timeline.keepFuture("branch " + number);
            });
        }
    }

    /** Only history that runs again knows of every direct edit, so it decides whether there is one in the way. */
    private void rollBack(long base) {
        long seed = random.nextLong();
        if (base < again.timeline.newest()) {
            both((it, dice) -> it.timeline.seek(it.timeline.newest()));
            try {
                again.timeline.rollback(base + 1, 1, new Act(again.subject, seed));
            } catch (OffstageException refusal) {
                assertThat(refusal).hasMessageContaining("not input");
                return;
            }
            dense.timeline.rollback(base + 1, 1, new Act(dense.subject, seed));
        }
    }

    private void ask(Player it, Random dice, long from, long to) {
        int entity = 4096 + dice.nextInt(12);
        Class<RandomWorld.Numbers> type = RandomWorld.Numbers.class;
        switch (dice.nextInt(4)) {
            case 0 -> it.told.add(it.timeline.valueAt(entity, type, from) + " " + it.timeline.seconds(from));
            case 1 -> it.told.add(it.timeline.diff(from, to).toString());
            case 2 -> it.told.add(Arrays.toString(it.timeline.changes(entity, type, from + 1, to)));
            default -> it.sounds.forEach(EventLog.EVERY_CHANNEL, from + 1, to, event -> it.told.add(event.toString()));
        }
    }
}
