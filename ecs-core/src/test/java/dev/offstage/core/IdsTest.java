package dev.offstage.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.World;
import com.artemis.WorldConfiguration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class IdsTest {
    private final Worlds.Script game = new Worlds.Script();
    private final World world = Worlds.of(Core.builder().outsideEntities(3), game);
    private final Simulation simulation = Worlds.simulation(world);

    @Test
    void stableIdsFollowAllocationAndAreNeverReused() {
        int first = world.create();
        int second = world.create();
        world.delete(second);
        world.process();
        world.delete(first);
        world.process();
        int third = world.create();
        int fourth = world.create();
        assertThat(List.of(third, fourth)).containsExactly(second, first);
        assertThat(List.of(simulation.stableId(third), simulation.stableId(fourth)))
                .containsExactly(3L, 4L);
        assertThat(List.of(simulation.entity(1), simulation.entity(4))).containsExactly(-1, fourth);
    }

    @Test
    void idsStartOverAfterAResetAndStableIdsRunOn() {
        int outside = simulation.createOutside();
        int first = world.create();
        int second = world.create();
        world.delete(second);
        world.process();
        assertThat(world.getEntityManager().reset()).isFalse();
        world.delete(first);
        world.delete(outside);
        world.process();
        assertThat(world.getEntityManager().reset()).isTrue();
        assertThat(List.of(world.create(), world.create(), world.create(), simulation.createOutside()))
                .containsExactly(first, second, second + 1, outside);
        assertThat(simulation.stableId(first)).isEqualTo(3);
    }

    @Property(tries = 50, seed = "1")
    void idsAreReusedInTheOrderOfPlainArtemis(@ForAll long seed) {
        Worlds.Script ours = new Worlds.Script();
        Worlds.Script theirs = new Worlds.Script();
        List<Integer> plain = churn(new World(new WorldConfiguration().setSystem(theirs)), theirs, seed);
        List<Integer> hooked = churn(Worlds.of(ours), ours, seed);
        assertThat(hooked.stream().map(id -> id - hooked.get(0)).toList()).isEqualTo(plain);
    }

    private static List<Integer> churn(World world, Worlds.Script script, long seed) {
        Random random = new Random(seed);
        List<Integer> alive = new ArrayList<>();
        List<Integer> created = new ArrayList<>();
        script.action = () -> {
            for (int i = 0; i < 20; i++) {
                if (alive.isEmpty() || random.nextInt(5) < 3) {
                    alive.add(world.create());
                    created.add(alive.get(alive.size() - 1));
                } else {
                    world.delete(alive.remove(random.nextInt(alive.size())));
                }
            }
        };
        IntStream.range(0, 50).forEach(tick -> world.process());
        return created;
    }

    @Test
    void oldEntitiesAreFoundByStableIdHoweverManyComeAfter() {
        List<Integer> old = IntStream.range(0, 5).mapToObj(i -> world.create()).toList();
        assertThat(simulation.entity(1)).isEqualTo(old.get(0));
        game.action = () -> IntStream.range(0, 100).forEach(i -> world.delete(world.create()));
        IntStream.range(0, 200).forEach(i -> world.process());
        world.delete(old.get(1));
        world.process();
        assertThat(LongStream.rangeClosed(0, 20_200)
                        .mapToInt(simulation::entity)
                        .filter(entity -> entity >= 0))
                .containsExactly(old.get(0), old.get(2), old.get(3), old.get(4));
    }

    @Test
    void anIdThatHadAnOldOwnerIsFoundUnderItsNextOwners() {
        Random random = new Random(1);
        // Some places in it are seldom picked, so entities live for anything from one tick to thousands.
        int[] entities = IntStream.range(0, 200).map(i -> world.create()).toArray();
        for (int step = 0; step < 100_000; step++) {
            int place = (int) (entities.length * Math.pow(random.nextDouble(), 200));
            long stableId = simulation.stableId(entities[place]);
            assertThat(simulation.entity(stableId)).isEqualTo(entities[place]);
            world.delete(entities[place]);
            world.process();
            entities[place] = world.create();
            assertThat(simulation.entity(stableId)).isEqualTo(-1);
        }
        assertThat(LongStream.rangeClosed(0, 100_200)
                        .mapToInt(simulation::entity)
                        .filter(entity -> entity >= 0))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.of(entities).boxed().toList());
    }

    @Test
    void aDeletedEntityIsDeadAtOnceButKeepsItsStableIdUntilPurged() {
        int entity = world.create();
        world.delete(entity);
        assertThat(simulation.isAlive(entity)).isFalse();
        assertThat(simulation.stableId(entity)).isEqualTo(1);
        world.process();
        assertThat(simulation.stableId(entity)).isZero();
        assertThat(IntStream.of(-1, 0, Integer.MAX_VALUE).noneMatch(simulation::isAlive))
                .isTrue();
    }

    @Test
    void entitiesOutsideTheSimulationDisturbNothing() {
        long digest = simulation.digest();
        int camera = simulation.createOutside();
        assertThat(simulation.stableId(camera)).isZero();
        assertThat(simulation.digest()).isEqualTo(digest);
        world.delete(camera);
        world.process();
        assertThat(world.create())
                .isEqualTo(Worlds.of(Core.builder().outsideEntities(3)).create());
    }

    @Test
    void aFullBlockSaysHowToEnlargeIt() {
        IntStream.range(0, 3).forEach(i -> simulation.createOutside());
        assertThatThrownBy(simulation::createOutside).hasMessageContaining("outsideEntities");
        assertThat(simulation.stableId(world.create())).isEqualTo(1);
    }

    @Test
    void childrenGoWithTheirParentButNotWithAnIdThatTheyOnceHad() {
        int parent = world.create();
        int child = simulation.createOutside(parent);
        int grandchild = simulation.createOutside(child);
        int early = simulation.createOutside(parent);
        world.delete(early);
        world.process();
        int stranger = simulation.createOutside();
        game.action = () -> world.delete(parent);
        world.process();
        assertThat(stranger).isEqualTo(early);
        assertThat(IntStream.of(child, grandchild, stranger).filter(simulation::isAlive))
                .containsExactly(stranger);
    }
}
