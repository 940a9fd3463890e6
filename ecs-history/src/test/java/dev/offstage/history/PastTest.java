package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.SystemInvocationStrategy;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.annotations.EntityId;
import dev.offstage.OffstageException;
import dev.offstage.core.Alarm;
import dev.offstage.core.Edit;
import dev.offstage.core.Gauge;
import dev.offstage.core.Simulation;
import dev.offstage.core.state.Derived;
import dev.offstage.history.playback.Playhead;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(booleans = {false, true})
class PastTest {
    public static final class Health extends Component {
        int hp = 10;
        Map<String, List<Integer>> wounds = new TreeMap<>();

        @EntityId
        int healer = -1;
    }

    /** Each villager has a fever, which takes a point on every fifth tick, and is poisoned on its twelfth. */
    static final class Fever extends BaseEntitySystem {
        Simulation simulation;
        ComponentMapper<Health> healths;
        Alarm poison;
        Gauge hunger;
        int funerals;
        int[][] map = new int[3][3];

        @Derived
        int fromOutside;

        Fever() {
            super(Aspect.all(Health.class));
        }

        @Override
        protected void initialize() {
            poison = simulation.alarm("poison", entity -> healths.get(entity).hp -= 4);
            hunger = simulation.gauge("hunger", 0, 25);
        }

        @Override
        protected void removed(int entity) {
            funerals += simulation.isRestoring() ? 0 : 1;
        }

        @Override
        protected void processSystem() {
            for (int i = 0; simulation.tick() % 5 == 0 && i < getEntityIds().size(); i++) {
                healths.get(getEntityIds().get(i)).hp -= 1 + fromOutside;
            }
        }
    }

    static final class Reaper extends BaseSystem {
        Fever fever;

        @Override
        protected void processSystem() {
            for (int i = 0; i < fever.getEntityIds().size(); i++) {
                if (fever.healths.get(fever.getEntityIds().get(i)).hp <= 0) {
                    world.delete(fever.getEntityIds().get(i));
                }
            }
        }
    }

    static final class Canvas extends BaseSystem {
        @Override
        protected void processSystem() {}
    }

    record Bear() implements Edit {
        @Override
        public void apply(World world) {
            Fever fever = world.getSystem(Fever.class);
            int villager = world.create();
            fever.healths.create(villager).healer = fever.simulation.entity(1);
            fever.poison.set(villager, fever.simulation.tick() + 12);
            fever.hunger.set(villager, 0);
            fever.hunger.setRate(villager, 2);
        }
    }

    record Hit(long stableId, int points) implements Edit {
        @Override
        public void apply(World world) {
            int villager = world.getSystem(Simulation.class).entity(stableId);
            if (villager >= 0) {
                Health health = world.getMapper(Health.class).get(villager);
                health.hp -= points;
                health.wounds
                        .computeIfAbsent("left.arm", unused -> new ArrayList<>())
                        .add(points);
            }
        }
    }

    @Parameter
    boolean runsAgain;

    private World world;
    private Simulation simulation;
    private Timeline timeline;
    private Past past;

    @BeforeEach
    void start() {
        start(configuration -> configuration);
    }

    private void start(UnaryOperator<WorldConfigurationBuilder> more) {
        History.Builder history = History.builder().keepBranches(true).presentation(Canvas.class);
        world = new World(more.apply(new WorldConfigurationBuilder())
                .with((runsAgain ? history.runAgain(7) : history).build())
                .with(new Fever(), new Reaper(), new Canvas())
                .build());
        simulation = world.getSystem(Simulation.class);
        timeline = world.getSystem(Timeline.class);
        past = timeline.past();
        timeline.record();
        simulation.input().submit(3, 0, new Bear());
    }

    private void playTo(long tick) {
        while (simulation.tick() < tick) {
            world.process();
            timeline.record();
        }
    }

    private List<String> why(long stableId, String path, long tick) {
        return past.why(stableId, path, tick).stream().map(Write::toString).toList();
    }

    /** What a tick was like when it was played. */
    private record Seen(long digest, NavigableMap<Long, Integer> hp, NavigableMap<Long, Long> hunger) {}

