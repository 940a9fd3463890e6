package dev.offstage.core.internal.save.format;

import static java.util.Objects.requireNonNull;

import com.artemis.Entity;
import dev.offstage.core.internal.graph.Thawer;
import dev.offstage.core.internal.save.names.KnownTypes;
import dev.offstage.core.internal.save.names.Renames;
import dev.offstage.core.internal.save.names.Resolver;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.shape.Refills;
import dev.offstage.core.internal.shape.ValueKind;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.InitialObjects;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Builds real objects, which are not yet part of any world, from saved ones. */
public final class Binder {
    private record ObjectClass(FieldsShape shape, String label) {}

    private record ContainerClass(ValueShape shape, boolean isEncoded) {}

    private final Catalog catalog;
    private final KnownTypes types;
    private final IntFunction<Entity> entities;
    private final Set<String> notes;
    private final Resolver names;
    private final ConstantParts constants;
    private final DroppedValues dropped;
    private final BiFunction<SavedValue.ComponentOf, Class<?>, Object> components;

    private final Refills refills = new Refills();

    /** By their keys, the objects that stand for some that this world was built with. */
    private final Map<String, Binding> initials = new HashMap<>();

    /** Whether the row that is being built is of declared state. Otherwise a library's objects may change their fields. */
    private boolean declaredState = true;

    private final Map<String, ObjectClass> objectClasses = new HashMap<>();
    private final Map<String, ContainerClass> containerClasses = new HashMap<>();

    public Binder(
            Resolver names,
            IntFunction<Entity> entities,
            BiFunction<SavedValue.ComponentOf, Class<?>, Object> components,
            Set<String> notes) {
        catalog = names.catalog();
        dropped = new DroppedValues(names.renames());
        this.names = names;
        this.entities = entities;
        this.components = components;
        this.notes = notes;
        types = names.types();
        constants = new ConstantParts(catalog, types);
    }

    /**
     * Builds the values of a row, and notes the fields that only one side has.
     *
     * @param target what references back to the object lead to
     */
    FieldsBinding row(SavedFields saved, ObjectTable table, List<Member> members, Object target) {
        declaredState = !(table instanceof TrackedTable tracked) || tracked.isInDigest();
        FieldsBinding row = new FieldsBinding(
                saved, DeclaredType.ANYTHING, match(saved, table.schema().type(), table.label(), members, null));
        row.object = target;
        row.incomplete = true; // the caller sets its fields
        saved.binding = row;
        complete(row);
        return row;
    }

    private FieldMatch match(
            SavedFields saved, Class<?> type, String label, List<Member> members, @Nullable FieldsShape shape) {
        FieldMatch match = FieldMatch.of(saved, label, members, shape, notes);
        // An undeclared row may lack fields that are not new, so LostFields judges it.
        if (declaredState || (shape != null && Vendor.of(type) == Vendor.GAME)) {
            match.refuseWhatLooksRenamed(type);
        }
        return match;
    }

    /** The same, as if it were in a field of this type. */
    @SuppressWarnings("unchecked") // a primitive's class is typed as its box
    <T> @Nullable T value(@Nullable Object saved, Class<T> type) {
        types.allow(type);
        return (T) Conversions.fit(value(saved), type);
    }

    /** The object for a saved value that is in no field. Null for one that was dropped. */
    public @Nullable Object value(@Nullable Object saved) {
        ContainerBinding holder = new ContainerBinding(
                new SavedValue.Container(Object[].class.getName(), new long[] {1}, new @Nullable Object[] {saved}),
                DeclaredType.ANYTHING,
                requireNonNull(catalog.shapeOf(Object[].class)));
        complete(holder);
        return ((Object[]) requireNonNull(holder.object))[0];
    }

    private void complete(Binding root) {
        Binding binding = root;
        try {
            while (binding != null) {
                if (binding.hasNext()) {
                    binding = bindNext(binding);
                } else {
                    Binding finished = binding;
                    binding = finished.parent;
                    finished.build(refills);
                    finished.done = true;
                }
            }
        } catch (Refusal refusal) {
            for (; binding != null; binding = binding.parent) {
                refusal.under(binding.nextStep());
            }
            throw refusal;
        }
    }

    /** Fills the containers whose keys could not be hashed before, and pairs initial objects. Call after the last row. */
    public void finish() {
        refills.run();
        initials.forEach((key, binding) -> {
            Object existing = names.initial(key);
            ValueShape shape = existing == null ? null : catalog.shapeOf(existing.getClass());
            if (existing != null
                    && shape != null
                    && binding.object != null
                    && shape.canTakePlaceOf(existing, binding.object)) {
                catalog.loadInto(binding.object, existing);
            }
        });
    }

