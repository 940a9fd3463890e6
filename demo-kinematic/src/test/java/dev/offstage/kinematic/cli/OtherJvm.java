package dev.offstage.kinematic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs Kinematic in a JVM of its own. */
final class OtherJvm {
    private OtherJvm() {}

    /** Nothing here runs for long enough to repay the optimizing compiler. */
    static ProcessBuilder of(List<String> jvmOptions, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(arguments);
        return new ProcessBuilder(command).redirectErrorStream(true);
    }

    /** The digest that {@code run} ends with. */
    static String digestOfRun(List<String> jvmOptions, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("run", "--json"));
        command.addAll(List.of(arguments));
        Process process = of(jvmOptions, command).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        // Standard error is mixed in, so a warning from the JVM fails here too.
        assertThat(output.strip()).startsWith("{").endsWith("}");
        return new ObjectMapper().readTree(output).get("digest").asText();
    }
}
