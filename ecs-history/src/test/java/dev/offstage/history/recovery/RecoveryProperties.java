package dev.offstage.history.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole games that are rebuilt or interrupted, judged by running on against one that never was. */
class RecoveryProperties {
    private static final int TICKS = 48;
    private static final List<String> HOOKS =
            List.of(("system step afterTick edit alarm inserted removed link getter setter"
                            + " capture apply create release beforeRestore afterRestore rebuild presentation")
                    .split(" "));

    private final Saves saves =
            Saves.builder("minefield").allow(Minefield.Lay.class).build();

    private static List<String> undisturbed(long seed) {
        Minefield game = new Minefield(seed);
        List<String> seen = new ArrayList<>(List.of(game.observe()));
        while (seen.size() <= TICKS) {
            game.world.process();
            seen.add(game.observe());
        }
        return seen;
    }

    private static void runOn(Minefield game, int ticks, List<String> expected) {
        assertThat(game.observe()).isEqualTo(expected.get((int) game.simulation.tick()));
        for (int i = 0; i < ticks && game.simulation.tick() < TICKS; i++) {
            game.world.process();
            game.timeline.record();
            assertThat(game.observe()).isEqualTo(expected.get((int) game.simulation.tick()));
        }
    }

    private static long anyKept(Timeline timeline, Random random) {
        return timeline.oldest() + random.nextInt((int) (timeline.newest() - timeline.oldest() + 1));
    }

    @Property(tries = 20, seed = "151")
    void mendingAndRebuildingGiveTheSameFuture(@ForAll long seed) {
        List<String> expected = undisturbed(seed);
        Random random = new Random(seed);
        Minefield game = new Minefield(seed);
        Kernel kernel = game.world.getSystem(Kernel.class);
        runOn(game, TICKS, expected);
        for (int i = 0; i < 20; i++) {
            int way = random.nextInt(3);
            if (way == 0) {
                kernel.activity().interrupt();
            }
            game.timeline.seek(anyKept(game.timeline, random));
            if (way == 1) {
                kernel.engine().rebuild();
            }
            runOn(game, random.nextInt(30), expected);
        }
    }

    @Test
    void throwingFromAnyHookAndThenSeekingGivesTheSameFuture(@TempDir Path folder) {
        Set<String> thrown = new TreeSet<>();
        for (long seed = 0; seed < 25; seed++) {
            List<String> expected = undisturbed(seed);
            Random random = new Random(seed);
            Minefield game = new Minefield(seed);
            runOn(game, 15, expected);
            Path file = folder.resolve(seed + ".sav");
            saves.save(game.world, file);
            for (int i = 0; i < 40; i++) {
                // Again and again, so that recovery is itself interrupted.
                do {
                    game.lightFuse(HOOKS.get(random.nextInt(HOOKS.size())), 1 + random.nextInt(1 + random.nextInt(12)));
                } while (isInterrupted(game, file, random) && random.nextBoolean());
                game.defuse();
                if (random.nextInt(8) == 0) {
                    saves.load(game.world, file);
                    game.timeline.record();
                } else {
                    game.timeline.seek(anyKept(game.timeline, random));
                }
                runOn(game, random.nextInt(20), expected);
            }
            thrown.addAll(game.blasts);
        }
        assertThat(thrown).containsExactlyInAnyOrderElementsOf(HOOKS);
    }

    /** Uses the game in every way until a hook throws, beginning with a seek as the manual says. */
    private boolean isInterrupted(Minefield game, Path file, Random random) {
        Timeline timeline = game.timeline;
        try {
            timeline.seek(anyKept(timeline, random));
            for (int i = 0; i < 10; i++) {
                switch (random.nextInt(10)) {
                    case 0 -> timeline.seek(anyKept(timeline, random));
                    case 1 -> timeline.step(random.nextInt(7) - 3);
                    case 2 -> timeline.draw(0.1f);
                    case 4 -> timeline.lookAhead(2, game::observe);
                    case 3 -> {
                        saves.load(game.world, file);
                        recordWhole(game);
                    }
                    default -> {
                        if (game.simulation.tick() < TICKS) {
                            game.world.process();
                            timeline.record();
                        }
                    }
                }
            }
            return false;
        } catch (Minefield.Blast expected) {
            return true;
        } catch (OffstageException refused) {
            assertThat(refused).hasRootCauseInstanceOf(Minefield.Blast.class);
            return true;
        }
    }

    /** A load clears the timeline, so there has to be a record again before there is anything to seek. */
    private static void recordWhole(Minefield game) {
        try {
            game.timeline.record();
        } catch (Minefield.Blast once) {
            game.timeline.record();
        }
    }
}
