package dev.offstage.core.internal.shape;

import static java.util.stream.Collectors.toList;

import com.artemis.Component;
import com.artemis.World;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.Codec;
import dev.offstage.core.internal.types.ComponentRef;
import dev.offstage.core.internal.types.Instances;
import dev.offstage.core.internal.types.Machinery;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Pools;
import dev.offstage.core.internal.types.Rules;
import dev.offstage.core.internal.types.SharedObjects;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.types.Vendor;
import dev.offstage.core.internal.types.WeakIdentityMap;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides, once per class and world, what {@link ValueKind} of value it is. */
public final class Catalog {
    private final Rules rules;
    private final Instances instances = new Instances();
    private final SharedObjects sharedObjects;
    private final IdentityHashMap<Class<?>, ValueKind> kinds = new IdentityHashMap<>();

    private final Function<Component, @Nullable ComponentRef> locator;
    private final WeakIdentityMap<Boolean> constructed = new WeakIdentityMap<>();
    private final IdentityHashMap<Object, Object> loadTargets = new IdentityHashMap<>(2);
    private boolean loadedInPlace;

    public Catalog(World world, Function<Component, @Nullable ComponentRef> locator) {
        this(new Rules(), new SharedObjects(world), locator);
    }

    private Catalog(Rules rules, SharedObjects sharedObjects, Function<Component, @Nullable ComponentRef> locator) {
        this.rules = rules;
        this.sharedObjects = sharedObjects;
        this.locator = locator;
    }

    /**
     * A catalog for another thread. It asks nothing of the world, and so finds no component's entity.
     *
     * @param askedKeys the keys that the game's functions have given; it calls none of those
     */
    public Catalog detach(IdentityHashMap<Object, String> askedKeys) {
        rules.beginUse();
        return new Catalog(rules, sharedObjects.detach(askedKeys), component -> null);
    }

    public Rules rules() {
        return rules;
    }

    public Instances instances() {
        return instances;
    }

    public SharedObjects sharedObjects() {
        return sharedObjects;
    }

    /** Null unless the value is a component that an entity has. */
    public @Nullable ComponentRef refTo(@Nullable Object value) {
        return value instanceof Component component ? locator.apply(component) : null;
    }

    public ValueKind kindOf(Class<?> type) {
        ValueKind kind = kinds.get(type);
        if (kind == null) {
            rules.beginUse();
            kind = classify(type);
            kinds.put(type, kind);
        }
        return kind;
    }

    /** The shape that takes the class apart inside an immutable value, or null if there is none. */
    public @Nullable ValueShape shapeOf(Class<?> type) {
        ValueKind kind = kindOf(type);
        if (kind instanceof ValueKind.Mutable mutable) {
            return mutable.shape();
        } else if (kind instanceof ValueKind.Constant constant) {
            return constant.shape();
        }
        return kind instanceof ValueKind.Unsupported unsupported ? unsupported.ifImmutable() : null;
    }

    /** Whether it is one of the JDK's collections that are copied, or a subclass that is. */
    public static boolean isCopiedCollection(Class<?> type) {
        return CollectionShape.describes(type) || SubclassShape.describes(type);
    }

    /** Treats as pooled whatever the pools in this class's fields hand out. Allowed at any time. */
    public void notePools(Class<?> holder) {
        for (Class<?> product : Pools.productsHeldBy(holder)) {
            if (rules.notePooled(product)) {
                kinds.forEach((type, kind) -> {
                    if (kind instanceof ValueKind.Mutable mutable && product.isAssignableFrom(type)) {
                        mutable.shape().pooled = true;
                    }
                });
            }
        }
    }

    /** Says that a constructor made this object for a final field, so that it is in no pool, though its like may be. */
    public void noteConstructed(Object value) {
        if (constructed.get(value) == null) {
            constructed.put(value, true);
        }
    }

    /** Whether an object may have gone back to a pool, and on to another owner, since it was recorded. */
    public boolean isPooled(ValueShape shape, @Nullable Object origin) {
        return shape.pooled && (origin == null || constructed.get(origin) == null);
    }