    private void playAtRandom(Random random, int ticks, NavigableMap<Long, Seen> seen) {
        Fever fever = world.getSystem(Fever.class);
        for (int i = 0; i < ticks; i++) {
            if (random.nextInt(4) == 0) {
                simulation
                        .input()
                        .submit(random.nextBoolean() ? new Bear() : new Hit(1 + random.nextInt(8), random.nextInt(9)));
            }
            world.process();
            if (random.nextInt(8) == 0) {
                simulation.input().apply(new Bear());
            }
            if (random.nextInt(5) > 0 || i == ticks - 1) {
                timeline.record();
                Seen now = new Seen(simulation.digest(), new TreeMap<>(), new TreeMap<>());
                for (int j = 0; j < fever.getEntityIds().size(); j++) {
                    int villager = fever.getEntityIds().get(j);
                    now.hp.put(simulation.stableId(villager), fever.healths.get(villager).hp);
                    now.hunger.put(simulation.stableId(villager), fever.hunger.get(villager));
                }
                seen.put(simulation.tick(), now);
            }
        }
    }

    private static void assertAnswers(Past line, NavigableMap<Long, Seen> seen, Random random) {
        assertThat(line.newest()).isEqualTo(seen.lastKey());
        seen.forEach((tick, then) -> {
            assertThat(line.digest(tick)).isEqualTo(then.digest);
            assertThat(LongStream.of(line.entities(tick)).boxed()).containsExactlyElementsOf(then.hp.keySet());
        });
        for (long id : line.entities(line.oldest(), line.newest())) {
            NavigableMap<Long, Value> hp = line.values(id, "Health.hp", -5, 1000);
            NavigableMap<Long, Value> hunger = line.values(id, "gauge 'hunger'.value", 0, 1000);
            seen.forEach((tick, then) -> {
                assertThat(hp.floorEntry(tick).getValue().text()).isEqualTo(Objects.toString(then.hp.get(id), null));
                assertThat(hunger.floorEntry(tick).getValue().text())
                        .isEqualTo(Objects.toString(then.hunger.get(id), null));
            });
            List<Long> living = seen.keySet().stream()
                    .filter(tick -> seen.get(tick).hp.containsKey(id))
                    .toList();
            if (!living.isEmpty()) {
                line.entities(line.keptTick(random.nextInt(60), 0)); // The search starts from any tick.
                assertThat(line.created(id)).hasValue(living.get(0));
                Long gone = seen.higherKey(living.get(living.size() - 1));
                assertThat(line.deleted(id)).isEqualTo(gone == null ? OptionalLong.empty() : OptionalLong.of(gone));
            }
            long tick = hp.lastKey();
            if (tick > line.oldest()) {
                List<Write> writes = line.why(id, "Health.hp", tick);
                assertThat(writes).noneMatch(write -> write.cause().kind() == Cause.Kind.UNEXPLAINED);
                assertThat(writes.get(0).before().text())
                        .isEqualTo(hp.lowerEntry(tick).getValue().text());
                assertThat(writes.get(writes.size() - 1).after().text())
                        .isEqualTo(hp.get(tick).text());
            }
        }
    }

    @Test
    void everyAnswerOnEveryBranchIsWhatWasSeenAndAskingChangesNothing() {
        for (int seed = 0; seed < 6; seed++) {
            start();
            Random random = new Random(seed);
            List<NavigableMap<Long, Seen>> lines = new ArrayList<>();
            NavigableMap<Long, Seen> seen =
                    new TreeMap<>(Map.of(0L, new Seen(simulation.digest(), new TreeMap<>(), new TreeMap<>())));
            playAtRandom(random, 50, seen);
            for (int forks = 0; forks < 2; forks++) {
                lines.add(seen);
                long fork = seen.floorKey(8L + random.nextInt(20));
                timeline.seek(fork);
                seen = new TreeMap<>(seen.headMap(fork, true));
                playAtRandom(random, 30, seen);
            }
            long digest = simulation.digest();
            List<Branch> branches = timeline.branches();

            assertThat(branches).hasSize(2);
            assertAnswers(past, seen, random);
            assertAnswers(timeline.past(branches.get(0)), lines.get(0), random);
            assertAnswers(timeline.past(branches.get(1)), lines.get(1), random);
            assertThat(simulation.digest()).isEqualTo(digest);
            assertThat(timeline.branches()).isEqualTo(branches);
            playAtRandom(random, 10, seen);
            assertAnswers(past, seen, random);
        }
    }

