package dev.offstage.history.defaults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.PooledComponent;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.systems.IteratingSystem;
import com.artemis.utils.IntBag;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Pool;
import dev.offstage.core.Core;
import dev.offstage.core.Edit;
import dev.offstage.core.Simulation;
import dev.offstage.core.StateModel;
import dev.offstage.core.state.Derived;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.LoadReport;
import dev.offstage.history.save.Saves;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of the fields of systems when the game has said nothing about them. */
@SuppressWarnings({"UnusedVariable", "ReferenceEquality"}) // many fields are there to be left alone
public class SystemFieldsTest {
    private final Saves saves = Saves.builder("fields").build();

    private static World world(Consumer<StateModel> description, BaseSystem... systems) {
        return new World(new WorldConfigurationBuilder()
                .with(systems)
                .with(Core.builder().state(description).build(), new History())
                .build());
    }

    private static World world(BaseSystem... systems) {
        return world(state -> {}, systems);
    }

    private static Timeline play(World world, int ticks) {
        Timeline timeline = world.getSystem(Timeline.class);
        for (int i = 0; i < ticks; i++) {
            world.process();
            timeline.record();
        }
        return timeline;
    }

    private LoadReport copy(World from, World to) {
        assertThat(saves.problems(from)).isEmpty();
        return saves.read(saves.capture(from).toBytes()).restore(to);
    }

    static class Counting extends BaseSystem {
        int ticks;

        @Override
        protected void processSystem() {
            ticks++;
        }
    }

    @Test
    void theyRewindAndSaveAndAreInNoDigest() {
        Counting counting = new Counting();
        World world = world(counting);
        World bare = world();
        play(bare, 3);
        Timeline timeline = play(world, 3);
        int draw = MathUtils.random(1 << 30);
        assertThat(world.getSystem(Simulation.class).digest())
                .isEqualTo(bare.getSystem(Simulation.class).digest());

        counting.setEnabled(false);
        play(world, 2);
        World loaded = world(new Counting());
        assertThat(copy(world, loaded).notes()).isEmpty();
        timeline.seek(3);

        assertThat(loaded.getSystem(Counting.class).ticks).isEqualTo(3);
        assertThat(loaded.getSystem(Counting.class).isEnabled()).isFalse();
        assertThat(counting.isEnabled()).isTrue();
        assertThat(MathUtils.random(1 << 30)).isEqualTo(draw);
        timeline.seek(1);
        assertThat(counting.ticks).isOne();
    }

    @Derived
    static final class Annotated extends Counting {}

    static final class Named extends Counting {}

    static final class Presenting extends Counting {
        @Override
        protected void initialize() {
            world.getSystem(Simulation.class).presents(this);
        }
    }

    @Derived
    public static class Glow extends Component {}

    static final class Glowing extends IteratingSystem {
        int ticks;

        Glowing() {
            super(Aspect.all(Glow.class));
        }

        @Override
        protected void begin() {
            ticks++;
        }

        @Override
        protected void process(int entity) {}
    }

    @Test
    void aSystemThatPresentsOrIsOptedOutKeepsThem() {
        Counting[] systems = {new Annotated(), new Named(), new Presenting(), new Counting()};
        Glowing glowing = new Glowing();
        World world =
                world(state -> state.derived(Named.class), systems[0], systems[1], systems[2], systems[3], glowing);
        Timeline timeline = play(world, 2);
        world.getSystem(Simulation.class).presents(systems[3]);
        play(world, 2);

        timeline.seek(1);

        assertThat(systems).extracting(system -> system.ticks).containsOnly(4);
        assertThat(glowing.ticks).isEqualTo(4);
        assertThat(saves.problems(world)).isEmpty();
    }

    @Test
    void aSaveWithoutThemLeavesThemAsTheyAre() {
        World older = world(state -> state.derived(Counting.class), new Counting());
        World newer = world(new Counting());
        play(older, 5);
        play(newer, 2);

        assertThat(copy(older, newer).notes()).isEmpty();
        assertThat(newer.getSystem(Counting.class).ticks).isEqualTo(2);
    }

    interface ScoreListener {
        void scored();
    }

    static final class Unheard {}

    static final class Wired extends Counting {
        final File folder = new File("maps");
        final Map<String, String> names = new ConcurrentHashMap<>(Map.of("a", "b"));
        final Set<Object> oddments = new HashSet<>(List.of(new Object[] {new File("a"), Thread.currentThread()}));
        final List<ScoreListener> listeners = new ArrayList<>();
        final com.badlogic.gdx.utils.Json json = new com.badlogic.gdx.utils.Json();
        Runnable onScore;
        IntBag everybody;

