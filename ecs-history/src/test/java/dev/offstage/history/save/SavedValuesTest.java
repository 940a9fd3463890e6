package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.badlogic.gdx.math.MathUtils;
import dev.offstage.core.Simulation;
import dev.offstage.core.state.Shared;
import dev.offstage.history.History;
import java.awt.Color;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Values that a save has to name rather than copy, and what it says when it can do neither. */
public class SavedValuesTest {
    public static class Holder extends Component {
        Object value;
        Object other;
    }

    static class Tool {
        int wear;
        final List<String> runes = new ArrayList<>();
    }

    private static final class Catalogue {
        private static final Tool HAMMER = new Tool();
        private static final Tool LENT = new Tool();
        private static final List<Tool> RACK = List.of(new Tool(), new Tool());
        private static final Object NOTHING = new Object();

        @SuppressWarnings("UnnecessaryLambda")
        private static final IntUnaryOperator TWICE = number -> 2 * number;

        private static final String IDLE = "idle";
    }

    static final class NoItems extends AbstractList<String> {
        static final NoItems INSTANCE = new NoItems();

        @Override
        public String get(int index) {
            throw new IndexOutOfBoundsException();
        }

        @Override
        public int size() {
            return 0;
        }
    }

    private final World world = newWorld();
    private final Holder holder = world.getMapper(Holder.class).create(world.create());
    private final World other = newWorld();
    private Saves saves = Saves.builder("values").build();

    @TempDir
    Path folder;

    private static World newWorld() {
        return new World(new WorldConfigurationBuilder().with(new History()).build());
    }

    private void save() {
        assertThat(saves.problems(world)).isEmpty();
        saves.save(world, folder.resolve("a.sav"));
    }

    private List<String> load() {
        return saves.load(other, folder.resolve("a.sav")).notes();
    }

    private <T extends Component> T loaded(Class<T> type) {
        return other.getMapper(type).get(4096);
    }

    static Stream<Object> constants() {
        return Stream.of(
                Catalogue.HAMMER,
                Catalogue.RACK.get(1),
                Catalogue.RACK,
                Catalogue.NOTHING,
                Catalogue.TWICE,
                Catalogue.IDLE,
                NoItems.INSTANCE,
                Color.RED);
    }

    @ParameterizedTest
    @MethodSource("constants")
    void aConstantLoadsAsItselfWithNoConfiguration(Object constant) {
        holder.value = constant;
        save();
        assertThat(load()).isEmpty();
        assertThat(loaded(Holder.class).value).isSameAs(constant);
    }

    @Test
    void aPartOfAConstantStaysAPartOfIt() {
        holder.other = Catalogue.HAMMER;
        holder.value = Catalogue.HAMMER.runes;
        save();
        load();
        assertThat(loaded(Holder.class).value).isSameAs(Catalogue.HAMMER.runes);
    }

    @Test
    void aConstantThatPlayHasChangedKeepsItsSavedStateAndIsReported() {
        holder.value = Catalogue.LENT;
        int wear = Catalogue.LENT.wear;
        save();
        Catalogue.LENT.wear++;
        assertThat(load()).singleElement().asString().contains("Catalogue#LENT is no longer as it was", "Track it");
        assertThat(((Tool) loaded(Holder.class).value).wear).isEqualTo(wear);
    }

    @Test
    void anAwtColorKeepsItsAlphaAndItsFloats() {
        holder.value = new Color(1, 2, 3, 4);
        holder.other = new Color(0.1f, 0.2f, 0.3f);
        save();
        load();
        assertThat(loaded(Holder.class).value).isEqualTo(holder.value);
        assertThat(((Color) loaded(Holder.class).other).getRGBComponents(null)).containsExactly(0.1f, 0.2f, 0.3f, 1f);
    }

    public static class Queues extends Component {
        static final class Backwards implements Comparator<String> {
            @Override
            public int compare(String a, String b) {
                return b.compareTo(a);
            }
        }

