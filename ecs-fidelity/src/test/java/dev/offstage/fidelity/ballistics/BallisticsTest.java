package dev.offstage.fidelity.ballistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.motion.Outcome;
import dev.offstage.fidelity.motion.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The built-in motion, against closed forms. */
class BallisticsTest {
    private static final double GRAVITY = 600;

    private final Ballistics ballistics = new Ballistics();
    private Step step = new Step();
    private long tick;

    private static Layout.Builder room() {
        return Layout.builder(4000, 4000);
    }

    private static Body ball(double x, double y) {
        return new Body().at(x, y).radius(4);
    }

    /** Steps until something is met, and returns the steps taken. */
    private int fly(Layout layout, Body body, int limit) {
        for (int steps = 1; steps <= limit; steps++) {
            step = new Step(++tick);
            ballistics.step(layout, body, step);
            if (step.outcome() != Outcome.NONE) {
                return steps;
            }
        }
        return limit;
    }

    private boolean comesToRest(Layout layout, Body body) {
        for (int i = 0; i < 20_000; i++) {
            Body before = new Body().set(body);
            fly(layout, body, 1);
            assertThat(step.outcome()).isEqualTo(Outcome.NONE);
            if (body.sameAs(before)) {
                return true;
            }
        }
        return false;
    }

    @ParameterizedTest
    @CsvSource({"15, 300", "30, 700", "45, 300", "60, 1000", "80, 450"})
    void rangeAndFlightTimeAreThoseOfTheParabola(double degrees, double speed) {
        Layout layout = room().gravity(0, GRAVITY)
                .wall(Shape.polyline(0, 3004.001, 4000, 3004.001))
                .build();
        Body body = ball(100, 3000).aim(-degrees, speed);

        int steps = fly(layout, body, 1000);

        double angle = Math.toRadians(degrees);
        double seconds = 2 * speed * Math.sin(angle) / GRAVITY;
        double chordError = GRAVITY / 3600 / 8 / Math.tan(angle);
        assertThat(step.outcome()).isEqualTo(Outcome.DESTROYED);
        assertThat((double) steps).isBetween(seconds * 60 - 0.01, seconds * 60 + 1.01);
        assertThat(body.x - 100).isCloseTo(speed * speed * Math.sin(2 * angle) / GRAVITY, within(chordError + 0.01));
    }

    @ParameterizedTest
    @CsvSource({"0, 90", "0, 30", "45, 0", "20, 75", "-60, 10", "135, 100"})
    void theAngleOfReflectionIsTheAngleOfIncidence(double mirror, double heading) {
        Layout layout = room().mirror(Shape.polyline(1000, 2000, 3000, 2000).rotated(mirror, 2000, 2000), 1)
                .build();
        Body body = ball(0, 0).aim(heading, 300);
        body.at(2000 - body.vx, 2000 - body.vy);

        fly(layout, body, 120);

        double out = Math.toRadians(2 * mirror - heading);
        assertThat(body.vx).isCloseTo(300 * Math.cos(out), within(1e-6));
        assertThat(body.vy).isCloseTo(300 * Math.sin(out), within(1e-6));
    }

    @Test
    void aCircleReflectsAboutItsRadius() {
        Body body = ball(1000, 2000 - 52).velocity(600, 0); // Half of 100 + 4 off centre: the normal is at 30 degrees.
        fly(room().mirror(Shape.ellipse(1900, 1900, 200, 200), 1).build(), body, 120);
        assertThat(Math.toDegrees(Math.atan2(body.vy, body.vx))).isCloseTo(-120, within(1e-6));
    }

    @Test
    void anEllipseIsMetAtItsOutline() {
        Body body = ball(1000, 2000).velocity(600, 0);
        fly(room().wall(Shape.ellipse(1700, 1950, 600, 100)).build(), body, 120);
        assertThat(body.x).isCloseTo(1696, within(0.5));
    }

    @Test
    void aBounceRisesToTheSquareOfTheRestitution() {
        Layout layout = room().gravity(0, GRAVITY)
                .mirror(Shape.rectangle(0, 3004, 4000, 50), 0.5)
                .build();
        Body body = ball(2000, 2000);
        while (body.vy >= 0) {
            fly(layout, body, 1);
        }
        while (body.vy < 0) {
            fly(layout, body, 1);
        }
        assertThat(3000 - body.y).isCloseTo(250, within(0.2));
    }

