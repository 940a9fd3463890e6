package dev.offstage.core.internal.types;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.artemis.annotations.EntityId;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.platform.Platform;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One instance field, opened for reading and writing, with its treatment. */
public final class Member {
    private final Field field;
    private final String name;
    private final Treatment treatment;
    private final @Nullable Primitive primitive;
    private final boolean entityId;
    private final boolean isTransient;
    private final boolean saved;
    private final boolean poolLink;

    public Member(Field field, String name, Treatment treatment) {
        this(field, name, treatment, false);
    }

    private Member(Field field, String name, Treatment treatment, boolean savesTransient) {
        open(field);
        this.field = field;
        this.name = name;
        this.treatment = treatment;
        primitive = Primitive.of(field.getType());
        entityId = field.isAnnotationPresent(EntityId.class);
        boolean library = Vendor.isCollectionLibrary(field.getDeclaringClass());
        boolean pool = Pools.isPool(field.getType());
        isTransient = Modifier.isTransient(field.getModifiers()) && !library;
        saved = (!isTransient || savesTransient) && !(library && pool);
        poolLink = pool && (isTransient || library);
    }

    /** The same field with another treatment. */
    public Member treatedAs(Treatment other) {
        return new Member(field, name, other, saved);
    }

    /** The fields that are not derived. One that hides another is named with its class. */
    public static List<Member> of(List<Field> fields, Rules rules) {
        return of(fields, rules, false);
    }

    /** The same for the fields of a class that may keep its content in transient ones. */
    public static List<Member> of(Class<?> type, List<Field> fields, Rules rules) {
        return of(fields, rules, writesItself(type));
    }

    /** One field of a library's class, to read directly. */
    public static Member named(Class<?> type, String name) {
        return new Member(fieldsNamed(type, new String[] {name}).get(0), name, Treatment.COPIED);
    }

    /** Whether a serializable class has its own way of being written, and so means something else by transient. */
    private static boolean writesItself(Class<?> type) {
        try {
            return Serializable.class.isAssignableFrom(type)
                    && DeclaredTypes.ancestry(type).stream()
                            .filter(it -> !it.isInterface() && isOpen(it))
                            .flatMap(it -> Arrays.stream(it.getDeclaredMethods()))
                            .anyMatch(method -> method.getName().matches("write(Object|Replace|External)"));
        } catch (NoClassDefFoundError optionalDependency) {
            return false;
        }
    }

    /** Whether a collection library keeps an iterator or a view in the field, which is no part of its content. */
    public static boolean isCache(Field field) {
        Class<?> type = field.getType();
        return Vendor.isCollectionLibrary(field.getDeclaringClass())
                && (Iterator.class.isAssignableFrom(type)
                        || type.getSimpleName().endsWith("Iterable")
                        || (Iterable.class.isAssignableFrom(type) && Modifier.isTransient(field.getModifiers())));
    }

