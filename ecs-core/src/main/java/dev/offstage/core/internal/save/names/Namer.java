package dev.offstage.core.internal.save.names;

import dev.offstage.core.internal.classes.GameClasses;
import dev.offstage.core.internal.graph.Freezer;
import dev.offstage.core.internal.graph.FrozenValue;
import dev.offstage.core.internal.graph.Leaves;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.types.ComponentRef;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.SavedNames;
import dev.offstage.core.internal.types.SharedObjects;
import dev.offstage.core.internal.types.Treatment;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tells a writer what to call the classes, shared objects, constants and lambdas of one capture. It answers from {@link
 * SurveyResults} and never asks the world, so it serves on any thread, but on one at a time, as its catalog does.
 */
public final class Namer {
    /** A lambda or a comparator, by the class or tracked state whose initializer makes it and its path there. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Lambda(
            String holder, String path, @Nullable Object[] captured) {}

    private final SurveyResults results;
    private final Catalog catalog;
    private final Leaves leaves;
    private final KnownTypes types;
    private final Constants constants;
    private final IdentityHashMap<Object, String> keys = new IdentityHashMap<>();
    private final Map<Class<?>, String> classNames = new HashMap<>();

    private final Omissions omissions;

    Namer(SurveyResults results, Omissions omissions, Catalog catalog, GameClasses game, List<Type> roots) {
        this.results = results;
        this.omissions = omissions;
        this.catalog = catalog;
        leaves = new Leaves(catalog);
        types = new KnownTypes(catalog, game, roots);
        constants = new Constants(catalog, new Freezer(catalog), leaves);
    }

    public Omissions omissions() {
        return omissions;
    }

    /** The treatment of what a row has for the field, which for a foreign one is the captured state. */
    public static Treatment treatmentOf(Member member) {
        return member.treatment() == Treatment.FOREIGN ? Treatment.COPIED : member.treatment();
    }

    public Catalog catalog() {
        return catalog;
    }

    public KnownTypes types() {
        return types;
    }

    /** The name of a class, which outlasts the renumbering of an anonymous one and is the same on Android. */
    public String nameOf(Class<?> type) {
        return classNames.computeIfAbsent(
                type,
                it -> Objects.requireNonNullElseGet(FixedCollections.nameOf(it), () -> NumberedClasses.nameOf(it)));
    }

    /** Whether the value is written as a name rather than by its content. */
    public boolean isShared(Object value, Treatment treatment) {
        return leaves.isShared(value, treatment);
    }

    /** Null for a shared object that has no key. */
    public @Nullable String keyOf(Object shared) {
        return keys.computeIfAbsent(shared, this::findKey);
    }

    private @Nullable String findKey(Object shared) {
        String key = catalog.sharedObjects().keyOf(shared);
        if (key != null && key.startsWith(SharedObjects.CONSTANT)) {
            Class<?> declarer = shared.getClass();
            while (!key.startsWith(SharedObjects.CONSTANT + SavedNames.of(declarer) + "#")) {
                declarer = declarer.getSuperclass();
            }
            types.admitDeclarer(declarer);
        }
        return key != null ? key : results.fieldKeys.get(shared);
    }

    /** Null unless a field's initializer makes the like of this object. */
    public @Nullable Lambda lambdaOf(Object identity) {
        return results.lambdas.get(identity);
    }

    /** The static field that holds the object, or null. */
    public @Nullable String constantOf(Object identity) {
        return results.constants.get(identity);
    }

    /** The key of an object that a load is to write into its like, or null. */
    public @Nullable String initialKeyOf(Object identity) {
        return results.initial.get(identity);
    }

    /** The hash of a constant's content, by which a load tells whether it has changed. */
    public long hashOfConstant(Object value) {
        return constants.hashOf(value);
    }

    /** What to write in place of a component that a value holds: a reference, a frozen copy, or null for itself. */
    public @Nullable Object substituteFor(Object value) {
        boolean hasRow = value instanceof ComponentRef ref
                && omissions.isWritten(ref.store().type());
        return hasRow || results.components.isEmpty() ? null : results.components.get(value);
    }

    /** The bits of a frozen object, with the settings that only the live one could show. */
    public long[] bitsOf(FrozenValue frozen) {
        long[] withSettings = results.settings.get(frozen.identity());
        return withSettings != null ? withSettings : frozen.bits();
    }

    /** Passes on what went wrong when the survey looked at the object. */
    public void requireNotRefused(Object identity) {
        Refusal refusal = results.refusals.isEmpty() ? null : results.refusals.get(identity);
        if (refusal != null) {
            throw new Refusal(refusal.detail());
        }
    }
}
