package dev.offstage.kinematic.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.offstage.kinematic.input.OutputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class OutputTest {
    @TempDir
    Path folder;

    @Test
    void aReportThatCannotBeWrittenIsAnError() {
        OutputStream full = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("No space left on device");
            }
        };
        StringWriter err = new StringWriter();
        PrintWriter out = new PrintWriter(new PrintStream(full), true, StandardCharsets.UTF_8);

        assertThat(Main.execute(out, new PrintWriter(err), "run", "--ticks", "1"))
                .isEqualTo(Main.BAD_INPUT);
        assertThat(err.toString()).contains("standard output could not be written");
    }

    @Test
    void aFileThatFailsHalfWayLeavesTheEarlierOne() throws IOException {
        Path file = Files.writeString(folder.resolve("a.svg"), "earlier");

        assertThatThrownBy(() -> OutputFile.write(file, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("No space left on device");
                }))
                .hasMessage(file + ": No space left on device");
        assertThat(file).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactly("a.svg");
    }

    @Test
    void aFileKeepsItsLinksAndPermissions() throws IOException {
        assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
        Path file = Files.writeString(folder.resolve("a.svg"), "earlier");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("b.svg"), file);

        OutputFile.write(link, out -> out.write('x'));

        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("x");
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
    }

    @Test
    void aTableLinesUpOnATerminalAndGivesItNoOrders() {
        Table table = new Table("room", "n");
        table.add("工場🙂", 1);
        table.add("q\u0301", 2);
        table.add("\u001b[2J\u009b\u202e", 3);
        StringWriter out = new StringWriter();
        table.print(new PrintWriter(out));

        assertThat(out.toString().lines()).containsExactly("room    n", "工場🙂  1", "q\u0301       2", "?[2J??  3");
    }

    @Test
    @Timeout(30)
    void progressComesAsLinesWithoutATerminal() throws InterruptedException {
        StringWriter err = new StringWriter();
        try (ProgressBar progress =
                new ProgressBar(new PrintWriter(err), 4, "scripts").orLinesEvery(Duration.ofMillis(5))) {
            progress.advance();
            while (!err.toString().contains("1 of 4")) {
                Thread.sleep(5);
            }
        }

        assertThat(err.toString().lines()).allMatch(line -> line.matches("0 of 4 scripts|1 of 4 scripts, \\d+ s left"));
    }
}
