package dev.offstage.history.save.internal.file;

import static java.util.Objects.requireNonNull;

import dev.offstage.OffstageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The one way in which saves and replays reach the disk. It writes a temporary file of its own beside the target, and
 * {@link #publish} syncs that and renames it, so whoever opens the target, and whatever a crash leaves, is a whole file.
 * A replay goes on writing after that. It works on a thread that has been interrupted.
 */
public final class FileDraft implements AutoCloseable {
    private static final String SUFFIX = ".saving";

    /** A draft this old is a crash's, and not that of another process which is still writing. */
    private static final long ABANDONED_MILLIS = TimeUnit.HOURS.toMillis(1);

    /** With pauses that double from 2 ms, about two seconds in all. */
    private static final int RENAME_RETRIES = 10;

    /** The byte that a recorder locks. It lies beyond any content, because Windows keeps readers out of a locked range. */
    private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

    private interface ChannelWork {
        void run(FileChannel channel) throws IOException;
    }

    private final Path target;
    private final boolean exclusive;
    private Path path;
    private @Nullable FileChannel channel;
    private boolean kept;

    /**
     * Makes the draft, and any missing folders.
     *
     * @param target as {@link Disk#realPath} returns it, so that a link to it stays a link
     * @param exclusive whether to refuse every other writer of the target, from when it is published until it is closed
     */
    public FileDraft(Path target, boolean exclusive) throws IOException {
        this.target = target;
        this.exclusive = exclusive;
        requireReplaceable(target);
        Files.createDirectories(requireNonNull(target.getParent()));
        String unique =
                String.format(Locale.ROOT, ".%016x", ThreadLocalRandom.current().nextLong());
        path = target.resolveSibling(target.getFileName() + unique + SUFFIX);
        if (Files.exists(target) && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
            Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(target);
            Files.createFile(path, PosixFilePermissions.asFileAttribute(permissions));
            if (!Files.getPosixFilePermissions(path).equals(permissions)) {
                Files.setPosixFilePermissions(path, permissions); // The umask has taken some away.
            }
        } else {
            Files.createFile(path);
        }
    }

    private static void requireReplaceable(Path target) {
        if (Files.isDirectory(target)) {
            throw new OffstageException("it is a folder. Name a file in it.");
        } else if (Files.isSymbolicLink(target) || (Files.exists(target) && !Files.isRegularFile(target))) {
            throw new OffstageException("it is a device, a pipe or a loop of links. Name an ordinary file.");
        } else if (Files.exists(target) && !Files.isWritable(target)) {
            throw new OffstageException("it is read-only. Allow writing to it, or name another file.");
        }
    }

    /**
     * Replaces a file with these bytes.
     *
     * @param stillWanted is asked once, at the last moment at which the file can be left as it was
     */
    public static void replace(Path target, byte[] bytes, BooleanSupplier stillWanted) {
        try (FileDraft draft = new FileDraft(target, false)) {
            draft.write(0, bytes);
            draft.publish(stillWanted);
        } catch (IOException e) {
            throw new OffstageException("it cannot be written (" + e + "). Check the folder and its free space.", e);
        }
    }

    /** Hands bytes to the operating system. */
    public void write(long position, byte[] bytes) throws IOException {
        onChannel(file -> {
            ByteBuffer rest = ByteBuffer.wrap(bytes);
            while (rest.hasRemaining()) {
                file.write(rest, position + rest.position());
            }
        });
    }

    public void truncate(long length) throws IOException {
        onChannel(file -> file.truncate(length));
    }

    /** Waits until all that has been written is on the disk. */
    public void sync() throws IOException {
        onChannel(file -> file.force(true));
    }

    /** Puts the draft in the target's place, if it is still wanted once it is on the disk. */
    public void publish(BooleanSupplier stillWanted) throws IOException {
        sync();
        requireNoRecorder();
        if (!stillWanted.getAsBoolean()) {
            return;
        }
        kept = true; // A rename that fails may have removed the target, and then this is the only copy.
        try {
            retry(() -> Files.move(path, target, StandardCopyOption.ATOMIC_MOVE));
        } catch (IOException e) {
            throw new OffstageException(
                    "it cannot be replaced (" + e
                            + "). Close the program that has it open. What was to be written is in " + path + ".",
                    e);
        }
        path = target;
        tidyFolder();
    }

    private void requireNoRecorder() throws IOException {
        if (!Files.exists(target)) {
            return;
        }
        try (FileChannel existing = FileChannel.open(target, StandardOpenOption.READ)) {
            if (!tryLock(existing, true)) {
                throw new OffstageException(
                        "a recorder is writing to it. Close that recorder first, or name another file.");
            }
        }
    }

    /** Returns false if somebody else has the lock. A lock lasts until its channel is closed. */
    private static boolean tryLock(FileChannel file, boolean shared) {
        try {
            return file.tryLock(LOCKED_BYTE, 1, shared) != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        } catch (IOException | UnsupportedOperationException noLocks) {
            return true; // Some network drives have none, and that is no reason to lose a save.
        }
    }

    /** On Windows a rename fails for as long as a virus scanner or a backup has the target open. */
    static void retry(Disk.Work<?> rename) throws IOException {
        for (int attempt = 0; ; attempt++) {
            try {
                rename.run();
                return;
            } catch (FileSystemException e) {
                if (attempt == RENAME_RETRIES || e instanceof NoSuchFileException) {
                    throw e;
                }
                long pause = TimeUnit.MILLISECONDS.toNanos(2L << attempt);
                Disk.despiteInterrupts(() -> {
                    LockSupport.parkNanos(pause);
                    return pause;
                });
            }
        }
    }

    /** Makes the rename last, and deletes the target's abandoned drafts now that it has a newer file. */
    private void tidyFolder() {
        Path folder = requireNonNull(target.getParent());
        Pattern draft =
                Pattern.compile(Pattern.quote(target.getFileName() + ".") + "[0-9a-f]{16}" + Pattern.quote(SUFFIX));
        try {
            Disk.despiteInterrupts(() -> {
                try (FileChannel entries = FileChannel.open(folder, StandardOpenOption.READ)) {
                    entries.force(true);
                    return folder;
                }
            });
        } catch (IOException unsupported) {
            // Windows cannot open a folder. The file is whole under one name or the other all the same.
        }
        try (DirectoryStream<Path> drafts = Files.newDirectoryStream(
                folder,
                file -> draft.matcher(String.valueOf(file.getFileName())).matches())) {
            for (Path file : drafts) {
                if (Files.getLastModifiedTime(file).toMillis() < System.currentTimeMillis() - ABANDONED_MILLIS) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            // The file has been written, and the next write tries again.
        }
    }

    private void onChannel(ChannelWork work) throws IOException {
        Disk.despiteInterrupts(() -> {
            FileChannel file = channel;
            if (file == null || !file.isOpen()) {
                file = FileChannel.open(path, StandardOpenOption.WRITE);
                channel = file;
                if (exclusive && !tryLock(file, false)) {
                    throw new OffstageException("another recorder has taken the file. Give each a file of its own.");
                }
            }
            work.run(file);
            return file;
        });
    }

    /** Deletes a draft that was not published. */
    @Override
    public void close() throws IOException {
        try {
            if (channel != null) {
                channel.close();
            }
        } finally {
            if (!kept) {
                Files.deleteIfExists(path);
            }
        }
    }
}
