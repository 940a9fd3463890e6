package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.badlogic.gdx.math.Vector2;
import dev.offstage.core.Core;
import dev.offstage.core.StateModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fields of systems that play has not changed, and that differ between the saved game and the loading one. */
public class DefinitionsTest {
    private static World worldOf(Consumer<StateModel> state, BaseSystem... systems) {
        return new World(new WorldConfigurationBuilder()
                .with(Core.builder().state(state).build())
                .with(systems)
                .build());
    }

    private static byte[] saveOf(BaseSystem... systems) {
        World world = worldOf(state -> {}, systems);
        world.process();
        return Saves.builder("game").build().capture(world).toBytes();
    }

    private static Capture read(byte[] save, int version) {
        return Saves.builder("game")
                .version(version)
                .renamed(OldShop.class.getName(), NewShop.class)
                .renamed(OldArmoury.class.getName(), NewArmoury.class)
                .build()
                .read(save);
    }

    private static LoadReport load(byte[] save, int version, BaseSystem... systems) {
        return read(save, version).restore(worldOf(state -> {}, systems));
    }

    static final class OldShop extends BaseSystem {
        final int[] prices = {10, 20};
        final Map<String, Item> items = new HashMap<>();
        final List<String> bag = new ArrayList<>(List.of("axe"));
        final Random dice = new Random();
        final int[] takings = new int[2];
        float speed = 1;
        int gold = 100;

        @Override
        protected void initialize() {
            items.put("axe", new Item(3));
        }

        @Override
        protected void processSystem() {
            takings[0] += prices[0];
        }
    }

    static final class NewShop extends BaseSystem {
        final int[] prices = {11, 22, 33};
        final Map<String, Item> items = new HashMap<>();
        final List<String> bag = new ArrayList<>(List.of("axe", "map"));
        final Random dice = new Random();
        final int[] takings = new int[2];
        float speed = 2;
        int gold = 200;

        @Override
        protected void initialize() {
            add("axe", 4);
            add("bow", 5);
            world.getMapper(Weapon.class);
        }

        private void add(String name, int damage) {
            items.put(name, new Item(damage));
        }

        @Override
        protected void processSystem() {
            takings[0] += prices[0];
            if (dice.nextInt(1) > 0) {
                gold -= prices[1];
                bag.add("bow");
            }
        }
    }

    static final class Item {
        int damage;

        Item(int damage) {
            this.damage = damage;
        }
    }