    /** Hands the binding its next value, or else returns the binding of that value, which has to be built first. */
    private Binding bindNext(Binding binding) {
        Object saved = dropped.isDropped(binding.nextSaved()) ? null : binding.nextSaved();
        if (binding instanceof FieldsBinding fields && fields.nextTransient() != null) {
            types.follow(requireNonNull(fields.nextTransient()));
        }
        if (!(saved instanceof SavedValue.Composite composite)) {
            Object value = saved instanceof SavedValue.Word word
                    ? bindWord(word, binding.nextDeclared().type())
                    : bindLeaf(saved);
            // The last child of a container may be its element class or its comparator.
            boolean convertible = value != null
                    && catalog.kindOf(value.getClass()) instanceof ValueKind.Atom
                    && !(value instanceof Class || value instanceof Comparator);
            boolean incomplete = saved instanceof SavedValue.ComponentOf; // its row may come later
            binding.incomplete |= incomplete;
            binding.take(
                    convertible ? Conversions.fit(value, binding.nextDeclared().type()) : value, incomplete);
            return binding;
        }
        Binding other = composite.binding;
        if (other == null) {
            other = begin(composite, binding);
            composite.binding = other;
            if (composite.constant != null && composite.constant.startsWith(InitialObjects.PREFIX)) {
                initials.put(composite.constant, other);
            }
            if (!other.done) {
                other.parent = binding;
                return other;
            }
        } else if (other.object == null) {
            throw new Refusal(Thawer.UNBUILDABLE_CYCLE);
        }
        binding.incomplete |= other.incomplete || !other.done;
        binding.take(other.object, other.incomplete || !other.done);
        return binding;
    }

    private Binding begin(SavedValue.Composite saved, Binding parent) {
        boolean initial = saved.constant != null && saved.constant.startsWith(InitialObjects.PREFIX);
        Resolver.Constant constant =
                saved.constant == null || initial ? null : names.constant(saved.constant, saved.hash);
        if (constant != null) {
            constants.pair(saved, constant.unchanged() ? constant.value() : null);
            return new FoundBinding(constant.value());
        } else if (saved instanceof SavedValue.Container lambda && lambda.path != null) {
            return beginLambda(lambda, lambda.path);
        } else if (parent.isNextImmutable()) {
            types.allowImmutable(names.require(saved.type()));
        }
        return saved instanceof SavedFields fields
                ? beginObject(fields, parent.nextDeclared())
                : beginContainer((SavedValue.Container) saved, parent);
    }

    private Binding beginLambda(SavedValue.Container saved, String path) {
        Object like = names.lambda(saved.type, path);
        return catalog.kindOf(like.getClass()) instanceof ValueKind.Lambda own
                ? new ContainerBinding(saved, DeclaredType.ANYTHING, own.shape())
                : new FoundBinding(like);
    }

    private @Nullable Object bindWord(SavedValue.Word word, Class<?> declared) {
        return declared.isEnum() ? bindConstant(declared, word.text(), word.version()) : word.text();
    }

    private @Nullable Object bindConstant(Class<?> type, String name, int version) {
        String present = names.renames().constant(type.getName(), name, version, Renames.UNVERSIONED);
        return Renames.isDropped(present) ? null : Conversions.constant(type, present);
    }

    private @Nullable Object bindLeaf(@Nullable Object saved) {
        if (saved instanceof SavedValue.Constant constant) {
            return bindConstant(names.admit(constant.type()), constant.name(), 0);
        } else if (saved instanceof SavedValue.Text text) {
            return Atoms.parse(names.admit(text.type()), text.text());
        } else if (saved instanceof SavedValue.TypeName type) {
            return names.admit(type.name());
        } else if (saved instanceof SavedValue.EntityHandle handle) {
            return entities.apply(handle.id());
        } else if (saved instanceof SavedValue.ComponentOf component) {
            return components.apply(component, names.require(component.type().replaceFirst("#.*", "")));
        }
        return saved instanceof SavedValue.SharedKey shared ? names.shared(shared.key()) : saved;
    }

    private Binding beginObject(SavedFields saved, DeclaredType declared) {
        ObjectClass known = objectClasses.computeIfAbsent(saved.type, this::objectClass);
        FieldsShape shape = known.shape;
        FieldsBinding binding =
                new FieldsBinding(saved, declared, match(saved, shape.type, known.label, shape.members(), shape));
        binding.object = shape.isFixed() ? null : catalog.instances().create(shape.type);
        return binding;
    }

    private ObjectClass objectClass(String name) {
        Class<?> type = names.admit(name);
        if (!(catalog.shapeOf(type) instanceof FieldsShape shape) || Modifier.isAbstract(type.getModifiers())) {
            throw noLongerCopied(type);
        }
        names.noteIfKnownByNumber(name, type);
        return new ObjectClass(shape, type.isAnonymousClass() ? type.getName() : type.getSimpleName());
    }

    private Binding beginContainer(SavedValue.Container saved, Binding parent) {
        ContainerClass known = containerClasses.computeIfAbsent(saved.type, this::containerClass);
        dropped.removeFrom(
                saved, known.shape, parent instanceof FieldsBinding fields && fields.isOfCollectionLibrary());
        return new ContainerBinding(
                saved, known.isEncoded ? DeclaredType.ANYTHING : parent.nextDeclared(), known.shape);
    }

    private ContainerClass containerClass(String name) {
        Class<?> type = names.admit(name);
        ValueShape shape = catalog.shapeOf(type);
        if (shape == null || shape instanceof FieldsShape) {
            throw noLongerCopied(type);
        }
        return new ContainerClass(shape, catalog.rules().codec(type) != null);
    }

    private static Refusal noLongerCopied(Class<?> type) {
        return new Refusal("holds a " + type.getName() + " by value, which the game no longer does: add a migration");
    }
}
