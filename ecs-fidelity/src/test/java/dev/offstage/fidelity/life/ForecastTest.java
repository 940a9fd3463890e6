package dev.offstage.fidelity.life;

import static dev.offstage.fidelity.life.Square.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.walking.PathFinder;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.junit.jupiter.api.Test;

/** The forecast of abstract rooms against testing on every tick, where rounding has most to say. */
class ForecastTest {
    /** Goes by a corner that lies off the straight line. */
    private static final class Dogleg implements PathFinder<String> {
        @Override
        public Class<String> layoutType() {
            return String.class;
        }

        @Override
        public List<Vector2d> find(String floor, Vector2dc from, Vector2dc to) {
            return List.of(at(from.x(), to.y()));
        }
    }

    /** Everything is a multiple of one unit, so pairs are at the radius all the time, but for what rounding makes of it. */
    private static List<String> play(long seed, Level level) {
        Random random = new Random(seed);
        double unit = new double[] {1e-3, 0.1, 1, 1 / 3.0, 1e7}[random.nextInt(5)];
        double origin = new double[] {0, 1e4, -7e8}[random.nextInt(3)];
        Supplier<Vector2d> point = () -> at(origin + unit * random.nextInt(6), origin + unit * random.nextInt(6));
        Square square = new Square(level, Fidelity.builder().pathFinder(new Dogleg()));
        square.people(unit * random.nextInt(4));
        int[] rooms = {square.rooms.create("west", "floor"), square.rooms.create("east", "floor")};
        IntStream.range(0, 2).forEach(i -> square.walkers.door(rooms[0], point.get(), rooms[1], point.get()));
        int[] people = IntStream.range(0, 6)
                .map(i -> square.person("p" + i, rooms[0], origin, origin))
                .toArray();
        for (int round = 0; round < 30; round++) {
            double speed = unit / (1 + random.nextInt(10));
            square.walkers.send(people[random.nextInt(6)], rooms[random.nextInt(2)], point.get(), speed);
            square.run(1 + random.nextInt(20));
        }
        return square.met();
    }

    @Property(seed = "61", tries = 100, edgeCases = EdgeCasesMode.NONE)
    void noTickIsSkippedOnWhichRoundingCouldTipTheTest(@ForAll long seed) {
        assertThat(play(seed, Level.ABSTRACT)).hasSizeGreaterThan(15).isEqualTo(play(seed, Level.PHYSICS));
    }

    @Test
    void aRoomWithPhysicsStepsNothingAheadForItsMeetings() {
        Square square = new Square(Level.PHYSICS, Fidelity.builder().motion(new Ballistics()));
        square.people(1);
        int room = square.rooms.create("room", Layout.builder(20, 20).build());
        square.person("well", room, 5, 5);
        square.flights.launch(square.named("arrow"), room, new Body().at(0.1, 5).velocity(15, 0));

        square.run(18);

        assertThat(square.met()).containsExactly("16 well meets arrow");
        assertThat(square.flights.counters().steps()).isEqualTo(18);
    }
}
