package dev.offstage.core.internal.save.names;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.graph.Freezer;
import dev.offstage.core.internal.graph.FrozenValue;
import dev.offstage.core.internal.graph.OwnLambda;
import dev.offstage.core.internal.shape.ValueKind;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.SavedNames;
import dev.offstage.core.internal.types.SharedObjects;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds names for the constants, shared objects and lambdas of one {@link SurveyWalk}. The writer refuses what gets none. */
final class KeyFinder {
    /** The game's classes around a value. */
    interface Holders {
        /** The innermost that passes the test, or null. */
        @Nullable
        Class<?> find(Predicate<Class<?>> test);
    }

    private static final @Nullable Object[] NOTHING = {};

    private final Model model;
    private final ConstantIndex constants;
    private final InitialLambdas initials;
    private final SurveyResults results;
    private final Set<Class<?>> searched = new HashSet<>();
    private @Nullable SystemKeys systemKeys;

    KeyFinder(Model model, ConstantIndex constants, InitialLambdas initials, SurveyResults results) {
        this.model = model;
        this.constants = constants;
        this.initials = initials;
        this.results = results;
    }

    /** Notes the constants that are of exactly this class. */
    void findConstants(Class<?> type) {
        if (searched.add(type)) {
            constants.find(type, results.constants);
        }
    }

    /**
     * Names a shared object or a frozen lambda, and returns the captured values that will be saved with it.
     *
     * @param table that of the row which leads to it, if one does
     */
    @Nullable
    Object[] name(Object value, Holders holders, @Nullable ObjectTable table, int entity) {
        Object identity = value instanceof FrozenValue frozen ? frozen.identity() : value;
        if (results.lambdas.containsKey(identity)) {
            return NOTHING;
        }
        Object live = value instanceof FrozenValue frozen ? frozen.origin() : value;
        Object owner = value instanceof OwnLambda ? requireNonNull(table).instance(entity) : null;
        if (value instanceof OwnLambda own) {
            live = own.bindTo(requireNonNull(owner));
        } else if (live != null && findKey(live)) {
            return NOTHING;
        }
        if (live != null && !InitialLambdas.isNameless(live)) {
            return NOTHING;
        }
        try {
            Namer.Lambda initial = findInitial(value, live, owner, holders, table);
            if (initial != null) {
                results.lambdas.put(identity, initial);
                return initial.captured();
            }
        } catch (Refusal refusal) {
            results.refusals.put(identity, refusal);
        }
        return NOTHING;
    }

    private boolean findKey(Object shared) {
        if (results.askedKeys.containsKey(shared) || results.fieldKeys.containsKey(shared)) {
            return true;
        }
        String key = model.catalog().sharedObjects().savedKeyOf(shared);
        if (key != null) {
            results.askedKeys.put(shared, key);
            return true;
        }
        findConstants(shared.getClass());
        String constant = results.constants.get(shared);
        if (systemKeys == null) {
            systemKeys = new SystemKeys(model.tracking().undeclared());
        }
        key = constant != null && !Constants.isElement(constant)
                ? SharedObjects.CONSTANT + constant
                : systemKeys.keyOf(shared);
        if (key != null) {
            results.fieldKeys.put(shared, key);
        }
        return key != null;
    }

    /** Null unless one of the objects around it makes its like in an initializer. */
    private Namer.@Nullable Lambda findInitial(
            Object value, @Nullable Object live, @Nullable Object owner, Holders holders, @Nullable ObjectTable table) {
        Class<?> type = value instanceof FrozenValue frozen
                ? frozen.shape().type
                : requireNonNull(live).getClass();
        Class<?> holder = holders.find(it -> InitialLambdas.pathOf(type, live, initials.ofNew(it)) != null);
        if (holder != null) {
            String path = requireNonNull(InitialLambdas.pathOf(type, live, initials.ofNew(holder)));
            return new Namer.Lambda(SavedNames.of(holder), path, captured(value, live, owner));
        } else if (table == null) {
            return null;
        }
        Map<String, Object> candidates = table instanceof TrackedTable tracked
                ? initials.ofTracked(tracked)
                : initials.ofNew(table.schema().type());
        String path = InitialLambdas.pathOf(type, live, candidates);
        return path == null ? null : new Namer.Lambda(table.name(), path, captured(value, live, owner));
    }

    /** Frozen, since a lambda that is held by reference may have captured something that changes. */
    private @Nullable Object[] captured(Object value, @Nullable Object live, @Nullable Object owner) {
        if (value instanceof FrozenValue frozen) {
            return frozen.children();
        } else if (live != null && model.catalog().kindOf(live.getClass()) instanceof ValueKind.Lambda own) {
            Object frozen = model.freezer()
                    .freeze(own.shape().takeApart(live).children(), null, owner, Freezer.Origins.BELOW_ROOT);
            return ((FrozenValue) requireNonNull(FrozenValue.of(frozen))).children();
        }
        return NOTHING;
    }
}