    /** Has copies of an object that a load has built count as copies of one of the world's, until {@link #endLoad}. */
    public void loadInto(Object built, Object existing) {
        loadTargets.put(built, existing);
        loadedInPlace = true;
    }

    public void endLoad() {
        loadTargets.clear();
    }

    /** The object that a restore is to write a copy of this one into. */
    public Object originOf(Object live) {
        return loadTargets.isEmpty() ? live : loadTargets.getOrDefault(live, live);
    }

    /** Whether some copy may have been read from another object than the one that it is written into. */
    public boolean hasLoadedInPlace() {
        return loadedInPlace;
    }

    /** Whether every value of a field declared so is held by reference. */
    public boolean isAlwaysLeaf(Class<?> declared) {
        return rules.of(declared) == Treatment.IMMUTABLE || neverChanges(declared, new HashSet<>());
    }

    private ValueKind classify(Class<?> type) {
        Treatment treatment = rules.of(type);
        if (Atoms.isAtom(type)) {
            return new ValueKind.Atom();
        } else if (treatment == Treatment.SHARED) {
            return new ValueKind.Reference(false);
        } else if (treatment == Treatment.FOREIGN || treatment == Treatment.DERIVED) {
            String word = treatment.name().toLowerCase(Locale.ROOT);
            return new ValueKind.Unsupported(
                    "holds a " + word + " " + type.getSimpleName() + ", which only works in a component's field that is"
                            + " declared with that type: move it there, or mark this field derived",
                    null);
        } else if (Platform.isLambda(type) && Member.isOpen(type)) {
            return new ValueKind.Lambda(new LambdaShape(type, Member.of(Member.fieldsOf(type), rules)));
        } else if (Platform.isLambda(type) || (Comparator.class.isAssignableFrom(type) && !Member.isOpen(type))) {
            return new ValueKind.Reference(false); // the JDK's own comparators and combinators
        }
        if (type.getName().equals("java.awt.Color")) {
            return new ValueKind.Constant(AwtColorShape.create());
        }
        Codec codec = rules.codec(type);
        if (codec == null && treatment != Treatment.IMMUTABLE && isAsset(type)) {
            return new ValueKind.Reference(true);
        }
        notePools(type);
        ValueShape shape = codec != null ? new EncodedShape(type, codec, rules) : newShape(type);
        String closed = shape == null ? Platform.closedModuleAdvice(type) : null;
        if (closed != null) {
            return new ValueKind.Unsupported(
                    "is a " + type.getName() + ", and that " + closed + ", or mark it shared or derived", null);
        } else if (shape == null) {
            String what = Member.isOpen(type)
                    ? type.getName() + ", which extends a JDK class" + SubclassShape.overriding(type)
                    : type.getName();
            return new ValueKind.Unsupported(
                    "is a " + what
                            + ", whose state is out of reach: mark it shared or derived, or give it a serializer",
                    null);
        } else if (treatment != Treatment.IMMUTABLE && codec == null && isNativeHandle(type)) {
            return new ValueKind.Unsupported(
                    "is a " + type.getName()
                            + ", which stands for something outside the Java heap: mark it shared or derived, or make it foreign and"
                            + " hold it in a component's own field",
                    null);
        }
        if (Platform.PORTABLE
                && (shape instanceof SubclassShape || shape instanceof RandomShape)
                && Instances.noArguments(type) == null) {
            return new ValueKind.Unsupported(
                    "is a " + type.getName() + ", which extends a JDK class: on Android, give it a constructor without"
                            + " arguments",
                    null);
        }
        shape.pooled = rules.isPooled(type);
        if (treatment == Treatment.IMMUTABLE || neverChanges(type, new HashSet<>())) {
            return new ValueKind.Constant(shape);
        } else if (codec == null && Unmodifiables.isView(type)) {
            return new ValueKind.Unsupported(
                    "is a view of another collection (" + type.getSimpleName() + "): hold that collection or a"
                            + " List.copyOf, or mark the field immutable if it never changes",
                    shape);
        }
        return new ValueKind.Mutable(shape);
    }

