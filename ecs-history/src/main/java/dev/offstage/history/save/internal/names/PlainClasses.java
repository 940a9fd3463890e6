package dev.offstage.history.save.internal.names;

import com.artemis.Component;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.shape.Kind;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Treatment;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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

    private final Catalog catalog;
    private final Map<Class<?>, Inside> classes = new HashMap<>();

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
        if (declared.isPrimitive() || catalog.kindOf(declared) instanceof Kind.Atom) {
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
