package dev.offstage.kinematic.window.sound;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import org.junit.jupiter.api.Test;

class ToneTest {
    private final Tone tone = new Tone(200, 400, 0.1, 0.3);

    @Test
    void goingBackItIsTheSameSoundReversed() throws Exception {
        short[] forwards = decode(true);
        short[] backwards = decode(false);

        assertThat(forwards).hasSize(4410).isNotEqualTo(backwards);
        for (int i = 0; i < forwards.length; i++) {
            assertThat(backwards[i]).isEqualTo(forwards[forwards.length - 1 - i]);
        }
    }

    private short[] decode(boolean forward) throws Exception {
        try (AudioInputStream in = AudioSystem.getAudioInputStream(tone.wav(forward))) {
            short[] samples = new short[(int) in.getFrameLength()];
            ByteBuffer.wrap(in.readAllBytes())
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asShortBuffer()
                    .get(samples);
            return samples;
        }
    }
}
