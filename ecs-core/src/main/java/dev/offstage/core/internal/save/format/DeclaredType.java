package dev.offstage.core.internal.save.format;

import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * What a field's declaration says of a value, so that a {@code List<Integer>} that became a {@code List<Long>} gets
 * longs. An array's element type is its one argument.
 */
record DeclaredType(Class<?> type, List<DeclaredType> arguments) {
    static final DeclaredType ANYTHING = new DeclaredType(Object.class, List.of());

    /** A field of the object that this declares. */
    DeclaredType field(Member member) {
        Class<?> owner = member.field().getDeclaringClass();
        return resolve(member.field().getGenericType(), owner, argumentsOf(owner));
    }

    /** A child of the container that this declares. A map has keys and values in turn. */
    DeclaredType element(Class<?> container, int index) {
        if (container.isArray()) {
            return type.isArray() ? arguments.get(0) : ANYTHING;
        }
        int each = Map.class.isAssignableFrom(container) ? 2 : 1;
        return isCollectionCode(container) && passesArguments() && arguments.size() == each
                ? arguments.get(index % each)
                : ANYTHING;
    }

    private List<DeclaredType> argumentsOf(Class<?> owner) {
        boolean same = owner == type || (isCollectionCode(owner) && passesArguments());
        return same && owner.getTypeParameters().length == arguments.size() ? arguments : List.of();
    }

    /** Collection libraries keep the order of type parameters from interface to class. An Iterable may be of entries. */
    private boolean passesArguments() {
        return isCollectionCode(type) && type != Iterable.class;
    }

    private static boolean isCollectionCode(Class<?> type) {
        return !type.isArray() && (Platform.isJdk(type) || Vendor.isCollectionLibrary(type));
    }

    private static DeclaredType resolve(Type type, Class<?> owner, List<DeclaredType> given) {
        if (type instanceof ParameterizedType generic) {
            return new DeclaredType(
                    (Class<?>) generic.getRawType(),
                    Arrays.stream(generic.getActualTypeArguments())
                            .map(it -> resolve(it, owner, given))
                            .collect(toList()));
        } else if (type instanceof GenericArrayType array) {
            return new DeclaredType(Object[].class, List.of(resolve(array.getGenericComponentType(), owner, given)));
        } else if (type instanceof Class<?> plain) {
            return new DeclaredType(
                    plain, plain.isArray() ? List.of(resolve(plain.getComponentType(), owner, given)) : List.of());
        }
        int index = Arrays.<Type>asList(owner.getTypeParameters()).indexOf(type);
        return index >= 0 && index < given.size() ? given.get(index) : ANYTHING;
    }
}
