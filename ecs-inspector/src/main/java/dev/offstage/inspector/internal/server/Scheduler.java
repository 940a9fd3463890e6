package dev.offstage.inspector.internal.server;

import dev.offstage.OffstageException;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Runs requests on the game's thread, a step of each in turn, and holds their share of its time to a budget. */
public final class Scheduler {
    public static final Duration FRAME = Duration.ofSeconds(1).dividedBy(60);

    /** The rest after a long step is no longer than this, so that the page still answers. */
    private static final long LONGEST_REST_NANOS = 500_000_000;

    /** A request on its way. Cancelling its answer drops it. */
    static final class Job {
        final CompletableFuture<Object> answer = new CompletableFuture<>();
        volatile double progress;
        private final Request request;
        private @Nullable Query query;

        private Job(Request request) {
            this.request = request;
        }
    }

    private final BlockingQueue<Job> jobs = new LinkedBlockingQueue<>();
    private final Function<Request, Query> api;
    private final long budgetNanos;
    private final LongSupplier clock;
    private volatile boolean working;
    private volatile boolean closed;
    private volatile long lastWorked;
    private long restUntil;

    /** The budget is the part of each {@link #FRAME} that requests may take. The clock counts nanoseconds. */
    public Scheduler(Function<Request, Query> api, Duration budget, LongSupplier clock) {
        this.clock = clock;
        lastWorked = clock.getAsLong();
        restUntil = lastWorked;
        this.api = api;
        budgetNanos = budget.toNanos();
    }

    Job submit(Request request) {
        Job job = new Job(request);
        jobs.removeIf(other -> other.answer.isDone());
        jobs.add(job);
        if (closed) {
            close();
        }
        return job;
    }

    /** How long it is since the game's thread last did anything for a request. */
    long idleNanos() {
        return working ? 0 : clock.getAsLong() - lastWorked;
    }

    /** Works for one budget, or to the end of the step that passes it, and then rests for as long as keeps the share. */
    public void takeTurn() {
        if (jobs.isEmpty() || working) {
            return;
        }
        long start = clock.getAsLong();
        if (start - restUntil < 0) {
            return;
        }
        for (Job job = jobs.poll(); job != null; job = clock.getAsLong() - start < budgetNanos ? jobs.poll() : null) {
            step(job);
        }
        long now = clock.getAsLong();
        double rest = (now - start) * ((double) FRAME.toNanos() / budgetNanos - 1);
        restUntil = now + (long) Math.min(LONGEST_REST_NANOS, rest);
    }

    /** Works with no budget until it is closed or the thread is interrupted, whose flag it leaves set. */
    public void workUntilClosed() {
        try {
            while (!closed) {
                Job job = jobs.poll(100, TimeUnit.MILLISECONDS);
                if (job != null) {
                    step(job);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Whatever a query throws is its answer, and never reaches the game. */
    private void step(Job job) {
        if (job.answer.isDone()) {
            return;
        }
        working = true;
        try {
            if (job.query == null) {
                job.query = api.apply(job.request);
                job.request.requireAllKnown();
            }
            Object answer = job.query.step();
            job.progress = job.query.progress();
            if (answer == null) {
                jobs.add(job);
            } else {
                job.answer.complete(answer);
            }
        } catch (RequestException e) {
            job.answer.completeExceptionally(e);
        } catch (OffstageException e) {
            fail(job, RequestException.REFUSED, String.valueOf(e.getMessage()));
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
            StackTraceElement[] stack = e.getStackTrace();
            fail(job, RequestException.FAILED, "The query threw " + e + (stack.length == 0 ? "" : " at " + stack[0]));
        } finally {
            lastWorked = clock.getAsLong();
            working = false;
        }
    }

    private static void fail(Job job, int status, String message) {
        job.answer.completeExceptionally(new RequestException(status, message));
    }

    public void close() {
        closed = true;
        for (Job job = jobs.poll(); job != null; job = jobs.poll()) {
            fail(job, RequestException.UNAVAILABLE, "The game has closed its inspector.");
        }
    }
}