    @Property(seed = "1", tries = 300)
    void nothingEscapesAThinBoxAtAnySpeed(
            @ForAll @IntRange(max = 359) int heading,
            @ForAll @IntRange(max = 12) int magnitude,
            @ForAll @IntRange(max = 89) int tilt,
            @ForAll @IntRange(max = 4) int radius,
            @ForAll @IntRange(max = 20) int tenthsOfRestitution) {
        double[] corners = {1900, 1900, 2100, 1900, 2130, 2100, 1900, 2050, 1900, 1900};
        Layout layout = room().gravity(0, GRAVITY)
                .mirror(Shape.polyline(corners).rotated(tilt, 2000, 2000), tenthsOfRestitution / 10.0)
                .build();
        Shape inside = Shape.polygon(corners).rotated(tilt, 2000, 2000);
        Body body = ball(2000, 2000).radius(radius).aim(heading, Math.pow(10, magnitude));

        for (int i = 0; i < 400; i++) {
            fly(layout, body, 1);
            assertThat(inside.overlaps(body.x, body.y, 0)).isTrue();
        }
        assertThat(Math.hypot(body.vx, body.vy)).isLessThan(Ballistics.MAX_SPEED + 100);
    }

    @Property(seed = "2", tries = 200)
    void aBodyThatLosesEnergyComesToRestInAnyWedge(
            @ForAll @IntRange(min = 3, max = 600) int left,
            @ForAll @IntRange(min = 3, max = 600) int right,
            @ForAll @IntRange(max = 9) int tenthsOfRestitution,
            @ForAll @IntRange(min = -2, max = 2) int offset) {
        Shape wedge = Shape.polyline(
                2000 - left, 1000, 2000 - left, 2800, 2000, 3000, 2000 + right + 8, 2800, 2000 + right + 8, 1000);
        Layout layout = room().gravity(0, GRAVITY)
                .mirror(wedge, tenthsOfRestitution / 10.0)
                .build();
        Body body = ball(2004 + offset, 2700);

        assertThat(comesToRest(layout, body)).isTrue();
        assertThat(body.y).isBetween(2800.0, 3000.0);
    }

    @Property(seed = "4", tries = 1500)
    void aBodyComesToRestOnAnyTerrainWithoutSinkingIn(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Shape> terrain = new ArrayList<>(List.of(Shape.polyline(100, 0, 100, 500, 400, 500, 400, 0)));
        for (int i = 0; i < 10; i++) {
            double x = random.nextInt(90, 390);
            double y = random.nextInt(300, 490);
            Shape shape = i % 3 == 0
                    ? Shape.circle(x, y, 20)
                    : i % 3 == 1 ? Shape.rectangle(x, y, 60, 15) : Shape.ellipse(x, y, 70, 30);
            terrain.add(shape.rotated(random.nextInt(12) * 15, x, y));
        }
        Layout.Builder room = room().gravity(0, GRAVITY);
        terrain.forEach(shape -> room.mirror(shape, random.nextInt(10) / 10.0));
        Body body = ball(250, 150).aim(random.nextInt(360), 200);

        assertThat(comesToRest(room.build(), body)).as("at rest: %s", body).isTrue();
        assertThat(terrain).noneMatch(shape -> shape.overlaps(body.x, body.y, 3.999));
        assertThat(terrain).anyMatch(shape -> shape.overlaps(body.x, body.y, 4.001));
    }

    @Test
    void aPerfectBounceNeverGainsHeightAndLosesLittle() {
        Layout layout = room().gravity(0, GRAVITY)
                .mirror(Shape.rectangle(0, 3004, 4000, 50), 1)
                .build();
        Body body = ball(2000, 2900);
        fly(layout, body, 1200);
        assertThat(3000 - body.y + body.vy * body.vy / (2 * GRAVITY)).isBetween(99.5, 100.0);
    }

    @Test
    void restitutionAboveOneCannotRunAway() {
        Layout layout = room().mirror(Shape.polyline(100, 0, 100, 4000), 10)
                .mirror(Shape.polyline(120, 0, 120, 4000), 10)
                .build();
        Body body = ball(110, 100).velocity(60, 0);
        assertThat(fly(layout, body, 1000)).isEqualTo(1000);
        assertThat(Math.abs(body.vx)).isCloseTo(Ballistics.MAX_SPEED, within(1e-6));
    }