        @Override
        protected void initialize() {
            everybody = world.getAspectSubscriptionManager().get(Aspect.all()).getEntities();
        }

        @Override
        protected void processSystem() {
            super.processSystem();
            json.toJson(new Vector2(world.create(), 0));
        }
    }

    @Test
    void whatNeverChangesIsNoReasonToRefuse() {
        Wired wired = new Wired();
        Wired other = new Wired();
        World world = world(wired);
        World loaded = world(other);
        List<String> heard = new ArrayList<>();
        wired.onScore = () -> heard.add("first");
        other.onScore = () -> heard.add("second");
        Timeline timeline = play(world, 3);
        wired.listeners.add(heard::clear);

        timeline.seek(1);
        assertThat(copy(world, loaded).notes()).isEmpty();
        other.onScore.run();

        assertThat(heard).containsExactly("second");
        assertThat(other.ticks).isOne();
        assertThat(other.oddments).hasSize(2);
        assertThat(wired.listeners).hasSize(1);
        assertThat(loaded.getAspectSubscriptionManager().get(Aspect.all()).getEntities())
                .isSameAs(other.everybody);
    }

    static final class Dealer extends Counting {
        final SplittableRandom deck = new SplittableRandom(1);

        @Override
        protected void processSystem() {
            ticks += deck.nextInt(2);
        }
    }

    @Test
    void whatChangesAndCannotBeCopiedIsRefusedByName() {
        assertThatThrownBy(() -> play(world(new Dealer()), 1))
                .hasMessageStartingWith("Dealer.deck is a java.util.SplittableRandom");
        play(world(state -> state.derived(Dealer.class, "deck"), new Dealer()), 1);

        Wired wired = new Wired();
        World world = world(wired);
        play(world, 1);
        wired.oddments.add(new Unheard());
        assertThat(saves.problems(world)).containsOnlyKeys("Wired.oddments");
        wired.names.put("c", "d");
        assertThatThrownBy(() -> play(world, 1))
                .hasMessageStartingWith("Wired.names is a java.util.concurrent.ConcurrentHashMap");
    }

    static final class Lazy extends Counting {
        @Derived
        int[] cache;

        boolean made;
        boolean over;

        @Override
        protected void processSystem() {
            if (!made) {
                made = true;
                cache = new int[1];
            }
            cache[0]++;
            over |= ++ticks == 2;
        }
    }

    @Test
    void aFlagIsNotSavedWithoutTheObjectThatItGuards() {
        World world = world(new Lazy());
        World loaded = world(new Lazy());
        play(world, 3);

        assertThat(saves.problems(world)).containsOnlyKeys("Lazy.made");
        assertThat(saves.read(saves.capture(world).toBytes()).restore(loaded).notes())
                .singleElement()
                .asString()
                .startsWith("Lazy.made");
        play(loaded, 1);
        assertThat(loaded.getSystem(Lazy.class).over).isTrue();

        World declared = world(StateModel::trackSystems, new Lazy());
        play(declared, 1);
        assertThat(saves.problems(declared).get("Lazy.made")).contains("Lazy.cache");
    }

    static final class Board {
        final Map<Board, Integer> byIdentity = new HashMap<>();
        BaseSystem owner;
        int[] cells = new int[3];
    }

    public static class Piece extends Component {
        Board board;
    }

    static final class Boards extends Counting {
        Board board;

        @Override
        protected void initialize() {
            board = new Board();
            board.owner = this;
            board.byIdentity.put(board, 7);
            world.getMapper(Piece.class).create(world.create()).board = board;
        }

        @Override
        protected void processSystem() {
            board.cells[0]++;
        }
    }

    @Test
    void aLoadWritesIntoTheObjectsThatASystemWasBuiltWith() {
        World world = world(new Boards());
        World loaded = world(new Boards());
        Board heldByTheScreen = loaded.getSystem(Boards.class).board;
        int[] cells = heldByTheScreen.cells;
        play(world, 4);

        copy(world, loaded);

        assertThat(loaded.getSystem(Boards.class).board).isSameAs(heldByTheScreen);
        assertThat(loaded.getMapper(Piece.class).get(4096).board).isSameAs(heldByTheScreen);
        assertThat(heldByTheScreen.cells).isSameAs(cells).containsExactly(4, 0, 0);
        assertThat(heldByTheScreen.byIdentity.get(heldByTheScreen)).isEqualTo(7);
    }