    @Test
    void anEntityIsATreeOfItsPartsAndTheDeadAreNotTakenForTheNextOwnerOfTheirId() {
        simulation.input().submit(4, 0, new Bear());
        simulation.input().submit(6, 0, new Hit(2, 3));
        simulation.input().submit(50, 0, new Bear());
        simulation.input().submit(50, 0, new Bear());
        playTo(52);

        assertThat(past.value(2, "", 6))
                .hasToString(
                        "entity 4097 {Health = {healer = stable id 1, hp = 6, wounds = a TreeMap {[left.arm] = a ArrayList"
                                + " {[0] = 3}}}, alarm 'poison' = {due = 16}, gauge 'hunger' = {value = 4, rate = 2}}");
        assertThat(past.value(2, "Health.wounds[left.arm][0]", 6).number()).isEqualTo(3);
        assertThat(past.value(2, "Health.healer", 6).reference()).isEqualTo(1);
        assertThat(past.outline(2, "", 6, 0).get("Health.wounds")).hasToString("a TreeMap ...");
        assertThat(past.value(2, "Health.hp", 52).exists()).isFalse();
        assertThat(past.entitiesWith("alarm 'poison'", 15)).containsExactly(2);
        assertThat(past.parts(6)).containsEntry("Health", 2);
        assertThat(past.first(2, "Health.hp", 0, 52, hp -> hp.number() < 5)).hasValue(15);
        assertThat(past.first(2, "Health.hp", 0, 14, hp -> hp.number() < 5)).isEmpty();
        assertThat(past.values(0, "Fever.funerals", 0, 52).values())
                .map(Value::text)
                .containsExactly("0", "1", "2");
    }

    @Test
    void anOutlineLeavesLargeObjectsShutAndAPathOpensOnlyItsOwnWay() {
        Fever fever = world.getSystem(Fever.class);
        fever.map = new int[][] {{1}, new int[5000], {2}};
        playTo(1);

        assertThat(past.outline(0, "Fever.map", 1, 100))
                .hasToString(
                        "a int[][] {length = 3, [0] = a int[] {length = 1, [0] = 1}, [1] = a int[] ..., [2] = a int[] {length = 1, [0] = 2}}");
        assertThat(past.outline(0, "Fever.map[1]", 1, 0).children()).hasSize(5001);
        assertThat(past.value(0, "Fever.map[2][0]", 1).text()).isEqualTo("2");
    }

    @Test
    void whySaysSoWhenAFieldOutsideTheDigestWasChangedByHand() {
        playTo(1);
        world.getSystem(Fever.class).funerals = 7;
        playTo(2);

        assertThat(past.why(0, "Fever.funerals", 2))
                .map(write -> write.cause().kind() + " " + write.after())
                .containsExactly("UNEXPLAINED 7");
    }

    @Test
    void changesFollowsWhoeverHadAFreeIdInTheRange() {
        playTo(4);
        int villager = simulation.entity(1);
        playTo(40);
        long[] changes = timeline.changes(villager, Health.class, 1, 40);
        simulation.input().submit(new Bear());
        playTo(42);
        assertThat(simulation.entity(2)).isEqualTo(villager);
        simulation.input().submit(new Hit(2, 10));
        playTo(45);

        assertThat(changes).containsExactly(3, 5, 10, 15, 20, 25, 30);
        assertThat(timeline.changes(villager, Health.class, 1, 40)).isEqualTo(changes);
    }

