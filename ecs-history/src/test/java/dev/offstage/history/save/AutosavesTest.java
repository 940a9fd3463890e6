package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.history.save.internal.file.Envelope;
import dev.offstage.history.save.internal.file.SaveContent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AutosavesTest {
    private final Orchard orchard = new Orchard();
    private final Orchard loaded = new Orchard();
    private Path folder;
    private Autosaves autosaves;

    @BeforeEach
    void chooseFolder(@TempDir Path parent) {
        folder = parent.resolve("auto");
        autosaves = Orchard.SAVES.autosaves(folder, 3);
    }

    private List<Path> saveEveryTenTicks(int count) {
        return Stream.generate(() -> autosaves.save(orchard.run(10).world))
                .limit(count)
                .toList();
    }

    @Test
    void theLastFewAreKeptAndListedNewestFirstWithTheirHeaders() throws IOException {
        assertThat(autosaves.list()).isEmpty();
        assertThat(autosaves.loadNewest(loaded.world)).isEmpty();
        Path own = Files.writeString(Files.createDirectories(folder).resolve("mine.sav"), "the player's");
        for (int i = 0; i < 12; i++) {
            var unused = autosaves.saveInBackground(
                    Orchard.SAVES.capture(orchard.run(1).world).with("day", "" + i));
        }

        assertThat(autosaves.loadNewest(loaded.world).orElseThrow().notes()).isEmpty();
        assertThat(loaded.simulation.digest()).isEqualTo(orchard.simulation.digest());
        assertThat(autosaves.list().values())
                .extracting(header -> header.values().get("day"))
                .containsExactly("11", "10", "9");
        assertThat(folder.toFile().list()).hasSize(4);
        assertThat(own).hasContent("the player's");
    }

    @Test
    void thoseThatAreNotWholeAreSkippedWithTheReason() throws IOException {
        List<Path> files = saveEveryTenTicks(3);
        byte[] flipped = Files.readAllBytes(files.get(1));
        flipped[flipped.length - 9] ^= 1;
        Files.write(files.get(1), flipped);
        Files.write(files.get(2), new byte[500]);

        LoadReport report = autosaves.loadNewest(loaded.world).orElseThrow();
        assertThat(loaded.simulation.tick()).isEqualTo(10);
        assertThat(report.skipped().keySet()).containsExactly(files.get(2), files.get(1));
        assertThat(report.notes().get(0)).startsWith("autosave-000003.sav was skipped: it is not an Offstage save");
        assertThat(report.notes().get(1)).contains("its checksum is wrong");

        Files.write(files.get(0), new byte[0]);
        assertThatThrownBy(() -> autosaves.loadNewest(loaded.world)).hasMessageContainingAll("none is whole", "000001");
    }

    @Test
    void aWholeOneThatCannotBeLoadedIsNotSkipped() throws IOException {
        saveEveryTenTicks(1);
        Path newer =
                Saves.builder("orchard").version(2).build().autosaves(folder, 3).save(orchard.world);
        assertThatThrownBy(() -> autosaves.loadNewest(loaded.world)).hasMessageContaining("version 2 of orchard");
        Files.write(newer, Envelope.wrap(SaveContent.FORMAT + 1, new byte[3]));
        assertThatThrownBy(() -> autosaves.loadNewest(loaded.world)).hasMessageContaining("Update the game");
    }

    @Test
    void aDamagedOneTakesNoWholeOnesPlace() throws IOException {
        List<Path> files = saveEveryTenTicks(3);
        byte[] flipped = Files.readAllBytes(files.get(2));
        flipped[flipped.length - 9] ^= 1;
        Files.write(files.get(2), flipped);

        saveEveryTenTicks(1);
        assertThat(files).allMatch(Files::exists);
        saveEveryTenTicks(2);
        assertThat(files).noneMatch(Files::exists);
        assertThat(folder.toFile().list()).hasSize(3);
    }

    @Test
    void thoseOfALaterVersionOrAnotherGameAreNeverDeleted() throws IOException {
        Path laterFormat = Files.write(saveEveryTenTicks(1).get(0), Envelope.wrap(SaveContent.FORMAT + 1, new byte[3]));
        Path later =
                Saves.builder("orchard").version(2).build().autosaves(folder, 1).save(orchard.world);
        Path other = Saves.builder("other").build().autosaves(folder, 1).save(orchard.world);

        saveEveryTenTicks(5);
        assertThat(List.of(laterFormat, later, other)).allMatch(Files::exists);
        assertThat(folder.toFile().list()).hasSize(6);
    }

    static final class Stranger {}

    @Test
    void oneThatFailsDeletesNothingAndIsReportedByTheNextLoad() {
        List<Path> files = saveEveryTenTicks(3);
        orchard.trees.create(orchard.world.create()).note = new Stranger();
        var unused = autosaves.saveInBackground(orchard.world);

        assertThat(autosaves.loadNewest(loaded.world).orElseThrow().skipped().get(folder))
                .contains("The last autosave was not written", "Tree.note");
        assertThat(autosaves.list()).containsOnlyKeys(files);
    }
}
