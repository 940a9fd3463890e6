package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.OffstageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Logger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Saving in the background. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BackgroundTest {
    private final Saves saves = Saves.builder("orchard").build();
    private final Orchard orchard = new Orchard().run(5);
    private Path file;

    @BeforeEach
    void chooseFile(@TempDir Path folder) {
        file = folder.resolve("auto.sav");
    }

    /** One of tick 0 that takes far longer to write than the orchard's. */
    private Capture large() {
        Orchard large = new Orchard();
        short[] rings = new short[500_000];
        Random random = new Random(1);
        for (int i = 0; i < rings.length; i++) {
            rings[i] = (short) random.nextInt();
        }
        large.trees.create(large.world.create()).rings = rings;
        return saves.capture(large.world);
    }

    @Test
    void theLastSaveThatWasAskedForIsTheOneThatStays() {
        Capture slow = large();
        Capture quick = saves.capture(orchard.world);
        CompletableFuture<Path> first = saves.saveInBackground(slow, file);
        CompletableFuture<Path> second =
                saves.saveInBackground(quick, file.resolveSibling(".").resolve("auto.sav"));
        CompletableFuture.allOf(first, second).join();
        assertThat(saves.header(file).tick()).isEqualTo(5);

        first = saves.saveInBackground(slow, file);
        quick.writeTo(file);
        assertThat(saves.header(first.join()).tick()).isEqualTo(5);
    }

    @Test
    void aLoadWaitsForTheSaveThatIsUnderWay() {
        saves.save(orchard.world, file);
        CompletableFuture<Path> saved = saves.saveInBackground(large(), file);
        saves.load(orchard.world, file);
        assertThat(orchard.simulation.tick()).isZero();
        assertThat(saved.join()).isEqualTo(file);
    }

    @Test
    void theFileIsOfTheTickAtWhichItWasAskedForAndWhoeverHearsOfItMayReadIt() {
        CompletableFuture<Capture> readBack =
                saves.saveInBackground(orchard.world, file).thenApply(saves::read);
        long later = orchard.run(60).simulation.digest();
        readBack.join().restore(orchard.world);
        assertThat(orchard.run(60).simulation.digest()).isEqualTo(later);
    }

    @Test
    void aGameThatExitsAtOnceKeepsItsSave() throws IOException {
        assertThat(SecondJvm.run("save and exit", file)).isEmpty();
        assertThat(saves.read(file).header().tick()).isEqualTo(10);
    }

    static final class Stranger {}

    @Test
    void aFailureIsReportedLeavesTheEarlierFileAndHoldsUpNoLaterSave() throws IOException {
        saves.save(orchard.world, file);
        byte[] earlier = Files.readAllBytes(file);
        Orchard.Tree tree = orchard.trees.create(orchard.world.create());
        tree.note = new Stranger();
        assertThatThrownBy(saves.saveInBackground(orchard.world, file)::join)
                .cause()
                .isInstanceOf(OffstageException.class)
                .hasMessageStartingWith("Cannot save " + file + ": Tree.note holds a");
        assertThat(file).hasBinaryContent(earlier);

        tree.note = null;
        assertThatThrownBy(saves.saveInBackground(orchard.world, file.resolve("auto.sav"))::join)
                .hasMessageContaining("it cannot be written");
        assertThat(saves.header(saves.saveInBackground(orchard.run(1).world, file)
                                .join())
                        .tick())
                .isEqualTo(6);
    }

    @Test
    void aFailureIsLoggedInCaseNobodyLooks() {
        List<String> logged = new ArrayList<>();
        Logger logger = Logger.getLogger(Saves.class.getName());
        logger.setFilter(entry -> !logged.add(entry.getLevel() + " " + entry.getMessage()));
        try {
            assertThatThrownBy(saves.saveInBackground(orchard.world, file.getParent())::join)
                    .hasMessageContaining("it is a folder");
        } finally {
            logger.setFilter(null);
        }
        assertThat(logged).singleElement().asString().startsWith("WARNING Cannot save");
    }

    @Test
    void savesOfSeveralInstancesToOnePathEachLeaveAWholeFile() {
        Capture capture = saves.capture(orchard.world);
        List<CompletableFuture<Capture>> read = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            Saves own = Saves.builder("orchard").build();
            read.add(own.saveInBackground(capture.with("padding", "x".repeat(20_000 * i)), file)
                    .thenApply(own::read));
        }
        assertThat(read).allSatisfy(it -> assertThat(it.join().header().tick()).isEqualTo(5));
    }

    @Test
    void aSaveInAShutdownHookIsWrittenBeforeTheCallReturns() throws IOException {
        assertThat(SecondJvm.run("save in a shutdown hook", file)).isEqualTo("true");
        assertThat(saves.read(file).header().tick()).isEqualTo(10);
    }

    @Test
    void savesOfTwoInstancesLandInTheOrderAsked() {
        CompletableFuture<Path> slow = saves.saveInBackground(large(), file);
        Saves.builder("orchard").build().save(orchard.world, file);
        assertThat(saves.header(slow.join()).tick()).isEqualTo(5);
    }

    @Test
    void aFailureThatNobodyLookedAtIsThrownByTheNextLoadAlone() {
        saves.save(orchard.world, file);
        orchard.run(3).trees.create(orchard.world.create()).note = new Stranger();
        var unused = saves.saveInBackground(orchard.world, file);
        assertThatThrownBy(() -> saves.load(orchard.world, file))
                .hasMessageContainingAll("the last save to it failed", "Tree.note holds a");
        assertThat(orchard.simulation.tick()).isEqualTo(8);
        saves.load(orchard.world, file);
        assertThat(orchard.simulation.tick()).isEqualTo(5);
    }
}
