package dev.offstage.inspector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.OffstageException;
import dev.offstage.core.Simulation;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Saves;
import java.net.ConnectException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ServerTest {
    private final Set<Thread> threadsBefore =
            new HashSet<>(Thread.getAllStackTraces().keySet());
    private final List<URI> announced = new ArrayList<>();
    private final Inspector inspector = Inspector.builder()
            .budget(Duration.ofMillis(16))
            .onAddress(announced::add)
            .build();
    private final World world =
            new World(Village.configuration(new History()).with(inspector).build());
    private final Client client = new Client(inspector.address(), inspector::poll);
    private final String host = "Host: " + inspector.address().getAuthority() + "\r\n";

    @AfterEach
    void dispose() {
        world.dispose();
    }

    @Test
    void itAnnouncesALoopbackAddressThatServesThePageAndItsLibraries() {
        assertThat(announced).singleElement().asString().matches("http://127\\.0\\.0\\.1:\\d+/[0-9a-f]{32}/");
        assertThat(client.send("GET", "").head()).containsIgnoringCase("Content-Security-Policy: default-src 'self'");
        for (String file : List.of("", "app.js", "page.css", "lib/uplot.js", "lib/uplot.css", "lib/preact.js")) {
            assertThat(client.send("GET", file).status()).as(file).isEqualTo(200);
        }
        assertThat(client.send("GET", "../Inspector.class").status()).isEqualTo(404);
    }

    @Test
    void itNeedsTheTokenItsOwnHostAndItsOwnOrigin() {
        String path = "GET " + inspector.address().getPath() + "api/status";
        assertThat(client.raw("GET /api/status", host).error()).startsWith("403 The token is missing or wrong");
        assertThat(client.raw("GET /", host).status()).isEqualTo(403);
        assertThat(client.raw(path, "").error()).startsWith("403 The Host header");
        assertThat(client.raw(path, "Host: game.example\r\n").error()).startsWith("403 The Host header");
        assertThat(client.raw(path, host + "Origin: http://game.example\r\n").error())
                .contains("403", "Origin");
        assertThat(client.raw(path, host + "Origin: null\r\n").status()).isEqualTo(403);
        assertThat(client.raw(
                                path,
                                host + "Origin: http://" + inspector.address().getAuthority() + "\r\n")
                        .status())
                .isEqualTo(200);
    }

    @Test
    void aBadRequestIsToldWhatIsWrong() {
        assertThat(client.send("GET", "api/tick").error()).startsWith("410 Nothing has been recorded yet");
        Village.play(world, 3);
        assertThat(client.send("GET", "api/entity").error()).startsWith("400 The parameter 'id' is missing");
        assertThat(client.send("GET", "api/entity?id=-1").error()).startsWith("400 The parameter 'id' is '-1'");
        assertThat(client.send("GET", "api/entity?id=4&tik=2").error()).contains("400", "no parameter 'tik'", "tick");
        assertThat(client.send("GET", "api/entity?id=4&id=5").error()).contains("400", "twice");
        assertThat(client.send("GET", "api/entity?id=4&field=Gard").error()).contains("422", "Guard");
        assertThat(client.send("GET", "api/entities?limit=5000").error()).contains("400", "1 to 1000");
        assertThat(client.send("GET", "api/entities?where=hp%3Cmany").error()).contains("400", "compares numbers");
        assertThat(client.send("GET", "api/tick?tick=4").error())
                .isEqualTo("410 Tick 4 is not kept. History has ticks 1 to 3.");
        assertThat(client.send("GET", "api/tick?branch=9").status()).isEqualTo(410);
        assertThat(client.send("GET", "api/nothing").error()).contains("404", "entities");
        assertThat(client.send("GET", "api/seek?tick=1").status()).isEqualTo(405);
        assertThat(client.send("GET", "api/entities?where=" + "x".repeat(5000)).status())
                .isEqualTo(414);
        assertThat(client.send("POST", "api/seek", "Content-Length: 9999999").status())
                .isEqualTo(413);
    }

    @Test
    void itIsReadOnlyUnlessTheGameAllowsMore() {
        Village.play(world, 30);
        assertThat(client.send("POST", "api/seek?tick=5").error()).contains("403", "allowSeeking()");
        assertThat(world.getSystem(Timeline.class).tick()).isEqualTo(30);

        try (Inspector second =
                Inspector.builder().allowSeeking().onAddress(address -> {}).build()) {
            second.attach(world);
            assertThat(new Client(second.address(), second::poll)
                            .send("POST", "api/seek?tick=5")
                            .status())
                    .isEqualTo(200);
            assertThat(world.getSystem(Timeline.class).tick()).isEqualTo(5);
        }
    }

    @Test
    void aGameThatIsAskedEverythingWhileItRunsEndsAsOneWithoutAnInspector() {
        Village.play(world, 150);
        Client live = new Client(inspector.address(), () -> Village.play(world, 1));
        for (String call : List.of(
                "entities?gone=true",
                "why?id=5",
                "diary?room=1&tick=150",
                "values?id=4&field=Guard.hp",
                "digest",
                "audit",
                "bytes",
                "rooms")) {
            live.get(call);
        }
        Village.play(world, 120);

        World plain = Village.world(new History());
        Village.play(plain, (int) world.getSystem(Timeline.class).tick());
        assertThat(world.getSystem(Simulation.class).digest())
                .isEqualTo(plain.getSystem(Simulation.class).digest());
        Saves saves = Saves.builder("village").build();
        assertThat(saves.capture(world).toBytes())
                .isEqualTo(saves.capture(plain).toBytes());
    }

    @Test
    void aClientThatAcceptsLinesHearsOfProgressWhileItWaits() {
        long until = System.nanoTime() + 700_000_000;
        Client slow = new Client(inspector.address(), () -> {
            if (System.nanoTime() > until) {
                inspector.poll();
            }
        });
        assertThat(slow.send("GET", "api/status", "Accept: application/x-ndjson")
                        .body())
                .containsSubsequence("{\"progress\":0.0}\n", "{\"answer\":{\"now\":0,");
    }

    @Test
    void noneOfItsThreadsKeepsTheJvmAliveAndDisposingOfTheWorldEndsIt() {
        client.get("status");
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !threadsBefore.contains(thread))
                .isNotEmpty()
                .allMatch(Thread::isDaemon);
        world.dispose();
        assertThatThrownBy(() -> client.get("status")).hasRootCauseInstanceOf(ConnectException.class);
    }

    @Test
    void misuseIsRefusedWithItsFix() {
        int port = inspector.address().getPort();
        assertThatThrownBy(() -> Inspector.builder().port(port).build().attach(world))
                .isInstanceOf(OffstageException.class)
                .hasMessageContainingAll("port " + port, "another port");
        assertThatThrownBy(() -> new World(
                        new WorldConfigurationBuilder().with(new Inspector()).build()))
                .hasMessageContaining("Add new History()");
        assertThatThrownBy(() -> inspector.attach(world)).hasMessageContaining("has a world already");
        assertThatThrownBy(() -> Inspector.builder().port(70_000)).hasMessageContaining("1 to 65535");
    }
}
