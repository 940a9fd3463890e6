package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.OffstageException;
import dev.offstage.history.save.internal.file.SaveContent;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/** What the save tests run in a JVM of its own, with a small heap. */
final class SecondJvm {
    private SecondJvm() {}

    static Process start(String task, Path file) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(
                        java,
                        "-Xmx128m",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        SecondJvm.class.getName(),
                        task,
                        file.toString())
                .redirectErrorStream(true)
                .start();
    }

    static String run(String task, Path file) throws IOException {
        return new String(start(task, file).getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    }

    public static void main(String[] arguments) throws IOException {
        Path file = Path.of(arguments[1]);
        Orchard orchard = new Orchard();
        switch (arguments[0]) {
            case "load" -> {
                Orchard.SAVES.load(orchard.world, file);
                System.out.println(orchard.run(50).simulation.digest());
            }
            case "save on and on" -> {
                orchard.trees.create(orchard.run(10).world.create()).rings = new short[2_000_000];
                for (int i = 0; i < 1000; i++) {
                    Orchard.SAVES.saveInBackground(orchard.world, file).join();
                    System.out.println("saved");
                }
            }
            case "save and exit" -> {
                var unused = Orchard.SAVES.saveInBackground(orchard.run(10).world, file);
                System.exit(0);
            }
            case "save in a shutdown hook" ->
                Runtime.getRuntime()
                        .addShutdownHook(new Thread(() -> System.out.println(Orchard.SAVES
                                .saveInBackground(orchard.run(10).world, file)
                                .isDone())));
            default -> System.out.println(damage(orchard.run(7), file));
        }
    }

    /** Tries every truncation and flipped bit, and then each byte as a huge number under a valid checksum. */
    private static String damage(Orchard orchard, Path file) throws IOException {
        byte[] whole = Files.readAllBytes(file);
        SaveContent sound = SaveBytes.parts(whole);
        byte[] payload = sound.body();
        for (int length = 0; length < whole.length; length++) {
            assertThat(refusalOf(Arrays.copyOf(whole, length), length % 64 == 0, orchard, file))
                    .contains("cut short");
        }
        for (int bit = 0; bit < 8 * whole.length; bit++) {
            byte[] flipped = whole.clone();
            flipped[bit / 8] ^= (byte) (1 << (bit % 8));
            assertThat(refusalOf(flipped, bit % 257 == 0, orchard, file))
                    .containsAnyOf("damaged", "not an Offstage save");
        }
        assertThat(refusal(orchard, file, bomb(whole, 300 << 20))).contains("the limit is " + (256 << 20));
        assertThat(refusal(orchard, file, bomb(whole, 1 << 20))).contains("its unpacked size is wrong");
        int refused = 0;
        for (int at = 0; at < payload.length; at++) {
            ByteArrayOutputStream huge = new ByteArrayOutputStream();
            huge.write(payload, 0, at);
            huge.write(new byte[] {-2, -1, -1, -1, 3});
            huge.write(payload, at + 1, payload.length - at - 1);
            String refusal = refusal(orchard, file, new SaveContent(sound.header(), huge.toByteArray()).toBytes());
            assertThat(refusal).doesNotContain("more memory");
            refused += refusal.isEmpty() ? 0 : 1; // a huge value for a plain int field is no damage
        }
        return refused > payload.length / 2 ? "all refused" : "only " + refused + " refused";
    }

    /** A save with sound checksums whose body is 300 MiB of zeros, whatever size it claims. */
    private static byte[] bomb(byte[] save, int claimed) throws IOException {
        byte[] payload = SaveBytes.payload(save);
        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        bomb.write(payload, 0, ByteBuffer.wrap(payload).getInt() + 8);
        new DataOutputStream(bomb).writeInt(claimed);
        Deflater deflater = new Deflater();
        DeflaterOutputStream zeros = new DeflaterOutputStream(bomb, deflater, true);
        zeros.write(new byte[1 << 20]);
        zeros.flush();
        int start = bomb.size();
        zeros.write(new byte[1 << 20]);
        zeros.flush();
        deflater.end();
        byte[] mebibyte = Arrays.copyOfRange(bomb.toByteArray(), start, bomb.size());
        for (int i = 2; i < 300; i++) {
            bomb.write(mebibyte);
        }
        return SaveBytes.withPayload(bomb.toByteArray());
    }

    /** Damage to the envelope is refused by reading, which needs no world, so only some of it goes the whole way. */
    private static String refusalOf(byte[] bytes, boolean wholeWay, Orchard orchard, Path file) throws IOException {
        try {
            Orchard.SAVES.read(bytes);
            return "";
        } catch (OffstageException e) {
            return wholeWay ? refusal(orchard, file, bytes) : e.getMessage();
        }
    }

    private static String refusal(Orchard orchard, Path file, byte[] bytes) throws IOException {
        Files.write(file, bytes);
        long digest = orchard.simulation.digest();
        try {
            Orchard.SAVES.load(orchard.world, file);
            return "";
        } catch (OffstageException e) {
            assertThat(orchard.simulation.digest()).isEqualTo(digest);
            assertThat(e).hasMessageStartingWith("Cannot load " + file);
            return e.getMessage();
        }
    }
}
