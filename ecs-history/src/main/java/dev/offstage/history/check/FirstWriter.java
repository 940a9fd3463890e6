package dev.offstage.history.check;

import dev.offstage.core.Difference;
import dev.offstage.core.Simulation;
import dev.offstage.core.Snapshot;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.trace.AnnouncingStrategy;
import dev.offstage.core.internal.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Finds the system in whose turn a tick first went another way. It runs the tick twice more and compares the world after each
 * turn. If those two runs agree, it takes the first system that wrote a field which differs from the record.
 */
final class FirstWriter {
    /** The world after one turn. Undeclared state is spelled out by field, because it is in no snapshot. */
    private record Turn(String system, Snapshot state, Map<String, String> undeclared) {}

    private final Kernel kernel;
    private final Simulation simulation;
    private final List<Turn> turns = new ArrayList<>();
    private String running = "";

    private FirstWriter(Kernel kernel) {
        this.kernel = kernel;
        simulation = kernel.entities().world().getSystem(Simulation.class);
    }

    /**
     * Returns the desync with what could be found out about its cause.
     *
     * @param runAgain goes back to the tick before, and runs this one with what it is given in place of {@code world.process()}
     */
    static SyncTest.Desync explain(Kernel kernel, SyncTest.Desync desync, Consumer<Runnable> runAgain) {
        List<Turn> one;
        List<Turn> other;
        try {
            one = new FirstWriter(kernel).run(runAgain);
            other = new FirstWriter(kernel).run(runAgain);
        } catch (RuntimeException inAnotherOrder) {
            return desync; // the game's own strategy may run its systems in a way that they rely on
        }
        String field = "";
        for (int i = 0; i < Math.min(one.size(), other.size()); i++) {
            field = field.isEmpty() ? firstUnlike(one.get(i).undeclared, other.get(i).undeclared) : field;
            if (!one.get(i).state.diff(other.get(i).state).isEmpty()) {
                return new SyncTest.Desync(desync.tick(), desync.differences(), one.get(i).system, field);
            }
        }
        String system = IntStream.range(1, one.size())
                .filter(i -> one.get(i - 1).state.diff(one.get(i).state).stream()
                        .anyMatch(written -> desync.differences().stream().anyMatch(wrong -> overlap(written, wrong))))
                .mapToObj(i -> one.get(i).system)
                .findFirst()
                .orElse("");
        return new SyncTest.Desync(desync.tick(), desync.differences(), system, field);
    }

    /** A difference without a field is about the whole component. */
    private static boolean overlap(Difference one, Difference other) {
        return one.stableId() == other.stableId()
                && one.component().equals(other.component())
                && (one.field().startsWith(other.field()) || other.field().startsWith(one.field()));
    }

    private static String firstUnlike(Map<String, String> one, Map<String, String> other) {
        return one.keySet().stream()
                .filter(path -> !Objects.equals(one.get(path), other.get(path)))
                .findFirst()
                .orElse("");
    }

    private List<Turn> run(Consumer<Runnable> runAgain) {
        AnnouncingStrategy strategy = new AnnouncingStrategy(kernel.entities().world(), kernel.trace());
        kernel.trace().observe((writer, what, entity, other) -> {
            if (writer == Trace.Writer.SYSTEM) {
                endTurn();
                running = what.getClass().isAnonymousClass()
                        ? what.getClass().getName()
                        : what.getClass().getSimpleName();
            }
        });
        try {
            return kernel.resimulation().discard(() -> {
                runAgain.accept(strategy::tick);
                endTurn();
                return turns;
            });
        } finally {
            kernel.trace().observe(null);
        }
    }

    private void endTurn() {
        turns.add(
                new Turn(running, simulation.snapshot(), kernel.engine().model().describeUndeclared()));
    }
}
