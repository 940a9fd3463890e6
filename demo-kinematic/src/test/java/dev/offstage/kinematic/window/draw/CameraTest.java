package dev.offstage.kinematic.window.draw;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CameraTest {
    private final Camera camera = new Camera();
    private final List<Point> clicks = new ArrayList<>();

    @BeforeEach
    void frame() {
        camera.frame(new Box(0, 0, 1000, 500), new Box(0, 0, 200, 100), 2);
    }

    @Test
    void whatIsUnderTheMouseStaysThereWhileZooming() {
        Point mouse = new Point(150, 30);
        camera.scroll(mouse, -3);

        assertThat(camera.view().zoom()).isGreaterThan(0.4);
        assertThat(camera.view().inner(mouse).x()).isCloseTo(750, within(1e-9));
        assertThat(camera.view().inner(mouse).y()).isCloseTo(150, within(1e-9));
    }

    @Test
    void aDragStopsAtTheEdgeAndIsNoClick() {
        camera.zoomTo(1);
        Gesture drag = camera.pan(new Point(10, 10), clicks::add);
        drag.drag(new Point(9000, 9000));
        drag.release(new Point(9000, 9000));

        assertThat(camera.view()).isEqualTo(new View(0, 0, 1));
        assertThat(clicks).isEmpty();
    }

    @Test
    void aSlightTremorIsStillAClick() {
        Gesture press = camera.pan(new Point(18, 10), clicks::add);
        press.drag(new Point(20, 10));
        press.release(new Point(20, 10));

        assertThat(clicks).containsExactly(new Point(100, 50));
    }
}
