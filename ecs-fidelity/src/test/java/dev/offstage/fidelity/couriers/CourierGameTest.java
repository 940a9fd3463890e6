package dev.offstage.fidelity.couriers;

import static dev.offstage.fidelity.Level.PHYSICS;
import static dev.offstage.fidelity.couriers.CourierGame.in;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.World;
import dev.offstage.fidelity.equivalence.Action;
import dev.offstage.fidelity.equivalence.Equivalence;
import dev.offstage.fidelity.equivalence.jqwik.Scripts;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class CourierGameTest {
    @Property(seed = "7", tries = 60)
    void abstractEqualsReal(@ForAll("play") List<Action> script) {
        Equivalence.of(CourierGame::build).verify(script);
    }

    @Provide
    Arbitrary<List<Action>> play() {
        return Scripts.mixing(Combinators.combine(
                        Arbitraries.integers().between(0, 2),
                        Arbitraries.integers().between(1, 9))
                .flatAs((farm, n) -> Arbitraries.of(
                        Action.of(
                                "rain " + n + " on " + farm, world -> in(world).rain(farm, n)),
                        Action.of(
                                "hire " + n + " at " + farm, world -> in(world).hire(farm, n / 3.0)),
                        Action.of(
                                "ford " + n + " at " + farm, world -> in(world).moveFord(farm, 20 * n)),
                        Action.of("shoot " + n, world -> in(world).shoot(n)))));
    }

    @Test
    void couriersDeliverCropsWhileNobodyWatches() {
        World world = CourierGame.build();
        run(world, 3000);
        int grown = 3000 / 200 + 3000 / 150 + 3000 / 120;
        int waiting = IntStream.range(0, 3)
                .map(farm -> in(world).crops.get(in(world).crop(farm)).harvest)
                .sum();
        assertThat(in(world).total(courier -> courier.delivered + courier.load))
                .isEqualTo(grown - waiting)
                .isGreaterThan(50);
    }

    @Test
    void rainBringsTheHarvestForward() {
        World world = CourierGame.build();
        run(world, 100);
        in(world).rain(0, 10); // Half grown, at 3 a tick.
        run(world, 29);
        assertThat(in(world).crops.get(in(world).crop(0)).since).isEqualTo(100);
        run(world, 1);
        assertThat(in(world).crops.get(in(world).crop(0)).since).isEqualTo(130);
    }

    @Test
    void anArrowHitsACourierInThePinnedRoomThoughNobodyWatches() {
        World world = CourierGame.build();
        run(world, 20);
        in(world).shoot(6);
        run(world, 20);
        assertThat(in(world).total(courier -> courier.wounds)).isEqualTo(1);
        assertThat(in(world).rooms.level(in(world).rooms.find("ambush"))).isEqualTo(PHYSICS);
    }

    private static void run(World world, int ticks) {
        IntStream.range(0, ticks).forEach(tick -> world.process());
    }
}
