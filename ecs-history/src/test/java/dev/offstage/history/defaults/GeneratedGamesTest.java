package dev.offstage.history.defaults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Core;
import dev.offstage.core.StateModel;
import dev.offstage.history.History;
import dev.offstage.history.Releases;
import dev.offstage.history.Timeline;
import dev.offstage.history.check.Audit;
import dev.offstage.history.check.Finding;
import dev.offstage.history.save.Replay;
import dev.offstage.history.save.ReplayRecorder;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The audit and {@code problems} tell the truth about generated games. Each game is some habits, spread over a system, a
 * component and static fields. All are compiled together, and so is all the advice.
 */
class GeneratedGamesTest {
    private static final int GAMES = 60;

    /**
     * A field with what a tick does to it.
     *
     * @param reading an {@code int} that depends on its state
     * @param mendable whether pasting the advice has to be enough for a rewind, wherever the field is
     */
    private record Habit(String type, String initial, String step, String reading, boolean mendable) {}

    private static final List<Habit> HABITS = List.of(
            new Habit("int", "3", "$ += n", "$", true),
            new Habit("Random", "new Random(7)", "n += $.nextInt(9)", "n", true),
            new Habit("List<Integer>", "new ArrayList<>()", "$.add(n)", "$.hashCode()", true),
            new Habit(
                    "Map<String, int[]>",
                    "new HashMap<>(2)",
                    "$.put(\"k\" + n % 9, new int[] {n})",
                    "$.keySet().toString().hashCode()",
                    true),
            new Habit(
                    "TreeSet<Integer>", "new TreeSet<>(Comparator.reverseOrder())", "$.add(n % 31)", "$.first()", true),
            new Habit("Clip[]", "{new Clip()}", "$[0].frame += n", "$[0].frame", false),
            new Habit("Map<Integer, Clip>", "new HashMap<>()", "$.put(n % 3, new Clip())", "$.size()", false),
            new Habit(
                    "java.io.File",
                    "new java.io.File(\"a\")",
                    "$ = new java.io.File(\"f\" + n)",
                    "$.getPath().hashCode()",
                    false),
            new Habit(
                    "Map<Integer, Integer>",
                    "new java.util.concurrent.ConcurrentHashMap<>()",
                    "$.put(n % 7, n)",
                    "$.hashCode()",
                    false),
            new Habit("java.util.function.IntUnaryOperator", "x -> x + 1", "n = $.applyAsInt(n)", "n", true),
            new Habit("Object", "new Tally()", "((Tally) $).count++", "((Tally) $).count", true),
            new Habit("Tally", "null", "if ($ == null) { $ = new Tally(); } $.count += n", "$.count", true));

    private static final String SHARED = """
            public static final class Image { native void bind(); }
            public static final Image IMAGE = new Image();
            static final class Clip { int frame; Image image = IMAGE; }
            static final class Tally { int count; }
            public static class Sum extends Component { public int value; }
            public static int sum(World world) { return world.getMapper(Sum.class).get(4096).value; }
            """;

    @TempDir
    Path folder;

    private final Saves saves = Saves.builder("generated").build();
    private final List<Boolean> mendable = new ArrayList<>();

    private String generate(int game, Random random) {
        StringBuilder[] places = {new StringBuilder(), new StringBuilder(), new StringBuilder()};
        StringBuilder tick = new StringBuilder();
        boolean allMendable = true;
        for (int i = 0, count = 1 + random.nextInt(3); i < count; i++) {
            Habit habit = HABITS.get(random.nextInt(HABITS.size()));
            int place = random.nextInt(3);
            boolean assigned = habit.step.matches(".*\\$ \\+?= .*");
            String modifiers = (place == 2 ? "static " : "")
                    + (!assigned && random.nextBoolean()
                            ? "final "
                            : place == 1 && random.nextInt(4) == 0 && habit.mendable ? "transient " : "");
            places[place].append(modifiers + habit.type + " f" + i + " = " + habit.initial + ";");
            String field = List.of("this.", "part.", "Globals" + game + ".").get(place) + "f" + i;
            tick.append((habit.step + "; sum.value = sum.value * 31 + " + habit.reading + ";").replace("$", field));
            allMendable &= habit.mendable;
        }
        mendable.add(allMendable);
        return """
                public static class Part# extends Component { %s }
                static class Globals# { %s }
                public static class Logic# extends BaseSystem { %s
                    protected void initialize() { world.edit(world.create()).add(new Sum()).add(new Part#()); }
                    protected void processSystem() {
                        Sum sum = world.getMapper(Sum.class).get(4096);
                        Part# part = world.getMapper(Part#.class).get(4096);
                        int n = Math.abs(sum.value %% 1000) + (int) world.getSystem(Simulation.class).tick();
                        %s
                    }
                }
                public static BaseSystem logic#() { return new Logic#(); }
                """.replace("#", "" + game).formatted(places[1], places[2], places[0], tick);
    }

