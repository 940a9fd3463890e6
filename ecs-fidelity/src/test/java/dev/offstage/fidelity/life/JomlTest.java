package dev.offstage.fidelity.life;

import static dev.offstage.fidelity.life.Square.at;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.utils.IntBag;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.ballistics.Shape;
import dev.offstage.fidelity.motion.Body;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.joml.Matrix2d;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/** JOML's arithmetic changes with its system properties. What the library does with its vectors must not. */
class JomlTest {
    @Test
    void logicIsTheSameUnderJomlsFastMathsUnlessTheGameItselfUsesThem() throws Exception {
        Process other = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djoml.useMathFma=true",
                        "-Djoml.fastmath=true",
                        "-Djoml.sinLookup=true",
                        "-cp",
                        System.getProperty("java.class.path"),
                        JomlTest.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        List<String> digests =
                new String(other.getInputStream().readAllBytes(), UTF_8).lines().toList();

        assertThat(other.waitFor()).isZero();
        assertThat(digests.get(0)).isEqualTo(play(Slip.NONE));
        assertThat(digests.get(1)).as("a game that blends with JOML").isNotEqualTo(play(Slip.BLEND));
        assertThat(digests.get(2)).as("a game that turns with JOML").isNotEqualTo(play(Slip.TURN));
    }

    /** A call of JOML's arithmetic that is put in on purpose, to show that the properties take effect and would be noticed. */
    private enum Slip {
        NONE,
        BLEND,
        TURN
    }

    public static void main(String[] arguments) {
        Stream.of(Slip.values()).map(JomlTest::play).forEach(System.out::println);
    }

    /** Vectors go in and come out by every way that the API has, and what comes out goes back in. */
    private static String play(Slip slip) {
        Square square = new Square(Level.ABSTRACT, Fidelity.builder().motion(new Ballistics()));
        square.people(1.7);
        Shape mirror =
                Shape.polygon(Shape.ellipse(8, 12, 7, 3).rotated(23, 10, 10).outline());
        Layout air = Layout.builder(20, 20)
                .gravity(0, 9.81)
                .mirror(mirror, 0.7)
                .wall(Shape.polyline(List.of(at(0, 19.3), at(20, 19.7))))
                .build();
        int west = square.rooms.create("west", air, Square.OPEN.with(9, 9, 3));
        int east = square.rooms.create("east", air, Square.OPEN);
        square.door(west, east, 7.3);
        int ann = square.person("ann", west, 0.3, 0.7);
        long seen = 0;
        for (int round = 0; round < 30; round++) {
            square.walkers.send(ann, round % 4 == 0 ? west : east, at(0.61 * round, 17.1), 0.37);
            Vector2d place = new Vector2d();
            int room = square.walkers.positionAt(ann, square.simulation.tick() + 2.3, place);
            Vector2d velocity = square.walkers.velocity(ann, new Vector2d());
            if (slip == Slip.BLEND) {
                Vector3d blend = new Vector3d(place, 0).lerp(new Vector3d(3.3, 7.1, 0), 0.3);
                place.set(blend.x, blend.y);
            } else if (slip == Slip.TURN) {
                new Matrix2d().rotation(0.1 * round).transform(velocity);
            }
            int ball = square.named("ball");
            square.flights.launch(
                    ball, room, new Body().at(place).velocity(velocity).turn(31).radius(0.1));
            square.run(5);
            if (square.flights.isFlying(ball)) {
                Body body = square.flights.body(ball, new Body());
                square.flights.push(ball, body.turn(-17).getVelocity(velocity));
                square.flights.predict(room, body, 3).path().get(1).position(place);
                seen = 31 * seen
                        + Objects.hash(
                                square.meetings
                                        .near(room, place, 3, new IntBag())
                                        .size(),
                                place,
                                body.position(velocity));
            }
            seen = 31 * seen + square.walkers.path(ann).hashCode();
        }
        return square.simulation.digest() + " " + seen + " " + square.log.hashCode();
    }
}