        int sign = 1;
        final TreeSet<String> byClass = new TreeSet<>(new Backwards());
        final TreeSet<String> byLambda = new TreeSet<>((a, b) -> b.compareTo(a));
        final TreeSet<String> byOwner = new TreeSet<>((a, b) -> sign * a.compareTo(b));
        TreeSet<String> composed =
                new TreeSet<>(Comparator.comparingInt(String::length).reversed());

        List<Set<String>> all() {
            return List.of(byClass, byLambda, byOwner, composed);
        }
    }

    @Test
    void comparatorsThatAnInitializerMakesNeedNoConfiguration() {
        Queues queues = world.getMapper(Queues.class).create(4096);
        queues.sign = -1;
        queues.all().forEach(set -> set.addAll(List.of("a", "ccc")));
        save();
        load();
        for (Set<String> set : loaded(Queues.class).all()) {
            set.add("bb");
            assertThat(set).containsExactly("ccc", "bb", "a");
        }
    }

    @Test
    void anotherComparatorInThatFieldIsNotTakenForIt() {
        world.getMapper(Queues.class).create(4096).composed =
                new TreeSet<>(Comparator.comparingInt(String::hashCode).reversed());
        assertThat(saves.problems(world)).containsOnlyKeys("Queues.composed");
    }

    public static class Gambler extends Component {
        int luck = MathUtils.random(99);
        IntUnaryOperator bet = stake -> stake + luck;
    }

    @Test
    void savingRunsConstructorsWithoutDisturbingTheGame() {
        world.getSystem(Simulation.class).state().track("random", MathUtils.random);
        world.getMapper(Gambler.class).create(4096);
        long digest = world.getSystem(Simulation.class).digest();
        save();
        assertThat(world.getSystem(Simulation.class).digest()).isEqualTo(digest);
    }

    static final class Sword {
        final transient List<String> cache = new ArrayList<>();
        int edge;

        Sword(int edge) {
            this.edge = edge;
        }
    }

    static final class MendedSword {
        final transient List<String> cache = new ArrayList<>();
        int edge;

        private MendedSword() {}
    }

    @Test
    void aFieldThatLosesItsInitialValueIsReportedWithAFixThatWorks() {
        saves = Saves.builder("values").allow(Sword.class).build();
        holder.value = new Sword(3);
        save();
        assertThat(load())
                .singleElement()
                .asString()
                .contains("Sword.cache", "no constructor without arguments", "may be private");
        saves = Saves.builder("values")
                .allow(MendedSword.class)
                .renamed(Sword.class.getName(), MendedSword.class)
                .build();
        load();
        assertThat(((MendedSword) loaded(Holder.class).value).cache).isEmpty();
    }

    record Loop(List<Object> back) {}

    @Shared
    static final class Banner {}

    @Test
    void whatCouldNotBeLoadedIsAProblem() {
        saves = Saves.builder("values").allow(Loop.class).build();
        world.getSystem(Simulation.class).state().shared(Banner.class, banner -> "red", key -> null);
        Loop loop = new Loop(new ArrayList<>());
        loop.back().add(loop);
        holder.value = loop;
        assertThat(saves.problems(world).get("Holder.value")).contains("cycle through a record");
        assertThatThrownBy(() -> saves.save(world, folder.resolve("a.sav")))
                .hasMessageContaining("cycle through a record");
        holder.value = new Banner();
        assertThat(saves.problems(world).get("Holder.value")).contains("which the game does not have");
    }

    static final class Touchy {
        final transient String name;

        Touchy(String name) {
            this.name = name;
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }

        @Override
        public boolean equals(Object object) {
            return object instanceof Touchy touchy && touchy.name.equals(name);
        }
    }

    @Test
    void anExceptionInTheGamesCodeIsNotCalledDamage() {
        saves = Saves.builder("values").allow(Touchy.class).build();
        holder.value = new HashSet<>(Set.of(new Touchy("a")));
        assertThat(saves.problems(world).toString()).contains("Touchy.hashCode");
        saves.save(world, folder.resolve("a.sav"));
        assertThatThrownBy(this::load)
                .hasMessageContaining("the game's own code threw java.lang.NullPointerException")
                .hasMessageContaining("Touchy.hashCode")
                .hasMessageNotContaining("damaged");
    }
}
