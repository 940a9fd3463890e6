package dev.offstage.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.history.save.Replay;
import dev.offstage.history.save.Saves;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

/** Files that release 0.1.0 wrote of a {@link Courtyard}: a save at tick 60, and a replay of ticks 60 to 300. */
class ReleasedFilesTest {
    private static final long DIGEST_AT_300 = -7674355792392655742L;

    private static byte[] sample(String name) throws IOException {
        try (InputStream in = ReleasedFilesTest.class.getResourceAsStream("/saves/" + name)) {
            return in.readAllBytes();
        }
    }

    @Test
    void aSaveOfFormat2LoadsWholeAndRunsOn() throws IOException {
        Courtyard loaded = Courtyard.build();
        assertThat(Courtyard.SAVES
                        .read(sample("courtyard-format-2.sav"))
                        .restore(loaded.world())
                        .notes())
                .isEmpty();
        assertThat(loaded.simulation.digest())
                .isEqualTo(Courtyard.build().playTo(60).simulation.digest());
        assertThat(loaded.playTo(300).simulation.digest()).isEqualTo(DIGEST_AT_300);
    }

    @Test
    void aReplayOfFormat1Verifies() throws IOException {
        Courtyard played = Courtyard.build();
        Replay replay = Replay.read(Courtyard.SAVES, sample("courtyard-format-1.replay"));
        assertThat(replay.load(played.world()).notes()).isEmpty();
        assertThat(replay.play()).as("%s", replay.divergence()).isTrue();
        assertThat(replay.verifiedTick()).isEqualTo(300);
        assertThat(played.simulation.digest()).isEqualTo(DIGEST_AT_300);
    }

    @Test
    void aLaterVersionChecksEveryFieldOfThatReplay() throws IOException {
        Replay replay = Replay.read(Saves.builder("courtyard").version(2).build(), sample("courtyard-format-1.replay"));
        assertThat(replay.load(Courtyard.build().world()).notes()).isEmpty();
        assertThat(replay.play()).as("%s", replay.divergence()).isTrue();
        assertThat(replay.uncheckedFields()).isEmpty();
    }

    @Test
    void aLaterVersionCanDropWhatThatSaveKnowsOnlyByCode() throws IOException {
        Saves later = Saves.builder("courtyard")
                .version(2)
                .update(2, update -> update.dropMeeting("greet").dropMotion("thrown"))
                .build();
        Courtyard loaded = Courtyard.build();
        assertThat(later.read(sample("courtyard-format-2.sav"))
                        .restore(loaded.world())
                        .notes())
                .anyMatch(note -> note.endsWith("Entities that are now in no room: 1."));
        assertThat(loaded.playTo(61).simulation.snapshot().toString())
                .as("the pair has met again")
                .contains("greetings = 2");
    }
}
