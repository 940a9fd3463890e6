package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import dev.offstage.core.StateModel;
import dev.offstage.history.save.internal.file.SaveContent;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Progress that an update moves: between the tables of a system, to another name, or to another class. */
public class SystemsUpdateTest {
    private static World newWorld(BaseSystem... systems) {
        return new World(
                new WorldConfigurationBuilder().with(new Core()).with(systems).build());
    }

    private static byte[] saveOf(World world) {
        return Saves.builder("game").build().capture(world).toBytes();
    }

    private static LoadReport load(byte[] save, World world, Consumer<Update> update) {
        return Saves.builder("game")
                .version(2)
                .update(2, update)
                .build()
                .read(save)
                .restore(world);
    }

    /** The same save with a name replaced by another of its length. */
    private static byte[] with(byte[] save, String name, String other) throws IOException {
        SaveContent content = SaveContent.read(new ByteArrayInputStream(save), save.length, 1 << 20);
        String body = new String(content.body(), StandardCharsets.ISO_8859_1);
        // The last byte of a name may carry a mark.
        String start = name.substring(0, name.length() - 1);
        assertThat(body).contains(start);
        body = body.replace(start, other.substring(0, start.length()));
        return new SaveContent(content.header(), body.getBytes(StandardCharsets.ISO_8859_1)).toBytes();
    }

    static final class Bank {
        int balance;
        List<Integer> loans = new ArrayList<>();
    }

    static final class Quests extends BaseSystem {
        final List<String> done = new ArrayList<>();
        final Random dice = new Random(1);
        final Bank bank = new Bank();
        final Bank rival = new Bank();
        Bank current = bank;
        int score;
        int days;

        @Override
        protected void processSystem() {
            done.add("quest " + dice.nextInt(1000));
            bank.loans.add(bank.balance += 5);
            current.balance += 100 * days;
            current = rival;
            score += 10;
            days++;
        }

        @Override
        public String toString() {
            return done + " " + rival.balance + " " + (current == rival) + " " + bank.balance + " " + bank.loans + " "
                    + score + " " + days;
        }
    }

    public static class Client extends Component {
        Bank bank;
    }

    @Test
    void aComponentStillSharesAnObjectThatTheGameHasBegunToTrack() {
        World old = Declared.NOTHING.newGame();
        int client = old.create();
        old.edit(client).create(Client.class).bank = old.getSystem(Quests.class).bank;
        old.process();
        World next = Declared.OBJECTS.newGame();

        load(saveOf(old), next, update -> {});
        Bank bank = next.getSystem(Quests.class).bank;
        assertThat(next.getMapper(Client.class).get(client).bank).isSameAs(bank);
        assertThat(bank.loans).containsExactly(5);
    }

    enum Declared {
        NOTHING((state, quests) -> {}),
        SYSTEMS((state, quests) -> state.trackSystems()),
        SCORE((state, quests) -> state.track(quests, "score")),
        DAYS((state, quests) -> state.track(quests, "days")),
        SCORE_AND_SYSTEMS((state, quests) -> state.track(quests, "score").trackSystems()),
        OBJECTS((state, quests) ->
                state.track("bank", quests.bank).track("rival", quests.rival).track("done", quests.done));

        @SuppressWarnings("ImmutableEnumChecker")
        private final BiConsumer<StateModel, Quests> calls;

        Declared(BiConsumer<StateModel, Quests> calls) {
            this.calls = calls;
        }

        World newGame() {
            Quests quests = new Quests();
            World world = newWorld(quests);
            calls.accept(world.getSystem(Simulation.class).state(), quests);
            return world;
        }
    }

