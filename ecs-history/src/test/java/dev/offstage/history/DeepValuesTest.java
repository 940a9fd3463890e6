package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.core.Snapshot;
import dev.offstage.history.AwkwardValues.Holder;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No part of the library has a limit on how deep a value is. */
public class DeepValuesTest {
    private static final int DEPTH = 30_000;

    static final class Chain {
        Chain next;
        int number;

        Chain last() {
            Chain last = this;
            while (last.next != null) {
                last = last.next;
            }
            return last;
        }
    }

    record Cons(int number, Cons rest) {}

    static final class Square {
        final List<Square> neighbours = new ArrayList<>();
        int water;
    }

    private final Game game = new Game();
    private final int entity = game.world.create();

    @TempDir
    Path folder;

    private static Chain chain() {
        Chain first = new Chain();
        for (int i = 0; i < DEPTH; i++) {
            Chain before = new Chain();
            before.next = first;
            first = before;
        }
        return first;
    }

    private Object loaded(Class<?> type) {
        Saves saves = Saves.builder("deep").allow(type).build();
        saves.save(game.world, folder.resolve("deep.sav"));
        Game other = new Game();
        saves.load(other.world, folder.resolve("deep.sav"));
        assertThat(other.simulation.digest()).isEqualTo(game.simulation.digest());
        return other.get(entity, Holder.class).value;
    }

    @Test
    void theEndOfALongChainIsRewoundHashedComparedAndSaved() {
        Chain first = chain();
        game.add(entity, Holder.class).value = first;
        game.tick();
        long digest = game.simulation.digest();
        Snapshot snapshot = game.simulation.snapshot();
        first.last().number = 7;
        game.tick();

        assertThat(game.simulation.digest()).isNotEqualTo(digest);
        assertThat(snapshot.diff(game.simulation.snapshot()))
                .filteredOn(difference -> difference.entity() == entity)
                .singleElement()
                .satisfies(it -> assertThat(it.field())
                        .startsWith("value")
                        .endsWith(".number")
                        .hasSizeLessThan(250));
        assertThat(((Chain) loaded(Chain.class)).last().number).isEqualTo(7);
        game.timeline.seek(1);
        assertThat(first.last().number).isZero();
        assertThat(((Chain) game.timeline.valueAt(entity, Holder.class, 2).value).last().number)
                .isEqualTo(7);
    }

    @Test
    void aLongImmutableListIsHashedToItsEndAndSaved() {
        long[] digests = new long[2];
        for (int last = 0; last < 2; last++) {
            Cons list = new Cons(last, null);
            for (int i = 0; i < DEPTH; i++) {
                list = new Cons(i, list);
            }
            game.add(entity, Holder.class).value = list;
            digests[last] = game.simulation.digest();
        }
        assertThat(digests[0]).isNotEqualTo(digests[1]);
        assertThat(((Cons) loaded(Cons.class)).number()).isEqualTo(DEPTH - 1);
    }

    @Test
    void aBoardWhoseSquaresListTheirNeighboursIsRewoundAndSaved() {
        int side = 40;
        Square[] board = Stream.generate(Square::new).limit((long) side * side).toArray(Square[]::new);
        for (int i = 0; i < board.length; i++) {
            for (int step : new int[] {1, -1, side, -side}) {
                board[i].neighbours.add(board[Math.floorMod(i + step, board.length)]);
            }
        }
        game.add(entity, Holder.class).value = board;
        game.tick();
        board[900].water = 5;
        board[901].neighbours.clear();
        game.tick();

        Square[] copy = (Square[]) loaded(Square.class);
        assertThat(copy[899].neighbours.get(0)).isSameAs(copy[900]);
        assertThat(copy[900].water).isEqualTo(5);
        game.timeline.step(-1);
        assertThat(board[900].water).isZero();
        assertThat(board[901].neighbours).containsExactly(board[902], board[900], board[941], board[861]);
    }

    @Test
    void aRefusalFarDownNamesTheStartOfItsPath() {
        Object[] nest = {new Thread()};
        for (int i = 0; i < DEPTH; i++) {
            nest = new Object[] {null, nest};
        }
        game.add(entity, Holder.class).value = nest;
        assertThatThrownBy(game::tick)
                .hasMessageStartingWith("Holder.value[1][1][1]")
                .hasMessageContaining("... is a java.lang.Thread");
    }
}
