package dev.offstage.fidelity.equivalence;

import static dev.offstage.fidelity.Level.ABSTRACT;
import static dev.offstage.fidelity.Level.PHYSICS;
import static dev.offstage.fidelity.Level.REAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Difference;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Levels;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.equivalence.jqwik.Scripts;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.motion.Motion;
import dev.offstage.fidelity.motion.Step;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import net.jqwik.api.Example;
import net.jqwik.api.Shrinkable;
import org.junit.jupiter.api.Test;

/** The checker catches games that are wrong on purpose, and names the field. */
class EquivalenceTest {
    private static final List<Action> SCRIPT = List.of(Action.run(10), Action.pin(0, REAL), Action.run(200));

    public static final class Score extends Component {
        long points;
    }

    public static final class Sprite extends Component {
        int frame = 1;
    }

    /** One room, with one entity that keeps a score, and a rule that runs on every tick. */
    private static final class Game extends BaseSystem {
        private final Consumer<Game> rule;
        Simulation simulation;
        Rooms rooms;
        Flights flights;
        ComponentMapper<Score> scores;
        ComponentMapper<Sprite> sprites;
        int room;
        int player;
        int lastCoin;

        Game(Consumer<Game> rule) {
            this.rule = rule;
        }

        @Override
        protected void initialize() {
            room = rooms.create("yard", "flat");
            player = world.create();
            scores.create(player);
            rooms.join(player, room);
        }

        @Override
        protected void processSystem() {
            rule.accept(this);
        }

        World world() {
            return world;
        }

        Score score() {
            return scores.get(player);
        }
    }

    /** Moves right by whatever the supplier says, and ends at 20. */
    private record Slide(DoubleSupplier stride) implements Motion<String> {
        @Override
        public Class<String> layoutType() {
            return String.class;
        }

        @Override
        public void step(String layout, Body body, Step step) {
            body.x += stride.getAsDouble();
            if (body.x >= 20) {
                step.destroy();
            }
        }
    }

    private static World world(Game game, Motion<?> motion, IntConsumer attach) {
        return new World(new WorldConfigurationBuilder()
                .with(Fidelity.builder()
                        .motion(motion)
                        .facet(Levels.only(REAL), Aspect.all(Score.class), attach, Sprite.class)
                        .build())
                .with(game)
                .build());
    }

    private static Equivalence.Builder game(Consumer<Game> rule) {
        return Equivalence.builder(() -> world(new Game(rule), new Slide(() -> 1), entity -> {}))
                .switchEvery(0);
    }

    private static void readsItsSprite(Game game) {
        if (game.simulation.tick() >= 7 && game.sprites.has(game.player)) {
            game.score().points += 5;
        }
    }

    @Test
    void aSoundGamePasses() {
        assertThat(game(game -> game.score().points++).switchEvery(2).build().check(SCRIPT))
                .isEmpty();
    }

    @Test
    void comparingSeldomStillFindsTheFirstTickThatDiffers() {
        for (int every : new int[] {2, 50, 10_000}) {
            Equivalence checker =
                    game(EquivalenceTest::readsItsSprite).compareEvery(every).build();

            assertThat(checker.check(SCRIPT).orElseThrow())
                    .extracting(Divergence::tick, Divergence::kind)
                    .containsExactly(7L, Divergence.Kind.FIDELITY);
        }
    }

    @Test
    void comparingSeldomPassesOverADifferenceThatGoesAway() {
        Consumer<Game> flickers =
                game -> game.score().points = game.simulation.tick() == 7 && game.sprites.has(game.player) ? 1 : 0;

        assertThat(game(flickers).build().check(SCRIPT)).isPresent();
        assertThat(game(flickers).compareEvery(50).build().check(SCRIPT)).isEmpty();
    }

    @Test
    void comparingSeldomStillTellsAGameThatDiffersFromItself() {
        int[] calls = {0};
        Equivalence checker =
                game(game -> game.score().points = calls[0]++).compareEvery(50).build();

        assertThat(checker.check(SCRIPT).orElseThrow().kind()).isEqualTo(Divergence.Kind.NONDETERMINISTIC);
    }

    @Test
    void aSystemThatOnlyClaimsToSleepIsCaught() {
        List<Action> script = List.of(
                Action.of("promise", world -> world.getSystem(Simulation.class).sleeps(world.getSystem(Game.class))),
                Action.sleep(100));

        assertThat(game(game -> {}).build().check(script)).isEmpty();
        assertThat(game(game -> game.score().points++)
                        .build()
                        .check(script)
                        .orElseThrow()
                        .toString())
                .contains("declared to sleep", "points");
    }

