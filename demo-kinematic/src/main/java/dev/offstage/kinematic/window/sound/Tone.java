package dev.offstage.kinematic.window.sound;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.SplittableRandom;

/**
 * A short sound that strikes and dies away: a sine that glides between two pitches, mixed with dull noise.
 *
 * @param noise its share, from 0 to 1
 */
record Tone(double fromHertz, double toHertz, double seconds, double noise) {
    private static final int RATE = 44_100;
    private static final double ATTACK_SECONDS = 0.004;
    private static final int HEADER_BYTES = 44;

    short[] samples(boolean forward) {
        short[] samples = new short[(int) (seconds * RATE)];
        SplittableRandom random = new SplittableRandom(1);
        double phase = 0;
        double rumble = 0;
        for (int i = 0; i < samples.length; i++) {
            double life = i / (double) samples.length;
            phase += 2 * Math.PI * (fromHertz + (toHertz - fromHertz) * life) / RATE;
            rumble += 0.15 * (random.nextDouble(-1, 1) - rumble);
            double envelope = Math.min(1, i / (ATTACK_SECONDS * RATE)) * Math.pow(1 - life, 3);
            double wave = (1 - noise) * Math.sin(phase) + noise * Math.max(-1, Math.min(1, 3 * rumble));
            samples[forward ? i : samples.length - 1 - i] = (short) (Short.MAX_VALUE * envelope * wave);
        }
        return samples;
    }

    /** As a WAV file: one channel of 16 bits. */
    InputStream wav(boolean forward) {
        short[] samples = samples(forward);
        ByteBuffer file = ByteBuffer.allocate(HEADER_BYTES + 2 * samples.length).order(ByteOrder.LITTLE_ENDIAN);
        file.put(ascii("RIFF"))
                .putInt(file.capacity() - 8)
                .put(ascii("WAVEfmt "))
                .putInt(16);
        file.putShort((short) 1).putShort((short) 1).putInt(RATE).putInt(2 * RATE);
        file.putShort((short) 2).putShort((short) 16).put(ascii("data")).putInt(2 * samples.length);
        file.asShortBuffer().put(samples);
        return new ByteArrayInputStream(file.array());
    }

    private static byte[] ascii(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }
}