    @Test
    void anglesDoNotDependOnTheProcessor() {
        for (double degrees = 0.05; degrees < 360; degrees += 0.1) {
            Body body = new Body().aim(degrees, 1);
            assertThat(body.vx).isEqualTo(StrictMath.cos(Math.toRadians(degrees)));
            assertThat(body.vy).isEqualTo(StrictMath.sin(Math.toRadians(degrees)));
        }
    }

    @Test
    void aChaoticFlightEndsOnTheSameBitsEverywhere() {
        Layout layout = room().gravity(0, GRAVITY)
                .mirror(Shape.polyline(1700, 1000, 1700, 2300, 2300, 2250, 2300, 1000), 1)
                .mirror(Shape.ellipse(1900, 2000, 160, 70).rotated(17, 1900, 2000), 1)
                .mirror(Shape.circle(2150, 2150, 40), 1)
                .build();
        Body body = ball(2000, 1800).aim(-33.3, 210);
        fly(layout, body, 3000);
        assertThat(body.x + " " + body.y).isEqualTo("2088.8332916759273 2091.199093205396");
    }

    @Test
    void aSlidingBodyStopsWhereFrictionSays() {
        Layout layout = room().gravity(0, GRAVITY)
                .mirror(Shape.rectangle(0, 3004, 4000, 50), 0)
                .build();
        Body body = ball(100, 3000).velocity(300, 0);
        assertThat(comesToRest(layout, body)).isTrue();
        assertThat(body.x - 100).isCloseTo(300 * 300 / (2 * 0.2 * GRAVITY), within(0.5));
    }

    @Test
    void aBodySlidesDownASteepSlopeAndOverItsBends() {
        Layout layout = room().gravity(0, GRAVITY)
                .mirror(Shape.polyline(0, 0, 100, 200, 300, 400, 600, 600), 0)
                .build();
        Body body = ball(20, 10);
        fly(layout, body, 2000);
        assertThat(step.outcome()).isEqualTo(Outcome.EXITED);
        assertThat(body.x).isGreaterThan(600);
    }

    @Test
    void theEarliestSensorWinsAndThenTheLowestSlot() {
        Shape near = Shape.rectangle(200, 0, 10, 400);
        Layout layout = room().sensor(0, near.translated(50, 0))
                .sensor(7, near)
                .sensor(3, near)
                .build();
        Body body = ball(100, 100).velocity(60_000, 0);

        fly(layout, body, 1);
        assertThat(step.slot()).isEqualTo(3);
        fly(layout, body, 1);
        assertThat(step.slot())
                .as("the next one, passed within the same tick's reach")
                .isEqualTo(0);
    }

    @Property(seed = "3", tries = 200)
    void aSensorIsEnteredExactlyOnce(
            @ForAll @IntRange(min = 1, max = 40) int pixelsPerTick, @ForAll @IntRange(max = 40) int x) {
        Layout layout = Layout.builder(400, 400)
                .sensor(0, Shape.rectangle(124, 0, 40, 400))
                .build();
        Body body = ball(x, 100).velocity(60 * pixelsPerTick, 0);
        fly(layout, body, 1000);
        assertThat(step.outcome()).isEqualTo(Outcome.TOUCHED);
        fly(layout, body, 1000);
        assertThat(step.outcome()).isEqualTo(Outcome.EXITED);
    }

    @Test
    void aBodyIgnoresTheSensorItStartsInUntilItHasLeft() {
        Layout layout = room().gravity(0, GRAVITY)
                .sensor(0, Shape.rectangle(1980, 1980, 40, 40))
                .build();
        Body body = ball(2000, 2000).aim(-90, 300);
        assertThat(fly(layout, body, 1000)).isEqualTo(55);
        assertThat(step.outcome()).isEqualTo(Outcome.TOUCHED);
    }

