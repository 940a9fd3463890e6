package dev.offstage.core.internal.audit;

import dev.offstage.core.Simulation;
import dev.offstage.core.internal.classes.GameClasses;
import dev.offstage.core.internal.classes.Initialization;
import dev.offstage.core.internal.graph.Freezer;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.ValueKind;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.UndeclaredState;
import dev.offstage.core.internal.types.Machinery;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.ObjectWalk;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.Rules;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Watches the static fields of the game's classes that no table records. */
@SuppressWarnings("ReferenceEquality")
final class StaticFields {
    /** A field that has changed, and by which tick. */
    record Change(Field field, long tick) {}

    private static final class Watch {
        final Member member;

        @Nullable
        Object last;

        Watch(Member member) {
            this.member = member;
        }

        Class<?> owner() {
            return member.field().getDeclaringClass();
        }
    }

    /** Stands for one of Kotlin's lazy values before it is made, which is no change. */
    private static final Object UNREAD = new Object();

    private final Model model;
    private final Catalog catalog;
    private final GameClasses game;
    private final List<Watch> watches = new ArrayList<>();
    private final List<Change> changes = new ArrayList<>();
    private final Set<Class<?>> classesSeen = new HashSet<>();

    StaticFields(Model model) {
        this.model = model;
        catalog = model.catalog();
        game = new GameClasses(model, List.of());
        UndeclaredState undeclared = model.tracking().undeclared();
        undeclared.systems().stream()
                .filter(system -> !undeclared.holdsState(system))
                .forEach(system -> classesSeen.add(system.getClass()));
        sample();
    }

    List<Change> changes() {
        return changes;
    }

    /** The static fields of all the game's classes that have been used so far. */
    Stream<Field> all() {
        return classesSeen.stream().flatMap(type -> Member.staticsOf(type).stream());
    }

    void sample() {
        model.beginReading();
        model.components().forEach(table -> game.addSeed(table.type()));
        game.all().forEach(this::watch);
        watches.removeIf(watch -> {
            Object before = watch.last;
            watch.last = copy(watch);
            return watch.last != before
                    && before != UNREAD
                    && !isTracked(watch)
                    && changes.add(new Change(
                            watch.member.field(),
                            model.world().getSystem(Simulation.class).tick()));
        });
    }

    /** A class that the game has not used yet is left for later. */
    private void watch(Class<?> type) {
        if (classesSeen.contains(type) || Initialization.of(type) == Initialization.NOT_YET) {
            return;
        }
        classesSeen.add(type);
        for (Member member : Member.of(Member.staticsOf(type), catalog.rules())) {
            if (!isNoState(member.type())
                    && !model.tracking().undeclared().staticObjects().isScratch(member.field())) {
                Watch watch = new Watch(member);
                watch.last = copy(watch);
                watches.add(watch);
            }
        }
    }

    private static boolean isNoState(Class<?> type) {
        return Rules.isInfrastructure(type)
                || Machinery.isMachinery(type)
                || Machinery.isAsset(type)
                || Machinery.isListener(type);
    }

    /** A frozen copy. Of a value that cannot be copied, a number that changes with it. */
    private @Nullable Object copy(Watch watch) {
        Object value = watch.member.get(watch.owner());
        if (value == null || watch.member.treatment() != Treatment.COPIED) {
            return value;
        } else if (isUnreadLazy(value)) {
            return UNREAD;
        }
        // A singleton is shared, as a constant of its own class, and may change all the same.
        boolean singleton = watch.owner() == value.getClass()
                && watch.member.isFinal()
                && !catalog.sharedObjects().isTracked(value)
                && catalog.kindOf(value.getClass()) instanceof ValueKind.Mutable;
        try {
            return singleton
                    ? model.freezer().freezeTracked(value, watch.last)
                    : model.freezer().freeze(value, watch.last, null, Freezer.Origins.NONE);
        } catch (Refusal opaque) {
            Long fingerprint = ObjectWalk.fingerprint(value, catalog.rules());
            return fingerprint.equals(watch.last) ? watch.last : fingerprint;
        }
    }

    private static boolean isUnreadLazy(Object value) {
        return Vendor.of(value.getClass()) == Vendor.KOTLIN
                && Member.fieldsOf(value.getClass()).stream()
                        .filter(field -> field.getName().equals("_value"))
                        .map(field -> Member.read(field, value))
                        .anyMatch(it -> it != null && it.getClass().getName().equals("kotlin.UNINITIALIZED_VALUE"));
    }

    /** Whether it is an unmodifiable view that shows what a recorded field beside it holds. */
    private boolean isViewOfRecorded(Watch watch, Object value) {
        UndeclaredState undeclared = model.tracking().undeclared();
        return catalog.kindOf(value.getClass()) instanceof ValueKind.Unsupported view
                && view.ifImmutable() != null
                && Member.staticsOf(watch.owner()).stream().anyMatch(field -> {
                    Object other = Member.read(field, null);
                    return other != value && value.equals(other) && undeclared.isRecordedStatic(field, other);
                });
    }

    /** A getter cannot be seen through, so a field counts as tracked for as long as one returns its value. */
    private boolean isTracked(Watch watch) {
        Field field = watch.member.field();
        Object value = watch.member.get(watch.owner());
        if (model.tracked().stream()
                        .anyMatch(table ->
                                field.equals(model.tracking().undeclared().staticFieldOf(table)))
                || model.tracking().isReturnedByGetter(value)) {
            return true;
        }
        return value != null
                && watch.member.isFinal()
                && (catalog.sharedObjects().isTracked(value) || isViewOfRecorded(watch, value));
    }
}
