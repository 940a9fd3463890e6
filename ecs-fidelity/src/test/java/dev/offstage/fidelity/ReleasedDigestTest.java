package dev.offstage.fidelity;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.World;
import com.artemis.WorldConfiguration;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.ballistics.Shape;
import dev.offstage.fidelity.motion.Body;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Games pin digests, and a digest holds the names of classes and fields, hidden ones too. This game has every kind of
 * state that the plugin's first release has, and that release gave the value. It must never change.
 */
class ReleasedDigestTest {
    private static final long DIGEST = 0x5a069696855ff1cL;

    @ParameterizedTest
    @EnumSource(Level.class)
    void aGameOnTheFirstReleasesApiKeepsItsDigest(Level level) {
        assertThat(play(level)).isEqualTo(DIGEST);
    }

    /** The release also gave this value, for the ids that light flights get when they end out of turn. */
    @ParameterizedTest
    @EnumSource(Level.class)
    void lightFlightsKeepTheirIds(Level level) {
        assertThat(hashOfIds(level)).isEqualTo(-3850567981376277268L);
    }

    static long hashOfIds(Level level) {
        Range range = Range.at(level, Way.LIGHT_FROM_A_LAUNCHER);
        int room = range.room("room", Range.empty().sensor(0, Range.barAt(200)));
        range.sink(room, 0);
        long hash = 0;
        for (int tick = 0; tick < 600; tick++) {
            for (int shots = tick % 4; shots > 0; shots--) {
                int entity = range.launch(room, Range.shot().at(10 + (7 * tick + shots) % 19 * 10, 300));
                hash = 31 * (31 * hash + entity) + range.simulation.stableId(entity);
            }
            if (tick % 50 == 0) {
                range.world.create();
            }
            range.run(1);
        }
        return 31 * hash + range.simulation.digest();
    }

    static long play(Level level) {
        World world =
                new World(Fidelity.builder().motion(new Ballistics()).build().addTo(new WorldConfiguration()));
        Rooms rooms = world.getSystem(Rooms.class);
        Flights flights = world.getSystem(Flights.class);
        Layout.Builder layout = Layout.builder(200, 200)
                .gravity(0, 300)
                .sensor(0, Shape.circle(150, 150, 20))
                .sensor(1, Shape.rectangle(20, 120, 30, 30))
                .field(Shape.ellipse(80, 40, 60, 40), 100, -400, 5, 2)
                .mirror(Shape.polyline(0, 190, 200, 190), 0.3);
        int left = rooms.create("left", layout.build());
        int right = rooms.create(
                "right", layout.wall(Shape.rectangle(190, 0, 10, 200)).build());
        int bin = world.create();
        rooms.place(left, 0, 0, 200, 200);
        rooms.place(right, 200, 0, 200, 200);
        rooms.connect(left, right);
        rooms.join(bin, left);
        rooms.bind(left, 0, bin);
        rooms.portal(left, 1, right, 60, 30, 45);
        rooms.setCollisions(right, true);
        rooms.pinAll(level);
        for (int tick = 0; tick < 600; tick++) {
            if (tick % 3 == 0) {
                flights.launch(
                        world.create(),
                        left,
                        new Body().at(90, 90).aim(37 * (tick % 11), 90).radius(3),
                        400);
            }
            if (tick == 300) {
                rooms.setLayout(left, layout.gravity(0, 350).build());
            }
            world.process();
        }
        return world.getSystem(Simulation.class).digest();
    }
}
