package dev.offstage.inspector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.World;
import com.fasterxml.jackson.databind.JsonNode;
import dev.offstage.OffstageException;
import dev.offstage.core.Simulation;
import dev.offstage.history.History;
import dev.offstage.history.save.ReplayRecorder;
import dev.offstage.history.save.Saves;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilesTest {
    private static final Saves SAVES = Saves.builder("village").build();

    @TempDir
    Path folder;

    private final CompletableFuture<URI> address = new CompletableFuture<>();
    private final Inspector inspector =
            Inspector.builder().onAddress(address::complete).build();

    @AfterEach
    void close() {
        inspector.close();
    }

    private static World forgetful() {
        return Village.world(History.builder().keepTicks(200).build());
    }

    private Path record(String name, int healing) {
        World world = Village.world(new History());
        try (ReplayRecorder recorder = ReplayRecorder.of(SAVES, world).start(folder.resolve(name))) {
            world.getSystem(Simulation.class).input().submit(250, 0, new Village.Heal(healing));
            Village.play(world, 1000);
        }
        return folder.resolve(name);
    }

    private Client serve(Runnable opening) {
        Thread thread = new Thread(opening);
        thread.setUncaughtExceptionHandler((unused, failure) -> address.completeExceptionally(failure));
        thread.start();
        return new Client(address.join(), () -> {});
    }

    @Test
    void aSaveOpensAtItsTick() {
        World world = Village.world(new History());
        Village.play(world, 120);
        SAVES.save(world, folder.resolve("a.sav"));
        Client client = serve(() -> inspector.open(FilesTest::forgetful, SAVES, folder.resolve("a.sav")));

        assertThat(client.get("status").get("kept")).hasToString("{\"oldest\":120,\"newest\":120}");
        assertThat(client.get("entity?id=4&field=Guard.hp").at("/value/text").asText())
                .isEqualTo("90");
        assertThat(client.get("why?id=4&field=Guard.hp").get("tick").isNull()).isTrue();
    }

    @Test
    void aReplayThatIsLongerThanHistoryIsPlayedAgainToAnyTick() {
        Path file = record("a.replay", 20);
        Client client = serve(() -> inspector.open(FilesTest::forgetful, SAVES, file));

        assertThat(client.get("status").at("/kept/newest").asLong()).isEqualTo(1000);
        assertThat(client.send("GET", "api/tick?tick=250").status()).isEqualTo(410);
        for (int tick : new int[] {0, 700, 250}) {
            client.send("POST", "api/seek?tick=" + tick);
            assertThat(client.get("tick?tick=" + tick).get("tick").asInt()).isEqualTo(tick);
        }
        assertThat(client.get("why?id=4&field=Guard.hp&tick=250")
                        .at("/writes/0/cause/name")
                        .asText())
                .isEqualTo("Heal[hp=20]");
    }

    @Test
    void twoReplaysOpenAtTheirFirstDifference() {
        Path left = record("a.replay", 20);
        Path right = record("b.replay", 21);
        Client client = serve(() -> inspector.compare(FilesTest::forgetful, SAVES, left, right));

        assertThat(client.get("comparison").at("/first/tick").asLong()).isEqualTo(250);
        assertThat(client.get("differences?tick=249").get("entities")).isEmpty();
        JsonNode entities = client.get("differences?tick=250").get("entities");
        assertThat(entities).hasSize(1);
        assertThat(entities.at("/0/fields")).hasToString("[{\"path\":\"Guard.hp\",\"left\":\"85\",\"right\":\"86\"}]");
    }

    @Test
    void theAddressOfAnInspectorInTheGamesOwnWorldShowsTheFileToo() {
        Path file = record("a.replay", 20);
        Inspector own = Inspector.builder().onAddress(unused -> {}).build();
        serve(() -> inspector.open(
                        () -> new World(
                                Village.configuration(new History()).with(own).build()),
                        SAVES,
                        file))
                .get("status");
        assertThat(new Client(own.address(), () -> {})
                        .get("status")
                        .at("/files/0/name")
                        .asText())
                .isEqualTo("a.replay");
    }

    @Test
    void aFileOfNeitherKindIsRefusedBeforeAnAddressIsPrinted() throws IOException {
        Path file = Files.writeString(folder.resolve("notes.txt"), "neither a save nor a replay");
        assertThatThrownBy(() -> inspector.open(FilesTest::forgetful, SAVES, file))
                .isInstanceOf(OffstageException.class)
                .hasMessageContaining("notes.txt");
        assertThat(address).isNotDone();
    }
}