    @Test
    void whyListsEachWriterInOrderAlsoIfTheyCancelOut() {
        simulation.input().submit(15, 3, new Hit(1, -5));
        playTo(40);

        assertThat(why(1, "Health.hp", 15))
                .containsExactly(
                        "tick 15, player 3's command Hit[stableId=1, points=-5]: 8 -> 13",
                        "tick 15, alarm 'poison' of #1: 13 -> 9",
                        "tick 15, system Fever: 9 -> 8");
        assertThat(why(1, "Health.hp", 16)).isEmpty();
        assertThat(why(1, "gauge 'hunger'.value", 5)).containsExactly("tick 5, time passing: 2 -> 4");
        assertThat(past.commands(0, 40)).map(Cause::command).containsExactly(new Bear(), new Hit(1, -5));
        assertThat(past.commands(4, 15)).map(Cause::player).containsExactly(3);
    }

    @Test
    void whyNamesWhoCreatedAndWhoDeletedEvenBetweenTwoRecords() {
        simulation.advance(60);
        timeline.record();

        assertThat(past.created(1)).hasValue(60);
        assertThat(past.deleted(1)).hasValue(60);
        assertThat(past.why(1, "", 60))
                .map(write -> write.cause().tick() + " " + write.cause() + " "
                        + write.after().exists())
                .containsExactly("3 player 0's command Bear[] true", "30 system Reaper false");
        assertThat(why(0, "Fever.funerals", 60)).containsExactly("tick 30, a subscription listener: 0 -> 1");
    }

    @Test
    void whySaysSoWhenTheWorldWasChangedByHand() {
        playTo(9);
        world.getMapper(Health.class).get(simulation.entity(1)).hp = 50;
        playTo(12);

        assertThat(past.why(1, "Health.hp", 10))
                .map(write -> write.cause().kind() + " " + write.before() + " " + write.after())
                .containsExactly("SYSTEM 9 8", "UNEXPLAINED 8 49");
        assertThat(why(1, "Health.healer", 10))
                .singleElement()
                .asString()
                .contains("Health.hp of entity 4096", "8 / 49", "not input");
    }

    @Test
    void whyBlamesAnUndoableEditAndNotTheGamesDeterminism() {
        playTo(9);
        int villager = simulation.entity(1);
        timeline.undoable("cheat", () -> world.getMapper(Health.class).get(villager).hp = 50);
        playTo(11);
        timeline.undoable("hit", () -> simulation.input().apply(new Hit(1, 2)));

        assertThat(why(1, "Health.hp", 9))
                .singleElement()
                .asString()
                .startsWith("tick 9, unexplained: 9 -> 50. ")
                .contains("After tick 9", "undoable edit")
                .doesNotContain("SyncTest");
        assertThat(why(1, "Health.hp", 11))
                .containsExactly("tick 11, player 0's command Hit[stableId=1, points=2]: 49 -> 47");
    }

    @Test
    void anArtemisIdOrAReversedRangeIsRefusedAndNotAnsweredWithNothing() {
        playTo(12);
        int villager = simulation.entity(1);

        assertThatThrownBy(() -> past.why(villager, "Health.hp", 10)).hasMessageContaining("simulation.stableId");
        assertThatThrownBy(() -> past.first(villager, "Health.hp", 0, 12, Value::exists))
                .hasMessageContaining("simulation.stableId");
        assertThatThrownBy(() -> past.first(1, "Health.hp", 12, 5, Value::exists))
                .hasMessageContaining("earlier one first");
        assertThatThrownBy(() -> past.commands(12, 0)).hasMessageContaining("earlier one first");
        assertThat(past.why(1, "Health.hp", 2)).as("before its birth").isEmpty();
    }

    @Test
    void idleActionsFollowARecordInAfterTickOnceTheTickIsOver() {
        Fever fever = world.getSystem(Fever.class);
        List<String> runs = new ArrayList<>();
        simulation.afterTick(timeline::record);
        simulation.afterTick(() -> timeline.lookAhead(simulation.isResimulating() ? 0 : 1, () -> 0));
        simulation.afterTick(() -> fever.fromOutside = simulation.isResimulating() ? 1 : 0);
        timeline.onIdle(() -> runs.add(timeline.tick() + " " + fever.fromOutside));
        world.process();
        world.process();
        Playhead playhead = Playhead.builder(timeline).fixedStep(1).build();
        playhead.update(2);
        playhead.setPaused(true);
        playhead.update(2);

        assertThat(runs).containsExactly("1 0", "2 0", "4 0", "4 0");
    }

