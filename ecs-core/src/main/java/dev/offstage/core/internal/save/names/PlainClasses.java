package dev.offstage.core.internal.save.names;

import com.artemis.Component;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.CollectionShape;
import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.shape.ValueKind;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Treatment;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Knows from declarations which fields can hold nothing but plain data, so that a {@link SurveyWalk} need not look into
 * them. It remembers every class that it is asked about or is led to.
 */
final class PlainClasses {
    /**
     * What there is to look into in the objects of one class.
     *
     * @param fields those that may lead to more than plain data, if the class is one of plain fields
     */
    record Inside(boolean isPlain, List<Member> fields) {}

    private static final Inside NOTHING = new Inside(true, List.of());
    private static final Inside ANYTHING = new Inside(false, List.of());

    /** How many objects {@link #holdsOnlyPlainData} looks at. It marks none, so it would look at a shared part again and again. */
    private static final int QUICK_LOOK = 256;

    private final Catalog catalog;
    private final Map<Class<?>, Inside> classes = new HashMap<>();

    /** For the classes that a quick look has met: {@link #NOTHING} for an atom's, and empty for those that need an answer. */
    private final IdentityHashMap<Class<?>, Optional<Inside>> quick = new IdentityHashMap<>();

    private int looksLeft;

    PlainClasses(Catalog catalog) {
        this.catalog = catalog;
    }

    Collection<Class<?>> met() {
        return new ArrayList<>(classes.keySet());
    }

    /** Whether all that the field can hold is plain. */
    boolean isPlain(Member member) {
        return member.treatment() != Treatment.SHARED
                && member.treatment() != Treatment.FOREIGN
                && isAlwaysPlain(member.type());
    }

    private boolean isAlwaysPlain(Class<?> declared) {
        if (declared.isPrimitive() || catalog.kindOf(declared) instanceof ValueKind.Atom) {
            return true;
        }
        boolean exact = declared.isArray()
                ? isAlwaysPlain(declared.getComponentType())
                : Modifier.isFinal(declared.getModifiers()) && !Component.class.isAssignableFrom(declared);
        ValueShape shape = exact ? catalog.shapeOf(declared) : null;
        return shape != null && !shape.hasSettings() && inside(declared).isPlain();
    }

    /** For the objects of exactly this class. */
    Inside inside(Class<?> type) {
        Inside inside = classes.get(type);
        if (inside == null) {
            classes.put(type, ANYTHING); // for a class that leads back to itself
            inside = classify(type);
            classes.put(type, inside);
        }
        return inside;
    }

    /**
     * Whether a live value is seen at a quick look to need no answer. Level data mostly is small trees of records and lists,
     * which declarations cannot vouch for, and which would cost a walk many times as much.
     */
    boolean holdsOnlyPlainData(Object value) {
        looksLeft = QUICK_LOOK;
        return isPlainData(value);
    }

    private boolean isPlainData(@Nullable Object value) {
        if (value == null) {
            return true;
        }
        Optional<Inside> known = quick.get(value.getClass());
        Inside inside = (known != null ? known : meet(value)).orElse(null);
        if (inside == null || inside.isPlain() || --looksLeft < 0) {
            return inside != null && inside.isPlain();
        }
        List<Member> fields = inside.fields();
        for (int i = 0; i < fields.size(); i++) {
            Member field = fields.get(i);
            if (field.treatment() == Treatment.SHARED
                    || field.treatment() == Treatment.FOREIGN
                    || !isPlainData(field.get(value))) {
                return false;
            }
        }
        return !fields.isEmpty()
                || (value instanceof List<?> list
                        && catalog.shapeOf(value.getClass()) instanceof CollectionShape
                        && arePlainData(list));
    }

    private boolean arePlainData(List<?> elements) {
        looksLeft -= elements.size();
        if (looksLeft < 0) {
            return false;
        }
        for (Object element : elements) {
            if (!isPlainData(element)) {
                return false;
            }
        }
        return true;
    }

    private Optional<Inside> meet(Object value) {
        ValueKind kind = catalog.kindOf(value.getClass());
        boolean needsAnswer =
                kind instanceof ValueKind.Reference || kind instanceof ValueKind.Lambda || value instanceof Component;
        Optional<Inside> inside = needsAnswer
                ? Optional.empty()
                : Optional.of(kind instanceof ValueKind.Atom ? NOTHING : inside(value.getClass()));
        quick.put(value.getClass(), inside);
        return inside;
    }

    private Inside classify(Class<?> type) {
        ValueShape shape = catalog.shapeOf(type);
        if (shape instanceof FieldsShape) {
            List<Member> fields = new ArrayList<>(shape.references());
            fields.removeIf(this::isPlain);
            return new Inside(fields.isEmpty(), fields);
        }
        boolean empty = shape == null
                || catalog.rules().codec(type) != null
                || (type.isArray() && isAlwaysPlain(type.getComponentType()));
        return empty ? NOTHING : ANYTHING;
    }
}
