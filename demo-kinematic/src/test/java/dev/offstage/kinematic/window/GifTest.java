package dev.offstage.kinematic.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.junit.jupiter.api.Test;

class GifTest {
    private static final int DARK = 0x141a24;
    private static final int GOLD = 0xffd166;
    private static final int UNCHANGED = -1;

    @Test
    void aFrameHoldsWhatHasChangedInItsExactColours() throws IOException {
        Gif gif = new Gif(2, 2, 5);
        gif.add(new int[] {GOLD, DARK, DARK, 0});
        gif.add(new int[] {DARK, GOLD, DARK, 0});
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        gif.writeTo(bytes);

        ImageReader reader = ImageIO.getImageReadersByFormatName("gif").next();
        reader.setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes.toByteArray())));
        assertThat(reader.getNumImages(true)).isEqualTo(2);
        assertThat(pixels(reader.read(0))).containsExactly(GOLD, DARK, DARK, 0);
        assertThat(pixels(reader.read(1))).containsExactly(DARK, GOLD, UNCHANGED, UNCHANGED);
    }

    private static int[] pixels(BufferedImage image) {
        return IntStream.of(image.getRGB(0, 0, 2, 2, null, 0, 2))
                .map(argb -> argb >>> 24 == 0 ? UNCHANGED : argb & 0xffffff)
                .toArray();
    }
}
