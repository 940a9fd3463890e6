package dev.offstage.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** Asks an inspector over a plain socket, so that any header can be sent. Meanwhile this thread runs the game's frames. */
record Client(URI address, Runnable frame) {
    private static final ObjectMapper JSON = new ObjectMapper();

    record Reply(int status, String head, String body) {
        JsonNode json() {
            try {
                return JSON.readTree(body);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        String error() {
            return status + " " + json().get("error").asText();
        }
    }

    JsonNode get(String call) {
        Reply reply = send("GET", "api/" + call);
        assertThat(reply.status()).as(reply.body()).isEqualTo(200);
        return reply.json();
    }

    Reply send(String method, String path, String... headers) {
        String all = String.join(
                "", Arrays.stream(headers).map(header -> header + "\r\n").toList());
        return raw(
                method + " " + address.getPath() + path.replace(" ", "%20"),
                "Host: " + address.getAuthority() + "\r\n" + all);
    }

    Reply raw(String line, String headers) {
        CompletableFuture<String> text = CompletableFuture.supplyAsync(() -> {
            try (Socket socket = new Socket(address.getHost(), address.getPort())) {
                socket.setSoTimeout(60_000);
                socket.getOutputStream().write((line + " HTTP/1.0\r\n" + headers + "\r\n").getBytes(UTF_8));
                socket.shutdownOutput();
                return new String(socket.getInputStream().readAllBytes(), UTF_8);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        while (!text.isDone()) {
            frame.run();
            LockSupport.parkNanos(500_000);
        }
        String[] parts = text.join().split("\r\n\r\n", 2);
        return new Reply(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
    }
}
