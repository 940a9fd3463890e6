package dev.offstage.history.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.Core;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.audit.Note;
import dev.offstage.core.internal.audit.StateAudit;
import dev.offstage.history.check.Finding.Kind;
import dev.offstage.history.save.Saves;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Lists, all at once, how a game's state is treated and what history or saves would miss. Start it, play for a while,
 * and print it. It slows every tick until it is stopped, and needs only the {@link Core} plugin. Use it on
 * the world's thread; a world without core is refused with an {@link OffstageException}.
 *
 * <p>It watches the statics of the classes that the game's systems and components lead to, such as Kotlin's objects. It
 * cannot see those of other libraries, or of a class that only reflection reaches. It finds reads of the clock and the
 * keyboard in class files, so not on Android.
 */
public final class Audit {
    private final Saves saves;
    private final World world;
    private final StateAudit state;

    private Audit(World world, Kernel kernel, Saves saves) {
        this.world = world;
        this.saves = saves;
        state = new StateAudit(kernel);
    }

    /** Starts to watch the static fields of the game's classes. */
    public static Audit start(World world) {
        return start(world, Saves.builder("audit").build());
    }

    /** The same, for a game whose saves {@link Saves.Builder#allow allow} further classes. */
    public static Audit start(World world, Saves saves) {
        Kernel kernel = world.getSystem(Kernel.class);
        if (kernel == null) {
            throw new OffstageException("Cannot audit a world without Offstage. Add Core or History to it.");
        }
        return new Audit(world, kernel, saves);
    }

    /** Stops watching, so that ticks are as quick as before. What it has seen so far stays in its findings. */
    public void stop() {
        state.stop();
    }

    /** Everything, problems first. Values are judged as they are now, so ask in the thick of the game, between ticks. */
    public List<Finding> findings() {
        return findings(new HashMap<>());
    }

    /** @param fixes takes the lines of configuration for each finding */
    private List<Finding> findings(Map<Finding, String> fixes) {
        Map<String, Finding> found = new TreeMap<>();
        Function<Kind, Consumer<Note>> as = kind -> note -> {
            Finding finding = new Finding(kind, note.path(), note.detail());
            found.putIfAbsent(kind + note.path(), finding);
            fixes.put(finding, note.fix());
        };
        state.findUnrecorded(as.apply(Kind.UNRECORDED));
        state.findInValues(as.apply(Kind.UNRECORDABLE), as.apply(Kind.ALIASED));
        state.findOutsideReads(as.apply(Kind.NONDETERMINISTIC));
        state.listTreatments(as.apply(Kind.TREATMENT));
        saves.problems(world).forEach((path, detail) -> {
            if (!found.containsKey(Kind.UNRECORDABLE + path) && !found.containsKey(Kind.UNRECORDED + path)) {
                as.apply(Kind.UNSAVABLE).accept(state.ofUnsavable(path, detail));
            }
        });
        return List.copyOf(found.values().stream()
                .sorted(Comparator.comparing(Finding::kind))
                .collect(toList()));
    }

    /** The findings that call for a change. A test can assert that there are none. */
    public List<Finding> problems() {
        return List.copyOf(findings().stream()
                .filter(finding -> finding.kind() != Kind.TREATMENT)
                .collect(toList()));
    }

    /**
     * Java statements that fix the {@link #problems}, to paste into {@code Core.builder().state(state -> { ... })}. A
     * problem whose fix takes a decision is a comment. Empty if there is none.
     */
    public String configuration() {
        Map<Finding, String> fixes = new HashMap<>();
        return configuration(findings(fixes), fixes);
    }

    private static String configuration(List<Finding> findings, Map<Finding, String> fixes) {
        return findings.stream()
                .filter(finding -> finding.kind() != Kind.TREATMENT)
                .flatMap(finding ->
                        Arrays.stream(requireNonNull(fixes.get(finding)).split("\n", -1)))
                .distinct()
                .collect(Collectors.joining("\n"));
    }

    /** The findings, a line each, and then the {@link #configuration}. */
    @Override
    public String toString() {
        Map<Finding, String> fixes = new HashMap<>();
        List<Finding> findings = findings(fixes);
        String configuration = configuration(findings, fixes);
        return findings.stream().map(Finding::toString).collect(Collectors.joining("\n"))
                + (configuration.isEmpty() ? "" : "\n\nFor Core.builder().state(state -> { ... }):\n" + configuration);
    }
}
