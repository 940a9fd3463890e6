package dev.offstage.history.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.badlogic.gdx.utils.ObjectMap;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Saves;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** Hash tables whose keys hash by another entity's component, which a restore may write after the table. */
public class ComponentKeysTest {
    public static class Guild extends Component {
        final Map<Badge, Integer> dues = new HashMap<>();
        final ObjectMap<Badge, Integer> ranks = new ObjectMap<>();
    }

    public static class Person extends Component {
        String name;
    }

    record Badge(Person person) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Badge badge && Objects.equals(person.name, badge.person.name);
        }

        @Override
        public int hashCode() {
            return Objects.hashCode(person.name);
        }
    }

    private static World newWorld() {
        World world =
                new World(new WorldConfigurationBuilder().with(new History()).build());
        world.getMapper(Guild.class);
        return world;
    }

    private static void assertDues(World world, int guild, int ann, int bo) {
        Map<Badge, Integer> dues = world.getMapper(Guild.class).get(guild).dues;

        assertThat(dues.get(new Badge(world.getMapper(Person.class).get(ann)))).isEqualTo(1);
        assertThat(dues.get(new Badge(world.getMapper(Person.class).get(bo)))).isEqualTo(2);
        ObjectMap<Badge, Integer> ranks = world.getMapper(Guild.class).get(guild).ranks;
        assertThat(ranks.get(new Badge(world.getMapper(Person.class).get(ann)))).isEqualTo(10);
        assertThat(ranks.get(new Badge(world.getMapper(Person.class).get(bo)))).isEqualTo(11);
    }

    @Test
    void theyFindTheirKeysAfterARewindAndALoad() {
        World world = newWorld();
        Timeline timeline = world.getSystem(Timeline.class);
        int guild = world.create();
        int[] people = {world.create(), world.create()};
        for (int i = 0; i < 2; i++) {
            Person person = world.getMapper(Person.class).create(people[i]);
            person.name = i == 0 ? "Ann" : "Bo";
            world.getMapper(Guild.class).create(guild).dues.put(new Badge(person), i + 1);
            world.getMapper(Guild.class).get(guild).ranks.put(new Badge(person), i + 10);
        }
        timeline.record();
        Saves saves = Saves.builder("game").build();
        byte[] save = saves.capture(world).toBytes();
        world.getMapper(Guild.class).get(guild).dues.clear();
        world.getMapper(Guild.class).get(guild).ranks.clear();
        world.delete(people[0]);
        world.delete(people[1]);
        world.process();
        timeline.record();

        timeline.seek(0);
        assertDues(world, guild, people[0], people[1]);

        World loaded = newWorld();
        saves.read(save).restore(loaded);
        assertDues(loaded, guild, people[0], people[1]);
    }
}
