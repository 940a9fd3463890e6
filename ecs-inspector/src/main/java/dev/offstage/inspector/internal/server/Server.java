package dev.offstage.inspector.internal.server;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.offstage.OffstageException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/** Listens on loopback, and serves the page and its API. All of its threads are daemons. */
public final class Server implements AutoCloseable {
    private static final int MOST_QUERIES = 32;
    private static final String API = "/api/";

    private final ExecutorService threads = Executors.newCachedThreadPool(Server::daemon);
    private final Semaphore queries = new Semaphore(MOST_QUERIES);
    private final HttpServer http;
    private final Guard guard;
    private volatile Scheduler scheduler;

    /** Starts on a port, or on any free one for 0. */
    public Server(int port, Scheduler scheduler) {
        this.scheduler = scheduler;
        try {
            http = HttpServer.create(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
        } catch (IOException e) {
            throw new OffstageException(
                    "The inspector cannot listen on port " + port + " (" + e.getMessage() + "). End the program that"
                            + " has taken it, or choose another port; 0 picks a free one.",
                    e);
        }
        guard = new Guard(http.getAddress().getPort());
        http.setExecutor(threads);
        http.createContext("/", this::handle);
        // The JDK's dispatcher thread is a daemon only if the thread that starts it is one.
        CompletableFuture.runAsync(http::start, threads).join();
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "Offstage inspector");
        thread.setDaemon(true);
        return thread;
    }

    public URI address() {
        return guard.address();
    }

    /** Has another scheduler answer from now on. */
    public void handOverTo(Scheduler other) {
        scheduler = other;
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Headers headers = exchange.getResponseHeaders();
            headers.set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'");
            headers.set("X-Content-Type-Options", "nosniff");
            headers.set("Referrer-Policy", "same-origin");
            headers.set("Cache-Control", "no-store");
            Response response = new Response(exchange);
            try {
                route(exchange, guard.admit(exchange), response);
            } catch (RequestException e) {
                response.sendError(e);
            }
        }
    }

    private void route(HttpExchange exchange, String path, Response response) throws IOException {
        String method = exchange.getRequestMethod();
        if (path.startsWith(API)) {
            String query = exchange.getRequestURI().getRawQuery();
            ask(new Request(method, path.substring(API.length()), query), response);
        } else if (!method.equals("GET")) {
            throw new RequestException(RequestException.WRONG_METHOD, "The page's files can only be read. Use GET.");
        } else if (path.isEmpty()) {
            exchange.getResponseHeaders().set("Location", address().getPath());
            exchange.sendResponseHeaders(302, -1);
        } else {
            String file = path.equals("/") ? "/index.html" : path;
            response.send(200, Assets.typeOf(file), Assets.read(file));
        }
    }

    private void ask(Request request, Response response) throws IOException {
        if (!queries.tryAcquire()) {
            throw new RequestException(
                    RequestException.TOO_MANY, MOST_QUERIES + " requests are waiting already. Let those finish first.");
        }
        Scheduler answering = scheduler;
        Scheduler.Job job = answering.submit(request);
        try {
            response.sendAnswer(job, answering);
        } finally {
            job.answer.cancel(false); // The client may have hung up.
            queries.release();
        }
    }

    @Override
    public void close() {
        http.stop(0);
        threads.shutdownNow();
    }
}
