package dev.offstage.inspector.internal.server;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Writes what a request gets. For a client that accepts lines of JSON, a slow answer follows lines of progress. */
final class Response {
    private static final String LINES = "application/x-ndjson";
    private static final long PROGRESS_MILLIS = 200;
    private static final long PATIENCE_SECONDS = 5;
    private static final ObjectWriter JSON = new ObjectMapper().writer();

    private record Failure(int status, String error) {}

    private final HttpExchange exchange;
    private boolean streaming;

    Response(HttpExchange exchange) {
        this.exchange = exchange;
    }

    void send(int status, String type, byte[] body) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", type);
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(status, -1);
        } else {
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    void sendError(RequestException e) throws IOException {
        Failure failure = new Failure(e.status(), String.valueOf(e.getMessage()));
        if (streaming) {
            sendLine(failure);
        } else {
            send(e.status(), "application/json", JSON.writeValueAsBytes(failure));
        }
    }

    void sendAnswer(Scheduler.Job job, Scheduler scheduler) throws IOException {
        Object answer = await(job, scheduler);
        if (streaming) {
            sendLine(Map.of("answer", answer));
        } else {
            send(200, "application/json", JSON.writeValueAsBytes(answer));
        }
    }

    private Object await(Scheduler.Job job, Scheduler scheduler) throws IOException {
        long start = System.nanoTime();
        boolean wantsProgress = exchange.getRequestHeaders().getOrDefault("Accept", List.of()).stream()
                .anyMatch(types -> types.contains(LINES));
        while (true) {
            try {
                return job.answer.get(PROGRESS_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException notYet) {
                long waited = Math.min(System.nanoTime() - start, scheduler.idleNanos());
                if (waited > TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS)) {
                    throw new RequestException(
                            RequestException.UNAVAILABLE,
                            "The game has not given the inspector a turn for " + PATIENCE_SECONDS + " seconds. It may"
                                    + " be at a breakpoint. A loop that pauses without a playhead has to call"
                                    + " inspector.poll() on each frame.");
                } else if (wantsProgress) {
                    sendLine(Map.of("progress", job.progress));
                }
            } catch (ExecutionException e) {
                throw (RequestException) Objects.requireNonNull(e.getCause());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("The inspector is closing.");
            }
        }
    }

    private void sendLine(Object value) throws IOException {
        if (!streaming) {
            streaming = true;
            exchange.getResponseHeaders().set("Content-Type", LINES);
            exchange.sendResponseHeaders(200, 0);
        }
        OutputStream out = exchange.getResponseBody();
        out.write(JSON.writeValueAsBytes(value));
        out.write('\n');
        out.flush();
    }
}
