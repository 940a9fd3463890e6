package dev.offstage.history.save.internal.file;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Has the writes of one target take their turns in the order in which they were asked for, from any thread. A target is a
 * file or a folder of autosaves, as {@link Disk#realPath} names it.
 *
 * <p>One thread does the background writes, and lives only while there are some. Whoever has to wait for a write that has
 * not begun does it instead, so nobody can wait for a thread that is waiting for them.
 */
public final class WriteQueue {
    /** The libraries' only static state. The disk is shared by the whole process, so the order of writes has to be too. */
    public static final WriteQueue OF_THIS_PROCESS = new WriteQueue();

    /** Each write that waits holds a capture. With so many, whoever asks for another first sees the oldest done. */
    static final int MAX_WAITING = 8;

    /** Writes a file and returns it. */
    public interface Write {
        /** It has to ask {@code stillWanted} before it replaces the file. */
        Path run(BooleanSupplier stillWanted);
    }

    /** One write's place in the line. */
    private final class Turn {
        final long number = ++asked;
        final Path target;
        final Write write;
        final SaveFuture result = new SaveFuture();
        final Thread atExit = new Thread(() -> finish(this), "offstage-save-at-exit");
        boolean taken;

        Turn(Path target, Write write) {
            this.target = target;
            this.write = write;
        }
    }

    private record Failure(SaveFuture result, Throwable cause) {}

    // All guarded by this.
    private final List<Turn> turns = new ArrayList<>();
    /** By target, the last background write if it failed. */
    private final Map<Path, Failure> failures = new HashMap<>();

    private long asked;
    private boolean hasThread;

    WriteQueue() {}

    /** Writes on this thread, after the earlier writes of the target. */
    public Path run(Path target, Write write) {
        Turn turn;
        synchronized (this) {
            turn = new Turn(target, write);
            turn.taken = true;
            turns.add(turn);
        }
        try {
            finish(target, turn.number - 1);
            Path written = write.run(() -> true);
            synchronized (this) {
                failures.remove(target);
            }
            return written;
        } finally {
            remove(turn);
        }
    }

    /** Writes in the background. The JVM waits for that as it ends; once it is ending, this writes before it returns. */
    public CompletableFuture<Path> start(Path target, Write write) {
        Turn turn;
        Turn oldest;
        synchronized (this) {
            turn = new Turn(target, write);
            turns.add(turn);
            oldest = turns.size() > MAX_WAITING ? turns.get(0) : null;
        }
        try {
            holdExit(turn);
        } catch (IllegalStateException | OutOfMemoryError exitingOrNoMoreThreads) {
            finish(turn);
        }
        if (oldest != null) {
            finish(oldest);
        }
        return turn.result;
    }

    /** Has {@code System.exit} wait for the write, and sees to it that a thread will do it. */
    private synchronized void holdExit(Turn turn) {
        if (turns.contains(turn)) {
            Runtime.getRuntime().addShutdownHook(turn.atExit);
        }
        notifyAll();
        if (!hasThread) {
            Thread thread = new Thread(this::work, "offstage-save");
            thread.setDaemon(false);
            thread.start();
            hasThread = true;
        }
    }

    private void work() {
        for (Turn turn = takeAny(); turn != null; turn = takeAny()) {
            carryOut(turn);
        }
    }

    /** Returns null, for the thread to end, when no write is left for it. */
    private synchronized @Nullable Turn takeAny() {
        Turn turn = take(it -> true, () -> turns.stream().anyMatch(it -> !it.taken));
        hasThread = turn != null;
        return turn;
    }

    /**
     * Waits for the writes of a target that have been asked for so far.
     *
     * @return why the last of them failed, if that was in the background and nobody has looked at it. It is returned once
     */
    public @Nullable Throwable await(Path target) {
        long last;
        synchronized (this) {
            last = asked;
        }
        finish(target, last);
        synchronized (this) {
            Failure failure = failures.remove(target);
            return failure == null || failure.result().isSeen() ? null : failure.cause();
        }
    }

    private void finish(Turn turn) {
        finish(turn.target, turn.number);
    }

    /** Returns when the target's writes up to a number are over. */
    private void finish(Path target, long number) {
        Predicate<Turn> wanted = it -> it.number <= number && it.target.equals(target);
        BooleanSupplier anyLeft = () -> turns.stream().anyMatch(wanted);
        for (Turn turn = take(wanted, anyLeft); turn != null; turn = take(wanted, anyLeft)) {
            carryOut(turn);
        }
    }

    /** Waits for a write that nobody has taken and that is the first of its target, for as long as that is worthwhile. */
    private synchronized @Nullable Turn take(Predicate<Turn> wanted, BooleanSupplier worthWaiting) {
        boolean interrupted = false;
        try {
            while (worthWaiting.getAsBoolean()) {
                Set<Path> earlier = new HashSet<>();
                for (Turn turn : turns) {
                    if (earlier.add(turn.target) && !turn.taken && wanted.test(turn)) {
                        turn.taken = true;
                        return turn;
                    }
                }
                try {
                    wait();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
            return null;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Completes the result once the turn is over, so that whoever hears of it may use the file at once. */
    private void carryOut(Turn turn) {
        Path written = null;
        Throwable failure = null;
        try {
            written = turn.result.isCancelled() ? null : turn.write.run(turn.result::commit);
        } catch (RuntimeException | Error e) {
            failure = e;
        }
        boolean counts = turn.result.commit(); // False if it was cancelled, and then it says nothing of the target.
        synchronized (this) {
            if (counts && failure != null) {
                failures.put(turn.target, new Failure(turn.result, failure));
            } else if (counts) {
                failures.remove(turn.target);
            }
            remove(turn);
        }
        try {
            Runtime.getRuntime().removeShutdownHook(turn.atExit);
        } catch (IllegalStateException exiting) {
            // The hooks have started, and can no longer be changed.
        }
        if (counts && failure != null) {
            turn.result.completeExceptionally(failure);
        } else if (counts) {
            turn.result.complete(requireNonNull(written));
        }
    }

    private synchronized void remove(Turn turn) {
        turns.remove(turn);
        notifyAll();
    }
}
