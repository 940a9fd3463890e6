package dev.offstage.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Component;
import com.artemis.World;
import com.artemis.annotations.EntityId;
import com.artemis.utils.IntBag;
import dev.offstage.core.state.Derived;
import dev.offstage.core.state.Immutable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

public class DigestTest {
    public enum Mood {
        CALM,
        ANGRY
    }

    public static final class Point {
        float x;
        float y;
    }

    public static class Health extends Component {
        int points;
        boolean poisoned;
        Mood mood;
        final Point wound = new Point();

        @Derived
        String caption;
    }

    public static class Holder extends Component {
        Object value;

        @EntityId
        int target = -1;

        @EntityId
        final IntBag friends = new IntBag();
    }

    @Derived
    public static class Sprite extends Component {
        Thread anything = Thread.currentThread();
    }

    @Immutable
    @SuppressWarnings("ArrayRecordComponent")
    record Plan(List<String> steps, double[] weights) {}

    static final class Texture {
        final String path;
        int handle;

        Texture(String path, int handle) {
            this.path = path;
            this.handle = handle;
        }
    }

    private static Simulation holding(Object value) {
        World world = Worlds.of(Core.builder()
                .state(state -> state.shared(Texture.class, texture -> texture.path, path -> new Texture(path, 0))));
        world.edit(world.create()).create(Holder.class).value = value;
        return Worlds.simulation(world);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyLogicalFieldCountsAndIsNamed(boolean plainReflection) {
        World world = Worlds.of(Core.builder().plainReflection(plainReflection));
        Simulation simulation = Worlds.simulation(world);
        int entity = world.create();
        Health health = world.edit(entity).create(Health.class);
        Map<String, Runnable> changes = Map.of(
                "points", () -> health.points = -3,
                "poisoned", () -> health.poisoned = true,
                "mood", () -> health.mood = Mood.CALM,
                "wound.y", () -> health.wound.y = -0f);
        changes.forEach((field, change) -> {
            long digest = simulation.digest();
            Snapshot before = simulation.snapshot();
            change.run();
            assertThat(simulation.digest()).isNotEqualTo(digest);
            assertThat(before.diff(simulation.snapshot())).singleElement().satisfies(difference -> {
                assertThat(difference.component() + "." + difference.field()).isEqualTo("Health." + field);
                assertThat(difference.stableId()).isEqualTo(1);
            });
        });
        long digest = simulation.digest();
        health.caption = "ouch";
        world.edit(entity).create(Sprite.class);
        assertThat(simulation.digest()).isEqualTo(digest);
    }

    @Test
    void declaredReferencesHashAsStableIdsWhateverTheArtemisIds() {
        List<Long> digests = new ArrayList<>();
        for (int reserved : new int[] {0, 5000}) {
            World world = Worlds.of(Core.builder().outsideEntities(reserved));
            int other = world.create();
            Holder holder = world.edit(world.create()).create(Holder.class);
            holder.target = other;
            holder.friends.add(other);
            holder.value = world.getEntity(other);
            digests.add(Worlds.simulation(world).digest());
        }
        assertThat(digests.get(0)).isEqualTo(digests.get(1));
    }

    @Test
    void capacitiesAndStaleSlotsDoNotCount() {
        IntBag used = new IntBag(4);
        used.add(1);
        used.add(2);
        used.removeIndex(1);
        IntBag fresh = new IntBag(100);
        fresh.add(1);
        assertThat(holding(used).digest()).isEqualTo(holding(fresh).digest());

        Map<Integer, String> small = new HashMap<>(Map.of(17, "a", 2, "b"));
        Map<Integer, String> large = new HashMap<>(1024);
        large.putAll(small);
        assertThat(holding(small).digest()).isEqualTo(holding(large).digest());
        large.put(2, "c");
        assertThat(holding(small).snapshot().diff(holding(large).snapshot()))
                .extracting(Difference::toString)
                .containsExactly("Holder.value[2] of entity 4096 (stable id 1): \"b\" / \"c\"");
    }

    @Test
    void immutableValuesHashByContentAndSharedOnesByKey() {
        long plan = holding(new Plan(List.of("dig"), new double[] {1})).digest();
        assertThat(holding(new Plan(Arrays.asList("dig"), new double[] {1})).digest())
                .isEqualTo(plan);
        assertThat(holding(new Plan(List.of("dig"), new double[] {2})).digest()).isNotEqualTo(plan);
        long texture = holding(new Texture("a.png", 1)).digest();
        assertThat(holding(new Texture("a.png", 2)).digest()).isEqualTo(texture);
        assertThat(holding(new Texture("b.png", 1)).digest()).isNotEqualTo(texture);
    }

    @Test
    void whatCannotBeHandledIsRefusedWithItsPathAndTheFix() {
        List<String> captured = new ArrayList<>();
        Runnable listener = () -> captured.add("boom");
        assertThatThrownBy(holding(listener)::digest)
                .hasMessage("Holder.value is a lambda that captures a mutable ArrayList: mark it shared or derived.");
        assertThatThrownBy(holding(new Object[] {"a", new Thread()})::digest)
                .hasMessageStartingWith("Holder.value[1] is a java.lang.Thread")
                .hasMessageContaining("shared or derived");
    }

    @Test
    void aTreatmentThatComesTooLateOrNamesNoFieldIsRefused() {
        Simulation simulation = holding("text");
        assertThatThrownBy(() -> simulation.state().derived(Holder.class, "valeu"))
                .hasMessageContaining("no instance field 'valeu'");
        simulation.digest();
        assertThatThrownBy(() -> simulation.state().derived(Holder.class)).hasMessageContaining("too late");
    }
}
