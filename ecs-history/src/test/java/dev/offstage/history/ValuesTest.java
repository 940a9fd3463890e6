package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Component;
import com.artemis.World;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Interpolation;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import dev.offstage.OffstageException;
import dev.offstage.core.state.Derived;
import dev.offstage.history.AwkwardValues.Case;
import dev.offstage.history.AwkwardValues.Holder;
import dev.offstage.history.check.Audit;
import dev.offstage.history.save.Capture;
import dev.offstage.history.save.Saves;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever a component holds is restored rightly, or refused by name. */
public class ValuesTest {
    private final Game game = new Game();
    private final int entity = game.world.create();

    static List<Case<?>> cases() {
        return AwkwardValues.all();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aValueIsRestoredInPlaceAndComesBackWithItsEntity(Case<?> sample) {
        String expected = sample.look(sample.make().get());
        Object value = sample.make().get();
        game.add(entity, Holder.class).value = value;
        game.tick();
        long digest = game.simulation.digest();
        sample.changeIt(value);
        game.tick();
        game.timeline.seek(1);
        assertThat(game.simulation.digest()).isEqualTo(digest);
        assertThat(game.get(entity, Holder.class).value).isSameAs(value);
        assertThat(sample.look(value)).isEqualTo(expected);

        game.world.delete(entity);
        game.tick();
        assertThat(sample.look(game.timeline.valueAt(entity, Holder.class, 1).value))
                .isEqualTo(expected);
        game.timeline.seek(1);
        assertThat(sample.look(game.get(entity, Holder.class).value)).isEqualTo(expected);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aValueSurvivesASaveThatIsWrittenAfterItHasChanged(Case<?> sample) {
        Object value = sample.make().get();
        game.add(entity, Holder.class).value = value;
        Saves saves = Saves.builder("values")
                .allow(value.getClass(), AwkwardValues.Suit.class, Color.class, Interpolation.class)
                .build();
        Capture capture = saves.capture(game.world);
        long digest = game.simulation.digest();
        String expected = sample.look(value);
        sample.changeIt(value);
        Game other = new Game();
        assertThat(saves.read(capture.toBytes()).restore(other.world).notes()).isEmpty();
        assertThat(other.simulation.digest()).isEqualTo(digest);
        assertThat(sample.look(other.get(entity, Holder.class).value)).isEqualTo(expected);
    }

    static final class Counting extends ArrayList<String> {
        @Override
        public boolean add(String text) {
            return super.add(text + size());
        }
    }

    static List<Object[]> refused() {
        List<String> backing = new ArrayList<>();
        Runnable mutating = backing::clear;
        return List.of(
                new Object[] {mutating, "is a lambda"},
                new Object[] {Collections.unmodifiableList(backing), "is a view of another collection"},
                new Object[] {new ConcurrentHashMap<>(), "is a java.util.concurrent.ConcurrentHashMap"},
                new Object[] {
                    new Counting(),
                    "is a " + Counting.class.getName() + ", which extends a JDK class and overrides add()"
                },
                new Object[] {new Handle(), "is a " + Handle.class.getName() + ", which stands for something outside"},
                new Object[] {new SplittableRandom(), "is a java.util.SplittableRandom"});
    }

    @ParameterizedTest
    @MethodSource("refused")
    void aValueThatAppearsLateIsRefusedByNameAndNothingIsLost(Object value, String cause) {
        Holder holder = game.add(entity, Holder.class);
        RandomWorld.Numbers numbers = game.add(game.world.create(), RandomWorld.Numbers.class);
        game.logic = () -> numbers.whole++;
        game.tick(50);
        holder.value = value;
        game.world.process();
        assertThatThrownBy(game.timeline::record)
                .isInstanceOf(OffstageException.class)
                .hasMessageStartingWith("Holder.value " + cause)
                .hasMessageContaining("mark");
        assertThat(game.timeline.newest()).isEqualTo(50);
        assertThat(holder.value).isSameAs(value);
        holder.value = null;
        game.timeline.record();
        holder.value = value;
        game.timeline.seek(20);
        assertThat(holder.value).isNull();
        game.timeline.seek(51);
        assertThat(numbers.whole).isEqualTo(51);
    }

    static final class Definition {
        int damage;

        Definition(int damage) {
            this.damage = damage;
        }
    }

    public static class Weapon extends Component {
        Definition definition;
        Color tint = new Color();
        Runnable onHit;
        World world;
    }

    @Test
    void pointingAtAnotherDefinitionIsUndoneWithoutOverwritingIt() {
        Definition sword = new Definition(3);
        Definition axe = new Definition(9);
        Weapon weapon = game.add(entity, Weapon.class);
        Runnable callback = () -> assertThat(entity).isPositive();
        game.simulation.state().shared("callback", callback);
        weapon.definition = sword;
        weapon.tint = Color.RED;
        weapon.onHit = callback;
        weapon.world = game.world;
        game.tick();
        weapon.definition = axe;
        weapon.tint = Color.BLUE;
        game.tick();
        game.world.delete(entity);
        game.tick();
        game.timeline.seek(2);
        game.timeline.seek(1);
        Weapon back = game.get(entity, Weapon.class);
        assertThat(back.definition).isSameAs(sword);
        assertThat(back.tint).isSameAs(Color.RED);
        assertThat(back.onHit).isSameAs(callback);
        assertThat(back.world).isSameAs(game.world);
        assertThat(List.of(sword.damage, axe.damage)).containsExactly(3, 9);
        assertThat(Color.BLUE.toString()).isEqualTo("0000ffff");
    }

    public static final class Badge extends Component {
        private final int rank;
        private final Definition definition;

        Badge(int rank, Definition definition) {
            this.rank = rank;
            this.definition = definition;
        }

        public Badge() {
            this(0, null);
        }
    }

    @Test
    void aComponentThatWasAddedAsAnInstanceComesBackWithItsFinalFields() {
        Definition sword = new Definition(3);
        game.world.edit(entity).add(new Badge(7, sword));
        game.tick();
        game.world.delete(entity);
        game.tick();
        game.timeline.seek(1);
        assertThat(game.get(entity, Badge.class).rank).isEqualTo(7);
        assertThat(game.get(entity, Badge.class).definition).isSameAs(sword);
    }

    static final class Wobble {
        float phase = MathUtils.random();
    }

    public static class Jelly extends Component {
        Wobble flat = new Wobble();
        Wobble[] nested = {new Wobble()};
    }

    @Test
    void aQueryRunsNoConstructorThatCouldDrawARandomNumber() {
        game.simulation.state().track("random", MathUtils.random);
        Jelly jelly = game.add(entity, Jelly.class);
        game.tick();
        long digest = game.simulation.digest();
        Jelly copy = game.timeline.valueAt(entity, Jelly.class, 1);
        assertThat(List.of(copy.flat.phase, copy.nested[0].phase))
                .containsExactly(jelly.flat.phase, jelly.nested[0].phase);
        assertThat(game.simulation.digest()).isEqualTo(digest);
    }

    public static class Mover extends Component {
        final Vector2 position = new Vector2();
        Vector2 target;
    }

    /** Its constructor hands its vector to a derived field, so it keeps the vector that it is made with. */
    public static class Drawn extends Mover {
        @Derived
        final List<Vector2> outline = List.of(position);
    }

    @Test
    void aSecondHolderOfAComponentsOwnVectorComesBackWithItOrIsReported() {
        Mover mover = game.add(entity, Mover.class);
        mover.target = mover.position;
        game.tick();
        game.world.delete(entity);
        game.tick();
        game.timeline.step(-1);
        assertThat(game.get(entity, Mover.class).target).isSameAs(game.get(entity, Mover.class).position);

        Drawn drawn = game.add(entity, Drawn.class);
        drawn.target = drawn.position;
        assertThat(Audit.start(game.world).problems())
                .extracting(it -> it.kind() + " " + it.path())
                .containsExactly("ALIASED Drawn.target");
    }

    /** Its derived field has nothing to do with its vector. */
    public static class Steered extends Mover {
        @Derived
        final Vector2 scratch = new Vector2();
    }

    @Test
    void aDerivedFieldKeepsAVectorFromItsSecondHolderOnlyIfItHoldsThatVector() {
        Steered steered = game.add(entity, Steered.class);
        steered.target = steered.position.set(3, 4);
        game.add(entity, Drawn.class);
        game.tick();
        game.world.delete(entity);
        game.tick();
        game.timeline.step(-1);

        Steered back = game.get(entity, Steered.class);
        assertThat(back.target).isSameAs(back.position).isEqualTo(new Vector2(3, 4));
        Drawn drawn = game.get(entity, Drawn.class);
        assertThat(drawn.outline.get(0)).isSameAs(drawn.position);
    }

    static final class Handle {
        native void push();
    }
}