    static Stream<Arguments> pairs() {
        return Stream.of(Declared.values())
                .flatMap(before -> Stream.of(Declared.values()).map(after -> Arguments.of(before, after)));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void aSystemRunsOnWhateverEachVersionDeclares(Declared before, Declared after) {
        World old = before.newGame();
        World next = after.newGame();
        old.process();
        old.process();
        Quests quests = next.getSystem(Quests.class);
        List<Object> held = List.of(quests.done, quests.dice, quests.bank);

        assertThat(load(saveOf(old), next, update -> {}).notes()).isEmpty();
        old.process();
        next.process();
        assertThat(quests).hasToString(old.getSystem(Quests.class).toString());
        assertThat(List.<Object>of(quests.done, quests.dice, quests.bank))
                .zipSatisfy(held, (now, first) -> assertThat(now).isSameAs(first));
    }

    private static byte[] playedQuests() {
        World old = newWorld(new Quests());
        old.process();
        return saveOf(old);
    }

    @Test
    void anUndeclaredFieldThatLooksRenamedIsRefusedAtAnyDepth() throws IOException {
        World next = newWorld(new Quests());
        byte[] save = with(with(playedQuests(), "score", "prize"), "balance", "advance");
        assertThatThrownBy(() -> load(save, next, update -> {}))
                .hasMessageContaining("renameField(Bank.class, \"advance\", \"balance\")");
        assertThatThrownBy(() -> load(save, next, update -> update.renameField(Bank.class, "advance", "balance")))
                .hasMessageContaining("renameField(Quests.class, \"prize\", \"score\")");

        load(
                save,
                next,
                update -> update.renameField(Bank.class, "advance", "balance")
                        .renameField(Quests.class, "prize", "score"));
        assertThat(next.getSystem(Quests.class).toString()).endsWith(" 5 [5] 10 1");
    }

    @Test
    void aSystemThatLooksRenamedIsRefusedEvenIfTheVersionWasNotRaised() throws IOException {
        byte[] save = with(playedQuests(), "Quests", "Chores");
        String former = Quests.class.getName().replace("Quests", "Chores");
        World next = newWorld(new Quests());
        assertThatThrownBy(() -> Saves.builder("game").build().read(save).restore(next))
                .hasMessageContaining("renameClass(\"" + former + "\", Quests.class)");

        assertThat(load(save, next, update -> update.dropClass(former)).notes()).isEmpty();
        assertThat(load(save, newWorld(), update -> {}).notes())
                .as("nothing is new")
                .isNotEmpty();
        load(save, next, update -> update.renameClass(former, Quests.class));
        assertThat(next.getSystem(Quests.class).score).isEqualTo(10);
    }

    @Test
    void aRenamedSystemStaysDisabled() {
        World old = newWorld(new Waves());
        old.getSystem(Waves.class).setEnabled(false);
        World next = newWorld(new Quests());

        load(
                saveOf(old),
                next,
                update ->
                        update.renameClass(Waves.class.getName(), Quests.class).dropField(Quests.class, "reached"));
        assertThat(next.getSystem(Quests.class).isEnabled()).isFalse();
    }

    static final class Waves extends BaseSystem {
        static int reached;

        @Override
        protected void processSystem() {}
    }

    @Test
    void aStaticFieldThatLooksRenamedIsRefused() throws IOException {
        Waves.reached = 12;
        byte[] save = with(saveOf(newWorld(new Waves())), "reached", "cleared");
        Waves.reached = 0;
        World next = newWorld(new Waves());
        assertThatThrownBy(() -> load(save, next, update -> {}))
                .hasMessageContaining("renameField(Waves.class, \"cleared\", \"reached\")");

        load(save, next, update -> update.renameField(Waves.class, "cleared", "reached"));
        assertThat(Waves.reached).isEqualTo(12);
    }

    public static class OldHero extends Component {
        int health;
        int gold = 500;
    }

    public static class Hero extends Component {
        int health;
    }

    public static class Purse extends Component {
        int gold;
    }

    @Test
    void aFieldThatLooksMovedToAnotherClassIsRefused() {
        World old = newWorld();
        int hero = old.create();
        old.edit(hero).create(OldHero.class);
        World next = newWorld();
        var purses = next.getMapper(Purse.class);
        Consumer<Update> renamed = update -> update.renameClass(OldHero.class.getName(), Hero.class);
        assertThatThrownBy(() -> load(saveOf(old), next, renamed))
                .hasMessageContainingAll("Hero.gold", "Purse.gold", "dropField(Hero.class, \"gold\")");

        load(
                saveOf(old),
                next,
                renamed.andThen(update -> update.dropField(Hero.class, "gold")
                        .migrateWorld((world, save) -> save.components(Hero.class)
                                .forEach((entity, saved) ->
                                        purses.create(entity).gold = saved.get("gold", int.class)))));
        assertThat(purses.get(hero).gold).isEqualTo(500);
    }

    @Test
    void aMistypedOldNameIsRefusedAlthoughTheWorldHasNotMetTheNewClass() throws IOException {
        World old = newWorld();
        old.edit(old.create()).create(Purse.class);
        byte[] save = with(saveOf(old), "Purse", "Cache");
        assertThatThrownBy(() -> load(save, newWorld(), update -> update.renameClass("Cache", Purse.class)))
                .hasMessageContaining("$Cache\", Purse.class)");
    }

    static final class Shop extends BaseSystem {
        final Map<String, Integer> prices = new HashMap<>();
        final List<String> names = new ArrayList<>(List.of("axe"));
        final Random dice = new Random();
        int tax;
        int days;

        Shop(int price) {
            prices.put("axe", price);
            tax = price / 10;
            days = price;
        }

        @Override
        protected void processSystem() {
            days++;
        }
    }

    private static World played(World world) {
        world.process();
        return world;
    }

    @Test
    void whatALoadOfTheSameVersionOverwritesIsReportedByName() {
        Saves saves = Saves.builder("game").build();
        byte[] save = saveOf(played(newWorld(new Shop(10))));
        assertThat(saves.read(save).restore(newWorld(new Shop(10))).notes()).isEmpty();

        for (World next : List.of(newWorld(new Shop(20)), played(newWorld(new Shop(20))))) {
            assertThat(saves.read(save).restore(next).notes())
                    .allMatch(note -> note.contains("@Derived"))
                    .map(note -> note.substring(0, note.indexOf(' ')))
                    .containsExactlyInAnyOrder("Shop.prices", "Shop.tax");
            assertThat(next.getSystem(Shop.class).prices).containsEntry("axe", 10);
            assertThat(saves.read(saveOf(played(next)))
                            .restore(newWorld(new Shop(30)))
                            .notes())
                    .as("the next save says so too")
                    .hasSize(2);
        }
    }

    @Test
    void derivedDefinitionsAreThoseOfTheUpdate() {
        byte[] save = saveOf(played(newWorld(new Shop(10))));
        Shop shop = new Shop(20);
        Core core = Core.builder()
                .state(state -> state.derived(Shop.class, "prices", "tax"))
                .build();
        World next =
                new World(new WorldConfigurationBuilder().with(core).with(shop).build());

        load(save, next, update -> {});

        assertThat(shop.prices).containsEntry("axe", 20);
        assertThat(shop.days).isEqualTo(11);
    }

    public static class Amulet extends Component {
        int charges;
    }

    /** It has no mapper until it first needs one. */
    static final class Jeweller extends BaseSystem {
        @Override
        protected void processSystem() {
            world.edit(world.create()).create(Amulet.class).charges = 3;
        }
    }

    @Test
    void aRenamedComponentThatHasNoMapperYetIsRefused() throws IOException {
        byte[] save = with(saveOf(played(newWorld(new Jeweller()))), "Amulet", "Locket");
        assertThatThrownBy(() -> load(save, newWorld(new Jeweller()), update -> {}))
                .hasMessageContaining("$Locket\", Amulet.class)");

        World next = newWorld(new Jeweller());
        String old = Amulet.class.getName().replace("Amulet", "Locket");
        assertThat(load(save, next, update -> update.renameClass(old, Amulet.class))
                        .notes())
                .isEmpty();
    }

    public static class Bangle extends Component {
        int carats;
    }

    @Test
    void soIsOneThatOnlyTheCodeAroundTheWorldCreates() throws IOException {
        World old = newWorld(new Quests());
        old.edit(old.create()).create(Bangle.class).carats = 3;
        byte[] save = with(saveOf(old), "Bangle", "Buckle");

        assertThatThrownBy(() -> load(save, newWorld(new Quests()), update -> {}))
                .hasMessageContaining("$Buckle\", Bangle.class)");
    }
}
