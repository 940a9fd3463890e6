package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.annotations.Transient;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import dev.offstage.core.state.Immutable;
import dev.offstage.core.state.Shared;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;

/** What a capture writes is as it was when it was taken, whatever the game has done since. */
public class CaptureTest {
    static final class Texture {}

    @Immutable
    record Breed(String name, List<Texture> skins) {}

    static final class Colour {
        float red;
    }

    public static class Beast extends Component {
        Breed breed;
        Colour colour;
        Object anything;
        final Map<String, Integer> recent = new LinkedHashMap<>(4, 0.75f, true);
    }

    public static class Herd extends Component {
        Breed breed;
    }

    @Transient
    public static class Glow extends Component {
        int strength;
    }

    public static class Counter extends Component {
        final int[] count = {0};

        @Shared
        IntSupplier next = counting(count);

        private static IntSupplier counting(int[] count) {
            return () -> ++count[0];
        }
    }

    private static final class Palette {
        private static final Colour RUST = new Colour();
        private static final List<Colour> MIXED = new ArrayList<>(List.of(new Colour()));
    }

    private final Texture fur = new Texture();
    private final Map<Texture, String> loadedTextures = new HashMap<>(Map.of(fur, "fur.png"));
    private final Saves saves = Saves.builder("zoo").allow(Glow.class).build();
    private final World world = newWorld();
    private final World other = newWorld();
    private final int entity = world.create();
    private final Beast beast = world.getMapper(Beast.class).create(entity);

    private World newWorld() {
        return new World(Core.builder()
                .state(state -> state.shared(Texture.class, loadedTextures::get, name -> fur))
                .build()
                .addTo(new WorldConfiguration()));
    }

    private Beast restoredElsewhere(Capture capture) {
        capture.restore(other);
        return other.getMapper(Beast.class).get(entity);
    }

    @Test
    void aSharedObjectKeepsTheKeyThatItHadThenEvenInsideAnImmutableValue() {
        beast.breed = new Breed("wolf", List.of(fur));
        Capture capture = saves.capture(world);
        loadedTextures.clear();
        assertThat(restoredElsewhere(capture).breed.skins()).containsExactly(fur);
        assertThatThrownBy(saves.capture(world)::toBytes)
                .hasMessageContaining("Beast.breed at .skins[0] is a shared Texture without a key");
    }

    @Test
    void everyCaptureFindsASharedObjectInWhicheverPagesHoldIt() {
        List<Herd> herds = new ArrayList<>();
        for (int i = 0; i < 1100; i++) {
            herds.add(world.getMapper(Herd.class).create(world.create()));
            herds.get(i).breed = new Breed("bare", List.of());
        }
        saves.capture(world);
        Breed furry = new Breed("furry", List.of(fur));
        herds.get(0).breed = furry;
        herds.get(1099).breed = furry;
        saves.capture(world);
        herds.get(0).breed = null;
        saves.capture(world).restore(other);
        assertThat(other.getMapper(Herd.class).get(entity + 1100).breed).isEqualTo(furry);
    }

    @Test
    void aMapKeepsItsContentAndItsAccessOrder() {
        beast.recent.put("a", 1);
        beast.recent.put("b", 2);
        Capture capture = saves.capture(world);
        beast.recent.clear();
        Map<String, Integer> recent = restoredElsewhere(capture).recent;
        assertThat(recent.get("a")).isOne();
        assertThat(recent.keySet()).containsExactly("b", "a");
    }

    @Test
    void aConstantIsWrittenAsItWasThen() {
        beast.colour = Palette.RUST;
        beast.anything = Palette.MIXED.get(0);
        Capture capture = saves.capture(world);
        Palette.RUST.red++;
        Colour mixed = Palette.MIXED.remove(0);
        byte[] bytes = capture.toBytes();
        Palette.RUST.red--;
        Palette.MIXED.add(mixed);
        Beast loaded = restoredElsewhere(saves.read(bytes));
        assertThat(loaded.colour).isSameAs(Palette.RUST);
        assertThat(loaded.anything).isSameAs(mixed);
    }

    @Test
    void aTransientComponentThatAValueHoldsIsWrittenAsItWasThen() {
        Glow glow = world.getMapper(Glow.class).create(entity);
        glow.strength = 3;
        beast.anything = glow;
        Capture capture = saves.capture(world);
        glow.strength = 9;
        assertThat(((Glow) restoredElsewhere(capture).anything).strength).isEqualTo(3);
    }

    @Test
    void whatASharedLambdaCapturesIsWrittenAsItWasThen() {
        Counter counter = world.getMapper(Counter.class).create(entity);
        counter.count[0] = 4;
        counter.next = Counter.counting(new int[] {7});
        Capture capture = saves.capture(world);
        assertThat(counter.next.getAsInt()).isEqualTo(8);
        capture.restore(other);
        assertThat(other.getMapper(Counter.class).get(entity).next.getAsInt()).isEqualTo(8);
    }

    static final class Link {
        int weight;
        Link next;
        final IntSupplier scale = () -> weight;
    }

    public static class Chain extends Component {
        Link first;
    }

    @Test
    void eachLinkOfALongChainKeepsItsOwnLambda() {
        Chain chain = world.getMapper(Chain.class).create(entity);
        for (int i = 0; i < 2000; i++) {
            Link link = new Link();
            link.weight = i;
            link.next = chain.first;
            chain.first = link;
        }
        saves.capture(world).restore(other);
        assertThat(other.getMapper(Chain.class).get(entity).first.next.scale.getAsInt())
                .isEqualTo(1998);
    }

    @Test
    void itsOwnWorldTakesBackEvenWhatNoSaveCouldHold() {
        Texture nameless = new Texture();
        beast.anything = nameless;
        world.getMapper(Glow.class).create(entity).strength = 3;
        Capture capture = saves.capture(world);
        long digest = world.getSystem(Simulation.class).digest();
        for (int i = 0; i < 2; i++) {
            world.delete(entity);
            world.process();
            assertThat(capture.restore(world).notes()).isEmpty();
            assertThat(world.getSystem(Simulation.class).digest()).isEqualTo(digest);
            assertThat(world.getMapper(Beast.class).get(entity).anything).isSameAs(nameless);
        }
        assertThatThrownBy(() -> capture.restore(other)).hasMessageContaining("Beast.anything is a shared Texture");
    }

    @Test
    void problemsListsEveryFieldAlthoughNoCaptureCanBeTaken() {
        beast.anything = Thread.currentThread();
        beast.breed = new Breed("wolf", List.of(new Texture()));
        assertThatThrownBy(() -> saves.capture(world)).hasMessageContaining("Beast.anything");
        assertThat(saves.problems(world)).containsOnlyKeys("Beast.anything", "Beast.breed");
    }
}
