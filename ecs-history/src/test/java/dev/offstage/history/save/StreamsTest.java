package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.offstage.OffstageException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Saves in streams and byte arrays, their headers, and the limit on their size. */
class StreamsTest {
    private final Saves saves = Orchard.SAVES;
    private final Orchard orchard = new Orchard().run(40);
    private final byte[] bytes = saves.capture(orchard.world)
            .with("place", "hill")
            .with("hero", "Zoë\n")
            .toBytes();

    @Test
    void savesFollowEachOtherInOneStream() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(bytes);
        saves.save(new Orchard().run(9).world, out);
        out.write(77);
        InputStream in = new ByteArrayInputStream(out.toByteArray());

        Orchard other = new Orchard();
        saves.load(other.world, in);
        assertThat(other.run(30).simulation.digest())
                .isEqualTo(orchard.run(30).simulation.digest());
        assertThat(saves.read(in).header().tick()).isEqualTo(9);
        assertThat(in.readAllBytes()).containsExactly(77);
    }

    @Test
    void aHeaderIsReadWithoutTheRest() {
        SaveHeader header = saves.header(new ByteArrayInputStream(bytes, 0, 64));
        assertThat(header.values()).containsExactly(entry("place", "hill"), entry("hero", "Zoë\n"));
        assertThat(header.tick()).isEqualTo(40);
        assertThat(bytes).hasSizeGreaterThan(500);
    }

    @Test
    void noDamagedHeaderIsBelieved() {
        String sound = saves.read(bytes).header().toString();
        int refused = 0;
        for (int bit = 0; bit < 8 * 64; bit++) {
            byte[] flipped = bytes.clone();
            flipped[bit / 8] ^= (byte) (1 << (bit % 8));
            try {
                assertThat(saves.header(new ByteArrayInputStream(flipped))).hasToString(sound);
            } catch (OffstageException e) {
                assertThat(e.getMessage()).containsAnyOf("damaged", "not an Offstage save");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(8 * 48);
    }

    @Test
    void aMenuSeesTheHeaderOfALaterVersionButNotOfAnotherGame() {
        byte[] later = Saves.builder("orchard")
                .version(4)
                .build()
                .capture(orchard.world)
                .toBytes();
        assertThat(saves.header(new ByteArrayInputStream(later)).version()).isEqualTo(4);
        assertThatThrownBy(() -> saves.read(later)).hasMessageContaining("version 4 of orchard");
        assertThatThrownBy(() -> Saves.builder("chess").build().header(new ByteArrayInputStream(bytes)))
                .hasMessageContaining("not of 'chess'");
    }

    @Test
    void aFormatOneSaveHasAHeaderAndCanBeWrittenAgain() throws IOException {
        byte[] old;
        try (InputStream sample = StreamsTest.class.getResourceAsStream("orchard-format-1.sav")) {
            old = sample.readAllBytes();
        }
        assertThat(saves.header(new ByteArrayInputStream(old))).hasToString("orchard, version 1, tick -1, {}");
        Orchard other = new Orchard();
        saves.read(saves.read(old).with("slot", "2").toBytes()).restore(other.world);
        assertThat(other.run(30).simulation.digest())
                .isEqualTo(orchard.run(30).simulation.digest());
    }

    @Test
    void aHeaderHasALimit() {
        Capture capture = saves.read(bytes);
        assertThat(saves.read(capture.with("picture", "x".repeat(1_000_000)).toBytes())
                        .header()
                        .values())
                .hasSize(3);
        assertThatThrownBy(() -> capture.with("picture", "x".repeat(1 << 20))).hasMessageContaining("'picture'");
    }

    @Test
    void whatIsPastTheLimitIsNeitherWrittenNorRead() throws IOException {
        int size = SaveBytes.parts(bytes).body().length;
        Saves enough = Saves.builder("orchard").maxUnpackedBytes(size).build();
        assertThat(enough.read(enough.capture(orchard.world).toBytes()).bytes()).isEqualTo(size);
        Saves strict = Saves.builder("orchard").maxUnpackedBytes(size - 1).build();
        assertThatThrownBy(strict.capture(orchard.world)::toBytes).hasMessageContaining("Raise Saves.Builder.max");
        assertThatThrownBy(() -> strict.read(new ByteArrayInputStream(bytes, 0, 64)))
                .hasMessageContaining("unpacks to " + size + " bytes, and the limit is " + (size - 1));
    }

    @Test
    void aBodyOfAnotherSizeThanItSaysIsRefused() {
        byte[] payload = SaveBytes.payload(bytes);
        int at = ByteBuffer.wrap(payload).getInt() + 8;
        int size = ByteBuffer.wrap(payload).getInt(at);
        for (int claimed : new int[] {size - 1, size + 1, 200 << 20, -1}) {
            ByteBuffer.wrap(payload).putInt(at, claimed);
            assertThatThrownBy(() -> saves.read(SaveBytes.withPayload(payload))).hasMessageContaining("it is damaged");
        }
    }

    @Test
    void aStreamThatEndsEarlyOrFailsIsRefused() throws IOException {
        for (int length = 0; length < bytes.length; length += 7) {
            InputStream cut = new ByteArrayInputStream(bytes, 0, length);
            assertThatThrownBy(() -> saves.read(cut)).hasMessageContaining("cut short");
        }
        assertThatThrownBy(() -> saves.read(Arrays.copyOf(bytes, bytes.length + 1)))
                .hasMessageContaining("its length is wrong");
        InputStream closed = InputStream.nullInputStream();
        closed.close();
        assertThatThrownBy(() -> saves.load(orchard.world, closed)).hasMessageContaining("cannot be read");
        OutputStream full = OutputStream.nullOutputStream();
        full.close();
        assertThatThrownBy(() -> saves.save(orchard.world, full)).hasMessageContaining("cannot be written");
    }
}