    public static class Shot extends Component {
        final Vector2 start = new Vector2();
        Vector2 at;
    }

    static final class Shooting extends Counting {
        final Pool<Vector2> vectors = new Pool<>() {
            @Override
            protected Vector2 newObject() {
                return new Vector2();
            }
        };
    }

    @Test
    void aVectorThatWentBackToAPoolIsNotBroughtBackButAFinalOneIs() {
        Shooting shooting = new Shooting();
        World world = world(shooting);
        ComponentMapper<Shot> shots = world.getMapper(Shot.class);
        int shot = world.create();
        int tracer = world.create();
        shots.create(shot).at = shooting.vectors.obtain().set(1, 2);
        shots.create(tracer).at = shots.get(shot).start;
        Timeline timeline = play(world, 1);
        shooting.vectors.free(shots.get(shot).at);
        world.delete(shot);
        shots.get(tracer).at = null;
        play(world, 1);

        timeline.seek(1);
        shooting.vectors.obtain().set(9, 9);

        assertThat(shots.get(shot).at).isEqualTo(new Vector2(1, 2));
        assertThat(shots.get(tracer).at).isSameAs(shots.get(shot).start);
    }

    public static class Level extends Component {
        @Derived
        Object map;
    }

    static final class Levels extends Counting {
        Level level;

        @Override
        protected void initialize() {
            level = world.getMapper(Level.class).create(world.create());
            level.map = "drawn";
        }
    }

    @Test
    void aLoadLeavesTheDerivedFieldsOfASystemsOwnComponent() {
        World loaded = world(new Levels());

        copy(world(new Levels()), loaded);

        assertThat(loaded.getSystem(Levels.class).level)
                .isSameAs(loaded.getMapper(Level.class).get(4096));
        assertThat(loaded.getSystem(Levels.class).level.map).isEqualTo("drawn");
    }

    record Nothing() implements Edit {
        @Override
        public void apply(World world) {}
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void drawingBetweenTicksIsNoEditButAnUndoableStepIs(boolean runsAgain) {
        Counting counting = new Counting();
        History history = runsAgain ? History.builder().runAgain(4).build() : new History();
        World world = new World(
                new WorldConfigurationBuilder().with(counting).with(history).build());
        Timeline timeline = world.getSystem(Timeline.class);
        for (int i = 0; i < 9; i++) {
            play(world, 1);
            MathUtils.random(); // a particle
        }

        assertThat(timeline.rollback(3, 0, new Nothing())).isTrue();
        timeline.undoable("cheat", () -> counting.ticks = 100);
        play(world, 2);
        timeline.seek(10);
        assertThat(counting.ticks).isEqualTo(101);
        timeline.undo();
        assertThat(counting.ticks).isEqualTo(9);
    }

    public static class Spark extends PooledComponent {
        final Vector2 at = new Vector2();

        @Override
        protected void reset() {
            at.setZero();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPooledComponentGetsItsFinalVectorBackUnlessThatHasLeftTheSimulation(boolean outside) {
        World world = world();
        ComponentMapper<Spark> sparks = world.getMapper(Spark.class);
        ComponentMapper<Shot> shots = world.getMapper(Shot.class);
        int spark = world.create();
        int tracer = world.create();
        Vector2 at = sparks.create(spark).at.set(1, 2);
        shots.create(tracer).at = at;
        Timeline timeline = play(world, 1);
        World loaded = world();
        copy(world, loaded);
        sparks.remove(spark);
        shots.remove(tracer);
        int heir = outside ? world.getSystem(Simulation.class).createOutside() : tracer;
        assertThat(sparks.create(heir).at.set(7, 7)).isSameAs(at);
        play(world, 1);

        timeline.seek(1);
        sparks.create(world.create()).at.set(9, 9);

        assertThat(sparks.get(spark).at).isEqualTo(new Vector2(1, 2));
        assertThat(sparks.get(spark).at == at).isEqualTo(!outside);
        assertThat(shots.get(tracer).at).isSameAs(at);
        assertThat(loaded.getMapper(Shot.class).get(tracer).at)
                .isSameAs(loaded.getMapper(Spark.class).get(spark).at);
    }
}