    @Test
    void logicThatReadsADerivedComponentIsCaught() {
        Equivalence checker = game(EquivalenceTest::readsItsSprite).build();
        Divergence divergence = checker.check(SCRIPT).orElseThrow();

        assertThat(divergence.kind()).isEqualTo(Divergence.Kind.FIDELITY);
        assertThat(divergence.tick()).isEqualTo(7);
        assertThat(divergence.action()).isZero();
        assertThat(divergence.room()).contains("yard");
        assertThat(divergence.level()).contains(ABSTRACT);
        assertThat(divergence.differences()).containsExactly(new Difference(2, 4097, "Score", "points", "5", "0"));
        assertThatThrownBy(() -> checker.verify(SCRIPT))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("tick 7", "yard (ABSTRACT)", "Score.points", "stable id 2", "5 / 0");
    }

    @Test
    void logicThatNeedsADerivedComponentIsReportedWithItsException() {
        Divergence divergence = game(game -> game.score().points += game.sprites.get(game.player).frame)
                .build()
                .check(SCRIPT)
                .orElseThrow();
        assertThat(divergence.kind()).isEqualTo(Divergence.Kind.CRASH);
        assertThat(divergence.thrown()).containsInstanceOf(NullPointerException.class);
    }

    @Test
    void anImpureMotionIsCaught() {
        Supplier<World> world = () -> {
            Game game = new Game(it -> {
                if (it.simulation.tick() == 1) {
                    it.flights.onArrival(arrival -> it.score().points = it.simulation.tick());
                    it.flights.launch(it.world().create(), it.room, new Body());
                }
            });
            return world(game, new Slide(() -> (double) game.simulation.tick()), entity -> {});
        };
        Divergence divergence =
                Equivalence.builder(world).switchEvery(0).build().check(SCRIPT).orElseThrow();

        assertThat(divergence.kind()).isEqualTo(Divergence.Kind.FIDELITY);
        assertThat(divergence.toString()).contains("Score.points", "6 / 0", "Motion that is not pure");
    }

    /** A rule that scores each coin whose Artemis id is above the last one's, and a facet that makes shadows. */
    private static Equivalence coinsByArtemisId(boolean ordinaryShadows) {
        return Equivalence.builder(() -> {
                    Game game = new Game(it -> {
                        int coin = it.world().create();
                        it.score().points += coin > it.lastCoin ? 1 : 0;
                        it.lastCoin = coin;
                        it.world().delete(coin);
                    });
                    return world(game, new Slide(() -> 1), entity -> {
                        if (ordinaryShadows) {
                            game.world().delete(game.world().create());
                        } else {
                            game.simulation.createOutside(entity);
                        }
                    });
                })
                .switchEvery(0)
                .build();
    }

    @Test
    void aFacetThatCreatesOrdinaryEntitiesIsCaught() {
        Divergence divergence = coinsByArtemisId(true).check(SCRIPT).orElseThrow();
        assertThat(divergence.kind()).isEqualTo(Divergence.Kind.FIDELITY);
        assertThat(divergence.tick()).as("before the ids have had their effect").isZero();
        assertThat(divergence.toString()).contains("nextStableId: 4 / 3", "createOutside");
        assertThat(coinsByArtemisId(false).check(SCRIPT)).isEmpty();
    }

    @Test
    void aGameThatDiffersFromItselfIsNondeterministicUntilItHasAResetHook() {
        Random global = new Random(1);
        Equivalence.Builder checker = game(game -> game.score().points += global.nextInt(1000));

        Divergence divergence = checker.build().check(SCRIPT).orElseThrow();
        assertThat(divergence.kind()).isEqualTo(Divergence.Kind.NONDETERMINISTIC);
        assertThat(divergence.toString()).contains("Score.points", "reset hook");
        assertThat(checker.reset(() -> global.setSeed(1)).build().check(SCRIPT)).isEmpty();
    }

    @Test
    void withAPhysicsReferenceNothingIsEverReal() {
        Set<Level> levels = EnumSet.noneOf(Level.class);
        Equivalence checker = game(game -> {
                    levels.add(game.rooms.level(game.room));
                    game.rooms.focus(game.room);
                })
                .reference(PHYSICS)
                .switchEvery(2)
                .build();
        assertThat(checker.check(SCRIPT)).isEmpty();
        assertThat(levels).containsExactly(ABSTRACT, PHYSICS);
    }