    private static World newShop() {
        return worldOf(state -> {}, new NewShop());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void whatTheCodeSpellsOutIsTheUpdatesAndWhatPlayCanChangeIsTheSaves(int version) {
        World world = newShop();
        NewShop shop = world.getSystem(NewShop.class);

        LoadReport report = read(saveOf(new OldShop()), version).restore(world);
        world.process();

        assertThat(shop.prices).containsExactly(11, 22, 33);
        assertThat(shop.items.get("axe").damage).isEqualTo(4);
        assertThat(shop.items).containsOnlyKeys("axe", "bow");
        assertThat(shop.speed).isEqualTo(2);
        assertThat(shop.takings).containsExactly(10 + 11, 0);
        assertThat(shop.gold).isEqualTo(100);
        assertThat(shop.bag).containsExactly("axe");
        assertThat(report.notes())
                .filteredOn(note -> note.contains("keeps its new value"))
                .map(note -> note.substring(0, note.indexOf(' ')))
                .containsExactlyInAnyOrder("NewShop.prices", "NewShop.items", "NewShop.speed");
    }

    static final class Cave extends BaseSystem {
        final long[] own = new long[4];
        final long[] dugByAnother = new long[4];
        final long[] dugBeforehand = new long[4];
        final long[] dugByAHelper = new long[4];
        final byte[] noise = new byte[8];
        final long[] fromSeed = new long[4];
        final long seed = System.nanoTime();

        @Override
        protected void initialize() {
            Random random = new Random();
            Arrays.setAll(own, unused -> random.nextLong());
            fromSeed[0] = seed;
        }

        long[] forAHelper() {
            return dugByAHelper;
        }

        long[] beforehand() {
            return dugBeforehand;
        }

        @Override
        protected void processSystem() {}

        @Override
        public String toString() {
            return Arrays.deepToString(new long[][] {own, dugByAnother, dugBeforehand, dugByAHelper, fromSeed})
                    + Arrays.toString(noise);
        }
    }

    static final class Helper {
        private final long[] tiles;

        Helper(long[] tiles) {
            this.tiles = tiles;
        }

        void run() {
            Digger.dig(tiles);
        }
    }

    static final class Digger extends BaseSystem {
        Cave cave;

        @Override
        protected void initialize() {
            dig(cave.dugByAnother);
            new Helper(cave.forAHelper()).run();
            new Random().nextBytes(cave.noise);
        }

        static void dig(long[] tiles) {
            tiles[1] = new Random().nextLong();
        }

        @Override
        protected void processSystem() {}
    }

    private static Cave newCave() {
        Cave cave = new Cave();
        Digger.dig(cave.beforehand());
        return cave;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aGeneratedMapIsTheSavesWhoeverMadeIt(int version) {
        Cave saved = newCave();
        Cave loaded = newCave();

        load(saveOf(saved, new Digger()), version, loaded, new Digger());

        assertThat(loaded).hasToString(saved.toString());
    }

    static final class Level extends BaseSystem {
        final List<String> rows = new ArrayList<>();

        Level(String text) {
            rows.add(text);
        }

        @Override
        protected void processSystem() {}
    }

    @Test
    void whatComesFromOutsideIsStateWithinAVersion() {
        Level level = new Level("new");

        load(saveOf(new Level("old")), 1, level);

        assertThat(level.rows).containsExactly("old");
    }

    @Test
    void whatComesFromOutsideIsRefusedAcrossVersionsAndBothFixesWork() {
        byte[] save = saveOf(new Level("old"));
        Level refused = new Level("new");
        Level derived = new Level("new");
        Level tracked = new Level("new");

        assertThatThrownBy(() -> load(save, 2, refused)).hasMessageContainingAll("Level.rows", "@Derived", "track");
        read(save, 2).restore(worldOf(state -> state.derived(Level.class, "rows"), derived));
        read(save, 2).restore(worldOf(state -> state.track("level", tracked, "rows"), tracked));

        assertThat(refused.rows).containsExactly("new");
        assertThat(derived.rows).containsExactly("new");
        assertThat(tracked.rows).containsExactly("old");
    }

    enum Mode {
        EASY(0),
        HARD(1);

        static Mode chosen = EASY;

        final int level;

        Mode(int level) {
            this.level = level;
        }
    }

    /** What the player has chosen in a menu reaches each field by another way. */
    static final class Campaign extends BaseSystem {
        final List<String> rotated = new ArrayList<>(List.of("a", "b"));
        final Vector2 scaled = new Vector2(1, 1);
        final List<String> thinned = new ArrayList<>(List.of("a", "b"));
        final int[] lent = {1};
        Mode mode;
        int id;

        @Override
        protected void initialize() {
            Collections.rotate(rotated, Mode.chosen.level);
            scaled.scl(Mode.chosen.level);
            mode = Mode.chosen;
            id = new Object().hashCode();
        }

        @Override
        protected void processSystem() {}

        @Override
        public String toString() {
            return List.of(rotated.get(0), scaled.x, thinned.size(), lent[0], mode.name(), id)
                    .toString();
        }
    }

    static final class Handicap extends BaseSystem {
        Campaign campaign;
        private int[] borrowed;

        private void borrow(int[] numbers) {
            borrowed = numbers;
        }

        @Override
        protected void initialize() {
            borrow(campaign.lent);
            borrowed[0] = Mode.chosen.level;
            borrowed = null;
            if (Mode.chosen == Mode.HARD) {
                Iterator<String> it = campaign.thinned.iterator();
                it.next();
                it.remove();
            }
        }

        @Override
        protected void processSystem() {}
    }

    @Test
    void whatASettingHasShapedIsNotTakenForADefinition() {
        Campaign saved = new Campaign();
        Campaign loaded = new Campaign();
        Mode.chosen = Mode.HARD;
        byte[] save = saveOf(saved, new Handicap());
        Mode.chosen = Mode.EASY;

        load(save, 1, loaded, new Handicap());

        assertThat(loaded).hasToString("[b, 1.0, 1, 1, HARD, " + saved.id + "]");
        assertThatThrownBy(() -> load(save, 2, new Campaign(), new Handicap()))
                .hasMessageContainingAll("Campaign.rotated", "Campaign.scaled", "Campaign.lent", "Campaign.mode")
                .hasMessageNotContaining("Campaign.thinned"); // What another system plainly writes is state.
    }

    public static class Weapon extends Component {
        Item item;
    }

    static final class OldArmoury extends BaseSystem {
        final List<Item> items = List.of(new Item(1), new Item(2));

        @Override
        protected void processSystem() {
            world.edit(world.create()).create(Weapon.class).item = items.get(0);
        }
    }

    static final class NewArmoury extends BaseSystem {
        final List<Item> items = List.of(new Item(2), new Item(1));

        @Override
        protected void processSystem() {}
    }

    @Test
    void aTableThatEntitiesReferIntoIsNotSwappedUnderThem() {
        byte[] save = saveOf(new OldArmoury());

        assertThatThrownBy(() -> load(save, 2, new NewArmoury())).hasMessageContaining("NewArmoury.items");
    }
}
