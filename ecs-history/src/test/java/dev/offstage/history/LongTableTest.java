package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.core.Difference;
import dev.offstage.core.Snapshot;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.table.LongTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table that no client of the engine knows by name is carried by all of them. */
class LongTableTest {
    private static final class Triples extends LongTable {
        private final Map<Integer, long[]> rows = new HashMap<>();
        private final DirtySet marks = new DirtySet();

        Triples(Model model) {
            super("triples", "triple", model.leaves(), "a", "b", "c");
        }

        void set(int entity, long... row) {
            rows.put(entity, row);
            marks.mark(entity);
        }

        @Override
        public long get(int entity) {
            return rows.getOrDefault(entity, new long[3])[0];
        }

        @Override
        public void readRow(int entity, long[] out, int at) {
            System.arraycopy(rows.get(entity), 0, out, at, 3);
        }

        @Override
        public DirtySet marks() {
            return marks;
        }

        @Override
        public void write(int entity, Rows from, int row) {
            set(entity, valueOf(from, row, 0), valueOf(from, row, 1), valueOf(from, row, 2));
        }
    }

    private static Triples addTo(Game game) {
        Model model = game.world.getSystem(Kernel.class).engine().model();
        return model.add(new Triples(model));
    }

    @Test
    void historySnapshotsTheDigestAndSavesCarryEveryColumn(@TempDir Path folder) {
        Game game = new Game();
        Triples triples = addTo(game);
        game.world.create();
        int entity = game.world.create();
        triples.set(entity, 1, Long.MIN_VALUE, -3);
        game.tick();
        long digest = game.simulation.digest();
        Snapshot snapshot = game.simulation.snapshot();
        Saves saves = Saves.builder("triples").build();
        saves.save(game.world, folder.resolve("a.sav"));

        triples.set(entity, 1, Long.MIN_VALUE, 4);
        assertThat(game.simulation.digest()).isNotEqualTo(digest);
        assertThat(snapshot.diff(game.simulation.snapshot()))
                .containsExactly(new Difference(2, entity, "triple", "c", "-3", "4"));
        game.tick();
        game.timeline.step(-1);
        assertThat(triples.rows.get(entity)).containsExactly(1, Long.MIN_VALUE, -3);

        Game other = new Game();
        Triples loaded = addTo(other);
        saves.load(other.world, folder.resolve("a.sav"));
        assertThat(loaded.rows.get(entity)).containsExactly(1, Long.MIN_VALUE, -3);
    }
}
