package dev.offstage.history.save.internal.file;

import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/**
 * Has the writes of one file take their turns in the order in which they were asked for, from any thread. It goes by the
 * file's name alone, so that it needs no disk to tell when two paths may be one.
 */
public final class WriteQueue {
    /** One write's place in the line. */
    private final class Turn {
        final String name;
        final CompletableFuture<@Nullable Void> over = new CompletableFuture<>();
        final @Nullable CompletableFuture<@Nullable Void> before;

        Turn(Path file) {
            name = nameOf(file);
            before = last.put(name, over);
        }

        void take(Runnable write) {
            try {
                if (before != null) {
                    before.join();
                }
                write.run();
            } finally {
                last.remove(name, over);
                over.complete(null);
            }
        }
    }

    /** By name, the end of the last turn, until that is over. */
    private final ConcurrentMap<String, CompletableFuture<@Nullable Void>> last = new ConcurrentHashMap<>();

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    }

    public void run(Path file, Runnable write) {
        new Turn(file).take(write);
    }

    /**
     * Runs the write on a thread of its own, which the JVM waits for as it ends. The result is given once the turn is
     * over, so that whoever hears of it may use the file at once.
     */
    public CompletableFuture<Path> start(Path file, Runnable write) {
        Turn turn = new Turn(file);
        CompletableFuture<Path> result = new CompletableFuture<>();
        Runnable letGo = holdExitUntil(turn.over);
        Runnable task = () -> {
            try {
                turn.take(write);
                result.complete(file);
            } catch (RuntimeException | Error e) {
                result.completeExceptionally(e);
            } finally {
                letGo.run();
            }
        };
        try {
            Thread thread = new Thread(task, "offstage-save");
            thread.setDaemon(false);
            thread.start();
        } catch (OutOfMemoryError noMoreThreads) {
            turn.take(() -> result.completeExceptionally(noMoreThreads)); // or every later write would wait for good
            letGo.run();
        }
        return result;
    }

    /** Has {@code System.exit} wait, and gives what withdraws that. */
    private static Runnable holdExitUntil(CompletableFuture<?> over) {
        Thread hook = new Thread(over::join, "offstage-save-at-exit");
        unlessExiting(() -> Runtime.getRuntime().addShutdownHook(hook));
        return () -> unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(hook));
    }

    private static void unlessExiting(Runnable change) {
        try {
            change.run();
        } catch (IllegalStateException exiting) {
            // The hooks have started, and can no longer be changed.
        }
    }

    /** Waits for the writes that have been asked for so far. */
    public void await(Path file) {
        CompletableFuture<@Nullable Void> over = last.get(nameOf(file));
        if (over != null) {
            over.join();
        }
    }
}
