package dev.offstage.core.internal.types;

import dev.offstage.core.internal.platform.Platform;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Recognises object pools, by name, because core knows no libGDX. */
public final class Pools {
    private static final Set<String> NAMES = Set.of("Pool", "ComponentPool");
    private static final Function<Class<?>, Boolean> IS_POOL = Platform.perClass(type ->
            DeclaredTypes.ancestry(type).stream().anyMatch(it -> NAMES.contains(it.getSimpleName()) && obtains(it)));

    private static final Function<Class<?>, List<Class<?>>> HELD_BY = Platform.perClass(Pools::findProducts);

    private Pools() {}

    /** The classes that are handed out by the pools in a class's fields, static ones too, or by the class itself. */
    public static List<Class<?>> productsHeldBy(Class<?> type) {
        return HELD_BY.apply(type);
    }

    private static List<Class<?>> findProducts(Class<?> type) {
        List<Class<?>> products = productsOf(type);
        for (Class<?> it = type; it != null && Member.isOpen(it) && !Vendor.isFramework(it); it = it.getSuperclass()) {
            Arrays.stream(it.getDeclaredFields()).forEach(field -> products.addAll(productsOf(field.getGenericType())));
        }
        return products;
    }

    /** A class named Pool counts as an object pool only if it has an obtain method. */
    public static boolean isPool(Class<?> type) {
        return IS_POOL.apply(type);
    }

    private static boolean obtains(Class<?> type) {
        return Arrays.stream(type.getDeclaredMethods())
                .anyMatch(it -> it.getName().equals("obtain"));
    }

    /** The classes that the pools in a declaration hand out, as far as it says. */
    private static List<Class<?>> productsOf(Type declared) {
        List<Class<?>> products = new ArrayList<>();
        List<Class<?>> named = DeclaredTypes.classesIn(declared);
        if (named.stream().noneMatch(Pools::isPool)) {
            return products;
        } else if (declared instanceof ParameterizedType generic && !isPool(named.get(0))) {
            Arrays.stream(generic.getActualTypeArguments()).forEach(it -> products.addAll(productsOf(it)));
            return products;
        }
        for (Class<?> it = named.get(0); it != null && isPool(it); it = it.getSuperclass()) {
            Arrays.stream(it.getDeclaredMethods())
                    .filter(method -> List.of("obtain", "newObject").contains(method.getName()))
                    .forEach(method -> products.add(method.getReturnType()));
        }
        products.removeIf(type -> type == Object.class);
        if (products.isEmpty() && named.size() > 1 && named.get(1) != Object.class) {
            products.add(named.get(1));
        }
        return products;
    }
}
