package dev.offstage.fidelity;

import static dev.offstage.fidelity.Range.barAt;
import static dev.offstage.fidelity.Range.empty;
import static dev.offstage.fidelity.Range.shot;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import dev.offstage.core.Alarm;
import dev.offstage.core.Phase;
import dev.offstage.core.internal.Kernel;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Reading ahead runs only in large worlds, on entities in any state, and must change nothing there. */
class ReadAheadTest {
    public static class Gun extends Component {
        int[] stock;
        Launcher launcher;
    }

    /** Artemis cannot make a mapper for it. */
    private static final class OddGun extends Gun {
        OddGun(int shells) {
            stock = new int[shells];
        }
    }

    private static List<String> play(Way way, int bystanders) {
        Range range = new Range(way);
        IntStream.range(0, bystanders).forEach(i -> range.world.create());
        ComponentMapper<Gun> guns = range.world.getMapper(Gun.class);
        range.simulation.readAhead(Gun.class);
        int room = range.room("a", empty().sensor(0, barAt(5)).wall(barAt(9)));
        int target = range.target(room, 0);
        int[] newest = {range.launch(room, shot())};
        Alarm fire = range.simulation.alarm("fire", gun -> {
            newest[0] = range.launch(room, shot());
            range.world.edit(newest[0]).add(new OddGun(1), guns.getType());
        });
        for (int i = 0; i < 300; i++) {
            int gun = range.world.create();
            if (i % 3 > 0) {
                guns.create(gun).launcher = i % 3 == 1 ? null : range.flights.launcher(room, shot());
            }
            fire.set(gun, 1 + i / 150 * (i % 20));
        }
        range.simulation.on(Phase.EDITS, () -> {
            if (range.simulation.tick() == 24) {
                range.world.delete(newest[0]);
                guns.remove(newest[0]);
                range.world.delete(target);
            }
        });
        range.run(40);
        assertThat(range.world.getSystem(Kernel.class).readAhead().pays()).isEqualTo(bystanders > 0);
        return range.log;
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void aLargeWorldPlaysAsASmallOneDoes(Way way) {
        assertThat(play(way, 9000)).hasSizeGreaterThan(500).isEqualTo(play(way, 0));
    }
}
