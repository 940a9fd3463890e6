package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FloatGridTest {
    private static final int[] FLOATS = {0, 0x8000_0000, 0x7FC0_0001, 0x7FC0_0002, 0x7FC0_0003, 1, 0x7FC0_0004};

    @ParameterizedTest
    @ValueSource(ints = {3, 3000})
    void zerosOfEitherSignAndEveryNaNAreToldApart(int length) {
        float[] floats = new float[length];
        double[] doubles = new double[length];
        Game game = new Game();
        game.simulation.state().track("floats", floats).track("doubles", doubles);
        for (int bits : FLOATS) {
            floats[length - 1] = Float.intBitsToFloat(bits);
            doubles[length - 1] = Double.longBitsToDouble(wide(bits));
            game.tick();
            floats[0]++; // another chunk changes while the NaN stays
            doubles[0]++;
            game.tick();
        }

        for (int i = FLOATS.length - 1; i >= 0; i--) {
            game.timeline.seek(2L * i + 1);
            assertThat(Float.floatToRawIntBits(floats[length - 1])).isEqualTo(FLOATS[i]);
            assertThat(Double.doubleToRawLongBits(doubles[length - 1])).isEqualTo(wide(FLOATS[i]));
        }
    }

    /** A double of the same kind as the float with these bits. */
    private static long wide(int bits) {
        return Double.doubleToLongBits(Float.intBitsToFloat(bits)) | (bits & 7);
    }
}
