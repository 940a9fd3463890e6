package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.PooledComponent;
import com.artemis.annotations.DelayedComponentRemoval;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.Pool;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pools hand one object to one owner after another, so a restore must not leave two owners with the same. */
public class PoolingTest {
    public static class Pack extends PooledComponent {
        final Array<String> names = new Array<>();
        final ObjectMap<String, Integer> counts = new ObjectMap<>();
        final Int2IntOpenHashMap ranks = new Int2IntOpenHashMap();
        final ObjectArrayList<String> notes = new ObjectArrayList<>();
        final Vector2[] corners = {new Vector2(), new Vector2()};
        final Style style = new Style();
        Color tint = new Color();
        Array<String> lazy;

        @Override
        protected void reset() {
            names.clear();
            counts.clear();
            ranks.clear();
            notes.clear();
            corners[0].setZero();
            style.ink = new Color();
            tint = new Color();
            if (lazy != null) {
                lazy.clear();
            }
        }

        void add(int number) {
            lazy = lazy == null ? new Array<>() : lazy;
            lazy.add("l" + number);
            names.add("n" + number);
            counts.put("c" + number, number);
            ranks.addTo(number % 7, 1);
            notes.add("x" + number);
            corners[0].add(number, 1);
        }

        @Override
        public String toString() {
            return List.of(names, counts.size, ranks.get(3), notes, corners[0], style.ink, tint, String.valueOf(lazy))
                    .toString();
        }
    }

    @DelayedComponentRemoval
    public static class LatePack extends Pack {}

    static final class Style {
        Color ink = new Color();
    }

    private final Game game = new Game();

    @ParameterizedTest
    @ValueSource(classes = {Pack.class, LatePack.class})
    void pooledComponentsRewindAndRunOnExactly(Class<? extends Pack> type) {
        int[] entities =
                IntStream.range(0, 6).map(unused -> game.world.create()).toArray();
        game.simulation.state().track("entities", entities);
        game.logic = () -> {
            Random random = new Random(game.simulation.tick() * 7919);
            for (int i = 0; i < entities.length; i++) {
                switch (random.nextInt(8)) {
                    case 0 -> game.world.getMapper(type).remove(entities[i]);
                    case 1 -> {
                        game.world.delete(entities[i]);
                        entities[i] = game.world.create();
                    }
                    default -> game.add(entities[i], type).add(random.nextInt(99));
                }
            }
        };
        List<String> seen = new ArrayList<>(List.of(""));
        for (int i = 0; i < 100; i++) {
            game.tick();
            seen.add(look(entities, type));
        }
        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            game.timeline.seek(1 + random.nextInt(85));
            for (int left = random.nextInt(15); left >= 0; left--) {
                assertThat(look(entities, type)).isEqualTo(seen.get((int) game.simulation.tick()));
                game.world.process();
            }
        }
    }

    private String look(int[] entities, Class<? extends Pack> type) {
        return Arrays.stream(entities)
                .mapToObj(entity -> entity + " " + game.get(entity, type))
                .toList()
                .toString();
    }

    @Test
    void aColourFromTheGamesPaletteIsNotRepainted() {
        Color hurt = new Color(1, 0, 0, 1);
        int entity = game.world.create();
        game.add(entity, Pack.class);
        game.tick();
        game.world.delete(entity);
        game.tick();
        game.add(game.world.create(), Pack.class);
        game.timeline.seek(1);
        game.world.getMapper(Pack.class).remove(entity);
        game.add(game.world.create(), Pack.class);
        Pack pack = game.add(entity, Pack.class);
        pack.tint = hurt;
        pack.style.ink = hurt;
        game.timeline.seek(1);
        assertThat(hurt).isEqualTo(new Color(1, 0, 0, 1));
        assertThat(List.of(pack.tint, pack.style.ink)).containsOnly(new Color());
    }

    static final class Curve implements Pool.Poolable {
        final Vector2[] points = {new Vector2()};

        @Override
        public void reset() {
            points[0].setZero();
        }
    }

    @Test
    void aPoolableComesBackWithPartsOfItsOwn() {
        Curve curve = new Curve();
        curve.points[0].set(1, 2);
        AwkwardValues.Holder holder = game.add(game.world.create(), AwkwardValues.Holder.class);
        holder.value = curve;
        game.tick();
        holder.value = null;
        game.tick();
        game.timeline.seek(1);
        curve.reset(); // as the pool's next customer would
        assertThat(((Curve) holder.value).points[0]).isEqualTo(new Vector2(1, 2));
    }
}
