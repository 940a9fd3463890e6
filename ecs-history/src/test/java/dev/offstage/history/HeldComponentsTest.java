package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.PooledComponent;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Simulation;
import dev.offstage.core.state.Derived;
import dev.offstage.core.state.Shared;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Components that something other than their mapper holds. */
public class HeldComponentsTest {
    public static class Weather extends Component {
        int rain;

        @Derived
        String forecast;
    }

    public static class Wind extends PooledComponent {
        int speed;

        @Override
        protected void reset() {
            speed = 0;
        }
    }

    public static class Gauge extends Component {
        int depth;

        @Shared
        IntSupplier squared = () -> depth * depth;

        Weather watched;
    }

    /** Keeps the components of one entity, and is not tracked. */
    static final class Sky extends BaseSystem {
        Weather weather;
        Wind wind;
        int entity;

        @Override
        protected void initialize() {
            entity = world.create();
            weather = world.edit(entity).create(Weather.class);
            wind = world.edit(entity).create(Wind.class);
        }

        @Override
        protected void processSystem() {
            weather.rain++;
            wind.speed += 2;
        }
    }

    private final Saves saves = Saves.builder("sky").build();
    private final World world = newWorld();
    private final Timeline timeline = world.getSystem(Timeline.class);
    private final Sky sky = world.getSystem(Sky.class);

    private static World newWorld() {
        return new World(new WorldConfigurationBuilder()
                .with(new Sky())
                .with(new History())
                .build());
    }

    private void tick(int times) {
        for (int i = 0; i < times; i++) {
            world.process();
            timeline.record();
        }
    }

    private static void assertRunsOnFrom(int tick, World world) {
        world.process();
        int entity = world.getSystem(Sky.class).entity;
        assertThat(world.getMapper(Weather.class).get(entity).rain).isEqualTo(tick + 1);
        assertThat(world.getMapper(Wind.class).get(entity).speed).isEqualTo(2 * tick + 2);
    }

    @Test
    void aSystemKeepsItsComponentsAcrossALoad(@TempDir Path folder) {
        tick(5);
        saves.save(world, folder.resolve("a.sav"));
        World other = newWorld();
        saves.load(other, folder.resolve("a.sav"));
        assertRunsOnFrom(5, other);
        assertThat(other.getMapper(Wind.class).create(other.create())).isNotSameAs(other.getSystem(Sky.class).wind);
    }

    @Test
    void aSystemKeepsItsComponentsAcrossARewindOverTheirEntitysDeath() {
        tick(5);
        sky.weather.forecast = "of a later tick";
        world.delete(sky.entity);
        tick(3);
        timeline.seek(4);
        assertThat(sky.weather.forecast).isNull();
        assertRunsOnFrom(4, world);
    }

    @Test
    void aSharedLambdaThatCapturesItsComponentReadsTheLivingOne(@TempDir Path folder) {
        int entity = world.create();
        world.getMapper(Gauge.class).create(entity).depth = 3;
        tick(1);
        saves.save(world, folder.resolve("a.sav"));
        world.getMapper(Gauge.class).get(entity).depth = 9;
        world.delete(entity);
        tick(1);
        timeline.seek(1);
        World other = newWorld();
        saves.load(other, folder.resolve("a.sav"));
        for (World each : List.of(world, other)) {
            Gauge gauge = each.getMapper(Gauge.class).get(entity);
            gauge.depth++;
            assertThat(gauge.squared.getAsInt()).isEqualTo(16);
        }
    }

    @Test
    void aComponentFromOutsideTheSimulationRewindsByReferenceAndIsNotSaved() {
        Weather outside = world.getMapper(Weather.class)
                .create(world.getSystem(Simulation.class).createOutside());
        Gauge gauge = world.getMapper(Gauge.class).create(world.create());
        gauge.watched = outside;
        tick(1);
        gauge.watched = null;
        outside.rain = 7;
        timeline.seek(1);
        assertThat(gauge.watched).isSameAs(outside);
        assertThat(outside.rain).isEqualTo(7);
        assertThat(saves.problems(world).get("Gauge.watched")).contains("outside the simulation");
    }

    @Test
    void manyEntitiesThatAreGivenOneInstanceAtOnceKeepIt() {
        tick(1);
        List<Weather> templates = Stream.generate(Weather::new).limit(12).toList();
        int[] entities = IntStream.range(0, 36)
                .map(i -> world.edit(world.create()).add(templates.get(i % 12)).getEntityId())
                .toArray();
        tick(1);
        timeline.seek(1);
        timeline.seek(2);
        ComponentMapper<Weather> weathers = world.getMapper(Weather.class);
        Arrays.stream(entities).forEach(entity -> weathers.get(entity).rain++);
        assertThat(Arrays.stream(entities).map(entity -> weathers.get(entity).rain))
                .containsOnly(3);
    }

    @Test
    void aTemplateIsPartedFromTheEntitiesThatWereGivenItLater() {
        Gauge[] holders = {new Gauge(), new Gauge()};
        Weather template = new Weather();
        template.rain = 5;
        holders[0].watched = template;
        holders[1].watched = template;
        world.getSystem(Simulation.class)
                .state()
                .track("first", holders[0], "watched")
                .track("second", holders[1], "watched");
        int bare = world.create();
        int own = world.create();
        world.getMapper(Weather.class).create(own).rain = 1;
        tick(1);
        world.edit(bare).add(template);
        world.edit(own).add(template);
        tick(1);
        timeline.seek(1);
        assertThat(holders[0].watched).isSameAs(holders[1].watched);
        assertThat(holders[0].watched.rain).isEqualTo(5);
        assertThat(world.getMapper(Weather.class).get(own).rain).isEqualTo(1);
    }
}
