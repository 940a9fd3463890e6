package dev.offstage.kinematic.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.kinematic.factory.Counts;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Recorder;
import dev.offstage.kinematic.factory.Screening;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

@PropertyDefaults(tries = 20, edgeCases = EdgeCasesMode.NONE)
class SaveProperties {
    /** These could go back beyond the load, where history starts afresh. */
    private static final Set<Move.Kind> TRAVELS =
            EnumSet.of(Move.Kind.REWIND, Move.Kind.UNDO, Move.Kind.REDO, Move.Kind.BRANCH);

    private Path file;

    @BeforeProperty
    void chooseFile() throws IOException {
        file = Files.createTempFile("kinematic", ".sav");
    }

    @AfterProperty
    void deleteFile() throws IOException {
        Files.delete(file);
    }

    @Provide
    Arbitrary<WorldPlan> factories() {
        return Factories.factories();
    }

    @Provide
    Arbitrary<List<Move>> moves() {
        return Factories.moves();
    }

    @Property(seed = "4")
    void playWithSavesAndLoadsEqualsItsAllRealTwin(
            @ForAll("factories") WorldPlan plan, @ForAll("moves") List<Move> moves) {
        RandomPlayer player = new RandomPlayer(plan);
        player.play(new Command.Save(file));
        for (Move move : moves) {
            player.make(move);
            if (move.seed() % 16 < 2) {
                player.play(move.seed() % 16 == 0 ? new Command.Save(file) : new Command.Load(file));
            }
        }
        player.play(new Command.Run(100));
        player.lookAway();

        assertThat(new Verifier(() -> Game.builder(plan).unlimitedHistory(), Detours::apply).check(player.script()))
                .isEmpty();
    }

    @Property(seed = "5")
    void runningOnFromASaveEqualsNeverHavingSaved(
            @ForAll("factories") WorldPlan plan, @ForAll("moves") List<Move> moves, @ForAll Detail detail) {
        RandomPlayer player = new RandomPlayer(plan);
        int half = moves.size() / 2;
        List<Command> before = moves.subList(0, half).stream().map(player::make).toList();
        player.play(new Command.Save(file));
        List<Command> after = new ArrayList<>();
        moves.subList(half, moves.size()).stream()
                .filter(move -> !TRAVELS.contains(move.kind()))
                .map(player::make)
                .forEach(after::add);
        after.add(new Command.Run(100));
        Game unsaved = Game.builder(plan).unlimitedHistory().build();
        Stream.concat(before.stream(), after.stream()).forEach(unsaved::apply);

        for (Game loaded : List.of(Game.builder(plan).detail(detail).build(), player.game())) {
            assertThat(loaded.load(file)).isEmpty();
            after.forEach(loaded::apply);

            assertThat(loaded.digest()).isEqualTo(unsaved.digest());
            assertThat(Bodies.of(loaded)).isEqualTo(Bodies.of(unsaved));
        }
    }

    @Property(seed = "7", tries = 10)
    void theReplayOfAnyPlayEndsAsThatPlayDid(
            @ForAll("factories") WorldPlan plan,
            @ForAll("factories") WorldPlan edited,
            @ForAll("moves") List<Move> moves,
            @ForAll Detail detail,
            @ForAll boolean afterwards) {
        RandomPlayer player = Factories.played(plan, moves);
        Game game = Game.builder(plan).unlimitedHistory().build();
        try (Recorder unused = afterwards ? null : game.record(file)) {
            player.script().play(command -> Detours.apply(game, command));
            game.reload(edited);
            game.apply(new Command.Run(50));
        }
        if (afterwards) {
            game.writeReplay(file);
        }

        Screening screening = new Screening(file, builder -> builder.detail(detail));
        screening.playTo(Long.MAX_VALUE, ticks -> {});

        assertThat(screening.divergence()).isEmpty();
        assertThat(screening.game().digest()).isEqualTo(game.digest());
        assertThat(Bodies.of(screening.game())).isEqualTo(Bodies.of(game));
    }

    @Property(seed = "6")
    void aSaveFollowsAnyOtherMapsAsAReloadDoes(
            @ForAll("factories") WorldPlan plan,
            @ForAll("factories") WorldPlan edited,
            @ForAll("moves") List<Move> moves) {
        RandomPlayer player = Factories.played(plan, moves);
        player.play(new Command.Save(file));
        Game reloaded = player.game();
        Game loaded = Game.builder(edited)
                .detail(Detail.REAL)
                .history(true)
                .checkMarks(true)
                .build();

        assertThat(loaded.load(file)).isEqualTo(reloaded.reload(edited));
        for (int tick = 0; tick < 200; tick++) {
            loaded.step();
            reloaded.step();
            assertThat(loaded.counts().values()).allMatch(Counts::balance);
        }
        assertThat(loaded.digest()).isEqualTo(reloaded.digest());
        assertThat(loaded.reload(edited))
                .allMatch(note -> note.endsWith("stays until you remove what you built or changed in it"));
        assertThat(loaded.digest()).as("after the same maps again").isEqualTo(reloaded.digest());
    }
}
