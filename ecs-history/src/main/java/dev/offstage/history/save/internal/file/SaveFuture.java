package dev.offstage.history.save.internal.file;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * The result of a background save. Cancelling it succeeds only while the file can still be left as it was, and it knows
 * whether the game has looked at a failure: by asking for the result, or by attaching something that handles one.
 */
final class SaveFuture extends CompletableFuture<Path> {
    private enum State {
        OPEN,
        COMMITTED,
        CANCELLED
    }

    /** Leaves OPEN with whichever comes first, the rename or the cancel. */
    private final AtomicReference<State> state = new AtomicReference<>(State.OPEN);

    private volatile boolean seen;

    /** Returns whether the write may go ahead. If so, it can no longer be cancelled. */
    boolean commit() {
        return decide(State.COMMITTED);
    }

    private boolean decide(State wanted) {
        return state.updateAndGet(it -> it == State.OPEN ? wanted : it) == wanted;
    }

    boolean isSeen() {
        return seen;
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        return decide(State.CANCELLED) && super.cancel(mayInterruptIfRunning);
    }

    @Override
    public boolean isCompletedExceptionally() {
        if (!super.isCompletedExceptionally()) {
            return false;
        }
        seen = true;
        return true;
    }

    @Override
    public Path getNow(Path valueIfAbsent) {
        return isDone() ? join() : valueIfAbsent;
    }

    @Override
    public Path get() throws InterruptedException, ExecutionException {
        try {
            return super.get();
        } catch (ExecutionException failure) {
            seen = true;
            throw failure;
        }
    }

    @Override
    public Path get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        try {
            return super.get(timeout, unit);
        } catch (ExecutionException failure) {
            seen = true;
            throw failure;
        }
    }

    @Override
    public Path join() {
        seen = true;
        return super.join();
    }

    @Override
    public CompletableFuture<Path> exceptionally(Function<Throwable, ? extends Path> function) {
        seen = true;
        return super.exceptionally(function);
    }

    @Override
    public CompletableFuture<Path> whenComplete(BiConsumer<? super Path, ? super Throwable> action) {
        seen = true;
        return super.whenComplete(action);
    }

    @Override
    public CompletableFuture<Path> whenCompleteAsync(BiConsumer<? super Path, ? super Throwable> action) {
        seen = true;
        return super.whenCompleteAsync(action);
    }

    @Override
    public CompletableFuture<Path> whenCompleteAsync(
            BiConsumer<? super Path, ? super Throwable> action, Executor executor) {
        seen = true;
        return super.whenCompleteAsync(action, executor);
    }

    @Override
    public <U> CompletableFuture<U> handle(BiFunction<? super Path, Throwable, ? extends U> function) {
        seen = true;
        return super.handle(function);
    }

    @Override
    public <U> CompletableFuture<U> handleAsync(BiFunction<? super Path, Throwable, ? extends U> function) {
        seen = true;
        return super.handleAsync(function);
    }

    @Override
    public <U> CompletableFuture<U> handleAsync(
            BiFunction<? super Path, Throwable, ? extends U> function, Executor executor) {
        seen = true;
        return super.handleAsync(function, executor);
    }
}