    private @Nullable ValueShape newShape(Class<?> type) {
        if (type.isArray()) {
            return new ArrayShape(type);
        } else if (CollectionShape.describes(type) || Unmodifiables.isView(type)) {
            return CollectionShape.of(type, instances);
        } else if (type == Random.class || (type.getSuperclass() == Random.class && Member.isOpen(type))) {
            return new RandomShape(type, openFields(type));
        } else if (SubclassShape.describes(type)) {
            return new SubclassShape(type, openFields(type), instances);
        } else if (isOwnList(type)) {
            return openFields(type);
        } else if (!isOpenObject(type)) {
            return CellShape.of(type);
        }
        List<Member> members = Member.of(
                type,
                Member.fieldsOf(type).stream()
                        .filter(field -> !Member.isCache(field))
                        .collect(toList()),
                rules);
        if (Vendor.isCollectionLibrary(type) && SizedShape.describes(members)) {
            return new SizedShape(type, members, instances);
        } else if (OpenTableShape.describes(members)) {
            return new OpenTableShape(type, members, instances);
        }
        return new FieldsShape(type, members, instances);
    }

    /** The fields that a class adds to the JDK class that it extends. */
    private FieldsShape openFields(Class<?> type) {
        List<Field> own = Member.fieldsOf(type).stream()
                .filter(field -> !Platform.isJdk(field.getDeclaringClass()))
                .collect(toList());
        return new FieldsShape(type, Member.of(type, own, rules), instances);
    }

    /** A list built on {@code AbstractList}, as Kotlin's are. That class has only a count that iterators check. */
    private static boolean isOwnList(Class<?> type) {
        return AbstractList.class.isAssignableFrom(type)
                && Member.isOpen(type)
                && Member.fieldsOf(type).stream()
                        .map(Field::getDeclaringClass)
                        .allMatch(owner -> owner == AbstractList.class || Member.isOpen(owner));
    }

    /** A disposable class of the game's own may hold its state, such as a level's, so it is copied if it can be. */
    private boolean isAsset(Class<?> type) {
        return Machinery.isAsset(type)
                || (Machinery.isDisposable(type)
                        && !Machinery.isPhysics(type)
                        && !type.isInterface()
                        && (!rules.isGames(type) || !isOpenObject(type) || isNativeHandle(type)));
    }

    /** A physics body or the like. Writing an old address back into one would crash the JVM. */
    private static boolean isNativeHandle(Class<?> type) {
        for (Class<?> it = type; it != null && !Platform.isJdk(it); it = it.getSuperclass()) {
            if (hasNativeMethods(it) || (Machinery.isPhysics(it) && Machinery.isDisposable(it))) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasNativeMethods(Class<?> type) {
        try {
            return Arrays.stream(type.getDeclaredMethods())
                    .map(Method::getModifiers)
                    .anyMatch(it -> Modifier.isNative(it) && !Modifier.isStatic(it));
        } catch (NoClassDefFoundError optionalDependency) {
            return false;
        }
    }

    /** Whether it is an ordinary object, all of whose state is in fields that reflection may open. */
    public static boolean isOpenObject(Class<?> type) {
        return type == Object.class
                || (!type.isArray()
                        && Member.isOpen(type)
                        && !Platform.inheritsUnlisted(type)
                        && Member.fieldsOf(type).stream().allMatch(field -> Member.isOpen(field.getDeclaringClass())));
    }

    /** A final class whose fields are all final and never change either, such as a record of numbers and strings. */
    private boolean neverChanges(Class<?> type, Set<Class<?>> assumed) {
        if (type.isPrimitive() || Atoms.isAtom(type) || !assumed.add(type)) {
            return true;
        }
        return Modifier.isFinal(type.getModifiers())
                && isOpenObject(type)
                && Member.of(Member.fieldsOf(type), rules).stream()
                        .allMatch(member -> member.isFinal()
                                && member.treatment() != Treatment.FOREIGN
                                && (member.treatment() != Treatment.COPIED || neverChanges(member.type(), assumed)));
    }
}
