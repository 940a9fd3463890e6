package dev.offstage.history.save.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.OffstageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WriteQueueTest {
    private static final Path A = Path.of("a");
    private static final Path B = Path.of("b");

    private final WriteQueue queue = new WriteQueue();
    private final List<String> written = Collections.synchronizedList(new ArrayList<>());
    private final CompletableFuture<Thread> begun = new CompletableFuture<>();
    private final CompletableFuture<Object> gate = new CompletableFuture<>();

    @AfterEach
    void openTheGate() {
        gate.complete(null);
    }

    private WriteQueue.Write write(String name) {
        return stillWanted -> {
            if (stillWanted.getAsBoolean()) {
                written.add(name);
            }
            return Path.of(name);
        };
    }

    /** Keeps the queue's thread busy until the gate opens. */
    private CompletableFuture<Path> holdUp(Path target) {
        CompletableFuture<Path> result = queue.start(target, stillWanted -> {
            begun.complete(Thread.currentThread());
            gate.join();
            return write("slow").run(stillWanted);
        });
        begun.join();
        return result;
    }

    private CompletableFuture<Path> fail() {
        return queue.start(A, stillWanted -> {
            throw new OffstageException("disk full");
        });
    }

    @Test
    void oneThreadWritesInTheOrderAsked() {
        var unusedSlow = holdUp(A);
        List<CompletableFuture<Path>> results = new ArrayList<>();
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        for (String name : List.of("1", "2", "3")) {
            results.add(queue.start(Path.of(name), stillWanted -> {
                threads.add(Thread.currentThread());
                return write(name).run(stillWanted);
            }));
        }
        gate.complete(null);
        results.forEach(CompletableFuture::join);
        assertThat(written).containsExactly("slow", "1", "2", "3");
        assertThat(threads).containsExactly(begun.join());
    }

    @Test
    void aWriteThatIsWaitedForDoesNotWaitForAnotherTarget() {
        var unusedSlow = holdUp(A);
        var unused = queue.start(B, write("earlier"));
        queue.run(B, write("later"));
        assertThat(written).containsExactly("earlier", "later");
    }

    @Test
    void aCancelSucceedsUntilTheRenameAndThenNothingIsWritten() {
        CompletableFuture<Path> running = holdUp(A);
        CompletableFuture<Path> waiting = queue.start(A, write("waiting"));
        assertThat(List.of(running.cancel(false), waiting.cancel(false))).containsOnly(true);
        gate.complete(null);
        assertThat(queue.await(A)).isNull();
        assertThat(written).isEmpty();

        CompletableFuture<CompletableFuture<Path>> own = new CompletableFuture<>();
        own.complete(queue.start(
                A,
                stillWanted ->
                        Path.of(stillWanted.getAsBoolean() + " " + own.join().cancel(false))));
        assertThat(own.join().join()).hasToString("true false");
    }

    @Test
    void aFullQueueMakesTheCallerWait() throws InterruptedException {
        var unusedSlow = holdUp(A);
        AtomicInteger accepted = new AtomicInteger(1);
        Thread game = new Thread(() -> IntStream.range(0, 30).forEach(i -> {
            var unused = queue.start(A, write("" + i));
            accepted.incrementAndGet();
        }));
        game.start();
        while (game.isAlive() && game.getState() != Thread.State.WAITING) {
            Thread.onSpinWait();
        }
        assertThat(accepted).hasValue(WriteQueue.MAX_WAITING);
        gate.complete(null);
        game.join();
        assertThat(queue.await(A)).isNull();
        assertThat(written.subList(1, 31))
                .isEqualTo(IntStream.range(0, 30).mapToObj(i -> "" + i).toList());
    }

    @Test
    void whoeverHearsOfAWriteMayWaitForALaterOne() {
        CompletableFuture<Integer> heard = holdUp(A).thenApply(path -> queue.await(A) == null ? written.size() : -1);
        var unused = queue.start(A, write("later"));
        gate.complete(null);
        assertThat(heard.join()).isEqualTo(2);
    }

    @Test
    void aFailureIsReturnedOnceUnlessItWasSeenOrMadeGood() {
        var unused = fail().thenRun(() -> {});
        assertThat(queue.await(B)).isNull();
        assertThat(queue.await(A)).hasMessage("disk full");
        assertThat(queue.await(A)).isNull();

        assertThatThrownBy(fail()::join).hasMessageContaining("disk full");
        assertThat(queue.await(A)).isNull();
        unused = fail().whenComplete((path, failure) -> {}).thenRun(() -> {});
        assertThat(queue.await(A)).isNull();
        unused = fail().thenRun(() -> {});
        queue.run(A, write("good"));
        assertThat(queue.await(A)).isNull();
    }
}
