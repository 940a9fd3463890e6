package dev.offstage.benchmarks.report;

import com.artemis.World;
import dev.offstage.benchmarks.scene.Factory;
import dev.offstage.benchmarks.scene.Heap;
import dev.offstage.history.save.Capture;
import dev.offstage.history.save.Saves;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.script.Detail;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jmh.util.ListStatistics;

/** Times a game's first capture and its first load of the busy factory, each in a JVM that has never done either. */
final class ColdSaves {
    private static final int ROOMS = 1000;
    private static final Saves SAVES = Saves.builder("factory").build();

    /** The time on the game's thread, in microseconds. */
    final Figure capture;

    final Figure load;

    ColdSaves(int rounds) {
        ListStatistics captures = new ListStatistics();
        ListStatistics loads = new ListStatistics();
        try {
            Path file = Files.createTempFile("factory", ".sav");
            try {
                for (int round = 0; round < rounds; round++) {
                    captures.addValue(inNewJvm("capture", file));
                    loads.addValue(inNewJvm("load", file));
                }
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        capture = figure(captures);
        load = figure(loads);
    }

    private static Figure figure(ListStatistics rounds) {
        return new Figure(
                rounds.getMean(),
                rounds.getN() < 2 ? 0 : rounds.getStandardDeviation() / Math.sqrt((double) rounds.getN()));
    }

    private static double inNewJvm(String task, Path file) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process jvm = new ProcessBuilder(
                        java,
                        "-Xms1g",
                        "-Xmn256m",
                        "-XX:+AlwaysPreTouch",
                        "-XX:+UseParallelGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        ColdSaves.class.getName(),
                        task,
                        file.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String printed = new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (jvm.onExit().join().exitValue() != 0) {
            throw new IOException("The JVM that times the first " + task + " has failed.");
        }
        return Long.parseLong(printed.strip()) / 1e3;
    }

    /** Prints nanoseconds. */
    public static void main(String[] arguments) {
        Path file = Path.of(arguments[1]);
        System.out.println(arguments[0].equals("capture") ? timeCapture(file) : timeLoad(file));
    }

    private static long timeCapture(Path file) {
        World world = Factory.BUSY.warm(ROOMS, 0, Detail.AUTO, false).world();
        Heap.collect();
        long start = System.nanoTime();
        Capture capture = SAVES.capture(world);
        long nanos = System.nanoTime() - start;
        capture.writeTo(file);
        return nanos;
    }

    /** Into a game that has just been built from the same maps. Only the wait for the reading thread does not count. */
    private static long timeLoad(Path file) {
        World world =
                Game.builder(Factory.BUSY.plan(ROOMS, 0)).history(false).build().world();
        Heap.collect();
        long start = System.nanoTime();
        CompletableFuture<Capture> reading = SAVES.readInBackground(world, file, done -> {});
        long nanos = System.nanoTime() - start;
        Capture capture = reading.join();
        start = System.nanoTime();
        capture.restore(world);
        return nanos + System.nanoTime() - start;
    }
}
