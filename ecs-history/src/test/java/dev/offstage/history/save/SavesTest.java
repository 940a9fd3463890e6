package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import dev.offstage.core.Core;
import dev.offstage.history.save.internal.file.Envelope;
import dev.offstage.history.save.internal.file.SaveContent;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SavesTest {
    private static final AtomicBoolean TRAP_SPRUNG = new AtomicBoolean();

    private final Orchard orchard = new Orchard().run(40);
    private Path file;

    @BeforeEach
    void save(@TempDir Path folder) {
        file = folder.resolve("slots").resolve("süß.sav");
        Orchard.SAVES.save(orchard.world, file);
    }

    private static List<Object> future(Orchard game) {
        List<Object> future = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            future.add(game.run(1).simulation.digest());
            future.add(game.world
                    .getAspectSubscriptionManager()
                    .get(Aspect.all())
                    .getEntities()
                    .toString());
        }
        return future;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 13, 40, 200})
    void runningOnFromALoadEqualsNeverHavingSaved(int ticksAlreadyRun) {
        Orchard other = new Orchard().run(ticksAlreadyRun);
        assertThat(Orchard.SAVES.load(other.world, file).notes()).isEmpty();
        assertThat(other.timeline.isEmpty()).isTrue();
        List<Object> neverSaved = future(new Orchard().run(40));
        assertThat(future(other)).isEqualTo(neverSaved);
        assertThat(future(orchard)).isEqualTo(neverSaved);
    }

    @Test
    void aSaveLoadsInASecondJvm() throws IOException {
        assertThat(SecondJvm.run("load", file))
                .isEqualTo("" + orchard.run(50).simulation.digest());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aFileOfEachReleasedFormatLoadsForGood(int format) throws IOException {
        try (InputStream sample = SavesTest.class.getResourceAsStream("orchard-format-" + format + ".sav")) {
            Files.write(file, sample.readAllBytes());
        }
        Orchard other = new Orchard();
        assertThat(Orchard.SAVES.load(other.world, file).notes()).isEmpty();
        assertThat(future(other)).isEqualTo(future(orchard));
    }

    @Test
    void killingTheProcessDuringASaveLeavesTheEarlierFileWhole() throws Exception {
        for (int attempt = 0; attempt < 20 && drafts().isEmpty(); attempt++) {
            Process saver = SecondJvm.start("save on and on", file);
            assertThat(saver.inputReader(StandardCharsets.UTF_8).readLine()).isEqualTo("saved");
            while (saver.isAlive() && drafts().isEmpty()) {
                Thread.onSpinWait();
            }
            saver.destroyForcibly().waitFor();

            Orchard other = new Orchard();
            Orchard.SAVES.load(other.world, file);
            assertThat(other.simulation.tick()).isEqualTo(10);
        }
        assertThat(drafts()).as("a kill that came in the middle of a save").hasSize(1);
    }

    private List<Path> drafts() throws IOException {
        try (Stream<Path> files = Files.list(file.getParent())) {
            return files.filter(it -> it.toString().endsWith(".saving")).toList();
        }
    }

    @Test
    void damageIsRefusedInASmallHeapAndLeavesTheWorldAsItWas() throws IOException {
        Orchard.SAVES.save(new Orchard().run(9).world, file);
        assertThat(SecondJvm.run("damage", file)).isEqualTo("all refused");
    }

    @Test
    void filesFromElsewhereAreRefusedWithTheReason() throws IOException {
        World world = orchard.world;
        assertThatThrownBy(() -> Saves.builder("chess").build().load(world, file))
                .hasMessageContaining("a save of 'orchard', not of 'chess'");
        assertThatThrownBy(() -> Orchard.SAVES.load(world, file.resolveSibling("none")))
                .hasMessageContaining("no such file");
        World roomier = new World(Core.builder().outsideEntities(9000).build().addTo(new WorldConfiguration()));
        assertThatThrownBy(() -> Orchard.SAVES.load(roomier, file)).hasMessageContaining("outsideEntities");
        Files.write(file, Envelope.wrap(SaveContent.FORMAT + 1, SaveBytes.payload(Files.readAllBytes(file))));
        assertThatThrownBy(() -> Orchard.SAVES.load(world, file))
                .hasMessageContaining("save format " + (SaveContent.FORMAT + 1));
        Saves.builder("orchard").version(3).build().save(world, file);
        assertThatThrownBy(() -> Orchard.SAVES.load(world, file)).hasMessageContaining("version 3 of orchard");
        assertThat(orchard.timeline.oldest()).isEqualTo(1);
    }

    static final class Harmless {}

    static final class Trap {
        static {
            TRAP_SPRUNG.set(true);
        }
    }

    @Test
    void aFileCannotNameAClassThatTheGameDoesNotUse() throws IOException {
        byte[] earlier = Files.readAllBytes(file);
        orchard.trees.create(orchard.world.create()).note = new Harmless();
        assertThatThrownBy(() -> Orchard.SAVES.save(orchard.world, file))
                .hasMessageContaining("Tree.note holds a")
                .hasMessageContaining("allow");
        assertThat(file).hasBinaryContent(earlier);
        Saves.builder("orchard").allow(Harmless.class).build().save(orchard.world, file);
        Saves victim = Saves.builder("orchard")
                .renamed(Harmless.class.getName(), Trap.class)
                .build();
        assertThatThrownBy(() -> victim.load(orchard.world, file))
                .hasMessageContaining("Trap, which no field's declaration leads to");
        assertThat(TRAP_SPRUNG).isFalse();
    }

    @Test
    void aLoadThatTheGameRejectsHalfwayIsUndone() {
        Orchard other = new Orchard().run(21);
        other.simulation.addRestoreListener(restore -> {
            if (other.simulation.tick() == 40) {
                throw new IllegalStateException("no such level");
            }
        });
        assertThatThrownBy(() -> Orchard.SAVES.load(other.world, file)).hasMessageContaining("no such level");
        assertThat(future(other)).isEqualTo(future(new Orchard().run(21)));
        other.timeline.seek(10);
        assertThat(future(other)).isEqualTo(future(new Orchard().run(10)));
    }
}