    @Test
    void aGameThatIsNotDeterministicIsNeverExplainedAsIfItWere() {
        playTo(12);
        world.getSystem(Fever.class).fromOutside = 1;
        String answer;
        try {
            answer = why(1, "Health.hp", 10).toString();
        } catch (OffstageException unreachable) {
            answer = unreachable.getMessage();
        }
        assertThat(answer).contains("Health.hp", "SyncTest");
    }

    /** Runs the fever twice. */
    static final class OwnStrategy extends SystemInvocationStrategy {
        @Override
        protected void process() {
            for (BaseSystem system : systems) {
                for (int turns = system instanceof Fever ? 2 : 1; turns > 0; turns--) {
                    updateEntityStates();
                    system.process();
                }
            }
            updateEntityStates();
        }
    }

    @Test
    void aStrategyOfTheGamesOwnHidesItsSystemsOnlyWhereItMakesADifference() {
        start(configuration -> configuration.register(new OwnStrategy()));
        simulation.input().submit(6, 0, new Hit(1, 20));
        simulation.input().submit(7, 0, new Bear());
        playTo(12);

        assertThat(past.why(1, "", 6)).map(write -> write.cause().toString()).containsExactly("system Reaper");
        assertThat(why(2, "Health.hp", 10))
                .containsExactly("tick 10, system one of those that OwnStrategy runs: 10 -> 8");
    }

    @Test
    void aMisspelledPathOrATickThatIsNotKeptIsRefused() {
        playTo(5);
        assertThatThrownBy(() -> past.value(1, "Helth.hp", 5))
                .hasMessageContaining("[Health, alarm 'poison', gauge 'hunger']");
        assertThatThrownBy(() -> past.values(1, "Health.hit", 0, 5)).hasMessageContaining("[healer, hp, wounds]");
        assertThatThrownBy(() -> past.entities(6)).hasMessageContaining("Tick 6 is not kept");
        assertThatThrownBy(() -> past.why(1, "", 0)).hasMessageContaining("oldest");
        assertThat(past.values(1, "Health.hp", 6, Long.MAX_VALUE)).isEmpty();
        assertThat(past.created(99)).isEmpty();
    }

    @Test
    void anAnswerFollowsARollback() {
        playTo(8);
        assertThat(past.value(1, "Health.hp", 8).text()).isEqualTo("9");
        timeline.rollback(7, 1, new Hit(1, 2));
        assertThat(past.value(1, "Health.hp", 8).text()).isEqualTo("7");
    }

    @Test
    void idleActionsRunAfterARecordADrawAndAWholeFrameButNotWhileTicksAreRepeated() {
        List<Long> runs = new ArrayList<>();
        timeline.onIdle(() -> runs.add(timeline.tick()));
        playTo(1);
        timeline.draw(0);
        timeline.lookAhead(() -> {
            world.process();
            timeline.record();
            return null;
        });
        Playhead.builder(timeline).fixedStep(1).build().update(3);
        assertThat(runs).containsExactly(1L, 1L, 4L);
    }

    @Test
    void theCommandsOfTheTimelinesFirstTickAreListed() {
        playTo(12);
        timeline.clear();
        simulation.input().submit(new Hit(1, -2));
        playTo(20);

        assertThat(timeline.oldest()).isEqualTo(13);
        assertThat(past.commands(13, 13)).map(Cause::command).containsExactly(new Hit(1, -2));
    }

    @Test
    void aMalformedPathIsRefused() {
        playTo(12);
        for (String path :
                List.of("Health.", "Health.hp[", "Health.hp[]", "Health.hp[1][", "Health.hp.", "Health..hp")) {
            assertThatThrownBy(() -> past.value(1, path, 12)).hasMessageContaining("'" + path + "' is malformed");
        }
        assertThat(past.value(1, "Health.hp[\"a.[\"]", 12).exists()).isFalse();
    }
}