    private static World world(Class<?> release, int game, Consumer<StateModel> description) {
        return new World(new WorldConfigurationBuilder()
                .with((BaseSystem) Releases.call(release, "logic" + game))
                .with(Core.builder().state(description).build(), new History())
                .build());
    }

    private static Object play(Class<?> release, World world, int ticks) {
        IntStream.range(0, ticks).forEach(i -> world.process());
        return Releases.call(release, "sum", world);
    }

    /** The same classes with static fields of their own, as in another run of the game. */
    private static Class<?> anew(Class<?> release) throws ClassNotFoundException {
        java.net.URLClassLoader loader = (java.net.URLClassLoader) release.getClassLoader();
        return new java.net.URLClassLoader(loader.getURLs(), loader.getParent()).loadClass(release.getName());
    }

    @Test
    void theAdviceCompilesAndWhatPassesRewindsLoadsAndReplays() throws ClassNotFoundException {
        Random random = new Random(5);
        String games = SHARED
                + IntStream.range(0, GAMES)
                        .mapToObj(game -> generate(game, random))
                        .collect(joining());
        Class<?> audited = Releases.compile(folder, games);
        StringBuilder advice = new StringBuilder();
        for (int game = 0; game < GAMES; game++) {
            World world = world(audited, game, state -> {});
            Audit audit = Audit.start(world);
            play(audited, world, 12);
            advice.append(
                    "public static void describe" + game + "(StateModel state) {\n" + audit.configuration() + "\n}\n");
        }
        Class<?> pasted = Releases.compile(folder, games + advice);
        Class<?> second = anew(pasted);
        Class<?> third = anew(pasted);

        int sound = 0;
        for (int game = 0; game < GAMES; game++) {
            sound += check(game, pasted, second, third) ? 1 : 0;
        }
        assertThat(sound).isBetween(GAMES / 2, GAMES - 1);
        assertThat(advice).contains("trackStatics", "state.shared(Game.Image.class)");
    }

    /** Says whether the audit found nothing. */
    private boolean check(int game, Class<?> release, Class<?> second, Class<?> third) {
        Function<Class<?>, World> start = it -> world(it, game, state -> Releases.call(it, "describe" + game, state));
        World world = start.apply(release);
        Audit audit = Audit.start(world);
        play(release, world, 12);
        List<Finding> problems = audit.problems();
        if (problems.stream().anyMatch(it -> it.kind() != Finding.Kind.UNSAVABLE)) {
            assertThat(mendable.get(game)).as("game %d: %s", game, problems).isFalse();
            return false;
        }
        assertThat(saves.problems(world).isEmpty()).isEqualTo(problems.isEmpty());
        Timeline timeline = world.getSystem(Timeline.class);
        timeline.record();
        Object future = play(release, world, 9);
        timeline.seek(12);
        assertThat(play(release, world, 9)).as("game %d after a rewind", game).isEqualTo(future);
        if (!problems.isEmpty()) {
            return false;
        }
        timeline.seek(12);
        World loaded = start.apply(second);
        boolean whole = saves.read(saves.capture(world).toBytes())
                .restore(loaded)
                .notes()
                .isEmpty();
        assertThat(play(second, loaded, 9).equals(future) || !whole)
                .as("game %d after a load", game)
                .isTrue();

        Path file = folder.resolve("game.replay");
        try (ReplayRecorder recorder =
                ReplayRecorder.of(saves, world).checkEvery(3).start(file)) {
            play(release, world, 9);
            assertThat(recorder.failure()).isEmpty();
        }
        World replayed = start.apply(third);
        Replay replay = Replay.read(saves, file);
        replay.load(replayed);
        replay.play();
        assertThat(replay.divergence()).as("game %d", game).isEmpty();
        assertThat(Releases.call(third, "sum", replayed)).isEqualTo(future);
        return true;
    }
}
