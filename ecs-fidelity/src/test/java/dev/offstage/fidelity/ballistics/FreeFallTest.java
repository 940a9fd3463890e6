package dev.offstage.fidelity.ballistics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.motion.Outcome;
import dev.offstage.fidelity.motion.Step;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FreeFallTest {
    private final Ballistics ballistics = new Ballistics();

    @Test
    void coastingEndsWhereAsManyUneventfulStepsDo() {
        Random random = new Random(1);
        int coasted = 0;
        for (int room = 0; room < 150; room++) {
            double scale = Math.pow(10, random.nextInt(-2, 5));
            Layout layout = randomLayout(random, scale);
            for (int shot = 0; shot < 30; shot++) {
                coasted += follow(
                        layout,
                        new Body()
                                .at(random.nextDouble(600 * scale), random.nextDouble(600 * scale))
                                .aim(15 * random.nextInt(24), random.nextInt(5) * 150 * scale)
                                .radius(random.nextInt(3) * 4 * scale),
                        random);
            }
        }
        assertThat(coasted).isGreaterThan(100_000);
    }

    @Test
    void itStopsBeforeTheStepThatLeavesTheRoom() {
        Body body = new Body().at(10.5, 300).velocity(60, 0);

        assertThat(ballistics.coast(Layout.builder(100, 600).build(), body, 256))
                .isEqualTo(89);
        assertThat(body.x).isEqualTo(99.5);
    }

    /** Returns how many steps were coasted. */
    private int follow(Layout layout, Body body, Random random) {
        int coasted = 0;
        Body stepped = new Body();
        Body before = new Body();
        Step strict = new Step(period -> {
            throw new AssertionError("Coasted through a periodic field from " + before);
        });
        for (int turn = 0; turn < 20; turn++) {
            stepped.set(body);
            int most = 1 + random.nextInt(60);
            int steps = ballistics.coast(layout, body, most);
            boolean uneventful = steps <= most;
            for (int i = 0; i < steps; i++) {
                before.set(stepped);
                ballistics.step(layout, stepped, strict.begin(i));
                uneventful &= strict.outcome() == Outcome.NONE && !stepped.sameAs(before);
            }
            if (!uneventful || !body.sameAs(stepped)) {
                throw new AssertionError("Coasted " + steps + " steps to " + body + ", but stepped to " + stepped);
            }
            coasted += steps;
            ballistics.step(layout, body, new Step(turn));
        }
        return coasted;
    }

    private static Layout randomLayout(Random random, double scale) {
        Layout.Builder layout = Layout.builder(600 * scale, 600 * scale)
                .gravity(random.nextInt(-1, 2) * 70 * scale, random.nextInt(3) * 300 * scale);
        for (int i = random.nextInt(8) == 0 ? 70 : random.nextInt(12); i > 0; i--) {
            double x = random.nextDouble(600 * scale);
            double y = random.nextDouble(600 * scale);
            double size = random.nextDouble(1, 80) * scale;
            Shape shape = switch (random.nextInt(4)) {
                case 0 -> Shape.ellipse(x, y, size, size);
                case 1 -> Shape.polyline(x, y, x + size, y);
                case 2 -> Shape.rectangle(x, y, size, size / 2).rotated(30, x, y);
                default -> Shape.rectangle(x, y, size / 2, size);
            };
            switch (random.nextInt(4)) {
                case 0 -> layout.wall(shape);
                case 1 -> layout.sensor(i, shape);
                case 2 -> layout.field(shape, 200 * scale, -500 * scale, 4, 1 + random.nextInt(4));
                default -> layout.mirror(shape, random.nextDouble());
            }
        }
        return layout.build();
    }
}
