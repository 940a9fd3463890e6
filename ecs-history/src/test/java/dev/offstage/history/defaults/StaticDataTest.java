package dev.offstage.history.defaults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.history.History;
import dev.offstage.history.Releases;
import dev.offstage.history.Timeline;
import dev.offstage.history.check.Audit;
import dev.offstage.history.save.Saves;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The static final data of systems, in processes of their own, with class files to read and without. */
public class StaticDataTest {
    private static final String GAME = """
            static class Item { int count; Item(int count) { this.count = count; } void add() { count++; } }

            // From its third tick it writes in ways that its class file does not show.
            public static class Shop extends BaseSystem {
                static final List<Integer> LOG = new ArrayList<>();
                static final List<Integer> VIEW = Collections.unmodifiableList(LOG);
                static final List<Item> STOCK = java.util.stream.Stream.generate(() -> new Item(5)).limit(70).toList();
                static final Item TILL = new Item(0);
                static final int[] PRICES = {PRICE};
                int ticks;
                Item last = STOCK.get(69);

                protected void processSystem() {
                    PRICES.clone()[0] = 0;
                    if (++ticks > 2) {
                        List.of(ticks).forEach(LOG::add);
                        STOCK.forEach(Item::add);
                        TILL.add();
                    }
                }

                public String toString() {
                    return LOG + " " + last.count + " " + (last == STOCK.get(69)) + " " + TILL.count + " " + PRICES[0];
                }
            }

            public static class Cave extends BaseSystem {
                static final long[] MAP = new long[1];
                static final Map<String, Item> KINDS = new HashMap<>();
                Item found;

                protected void initialize() {
                    MAP[0] = new Random().nextLong();
                    KINDS.put("gem", new Item(PRICE));
                }

                protected void processSystem() { found = KINDS.get("gem"); }

                public String toString() { return MAP[0] + " " + KINDS.get("gem").count; }
            }

            public static class Scores extends BaseSystem {
                static final int[] BEST = new int[PRICE];

                protected void processSystem() { BEST[0]++; }
            }
            """;

    private static URLClassLoader first;
    private static URLClassLoader second;

    @BeforeAll
    static void compile(@TempDir Path folder) {
        first = (URLClassLoader)
                Releases.compile(folder, GAME.replaceAll("PRICE\\b", "7")).getClassLoader();
        second = (URLClassLoader)
                Releases.compile(folder, GAME.replaceAll("PRICE\\b", "8")).getClassLoader();
    }

    private static ClassLoader start(URLClassLoader release, boolean hasClassFiles) {
        return new URLClassLoader(release.getURLs(), release.getParent()) {
            @Override
            public URL findResource(String name) {
                return hasClassFiles ? super.findResource(name) : null;
            }
        };
    }

    private record Run(World world, BaseSystem system) {
        static Run of(ClassLoader process, String name) throws ReflectiveOperationException {
            BaseSystem system = (BaseSystem)
                    process.loadClass("Game$" + name).getConstructor().newInstance();
            return new Run(
                    new World(new WorldConfigurationBuilder()
                            .with(new History())
                            .with(system)
                            .build()),
                    system);
        }

        String play(int ticks) {
            for (int i = 0; i < ticks; i++) {
                world.process();
                world.getSystem(Timeline.class).record();
            }
            return system.toString();
        }

        byte[] save() {
            return Saves.builder("game").version(1).build().capture(world).toBytes();
        }

        List<String> load(byte[] save) {
            return Saves.builder("game")
                    .version(2)
                    .build()
                    .read(save)
                    .restore(world)
                    .notes();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatChangesRewindsAndSavesAndAnUpdateKeepsItsConstants(boolean hasClassFiles) throws Exception {
        Run run = Run.of(start(first, hasClassFiles), "Shop");
        Audit audit = Audit.start(run.world);
        run.play(6);
        assertThat(audit.problems()).isEmpty();

        run.world.getSystem(Timeline.class).seek(1);
        assertThat(run.play(3)).isEqualTo("[3, 4] 7 true 2 7");

        Run updated = Run.of(start(second, hasClassFiles), "Shop");
        assertThat(updated.load(run.save())).isEmpty();
        assertThat(updated.play(1)).isEqualTo("[3, 4, 5] 8 true 3 8");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSaveFromBeforeTheFirstChangeTakesItBackAlsoInALaterWorld(boolean hasClassFiles) throws Exception {
        ClassLoader process = start(first, hasClassFiles);
        Run run = Run.of(process, "Shop");
        run.play(2);
        byte[] early = run.save();
        run.play(3);

        assertThat(run.load(early)).isEmpty();
        assertThat(run.play(1)).isEqualTo("[3] 6 true 1 7");

        Run later = Run.of(process, "Shop");
        byte[] carriedOver = later.save();
        later.load(early);
        assertThat(later.play(0)).isEqualTo("[] 5 true 0 7");

        Run elsewhere = Run.of(start(first, hasClassFiles), "Shop");
        elsewhere.load(carriedOver);
        assertThat(elsewhere.play(0)).isEqualTo("[3] 6 true 1 7");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aMapThatInitializeGeneratesIsTheSaves(boolean hasClassFiles) throws Exception {
        Run run = Run.of(start(first, hasClassFiles), "Cave");
        String played = run.play(1);

        Run loaded = Run.of(start(first, hasClassFiles), "Cave");
        loaded.load(run.save());
        assertThat(loaded.play(0)).isEqualTo(played);
    }

    @Test
    void aTableThatInitializeSpellsOutIsTheUpdates() throws Exception {
        Run run = Run.of(start(first, true), "Cave");
        String map = run.play(1).split(" ", -1)[0];

        Run updated = Run.of(start(second, true), "Cave");
        updated.load(run.save());
        assertThat(updated.play(0)).isEqualTo(map + " 8");
    }

    @Test
    void aFinalArrayOfAnotherLengthIsRefused() throws Exception {
        Run run = Run.of(start(first, true), "Scores");
        run.play(1);
        byte[] save = run.save();
        Run updated = Run.of(start(second, true), "Scores");

        assertThatThrownBy(() -> updated.load(save)).hasMessageContaining("Scores.BEST is final");
    }
}
