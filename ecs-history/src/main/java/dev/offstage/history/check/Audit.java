package dev.offstage.history.check;

import static java.util.stream.Collectors.toList;

import com.artemis.BaseSystem;
import com.artemis.ComponentType;
import com.artemis.World;
import com.artemis.annotations.Transient;
import dev.offstage.OffstageException;
import dev.offstage.core.Core;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.TrackableTypes;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.table.Tracking;
import dev.offstage.core.internal.table.UndeclaredState;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.types.Vendor;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.history.check.Finding.Kind;
import dev.offstage.history.save.Saves;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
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
    private final Activity activity;
    private final Entities entities;
    private final Model model;
    private final Runnable sample;
    private final Saves saves;
    private final StaticFields statics;

    private Audit(Kernel kernel, Saves saves) {
        activity = kernel.activity();
        entities = kernel.entities();
        this.saves = saves;
        model = kernel.engine().model();
        statics = new StaticFields(model);
        sample = statics::sample;
        activity.afterTick(sample);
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
        return new Audit(kernel, saves);
    }

    /** Stops watching, so that ticks are as quick as before. What it has seen so far stays in its findings. */
    public void stop() {
        activity.removeAfterTick(sample);
    }

    /** Everything, problems first. Values are judged as they are now, so ask in the thick of the game, between ticks. */
    public List<Finding> findings() {
        return findings(new HashMap<>());
    }

    /** @param fixes takes the line of configuration for each finding that has one */
    private List<Finding> findings(Map<Finding, String> fixes) {
        activity.requireBetweenTicks("audit");
        entities.settle();
        statics.sample();
        Map<String, Finding> found = new TreeMap<>();
        Consumer<Finding> add = finding -> found.putIfAbsent(finding.kind() + finding.path(), finding);
        BiConsumer<Finding, String> addWithFix = (finding, fix) -> {
            add.accept(finding);
            fixes.put(finding, fix);
        };
        statics.changes().forEach(change -> describe(change, addWithFix));
        RecordedValues.inspect(entities, model, addWithFix);
        OutsideReads.find(model, add);
        model.components().forEach(table -> describe(table, add));
        model.tracked().forEach(table -> describe(table, add));
        describeDerivedTypes(add);
        describeSystems(add);
        saves.problems(entities.world()).forEach((path, detail) -> {
            if (!found.containsKey(Kind.UNRECORDABLE + path) && !found.containsKey(Kind.UNRECORDED + path)) {
                Finding finding = new Finding(Kind.UNSAVABLE, path, detail);
                addWithFix.accept(finding, Configuration.forUnsavable(finding, statics.all()));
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
                .flatMap(finding -> Arrays.stream(fixes.getOrDefault(finding, Configuration.comment(finding))
                        .split("\n", -1)))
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

    private void describe(StaticFields.Change change, BiConsumer<Finding, String> add) {
        Field field = change.field();
        boolean trackable = new TrackableTypes(model.catalog()).isTrackable(field.getGenericType());
        Finding finding = new Finding(
                Kind.UNRECORDED,
                field.getDeclaringClass().getSimpleName() + "." + field.getName(),
                "changed by tick " + change.tick() + " and does not rewind: "
                        + (trackable ? "name it in trackStatics" : "move it into a system")
                        + ", or mark it derived if no logic depends on it");
        add.accept(finding, trackable ? Configuration.trackStatic(field) : Configuration.comment(finding));
    }

    private void describeSystems(Consumer<Finding> add) {
        UndeclaredState undeclared = model.tracking().undeclared();
        for (BaseSystem system : undeclared.systems()) {
            String name = system.getClass().getSimpleName();
            if (!undeclared.holdsState(system)) {
                add.accept(new Finding(Kind.TREATMENT, name, "presents or is derived: its fields do not rewind"));
                continue;
            }
            Tracking.ownFields(system.getClass()).stream()
                    .filter(field -> !field.getType().isPrimitive() && !undeclared.isState(field))
                    .forEach(field ->
                            add.accept(new Finding(Kind.TREATMENT, name + "." + field.getName(), "is left alone")));
        }
    }

    private void describe(ObjectTable table, Consumer<Finding> add) {
        boolean isGames = table instanceof TrackedTable tracked
                ? !tracked.role().isOffstages()
                        && (tracked.isInDigest()
                                || !tracked.isBoxed()
                                || tracked.name().contains("#"))
                : Vendor.of(table.schema().type()) != Vendor.OFFSTAGE;
        if (!isGames) {
            return;
        }
        boolean unsaved = table.schema().type().isAnnotationPresent(Transient.class);
        for (Member member : table.schema().members()) {
            String how = switch (member.treatment()) {
                case IMMUTABLE -> "is immutable: kept by reference";
                case SHARED -> "is shared: kept by reference, and never looked into";
                case FOREIGN -> "is foreign: reached through hooks";
                default -> "is copied";
            };
            boolean saved = !unsaved && member.isSaved();
            how += table instanceof TrackedTable tracked && !tracked.isInDigest() ? ", in no digest" : "";
            add.accept(new Finding(
                    Kind.TREATMENT, table.label() + "." + member.name(), how + (saved ? "" : ", not saved")));
        }
        for (Field field : Member.fieldsOf(table.schema().type())) {
            if (model.catalog().rules().of(field) == Treatment.DERIVED) {
                add.accept(new Finding(Kind.TREATMENT, table.label() + "." + field.getName(), "is derived: skipped"));
            }
        }
    }

    private void describeDerivedTypes(Consumer<Finding> add) {
        for (ComponentType type : entities.world().getComponentManager().getComponentTypes()) {
            if (model.catalog().rules().of(type.getType()) == Treatment.DERIVED) {
                add.accept(new Finding(Kind.TREATMENT, type.getType().getSimpleName(), "is derived: skipped"));
            }
        }
    }
}
