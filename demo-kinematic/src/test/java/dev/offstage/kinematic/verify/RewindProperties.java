package dev.offstage.kinematic.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import dev.offstage.kinematic.script.Script;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;

@PropertyDefaults(tries = 40, edgeCases = EdgeCasesMode.NONE)
class RewindProperties {
    @Provide
    Arbitrary<WorldPlan> factories() {
        return Factories.factories();
    }

    @Provide
    Arbitrary<List<Move>> moves() {
        return Factories.moves();
    }

    @Property(seed = "2")
    void playWithRewindsEqualsPlayOfWhatWasNotUndone(
            @ForAll("factories") WorldPlan plan, @ForAll("moves") List<Move> moves) {
        RandomPlayer player = new RandomPlayer(plan);
        moves.forEach(player::make);
        player.play(new Command.Run(100));

        Game rewound = play(
                Game.builder(plan).history(true).checkMarks(true),
                player.script().commands());
        Game straight = play(Game.builder(plan).detail(Detail.REAL), withoutWhatWasUndone(player.script()));

        assertThat(rewound.digest()).isEqualTo(straight.digest());
        assertThat(Bodies.of(rewound)).isEqualTo(Bodies.of(straight));
    }

    @Property(seed = "3")
    void aRoomThatWasAbstractShowsItsTruePast(@ForAll("factories") WorldPlan plan, @ForAll("moves") List<Move> moves) {
        RandomPlayer player = new RandomPlayer(plan);
        moves.forEach(player::make);
        player.play(new Command.Run(60));
        List<Command> commands = withoutWhatWasUndone(player.script());
        Game real = Game.builder(plan).detail(Detail.REAL).build();
        Map<Long, List<String>> bodiesByTick = new HashMap<>();
        for (Command command : commands) {
            real.apply(command);
            bodiesByTick.put(real.tick(), Bodies.of(real));
        }
        Game hidden = play(Game.builder(plan).detail(Detail.ABSTRACT).history(true), commands);
        SplittableRandom random = new SplittableRandom(moves.size());

        for (int look = 0; look < 10; look++) {
            hidden.apply(new Command.Rewind(random.nextInt(1 + (int) hidden.tick() / 4)));
            hidden.apply(new Command.SetDetail(Detail.REAL));
            if (hidden.tick() > 0) {
                assertThat(Bodies.of(hidden)).as("tick %d", hidden.tick()).isEqualTo(bodiesByTick.get(hidden.tick()));
            }
            hidden.apply(new Command.SetDetail(random.nextBoolean() ? Detail.ABSTRACT : Detail.REAL));
        }
    }

    /** The edits and single ticks that lead straight to where the script ends. */
    private static List<Command> withoutWhatWasUndone(Script script) {
        List<Command> kept = new ArrayList<>();
        for (Command command : script.commands()) {
            if (command instanceof Command.Run run) {
                kept.addAll(Collections.nCopies(run.ticks(), new Command.Run(1)));
            } else if (command instanceof Command.Edit) {
                kept.add(command);
            } else if (command instanceof Command.Rewind rewind) {
                for (int left = rewind.ticks(); left > 0; ) {
                    left -= kept.remove(kept.size() - 1) instanceof Command.Run ? 1 : 0;
                }
            }
        }
        return kept;
    }

    private static Game play(Game.Builder builder, List<Command> commands) {
        Game game = builder.build();
        commands.forEach(game::apply);
        return game;
    }
}
