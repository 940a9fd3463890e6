package dev.offstage.history.check;

import static java.util.stream.Collectors.toList;

import dev.offstage.core.Simulation;
import dev.offstage.core.internal.graph.Freezer.Origins;
import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackableTypes;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.table.Tracking;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.history.internal.classes.GameClasses;
import dev.offstage.history.internal.classes.Initialization;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Watches the fields that no table records: those of the game's systems, and the statics of all its classes. */
@SuppressWarnings("ReferenceEquality")
final class LooseState {
    /** A field that has changed, and every other that holds the same object. */
    record Change(Finding finding, String fix) {}

    private static final class Watch {
        final Member member;
        /** For a static field, its class. */
        final Object owner;

        @Nullable
        Object last;
        /** When it was seen to change, and what it held then. */
        long tick;

        @Nullable
        Object value;

        Watch(Member member, Object owner) {
            this.member = member;
            this.owner = owner;
        }

        String path() {
            return (owner instanceof Class<?> type ? type : owner.getClass()).getSimpleName() + "." + member.name();
        }
    }

    private final Model model;
    private final Catalog catalog;
    private final GameClasses game;
    private final List<Watch> watches = new ArrayList<>();
    private final List<Watch> changed = new ArrayList<>();
    private final Set<Class<?>> classesSeen = new HashSet<>();

    LooseState(Model model) {
        this.model = model;
        catalog = model.catalog();
        game = new GameClasses(model, List.of());
        model.tracking().undeclared().systems().stream()
                .filter(model.tracking().undeclared()::holdsState)
                .forEach(system -> watch(system, Tracking.ownFields(system.getClass())));
        sample();
    }

    void sample() {
        model.beginReading();
        model.components().forEach(table -> game.addSeed(table.type()));
        game.all().forEach(type -> watchStatics(type, Object.class));
        game.mentionedMaths().forEach(type -> watchStatics(type, Random.class));
        watches.removeIf(watch -> {
            Object before = watch.last;
            watch.last = copy(watch);
            if (watch.last == before || isTracked(watch)) {
                return false;
            }
            watch.tick = model.world().getSystem(Simulation.class).tick();
            watch.value = watch.last instanceof Graph ? watch.member.get(watch.owner) : null;
            return changed.add(watch);
        });
    }

    /** A class that the game has not used yet is left for later. */
    private void watchStatics(Class<?> type, Class<?> ofType) {
        if (!classesSeen.contains(type)
                && (ofType != Object.class || Initialization.of(type) != Initialization.NOT_YET)) {
            classesSeen.add(type);
            watch(
                    type,
                    Member.staticsOf(type).stream()
                            .filter(field -> ofType == Object.class || ofType.isAssignableFrom(field.getType()))
                            .collect(toList()));
        }
    }

    private void watch(Object owner, List<Field> fields) {
        List<Field> open = fields.stream()
                .filter(field -> Member.isOpen(field.getDeclaringClass()))
                .collect(toList());
        for (Member member : Member.of(open, catalog.rules())) {
            Watch watch = new Watch(member, owner);
            watch.last = copy(watch);
            watches.add(watch);
        }
    }

    /** A frozen copy; or the object itself, so that at least its replacement shows. */
    private @Nullable Object copy(Watch watch) {
        Object value = watch.member.get(watch.owner);
        if (value == null || watch.member.treatment() != Treatment.COPIED) {
            return value;
        }
        // A singleton is shared, as a constant of its own class, and may change all the same.
        boolean singleton = watch.owner == value.getClass()
                && watch.member.isFinal()
                && !catalog.sharedObjects().isTracked(value);
        try {
            return singleton
                    ? model.freezer().freezeTracked(value, watch.last)
                    : model.freezer().freeze(value, watch.last, watch.owner, Origins.NONE);
        } catch (Refusal opaque) {
            return value;
        }
    }

    /** A getter cannot be seen through, so a field counts as tracked for as long as one returns its value. */
    private boolean isTracked(Watch watch) {
        Object value = watch.member.get(watch.owner);
        for (TrackedTable table : model.tracked()) {
            table.refresh();
            if (table.isBoxed()
                    && Objects.equals(table.schema().members().get(0).get(table.instance(Table.NO_ENTITY)), value)) {
                return true;
            }
        }
        return model.tracking().isTracked(watch.owner, watch.member.field())
                || (value != null
                        && watch.member.isFinal()
                        && catalog.sharedObjects().isTracked(value));
    }

    /** One for each object, however many fields hold it. */
    List<Change> changes() {
        IdentityHashMap<Object, List<Watch>> byObject = new IdentityHashMap<>();
        List<List<Watch>> groups = new ArrayList<>();
        for (Watch watch : changed) {
            List<Watch> holders =
                    byObject.computeIfAbsent(watch.value != null ? watch.value : watch, unused -> new ArrayList<>());
            if (holders.isEmpty()) {
                groups.add(holders);
            }
            holders.add(watch);
        }
        return groups.stream().map(this::describe).collect(toList());
    }

    private Change describe(List<Watch> holders) {
        Watch watch = holders.get(0);
        Field field = watch.member.field();

        String others = holders.stream().skip(1).map(Watch::path).collect(Collectors.joining(", "));
        String advice;
        String fix;
        if (watch.owner instanceof Class && new TrackableTypes(catalog).isTrackable(field.getGenericType())) {
            advice = "name it in trackStatics, or mark it derived if no logic depends on it";
            fix = Configuration.call("trackStatics", field);
        } else {
            advice = "mark it derived if no logic depends on it, or else track it by name";
            fix = holders.stream()
                    .map(it -> Configuration.call("derived", it.member.field()))
                    .collect(Collectors.joining("\n"));
        }
        String detail = (others.isEmpty() ? "" : "(held by " + others + " too) ") + "changed by tick " + watch.tick
                + " and does not rewind: " + advice;
        return new Change(new Finding(Finding.Kind.UNRECORDED, watch.path(), detail), fix);
    }
}
