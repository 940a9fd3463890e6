package dev.offstage.fidelity;

import static dev.offstage.fidelity.Level.REAL;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import com.artemis.Component;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.ballistics.Shape;
import dev.offstage.fidelity.motion.Body;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The example that opens the manual's page on fidelity. */
class ManualTest {
    public static final class Sprite extends Component {}

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theBallLandsInTheBasketOnTheSameTickEitherWay(boolean watched) {
        Range range = new Range(
                Fidelity.builder().facet(Facet.of(Levels.only(REAL), Aspect.all(Flight.class), Sprite.class)));
        int yard = range.room(
                "yard", Layout.builder(640, 480).gravity(0, 600).sensor(0, Shape.rectangle(230, 400, 60, 20)));
        range.sink(yard, 0);
        int ball = range.launch(yard, new Body().at(100, 400).aim(-45, 300).radius(4));
        range.rooms.focus(watched ? new int[] {yard} : new int[0]);

        assertThat(range.world.getMapper(Sprite.class).has(ball)).isEqualTo(watched);
        range.run(100);
        assertThat(range.log).containsExactly("42 SENSOR");
    }
}
