package dev.offstage.core.internal.types;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The one walk through a generic type. */
public final class DeclaredTypes {
    private DeclaredTypes() {}

    /** The classes that a declaration names: its own, its arguments', its elements' and its wildcards' bounds. */
    public static List<Class<?>> classesIn(Type type) {
        return classesIn(type, false);
    }

    /** The same with the bounds of its type variables. */
    public static List<Class<?>> classesAndBoundsIn(Type type) {
        return classesIn(type, true);
    }

    private static List<Class<?>> classesIn(Type root, boolean bounds) {
        List<Class<?>> classes = new ArrayList<>();
        List<Type> types = new ArrayList<>(List.of(root));
        for (int i = 0; i < types.size(); i++) {
            Type type = types.get(i);
            if (type instanceof ParameterizedType generic) {
                types.add(generic.getRawType());
                Collections.addAll(types, generic.getActualTypeArguments());
            } else if (type instanceof GenericArrayType array) {
                types.add(array.getGenericComponentType());
            } else if (type instanceof WildcardType wildcard) {
                Collections.addAll(types, wildcard.getUpperBounds());
            } else if (type instanceof TypeVariable<?> variable) {
                if (bounds && types.indexOf(variable) == i) {
                    Collections.addAll(types, variable.getBounds());
                }
            } else if (type instanceof Class<?> named && named.isArray()) {
                types.add(named.getComponentType());
            } else {
                classes.add((Class<?>) type);
            }
        }
        return classes;
    }

    /** The class, its superclasses, then their interfaces. */
    public static List<Class<?>> ancestry(Class<?> type) {
        List<Class<?>> ancestry = new ArrayList<>();
        for (Class<?> it = type; it != null; it = it.getSuperclass()) {
            ancestry.add(it);
        }
        for (int i = 0; i < ancestry.size(); i++) {
            Collections.addAll(ancestry, ancestry.get(i).getInterfaces());
        }
        return ancestry;
    }
}
