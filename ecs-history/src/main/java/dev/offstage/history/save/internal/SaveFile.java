package dev.offstage.history.save.internal;

import static java.util.Objects.requireNonNull;

import dev.offstage.OffstageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** The envelope of a save on disk: magic, format, length, payload and checksum. It is the same in every format. */
public final class SaveFile {
    public static final int FORMAT = 2;

    private static final byte[] MAGIC = "OFFSTAGE".getBytes(StandardCharsets.US_ASCII);
    private static final int HEADER = MAGIC.length + 2 * Integer.BYTES;

    private SaveFile() {}

    public static byte[] wrap(int format, byte[] payload) {
        ByteBuffer file = ByteBuffer.allocate(HEADER + payload.length + Integer.BYTES);
        file.put(MAGIC).putInt(format).putInt(payload.length).put(payload);
        CRC32C checksum = new CRC32C();
        checksum.update(file.array(), 0, file.position());
        return file.putInt((int) checksum.getValue()).array();
    }

    public static void write(Path file, byte[] payload) {
        if (Files.isDirectory(file)) {
            throw new OffstageException("it is a folder. Name a file in it.");
        }
        try {
            // Through a link, replace what it points at and not the link.
            Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
            Path folder = requireNonNull(target.getParent());
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Path temporary = folder.resolve(target.getFileName() + ".saving");
            try {
                writeAndSync(temporary, ByteBuffer.wrap(wrap(FORMAT, payload)));
                Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(temporary);
            }
            syncFolder(folder);
        } catch (IOException e) {
            throw new OffstageException("it cannot be written (" + e + "). Check the folder and its free space.", e);
        }
    }

    private static void writeAndSync(Path file, ByteBuffer bytes) throws IOException {
        try (FileChannel channel = FileChannel.open(
                file, StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.WRITE)) {
            while (bytes.hasRemaining()) {
                channel.write(bytes);
            }
            channel.force(true);
        }
    }

    private static void syncFolder(Path folder) {
        try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
            channel.force(true);
        } catch (IOException unsupported) {
            // Windows cannot open a folder. The file is whole under one name or the other all the same.
        }
    }

    /** The payload, once its checksum has been verified. */
    public static byte[] read(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new OffstageException(Files.exists(file) ? "it is not a file." : "there is no such file.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            ByteBuffer header = ByteBuffer.wrap(in.readNBytes(HEADER));
            int known = Math.min(MAGIC.length, header.limit());
            if (!Arrays.equals(header.array(), 0, known, MAGIC, 0, known)) {
                throw new OffstageException("it is not an Offstage save.");
            }
            Decoder.require(header.limit() == HEADER, "it is cut short");
            int length = header.getInt(HEADER - Integer.BYTES);
            long actual = Files.size(file) - HEADER - Integer.BYTES;
            Decoder.require(
                    length >= 0 && length == actual, length > actual ? "it is cut short" : "its length is wrong");
            byte[] payload = Decoder.guard(() -> new byte[length]);
            CRC32C checksum = new CRC32C();
            checksum.update(header.array());
            checksum.update(payload, 0, in.readNBytes(payload, 0, length));
            byte[] expected = ByteBuffer.allocate(Integer.BYTES)
                    .putInt((int) checksum.getValue())
                    .array();
            Decoder.require(Arrays.equals(expected, in.readNBytes(Integer.BYTES)), "its checksum is wrong");
            int format = header.getInt(MAGIC.length);
            if (format < 1 || format > FORMAT) {
                throw new OffstageException("it is in save format " + format + ", and this Offstage reads formats 1 to "
                        + FORMAT + ". Update the game.");
            }
            return payload;
        } catch (IOException e) {
            throw new OffstageException("it cannot be read (" + e + ").", e);
        }
    }
}
