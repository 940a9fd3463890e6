package dev.offstage.history.check;

import static java.util.stream.Collectors.toList;

import com.artemis.ComponentType;
import com.artemis.World;
import com.artemis.annotations.Transient;
import dev.offstage.OffstageException;
import dev.offstage.core.Core;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.graph.Freezer.Origins;
import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.types.ComponentRef;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.history.check.Finding.Kind;
import dev.offstage.history.save.Saves;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lists, all at once, how a game's state is treated and what history or saves would miss. Start it, play for a while,
 * and print it. It slows every tick until it is stopped, and needs only the {@link Core} plugin. Use it on
 * the world's thread; a world without core is refused with an {@link OffstageException}.
 */
public final class Audit {
    private final Activity activity;
    private final Entities entities;
    private final Model model;
    private final Runnable sample;
    private final Saves saves;
    private final LooseState loose;

    private Audit(Kernel kernel, Saves saves) {
        activity = kernel.activity();
        entities = kernel.entities();
        this.saves = saves;
        model = kernel.engine().model();
        loose = new LooseState(model);
        sample = loose::sample;
        activity.afterTick(sample);
    }

    /** Starts to watch the fields of the world's systems, and the static fields of the game's classes. */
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
        loose.sample();
        Map<String, Finding> found = new TreeMap<>();
        Consumer<Finding> add = finding -> found.putIfAbsent(finding.kind() + finding.path(), finding);
        for (LooseState.Change change : loose.changes()) {
            add.accept(change.finding());
            fixes.put(change.finding(), change.fix());
        }
        IdentityHashMap<Object, String> holders = new IdentityHashMap<>();
        for (ObjectTable table : Stream.concat(model.components().stream(), model.tracked().stream())
                .collect(toList())) {
            describe(table, add);
            for (int entity : entitiesOf(table)) {
                if (entity != Table.NO_ENTITY && model.catalog().sharedObjects().isTracked(table.instance(entity))) {
                    add.accept(
                            new Finding(
                                    Kind.ALIASED,
                                    table.label(),
                                    "of entity " + entity + " is tracked as an object too,"
                                            + " which a restore parts from its entities: track the field that holds it instead"));
                }
                for (Member member : table.schema().members()) {
                    inspect(table, entity, member, holders, finding -> {
                        add.accept(finding);
                        if (finding.kind() == Kind.UNRECORDABLE
                                && !(table instanceof TrackedTable tracked && tracked.isBoxed())) {
                            fixes.put(finding, Configuration.call("shared", member.field()) + " // or derived");
                        }
                    });
                }
            }
        }
        describeDerivedTypes(add);
        saves.problems(entities.world()).forEach((path, detail) -> {
            if (!found.containsKey(Kind.UNRECORDABLE + path)) {
                add.accept(new Finding(Kind.UNSAVABLE, path, detail));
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
     * Java statements that mend the {@link #problems}, to paste into {@code Core.builder().state(state -> { ... })}. A
     * problem whose fix takes a decision is a comment. Empty if there is none.
     */
    public String configuration() {
        Map<Finding, String> fixes = new HashMap<>();
        return configuration(findings(fixes), fixes);
    }

    private static String configuration(List<Finding> findings, Map<Finding, String> fixes) {
        return findings.stream()
                .filter(finding -> finding.kind() != Kind.TREATMENT)
                .map(finding -> fixes.getOrDefault(finding, Configuration.comment(finding)))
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

    private int[] entitiesOf(ObjectTable table) {
        if (table instanceof TrackedTable tracked) {
            tracked.refresh();
            return new int[] {Table.NO_ENTITY};
        }
        return IntStream.range(
                        entities.allocator().main().first(),
                        entities.allocator().end())
                .filter(entity -> entities.isAlive(entity) && table.has(entity))
                .toArray();
    }

    private void describe(ObjectTable table, Consumer<Finding> add) {
        if (table instanceof TrackedTable tracked && tracked.role().isOffstages()) {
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
            boolean saved = !unsaved && !Modifier.isTransient(member.field().getModifiers());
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

    private void inspect(
            ObjectTable table,
            int entity,
            Member member,
            IdentityHashMap<Object, String> holders,
            Consumer<Finding> add) {
        String path = table.label() + "." + member.name();
        Object owner = table.instance(entity);
        Object value = member.get(owner);
        if (value == null || member.treatment() != Treatment.COPIED) {
            return;
        }
        try {
            if (model.freezer().freeze(value, null, owner, Origins.ALL) instanceof Graph graph) {
                // A small value in a final field is made anew with its component, so nothing else may hold it.
                boolean own = member.isFinal()
                        && table.schema().columns().stream().anyMatch(column -> column.holder() == member);
                // Entities with one instance of a component between them are one holder.
                ComponentRef first = model.catalog().refTo(owner);
                String holder =
                        (own ? path : table.label()) + " of entity " + (first == null ? entity : first.entity());
                graph.forEachChangeable(object -> {
                    String other = holders.putIfAbsent(object, holder);
                    if (other != null && !other.equals(holder) && entity != Table.NO_ENTITY) {
                        add.accept(new Finding(
                                Kind.ALIASED,
                                path,
                                "holds a " + object.getClass().getSimpleName() + " that " + other
                                        + " holds too: mark it shared if it never changes, or track it if it does"));
                    }
                });
            }
        } catch (Refusal refusal) {
            add.accept(new Finding(Kind.UNRECORDABLE, path, refusal.detail()));
        }
    }
}
