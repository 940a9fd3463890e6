package dev.offstage.history.save.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileDraftTest {
    @TempDir
    Path folder;

    private static void save(Path file, String text) {
        FileDraft.replace(Disk.realPath(file), text.getBytes(StandardCharsets.UTF_8), () -> true);
    }

    @Test
    void twoDraftsOfOneFileDoNotMix() throws IOException {
        Path file = folder.resolve("a.sav");
        try (FileDraft other = new FileDraft(file, false)) {
            other.write(0, new byte[] {'o'});
            save(file, "mine");
            other.write(1, new byte[] {'t'});
            assertThat(file).hasContent("mine");
        }
        assertThat(folder.toFile().list()).containsExactly("a.sav");
    }

    @Test
    void aFileThatIsNoLongerWantedLeavesTheEarlierOne() {
        Path file = folder.resolve("a.sav");
        save(file, "earlier");
        FileDraft.replace(file, new byte[9], () -> false);
        assertThat(file).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactly("a.sav");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rw-------", "rw-rw-rw-"})
    @DisabledOnOs(OS.WINDOWS)
    void permissionsAreKept(String mode) throws IOException {
        Path file = folder.resolve("a.sav");
        Set<PosixFilePermission> permissions = PosixFilePermissions.fromString(mode);
        Files.setPosixFilePermissions(Files.createFile(file), permissions);
        save(file, "new");
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(permissions);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linksAreKeptEvenToAFileAndAFolderThatDoNotExistYet() throws IOException {
        Path inner = Files.createSymbolicLink(folder.resolve("inner"), Path.of("cloud/a.sav"));
        Path outer = Files.createSymbolicLink(folder.resolve("outer"), inner);
        for (String text : List.of("first", "second")) {
            save(outer, text);
            assertThat(folder.resolve("cloud/a.sav")).hasContent(text);
            assertThat(List.of(inner, outer)).allMatch(Files::isSymbolicLink);
        }
        Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
        assertThatThrownBy(() -> save(loop, "x")).hasMessageContaining("a loop of links");
    }

    @Test
    void interruptsAtAnyMomentCostNothing() throws InterruptedException {
        Path file = folder.resolve("a.sav");
        List<String> read = new ArrayList<>();
        Thread saver = new Thread(() -> {
            for (int i = 0; i < 10; i++) {
                Thread.currentThread().interrupt();
                save(file, "x".repeat(50_000) + i);
                read.add(file.toFile().length() + " " + Thread.currentThread().isInterrupted());
            }
        });
        saver.start();
        for (int i = 0; i < 200 && saver.isAlive(); i++) {
            saver.interrupt();
            LockSupport.parkNanos(200_000);
        }
        saver.join();
        assertThat(read).hasSize(10).containsOnly("50001 true");
        assertThat(file).content().endsWith("9");
    }

    @Test
    void aRenameThatIsBlockedForAWhileIsRepeated() throws IOException {
        int[] attempts = {0};
        FileDraft.retry(() -> {
            if (++attempts[0] < 4) {
                throw new AccessDeniedException("a.sav");
            }
            return true;
        });
        assertThat(attempts[0]).isEqualTo(4);
    }

    @Test
    void aDraftThatCannotBeRenamedIsKeptAndNamed() throws IOException {
        Path file = folder.resolve("a.sav");
        try (FileDraft draft = new FileDraft(file, false)) {
            draft.write(0, new byte[] {'x'});
            assertThatThrownBy(() -> draft.publish(
                            () -> file.resolve("in the way").toFile().mkdirs()))
                    .hasMessageContainingAll("cannot be replaced", ".saving");
        }
        assertThat(folder.toFile().listFiles(File::isFile))
                .singleElement()
                .satisfies(kept -> assertThat(kept).hasContent("x"));
    }

    @Test
    void onlyTheOldDraftsOfThisFileAreClearedAway() throws IOException {
        List<String> stay =
                List.of("a.sav.0000000000000002.saving", "b.sav.0000000000000003.saving", "a.sav.notes.saving");
        Files.setLastModifiedTime(
                Files.createFile(folder.resolve("a.sav.0000000000000001.saving")), FileTime.fromMillis(0));
        Files.createFile(folder.resolve(stay.get(0)));
        Files.setLastModifiedTime(Files.createFile(folder.resolve(stay.get(1))), FileTime.fromMillis(0));
        Files.setLastModifiedTime(Files.createFile(folder.resolve(stay.get(2))), FileTime.fromMillis(0));
        save(folder.resolve("a.sav"), "new");
        assertThat(folder.toFile().list()).hasSize(4).containsAll(stay);
    }
}
