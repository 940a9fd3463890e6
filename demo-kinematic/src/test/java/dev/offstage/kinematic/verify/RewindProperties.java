package dev.offstage.kinematic.verify;

import static dev.offstage.kinematic.verify.Move.Kind.AIM;
import static dev.offstage.kinematic.verify.Move.Kind.BRANCH;
import static dev.offstage.kinematic.verify.Move.Kind.REDO;
import static dev.offstage.kinematic.verify.Move.Kind.REWIND;
import static dev.offstage.kinematic.verify.Move.Kind.SLEEP;
import static dev.offstage.kinematic.verify.Move.Kind.STEP;
import static dev.offstage.kinematic.verify.Move.Kind.UNDO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.Shape;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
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
    void playWithRewindsEqualsPlayOfWhatWasNotUndoneAndAnAbstractRoomShowsItsTruePast(
            @ForAll("factories") WorldPlan plan, @ForAll("moves") List<Move> moves) {
        RandomPlayer player = new RandomPlayer(plan);
        List<Command> story = tell(player, moves);
        Game straight = Game.builder(plan).detail(Detail.REAL).build();
        Map<Long, List<String>> bodiesByTick = new HashMap<>();
        for (Command command : story) {
            straight.apply(command);
            bodiesByTick.put(straight.tick(), Bodies.of(straight));
        }

        Game rewound = Game.builder(plan).unlimitedHistory().checkMarks(true).build();
        player.script().play(command -> Detours.apply(rewound, command));
        assertThat(rewound.digest()).isEqualTo(straight.digest());
        assertThat(Bodies.of(rewound)).isEqualTo(Bodies.of(straight));

        Game.Builder unwatched = Game.builder(plan).detail(Detail.ABSTRACT);
        Game hidden = play(moves.size() % 2 == 0 ? unwatched.history(true) : unwatched.unlimitedHistory(), story);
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

    /** A sleep leaves ticks without records, which must not show in where an undo, a redo or a branch leads. */
    @Property(seed = "8", tries = 50)
    void travelsAmongSleepsLeadWhereTheyDoAmongRuns(@ForAll long seed) {
        WorldPlan plan = WorldPlan.of(new RoomPlan(
                "a",
                new Box(0, 0, 400, 400),
                0,
                false,
                List.of(new ObjectPlan(1, Shape.square(50, 200, 32), Part.Machine.of("-> 1 ore")))));
        List<Move.Kind> kinds = List.of(STEP, SLEEP, SLEEP, REWIND, REWIND, UNDO, REDO, BRANCH, AIM, AIM);
        SplittableRandom random = new SplittableRandom(seed);
        RandomPlayer sleeper = new RandomPlayer(plan);
        Game awake = Game.builder(plan).unlimitedHistory().build();
        for (int i = 0; i < 25; i++) {
            Command command = sleeper.make(new Move(kinds.get(random.nextInt(kinds.size())), random.nextLong()));
            awake.apply(command instanceof Command.Sleep sleep ? new Command.Run(sleep.ticks()) : command);

            assertThat(sleeper.game().digest()).as("%s", sleeper.script()).isEqualTo(awake.digest());
            assertThat(sleeper.game().timeline().branches())
                    .as("%s", sleeper.script())
                    .hasSameSizeAs(awake.timeline().branches());
        }
    }

    /** Makes the moves and runs on, and returns the edits and single ticks that lead straight to where that ends. */
    private static List<Command> tell(RandomPlayer player, List<Move> moves) {
        Story story = new Story();
        moves.forEach(move -> story.follow(player.make(move), player.game()));
        story.follow(player.play(new Command.Run(100)), player.game());
        return story.commands();
    }

    private static Game play(Game.Builder builder, List<Command> commands) {
        Game game = builder.build();
        commands.forEach(game::apply);
        return game;
    }
}