    private static List<Member> of(List<Field> fields, Rules rules, boolean savesTransient) {
        List<Member> members = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Field field : fields) {
            String name = names.add(field.getName())
                    ? field.getName()
                    : field.getDeclaringClass().getSimpleName() + "." + field.getName();
            if (rules.of(field) != Treatment.DERIVED) {
                members.add(new Member(field, name, rules.of(field), savesTransient));
            }
        }
        return members;
    }

    /** Instance fields, inherited ones first, and by name within a class: reflection promises no order. */
    public static List<Field> fieldsOf(Class<?> type) {
        if (type.getSuperclass() == null) {
            return new ArrayList<>(); // Android's Object declares its header as fields
        }
        List<Field> fields = fieldsOf(type.getSuperclass());
        Arrays.stream(type.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .sorted(Comparator.comparing(Field::getName))
                .forEach(fields::add);
        return fields;
    }

    public static List<Field> fieldsNamed(Class<?> type, String[] names) {
        List<Field> all = fieldsOf(type);
        List<String> known = all.stream().map(Field::getName).collect(toList());
        for (String name : names) {
            if (!known.contains(name)) {
                throw new OffstageException(type.getSimpleName() + " has no instance field '" + name + "'. It has "
                        + known + "; for a static field, track a getter and a setter.");
            }
        }
        return all.stream()
                .filter(field -> Arrays.asList(names).contains(field.getName()))
                .collect(toList());
    }

    /** Whether reflection may open the fields that this class declares. */
    public static boolean isOpen(Class<?> type) {
        return Platform.isOpen(type);
    }

    private static void open(Field field) {
        if (!Platform.tryOpen(field)) {
            requireOpenModule(field.getDeclaringClass());
            throw new OffstageException(field + " cannot be reached: mark it shared, immutable or derived.");
        }
    }

    /** Refuses a class that only its module's declaration keeps out of reach. */
    public static void requireOpenModule(Class<?> type) {
        String closed = Platform.closedModuleAdvice(type);
        if (closed != null) {
            throw new OffstageException(type.getName() + " " + closed + ".");
        }
    }

    /** The value of a field of an open class. The owner is null for a static one. */
    public static @Nullable Object read(Field field, @Nullable Object owner) {
        try {
            open(field);
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new OffstageException("Cannot read " + field + ".", e);
        }
    }

    /** Sets a field of an open class that has been opened, as {@link #read} does. */
    public static void write(Field field, @Nullable Object owner, @Nullable Object value) {
        try {
            field.set(owner, value);
        } catch (IllegalAccessException e) {
            throw new OffstageException("Cannot set " + field + ".", e);
        }
    }

    /** The static fields that a class declares, by name. */
    public static List<Field> staticsOf(Class<?> type) {
        return Arrays.stream(type.getDeclaredFields())
                .filter(field -> Modifier.isStatic(field.getModifiers()) && !field.isSynthetic())
                .sorted(Comparator.comparing(Field::getName))
                .collect(toList());
    }

    public Field field() {
        return field;
    }

    public String name() {
        return name;
    }

    public Class<?> type() {
        return field.getType();
    }

    public Treatment treatment() {
        return treatment;
    }

    /** Null for a reference. */
    public @Nullable Primitive primitive() {
        return primitive;
    }

    public boolean isFinal() {
        return Modifier.isFinal(field.getModifiers());
    }

    /** False for a transient field, unless its class keeps its content in such fields, and for a collection's pool. */
    public boolean isSaved() {
        return saved;
    }

    /** Whether it is declared transient, other than by a collection library. A replay's checks pass over such fields. */
    public boolean isTransient() {
        return isTransient;
    }

    /** Whether it is an unsaved reference to a pool, which a loaded object does without or makes anew. */
    public boolean isPoolLink() {
        return poolLink;
    }

    /** Whether it is declared to hold an entity's id, or a collection of them. */
    public boolean isEntityId() {
        return entityId;
    }

    public @Nullable Object get(Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw denied(e);
        }
    }

    /** A final field is written only if it has to change, since a JVM may warn of that or forbid it. */
    @SuppressWarnings("ReferenceEquality")
    public void set(Object owner, @Nullable Object value) {
        try {
            if (!isFinal() || (primitive == null ? field.get(owner) != value : !Atoms.same(field.get(owner), value))) {
                field.set(owner, value);
            }
        } catch (IllegalAccessException e) {
            throw denied(e);
        }
    }

    /** A primitive field's bit pattern. */
    public long getBits(Object owner) {
        try {
            return switch (requireNonNull(primitive)) {
                case BOOLEAN -> field.getBoolean(owner) ? 1 : 0;
                case FLOAT -> Float.floatToRawIntBits(field.getFloat(owner));
                case DOUBLE -> Double.doubleToRawLongBits(field.getDouble(owner));
                default -> field.getLong(owner);
            };
        } catch (IllegalAccessException e) {
            throw denied(e);
        }
    }

    public void setBits(Object owner, long bits) {
        set(owner, requireNonNull(primitive).box(bits));
    }

    private OffstageException denied(IllegalAccessException cause) {
        return isFinal()
                ? Platform.finalFieldDenied(field, cause)
                : new OffstageException(field + " cannot be reached: mark it shared, immutable or derived.", cause);
    }
}
