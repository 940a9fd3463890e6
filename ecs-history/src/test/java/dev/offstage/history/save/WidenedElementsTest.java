package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.OrderedMap;
import dev.offstage.core.Core;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generic collections are the same class whatever they hold, so only a field's declaration shows the change. */
public class WidenedElementsTest {
    enum Rank {
        LOW,
        HIGH
    }

    record Pair<T>(T left, T right) {}

    public static class Old extends Component {
        List<Integer> list = new ArrayList<>(List.of(300));
        Map<Integer, List<Float>> nested = new HashMap<>(Map.of(-1, List.of(0.5f)));
        Array<Integer> array = new Array<>();
        OrderedMap<Integer, Short> ordered = new OrderedMap<>();
        Int2ObjectMap<Integer> fast = new Int2ObjectOpenHashMap<>(Map.of(1, 2));
        Pair<Integer> pair = new Pair<>(1, 2);
        List<Rank> ranks = List.of(Rank.LOW);
    }

    public static class New extends Component {
        List<Long> list;
        Map<Long, List<Double>> nested;
        Array<Long> array;
        OrderedMap<Long, Integer> ordered;
        Int2ObjectMap<Long> fast;
        Pair<Long> pair;
        List<Rank> ranks;
    }

    public static class Narrow extends Component {
        List<Byte> list;
    }

    private final World world = new World(new Core().addTo(new WorldConfiguration()));
    private final int entity = world.create();

    private Path save(Path folder) {
        Old old = world.edit(entity).create(Old.class);
        old.array.add(4);
        old.ordered.put(-5, (short) 6);
        Saves.builder("game").build().save(world, folder.resolve("a.sav"));
        return folder.resolve("a.sav");
    }

    @Test
    @SuppressWarnings("unchecked")
    void elementsFollowTheDeclaration(@TempDir Path folder) {
        Saves.builder("game")
                .version(2)
                .renamed(Old.class.getName(), New.class)
                .migration(2, New.class, saved -> ((List<Object>) saved.get("ranks")).set(0, "HIGH"))
                .build()
                .load(world, save(folder));
        New loaded = world.getMapper(New.class).get(entity);
        assertThat(loaded.list).containsExactly(300L);
        assertThat(loaded.nested.get(-1L)).containsExactly(0.5);
        assertThat(loaded.array.get(0)).isEqualTo(4L);
        assertThat(loaded.ordered.orderedKeys().get(0)).isEqualTo(-5L);
        assertThat(loaded.ordered.get(-5L)).isEqualTo(6);
        assertThat(loaded.fast.get(1)).isEqualTo(2L);
        assertThat(loaded.pair).isEqualTo(new Pair<>(1L, 2L));
        assertThat(loaded.ranks).containsExactly(Rank.HIGH);
    }

    @Test
    void anElementThatNoLongerFitsAsksForAMigration(@TempDir Path folder) {
        Path file = save(folder);
        assertThatThrownBy(() -> Saves.builder("game")
                        .renamed(Old.class.getName(), Narrow.class)
                        .build()
                        .load(world, file))
                .hasMessageEndingWith("Narrow.list[0] was saved as 300, which a Byte cannot hold: add a migration.");
    }
}
