package dev.offstage.core.internal.save.names;

import static java.util.Objects.requireNonNull;

import com.artemis.Component;
import com.artemis.annotations.Transient;
import dev.offstage.core.internal.graph.FrozenValue;
import dev.offstage.core.internal.graph.Leaves;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.shape.LambdaShape;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.types.ComponentRef;
import dev.offstage.core.internal.types.HeldReference;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.types.Vendor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One walk through the values of a capture, on the world's thread and while the world is still as it was captured. It
 * asks the world and the game's code all that a writer would, and notes the answers in {@link SurveyResults}.
 */
@SuppressWarnings("ReferenceEquality")
final class SurveyWalk {
    /** A part of the walk. It is plain if it has met nothing that takes an answer. */
    static final class Area {
        boolean plain = true;
    }

    private record Visit(
            Object value, Treatment treatment, @Nullable Visit parent) {
        Class<?> type() {
            return value instanceof FrozenValue frozen ? frozen.shape().type : value.getClass();
        }
    }

    private final SurveyResults results;
    private final Model model;
    private final Catalog catalog;
    private final PlainClasses classes;
    private final KeyFinder keyFinder;
    private final Deque<Visit> steps = new ArrayDeque<>();

    /** Where each object was first looked into. */
    private final IdentityHashMap<Object, Area> visited = new IdentityHashMap<>();

    private Area area = new Area();
    private @Nullable ObjectTable table;
    private int entity;

    SurveyWalk(Model model, PlainClasses classes, KeyFinder keyFinder, SurveyResults results) {
        this.model = model;
        this.classes = classes;
        this.keyFinder = keyFinder;
        this.results = results;
        catalog = model.catalog();
    }

    /** Whether it was plain is known once the next begins, or the walk is over. */
    Area beginArea() {
        area = new Area();
        return area;
    }

    /** Walks what a field of an entity's row holds, or without a table a live value. */
    void walk(@Nullable Object value, Treatment treatment, @Nullable ObjectTable table, int entity) {
        this.table = table;
        this.entity = entity;
        boolean live = value != null
                && !(value instanceof FrozenValue || value instanceof HeldReference || value instanceof ComponentRef);
        if (live && treatment != Treatment.SHARED && classes.holdsOnlyPlainData(requireNonNull(value))) {
            return;
        }
        push(value, treatment, null);
        for (Visit step = steps.poll(); step != null; step = steps.poll()) {
            visit(step);
        }
    }

    private void push(@Nullable Object value, Treatment treatment, @Nullable Visit parent) {
        if (value instanceof HeldReference held) {
            steps.push(new Visit(held.object(), Treatment.SHARED, parent));
        } else if (value instanceof ComponentRef ref) {
            noteComponent(value, ref, parent);
        } else if (value instanceof FrozenValue
                || (value != null && value != FrozenValue.OWNER && !Leaves.isAtom(value))) {
            steps.push(new Visit(value, treatment, parent));
        }
    }

    private void visit(Visit step) {
        FrozenValue frozen = step.value instanceof FrozenValue it ? it : null;
        Object live = frozen != null ? frozen.origin() : step.value;
        boolean tracked = step.parent == null && table instanceof TrackedTable it && it.boxedObject() != null;
        if (live != null && !tracked && catalog.sharedObjects().isShared(live)) {
            return; // a detached catalog has its key
        }
        Object identity = frozen != null ? frozen.identity() : step.value;
        if (frozen != null
                ? frozen.shape() instanceof LambdaShape
                : model.leaves().isShared(identity, step.treatment)) {
            area.plain = false;
            for (Object captured : keyFinder.name(step.value, test -> findHolder(step, test), table, entity)) {
                push(captured, Treatment.COPIED, step);
            }
            return;
        }
        if (frozen == null && live instanceof Component) {
            area.plain = false; // an entity may be given it, or lose it
            ComponentRef ref = catalog.refTo(live);
            if (ref != null) {
                noteComponent(live, ref, step.parent);
                return;
            }
        } else if (frozen != null && live != null && frozen.shape().hasSettings(live)) {
            noteSettings(live, frozen.shape());
        }
        PlainClasses.Inside inside = classes.inside(step.type());
        if (!inside.isPlain() && isFirstVisit(identity)) {
            pushChildren(step, inside);
        }
    }

    private boolean isFirstVisit(Object identity) {
        Area earlier = visited.putIfAbsent(identity, area);
        area.plain &= earlier == null || earlier.plain;
        return earlier == null;
    }

    /** The last first, so that they are visited in the order in which they are written. */
    private void pushChildren(Visit step, PlainClasses.Inside inside) {
        if (!(step.value instanceof FrozenValue) && !inside.fields().isEmpty()) {
            for (int i = inside.fields().size() - 1; i >= 0; i--) {
                Member field = inside.fields().get(i);
                push(field.get(step.value), field.treatment(), step);
            }
            return;
        }
        ValueShape shape = requireNonNull(catalog.shapeOf(step.type()));
        @Nullable
        Object[] children = step.value instanceof FrozenValue frozen
                ? frozen.children()
                : shape.takeApart(step.value).children();
        for (int i = children.length - 1; i >= 0; i--) {
            push(children[i], shape.treatment(i), step);
        }
    }

    private @Nullable Class<?> findHolder(Visit step, Predicate<Class<?>> test) {
        for (Visit around = step.parent; around != null; around = around.parent) {
            Class<?> type = around.type();
            if (catalog.shapeOf(type) instanceof FieldsShape && !Vendor.isCollectionLibrary(type) && test.test(type)) {
                return type;
            }
        }
        return null;
    }

    /** A save has no table for a transient component, so whatever holds one is saved with a copy. */
    private void noteComponent(Object held, ComponentRef ref, @Nullable Visit parent) {
        if (!ref.store().type().isAnnotationPresent(Transient.class)) {
            if (held != ref) {
                results.components.put(held, ref);
            }
            return;
        }
        area.plain = false;
        if (ref.store().field() != null) {
            return;
        }
        Component component = (Component) requireNonNull(ref.store().find(ref.entity()));
        Object copy = results.components.get(component);
        if (copy == null) {
            copy = frozenCopy(component);
            results.components.put(component, copy);
            push(copy, Treatment.COPIED, parent);
        }
        results.components.put(held, copy);
    }

    private FrozenValue frozenCopy(Component component) {
        try {
            return (FrozenValue) requireNonNull(FrozenValue.of(model.freezer().freezeComponent(component)));
        } catch (Refusal refusal) {
            throw refusal.at(component.getClass().getSimpleName());
        }
    }

    private void noteSettings(Object live, ValueShape shape) {
        area.plain = false;
        try {
            results.settings.put(live, shape.takeApart(live).bits());
        } catch (Refusal refusal) {
            results.refusals.put(live, refusal);
        }
    }
}
