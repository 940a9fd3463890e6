package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.OffstageException;
import dev.offstage.history.save.internal.replay.Frames;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayFileTest {
    private final byte[] sample;

    ReplayFileTest() throws IOException {
        try (InputStream in = Pond.class.getResourceAsStream("pond-format-1.replay")) {
            sample = in.readAllBytes();
        }
    }

    private static void assertRefused(Saves saves, byte[] file, String why) {
        assertThatThrownBy(() -> Replay.read(saves, file))
                .isInstanceOf(OffstageException.class)
                .hasMessageContainingAll("Cannot read the replay", why);
    }

    @Test
    void theSampleOfFormat1StillPlays() {
        Pond pond = Pond.plain();
        Replay replay = Replay.read(Pond.SAVES, sample);
        assertThat(replay.load(pond.world()).notes()).isEmpty();
        assertThat(replay.play()).as("%s", replay.divergence()).isTrue();
        assertThat(replay.verifiedTick()).isEqualTo(400);
        assertThat(pond.simulation.digest())
                .isEqualTo(Pond.plain().playSession().playSession().simulation.digest());
    }

    @Test
    void aFlippedBitIsRefusedWhereverItIs() {
        for (int at = 0; at < sample.length; at++) {
            byte[] flipped = sample.clone();
            flipped[at] ^= (byte) (1 << at % 8);
            assertRefused(Pond.SAVES, flipped, "damaged");
        }
    }

    @Test
    void aFileThatIsCutAnywherePlaysAsFarAsItIsWholeAndSaysSo() {
        long reached = -1;
        int played = 0;
        for (int length = 16; length < sample.length; length++) {
            Replay replay;
            try {
                replay = Replay.read(Pond.SAVES, Arrays.copyOf(sample, length));
            } catch (OffstageException refusal) {
                assertThat(reached).isEqualTo(-1);
                assertThat(refusal).hasMessageContaining("cut off before its first state");
                continue;
            }
            assertThat(replay.isCut()).isTrue();
            assertThat(replay.lastTick()).isGreaterThanOrEqualTo(reached);
            if (replay.lastTick() > reached) {
                reached = replay.lastTick();
                Pond pond = Pond.plain();
                replay.load(pond.world());
                assertThat(replay.play()).isTrue();
                assertThat(pond.simulation.tick()).isEqualTo(reached);
                played++;
            }
        }
        assertThat(reached).isEqualTo(400);
        assertThat(played).isGreaterThan(2);
    }

    @Test
    void aFileThatEndsInZerosFromAnyByteOnIsCutThere() {
        int read = 0;
        for (int from = sample.length - 1; from >= 16; from--) {
            byte[] zeroed = Arrays.copyOf(Arrays.copyOf(sample, from), sample.length);
            Replay cut;
            try {
                cut = Replay.read(Pond.SAVES, Arrays.copyOf(sample, from));
            } catch (OffstageException tooShort) {
                break;
            }
            // Where the bytes that were lost were zeros anyway, a frame more is whole.
            assertThat(Replay.read(Pond.SAVES, zeroed).lastTick()).isGreaterThanOrEqualTo(cut.lastTick());
            assertThat(Replay.read(Pond.SAVES, zeroed).isCut()).isTrue();
            read++;
        }
        assertThat(read).isGreaterThan(200);
        assertThat(Replay.read(Pond.SAVES, Arrays.copyOf(sample, sample.length + 4096))
                        .isCut())
                .isFalse();
    }

    @Test
    void otherFilesAreRefusedByName(@TempDir Path folder) throws IOException {
        assertRefused(Orchard.SAVES, sample, "a replay of 'pond', not of 'orchard'");
        assertRefused(Pond.SAVES, Pond.SAVES.capture(Pond.plain().world()).toBytes(), "a save, not a replay");
        assertRefused(Pond.SAVES, new byte[0], "not a replay");
        byte[] longer = Arrays.copyOf(sample, sample.length + 1);
        longer[sample.length] = 1;
        assertRefused(Pond.SAVES, longer, "goes on after its end");

        ByteBuffer newer = ByteBuffer.wrap(sample.clone()).putInt(8, 3);
        CRC32 crc = new CRC32();
        crc.update(newer.array(), 0, 12);
        assertRefused(Pond.SAVES, newer.putInt(12, (int) crc.getValue()).array(), "replay format 3");

        Path file = folder.resolve("newer.replay");
        assertThatThrownBy(() -> Replay.read(Pond.SAVES, file)).hasMessageContainingAll("newer.replay", "no such file");
        ReplayRecorder.of(Saves.builder("pond").version(2).build(), Pond.plain().world())
                .start(file)
                .close();
        assertRefused(Pond.SAVES, Files.readAllBytes(file), "recorded by version 2");
    }

    @Test
    void limitsHoldForTheFileAndForWhatItUnpacksTo() throws IOException {
        assertRefused(Saves.builder("pond").maxUnpackedBytes(sample.length - 1).build(), sample, "maxUnpackedBytes");
        assertRefused(Pond.SAVES, withABlockOfZeros(17 << 20), "more than 16 MB");
        assertRefused(
                Saves.builder("pond").maxUnpackedBytes(1 << 20).build(),
                withABlockOfZeros(2 << 20),
                "maxUnpackedBytes");
    }

    private byte[] withABlockOfZeros(int bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (DeflaterOutputStream deflater = new DeflaterOutputStream(packed)) {
            deflater.write(new byte[bytes]);
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(sample, 0, sample.length - 13);
        file.write(Frames.frame(file.size(), Frames.FIRST_BLOCK, packed.toByteArray()));
        return file.toByteArray();
    }
}