    @Test
    void passingThroughASensorLeavesThePathAlone() {
        Layout.Builder room = room().gravity(0, GRAVITY);
        Body free = ball(100, 2000).aim(-30, 500);
        Body passing = new Body().set(free);
        fly(room.build(), free, 90);
        Layout layout = room.sensor(0, Shape.rectangle(333, 0, 20, 4000)).build();
        fly(layout, passing, 90 - fly(layout, passing, 90));
        assertThat(passing.x).isCloseTo(free.x, within(1e-4));
        assertThat(passing.y).isCloseTo(free.y, within(0.03));
    }

    @Test
    void aPeriodicFieldActsOnTheFirstTicksOfEachPeriod() {
        Body body = ball(2000, 2000);
        fly(room().field(Shape.rectangle(0, 0, 4000, 4000), 60, 0, 10, 3).build(), body, 100);
        assertThat(body.vx).isCloseTo(30, within(1e-9));
    }

    @Test
    void aBodyInsideAWallIsDestroyedAndOneInsideAMirrorPassesOut() {
        Shape block = Shape.rectangle(1000, 1000, 200, 200);
        fly(room().wall(block).build(), ball(1100, 1100), 1);
        assertThat(step.outcome()).isEqualTo(Outcome.DESTROYED);

        Body body = ball(1100, 1100).velocity(300, 0);
        fly(room().mirror(block, 1).build(), body, 60);
        assertThat(body.x).isCloseTo(1400, within(1e-6));
    }

    @Test
    void everyOneOfHundredsOfObstaclesIsFound() {
        Layout.Builder room = room().field(Shape.rectangle(0, 3900, 10, 10), 1, 1);
        for (int slot = 0; slot < 300; slot++) {
            room.sensor(slot, Shape.circle(20 + 13 * slot, 500, 1));
        }
        Layout layout = room.build();
        Body body = ball(1, 500).velocity(400, 0);
        for (int slot = 0; slot < 300; slot++) {
            fly(layout, body, 10);
            assertThat(step.slot()).isEqualTo(slot);
        }
    }

    @Test
    void aCollisionKeepsMomentumAndEnergy() {
        Body small = ball(0, 0).velocity(100, 20);
        Body large = ball(9, 5).radius(8).velocity(-30, 0);
        assertThat(ballistics.collide(small, large)).isTrue();
        assertThat(small.vx + 4 * large.vx).isCloseTo(-20, within(1e-9));
        assertThat(small.vy + 4 * large.vy).isCloseTo(20, within(1e-9));
        assertThat(Math.pow(Math.hypot(small.vx, small.vy), 2) + 4 * Math.pow(Math.hypot(large.vx, large.vy), 2))
                .isCloseTo(14_000, within(1e-6));
        assertThat(ballistics.collide(small, large)).as("once parting").isFalse();
    }

    @Test
    void theLargestNumbersAndStrayDataLeaveABodyFinite() {
        Layout layout = room().gravity(1e9, -1e9)
                .mirror(Shape.polyline(9, 9, 3000, 9, 3000, 3000, 9, 3000, 9, 9), 1e9)
                .build();
        Body body = ball(2000, 2000).velocity(1e300, -1e300).data(-1);
        assertThat(fly(layout, body, 100)).isEqualTo(100);
        assertThat(body.x).isBetween(9.0, 3000.0);
    }

    @Test
    void badNumbersAreRefusedByName() {
        assertThatThrownBy(() -> room().gravity(0, 1e300)).hasMessageContaining("Gravity");
        assertThatThrownBy(() -> Shape.rectangle(0, Double.NaN, 1, 1)).hasMessageContaining("finite");
        assertThatThrownBy(() -> Shape.polygon(0, 0, 1, 1)).hasMessageContaining("at least 3 points");
        assertThatThrownBy(() -> Layout.builder(0, 10)).hasMessageContaining("size");
        assertThatThrownBy(() -> room().mirror(Shape.circle(0, 0, 1), -1)).hasMessageContaining("Restitution");
        assertThatThrownBy(() -> room().field(Shape.circle(0, 0, 1), 0, 0, 0, 1))
                .hasMessageContaining("period");
    }

    @Test
    void onlyAPolylineIsOpen() {
        assertThat(Shape.polyline(0, 0, 9, 0, 9, 9).isClosed()).isFalse();
        assertThat(Shape.polygon(0, 0, 9, 0, 9, 9).isClosed()).isTrue();
        assertThat(Shape.circle(0, 0, 9).isClosed()).isTrue();
    }
}
