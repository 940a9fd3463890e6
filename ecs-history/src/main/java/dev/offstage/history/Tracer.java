package dev.offstage.history;

import static java.util.stream.Collectors.joining;

import com.artemis.World;
import dev.offstage.core.Difference;
import dev.offstage.core.Edit;
import dev.offstage.core.Phase;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.input.InputRunner;
import dev.offstage.core.internal.input.PlayerCommand;
import dev.offstage.core.internal.trace.AnnouncingStrategy;
import dev.offstage.core.internal.trace.Trace;
import dev.offstage.history.internal.query.KeptTicks;
import dev.offstage.history.internal.query.StateDiff;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Resimulates kept ticks, reports each system, command or listener that ran, and puts the world back. */
final class Tracer implements Trace.Observer {
    private static final int DIFFERENCES_NAMED = 3;

    private final Kernel kernel;
    private final InputLog input;
    private final World world;
    private final KeptTicks kept;
    private final long from;
    private final long to;
    private final FrozenImage start;
    private final FrozenImage end;
    private final List<InputEntry> entries;
    private final Consumer<Cause> listener;

    /** The writer whose turn it is. Its tick is known only once the turn is over. */
    private Cause running;

    /** Set if the ticks run under the game's own strategy, where nothing tells its systems apart. */
    private @Nullable String unnamedSystems;

    Tracer(Kernel kernel, KeptTicks kept, long from, long to, Consumer<Cause> listener) {
        kernel.activity().requireBetweenTicks("run a tick again");
        kernel.input().requireRealPlay("run a tick again");
        this.kernel = kernel;
        this.kept = kept;
        this.from = from;
        this.to = to;
        this.listener = listener;
        input = kernel.input();
        world = kernel.entities().world();
        start = kept.imageAt(from);
        end = kept.imageAt(to);
        entries = kept.line().path().between(from, to);
        running = plain(Cause.Kind.TIME, "time passing");
    }

    /** Returns how the result differs from the record. */
    List<Difference> run() {
        AnnouncingStrategy strategy = new AnnouncingStrategy(world, kernel.trace());
        boolean announced = strategy.isLikeTheGames() || comesOutRight(strategy);
        unnamedSystems = announced ? null : "one of those that " + strategy.nameOfTheGames() + " runs";
        Runnable tick = announced ? strategy::tick : world::process;
        return kernel.resimulation().discard(() -> {
            goToStart();
            kernel.trace().observe(this);
            try {
                runInput(tick);
            } finally {
                kernel.trace().observe(null);
            }
            finishTurn();
            List<Difference> differences = compareWithRecord();
            if (!differences.isEmpty()) {
                kernel.engine().restore(end);
                running = plain(Cause.Kind.UNEXPLAINED, explain(differences));
                finishTurn();
            }
            return differences;
        });
    }

    /** Whether the game's own strategy amounts to running its systems in order, on these ticks. */
    private boolean comesOutRight(AnnouncingStrategy strategy) {
        try {
            return kernel.resimulation().discard(() -> {
                goToStart();
                runInput(strategy::tick);
                return compareWithRecord().isEmpty();
            });
        } catch (RuntimeException needsItsOwnStrategy) {
            return false;
        }
    }

    private void goToStart() {
        kernel.engine().restore(start);
        input.moveTo(kept.line().path().at(from));
    }

    /** A change that was not input cannot be made again. It is passed over, and shows in the comparison if it matters. */
    private void runInput(Runnable tick) {
        InputRunner runner = input.runner(entries, tick);
        for (runner.applyEdits(); runner.isBlocked() || input.tick() < to; runner.applyEdits()) {
            if (runner.isBlocked()) {
                runner.skip();
            } else {
                runner.leap(to);
            }
        }
    }

    private List<Difference> compareWithRecord() {
        return StateDiff.ofRuns(kernel, kernel.engine().freeze(), end);
    }

    private String explain(List<Difference> differences) {
        String named = differences.stream()
                .limit(DIFFERENCES_NAMED)
                .map(Difference::toString)
                .collect(joining("; "));
        int more = differences.size() - DIFFERENCES_NAMED;
        String reason = entries.stream()
                .filter(entry -> entry.kind() == InputEntry.Kind.BREAK)
                .findFirst()
                .map(Tracer::explainBreak)
                .orElse("Either the world was changed between ticks by something that is not input, or the game is"
                        + " not deterministic: SyncTest finds out where.");
        return "Running " + (to == from + 1 ? "tick " + to : "ticks " + (from + 1) + " to " + to)
                + " again differs from the record (now / recorded): " + named
                + (more > 0 ? "; and " + more + " more" : "")
                + ". " + reason;
    }

    private static String explainBreak(InputEntry entry) {
        return entry.threw()
                ? "An exception cut tick " + entry.tick() + " short."
                : "After tick " + entry.tick() + ", the world was changed by something that is not input, such as an"
                        + " undoable edit. Make that change with simulation.input().apply(...) to have it named.";
    }

    @Override
    public void begin(Trace.Writer writer, Object what, int entity, int other) {
        finishTurn();
        IdAllocator ids = kernel.entities().allocator();
        if (what instanceof PlayerCommand command) {
            running = of(input.tick(), command);
        } else if (writer == Trace.Writer.SYSTEM && unnamedSystems != null) {
            running = plain(Cause.Kind.SYSTEM, unnamedSystems);
        } else {
            running = new Cause(
                    0,
                    Cause.Kind.valueOf(writer.name()),
                    nameOf(writer, what),
                    entity < 0 ? 0 : ids.stableId(entity),
                    other < 0 ? 0 : ids.stableId(other),
                    -1,
                    writer == Trace.Writer.EDIT ? (Edit) what : null);
        }
    }

    static Cause of(long tick, PlayerCommand command) {
        Object edit = command.edit();
        return new Cause(
                tick,
                Cause.Kind.COMMAND,
                nameOfEdit(edit),
                0,
                0,
                command.player(),
                edit instanceof Edit kept ? kept : null);
    }

    private static String nameOf(Trace.Writer writer, Object what) {
        return switch (writer) {
            case SYSTEM -> simpleName(what);
            case EDIT -> nameOfEdit(what);
            case STEP -> what instanceof Phase ? "a step of the " + what + " phase" : what.toString();
            case ALARM, THRESHOLD -> keyIn(what.toString());
            default -> what.toString();
        };
    }

    /** From a label such as {@code alarm 'raid'}. */
    private static String keyIn(String label) {
        return label.substring(label.indexOf('\'') + 1, label.length() - 1);
    }

    /** One with no {@code toString} of its own goes by its class, or a lambda by the class that it was written in. */
    private static String nameOfEdit(Object edit) {
        String text = String.valueOf(edit);
        return text.startsWith(edit.getClass().getName() + "@")
                ? simpleName(edit).replaceFirst("\\$\\$Lambda.*", "'s lambda")
                : text;
    }

    private static String simpleName(Object object) {
        Class<?> type = object.getClass();
        return type.isAnonymousClass()
                ? type.getName().substring(type.getName().lastIndexOf('.') + 1)
                : type.getSimpleName();
    }

    private static Cause plain(Cause.Kind kind, String name) {
        return new Cause(0, kind, name, 0, 0, -1, null);
    }

    private void finishTurn() {
        Cause it = running;
        listener.accept(
                new Cause(input.tick(), it.kind(), it.name(), it.entity(), it.other(), it.player(), it.command()));
    }
}