    @Test
    void randomSwitchingFindsAFaultThatNeedsASwitch() {
        Equivalence.Builder checker =
                game(game -> game.score().points += game.rooms.level(game.room) == PHYSICS ? 1 : 0);
        assertThat(checker.build().check(SCRIPT)).isEmpty();
        assertThat(checker.switchEvery(10).build().check(SCRIPT)).isPresent();
    }

    @Test
    void aScriptShrinksToWhatTheFaultNeeds() {
        Action arm = Action.of("arm", world -> world.getSystem(Game.class).score().points = 1);
        Equivalence checker = game(game -> {
                    if (game.score().points > 0) {
                        readsItsSprite(game);
                    }
                })
                .build();
        List<Action> script = List.of(
                Action.pin(0, PHYSICS),
                Action.clearMemo(),
                arm,
                Action.run(3),
                Action.clearMemo(),
                Action.run(90),
                arm);
        assertThat(checker.shrink(script)).hasToString("[arm, run 7]");
    }

    @Example
    void generatedSchedulesFindAFaultAndShrinkToAShortScript() {
        Equivalence checker = game(game -> game.score().points += game.rooms.level(game.room) == PHYSICS ? 1 : 0)
                .build();
        Shrinkable<List<Action>> failing = Scripts.levelSchedules().generator(100).stream(new Random(1))
                .limit(20)
                .filter(script -> checker.check(script.value()).isPresent())
                .findFirst()
                .orElseThrow();
        for (Optional<Shrinkable<List<Action>>> next = Optional.of(failing); next.isPresent(); ) {
            failing = next.get();
            next = failing.shrink()
                    .filter(script -> checker.check(script.value()).isPresent())
                    .findFirst();
        }
        assertThat(failing.value()).hasToString("[pin room #0 at PHYSICS, run 1]");
    }

    @Test
    void aGameCannotHideBehindItsOwnPinOnAllRooms() {
        for (Level level : List.of(REAL, Level.ABSTRACT)) {
            Consumer<Game> cheat = game -> {
                game.rooms.pinAll(level);
                readsItsSprite(game);
            };
            assertThat(game(cheat)
                            .build()
                            .check(List.of(Action.run(20)))
                            .orElseThrow()
                            .tick())
                    .isEqualTo(7);
        }
    }

    @Test
    void aRunInWhichNoRoomHappensToSwitchIsMadeAgainWithAllAbstract() {
        Supplier<World> watched = () -> {
            Game game = new Game(EquivalenceTest::readsItsSprite);
            World world = world(game, new Slide(() -> 1), entity -> {});
            game.rooms.focus(game.room);
            return world;
        };
        List<Action> script = List.of(Action.run(10));

        assertThat(Equivalence.builder(watched)
                        .switchEvery(1_000_000)
                        .build()
                        .check(script)
                        .orElseThrow()
                        .kind())
                .isEqualTo(Divergence.Kind.FIDELITY);
        assertThatThrownBy(() ->
                        Equivalence.builder(watched).switchEvery(0).build().check(script))
                .hasMessageContainingAll("No room left REAL", "Action.pin");
        assertThat(Equivalence.builder(watched)
                        .switchEvery(0)
                        .build()
                        .check(List.of(Action.pin(0, Level.ABSTRACT), Action.run(10))))
                .isPresent();
    }

    @Test
    void aWorldWhoseRoomsCannotLeaveTheReferenceIsRefused() {
        Supplier<World> colliding = () -> {
            Game game = new Game(unused -> {});
            World world = world(game, new Slide(() -> 1), entity -> {});
            game.rooms.setCollisions(game.room, true);
            return world;
        };

        assertThatThrownBy(() -> Equivalence.builder(colliding)
                        .reference(Level.PHYSICS)
                        .build()
                        .check(SCRIPT))
                .hasMessageContainingAll("No room left PHYSICS", "reference(Level.REAL)");
        assertThat(Equivalence.builder(colliding).reference(REAL).build().check(SCRIPT))
                .isEmpty();
    }

    @Test
    void aWorldWithoutThePluginIsRefused() {
        assertThatThrownBy(() -> Equivalence.of(World::new).check(SCRIPT)).hasMessageContaining("Add Fidelity");
    }

    @Test
    void aGameThatGivesOneWorldTwiceIsRefused() {
        World world = new World(
                new WorldConfigurationBuilder().with(Fidelity.builder().build()).build());
        assertThatThrownBy(() -> Equivalence.of(() -> world).check(List.of(Action.run(3))))
                .hasMessageContaining("same world twice");
    }
}
