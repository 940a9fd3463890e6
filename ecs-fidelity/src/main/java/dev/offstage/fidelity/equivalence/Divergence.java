package dev.offstage.fidelity.equivalence;

import dev.offstage.core.Difference;
import dev.offstage.fidelity.Level;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The first moment at which a game's twins differed. Immutable; {@code toString} returns the whole report. */
public final class Divergence {
    private static final int SHOWN = 5;

    /** What is to blame. */
    public enum Kind {
        /** The result depends on the level. */
        FIDELITY,
        /** The game threw at a lower level, and not in the reference. */
        CRASH,
        /** The game differs from itself, run twice in the same way. */
        NONDETERMINISTIC
    }

    private final Kind kind;
    private final int action;
    private final boolean asleep;
    private final long tick;
    private final List<Difference> differences;
    private final @Nullable String room;
    private final @Nullable Level level;
    private final @Nullable RuntimeException thrown;

    Divergence(
            Kind kind,
            int action,
            boolean asleep,
            Twin.Sighting expected,
            Twin.Sighting actual,
            @Nullable RuntimeException thrown) {
        this.kind = kind;
        this.action = action;
        this.asleep = asleep;
        this.thrown = thrown;
        tick = actual.tick();
        differences = List.copyOf(expected.snapshot().diff(actual.snapshot()));
        long stableId = differences.isEmpty() ? 0 : differences.get(0).stableId();
        room = actual.rooms().getOrDefault(stableId, expected.rooms().get(stableId));
        level = actual.levels().get(room);
    }

    /** What is to blame. */
    public Kind kind() {
        return kind;
    }

    /** The tick during or after which it happened. */
    public long tick() {
        return tick;
    }

    /** The index in the script of the action under way, or -1 if the worlds differed from the start. */
    public int action() {
        return action;
    }

    /**
     * Each field that differs, in stable-id order, with the reference's value on the left. It may be empty after a crash,
     * or if a nondeterministic game would not differ again.
     */
    public List<Difference> differences() {
        return differences;
    }

    /** The room of the first difference's entity, if it has one. */
    public Optional<String> room() {
        return Optional.ofNullable(room);
    }

    /** That room's level in the switching twin. */
    public Optional<Level> level() {
        return Optional.ofNullable(level);
    }

    /** What the game threw, if it did. */
    public Optional<RuntimeException> thrown() {
        return Optional.ofNullable(thrown);
    }

    @Override
    public String toString() {
        StringBuilder report = new StringBuilder(
                switch (kind) {
                    case FIDELITY -> "The result depends on the level";
                    case CRASH -> "The game throws " + thrown + " only when levels switch";
                    case NONDETERMINISTIC -> "The game is nondeterministic: it differs from itself";
                });
        report.append(", at tick ").append(tick);
        if (room != null) {
            report.append(", in room ").append(room).append(level == null ? "" : " (" + level + ")");
        }
        report.append(differences.isEmpty() ? "." : ". Reference / twin:");
        differences.stream()
                .limit(SHOWN)
                .forEach(difference -> report.append("\n  ").append(difference));
        if (differences.size() > SHOWN) {
            report.append("\n  and ").append(differences.size() - SHOWN).append(" more");
        }
        return report.append(
                        kind == Kind.NONDETERMINISTIC
                                ? "\nSeed global random generators in the checker's reset hook, and look for clocks"
                                        + " and for iteration in hash order."
                                : "\nLook for logic that reads a facet or a level, a Motion that is not pure, or a facet"
                                        + " that makes entities without Simulation.createOutside.")
                .append(
                        asleep
                                ? " The twin jumped over idle ticks, so look also for a system that is declared to sleep or present, and does more."
                                : "")
                .toString();
    }
}
