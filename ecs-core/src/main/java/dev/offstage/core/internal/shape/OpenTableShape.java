package dev.offstage.core.internal.shape;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.types.Instances;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A libGDX or fastutil hash table with objects for keys. Copying its arrays keeps its iteration order, but where keys
 * hash by identity, their places are no part of the value and are wrong for any other instance of a key.
 */
public final class OpenTableShape extends FieldsShape {
    /** Which children are the arrays. There is no array of values in a set. */
    public final int keys;

    public final int values;

    OpenTableShape(Class<?> type, List<Member> members, Instances instances) {
        super(type, members, instances);
        List<String> names = references().stream().map(Member::name).collect(toList());
        keys = names.indexOf(names.contains("keyTable") ? "keyTable" : "key");
        values = IntStream.range(0, names.size())
                .filter(i -> List.of("valueTable", "value").contains(names.get(i))
                        && Vendor.isCollectionLibrary(member(i).field().getDeclaringClass()))
                .findFirst()
                .orElse(-1);
    }

    static boolean describes(List<Member> members) {
        return members.stream()
                .anyMatch(it -> it.type() == Object[].class
                        && Vendor.isCollectionLibrary(it.field().getDeclaringClass())
                        && List.of("keyTable", "key").contains(it.name()));
    }

    @Override
    public boolean isKeyed() {
        return true;
    }

    @Override
    boolean refill(Object container, long[] bits, @Nullable Object[] children, Parts parts) {
        return rehashIfNeeded(container);
    }

    /** Has the table place its keys afresh if it cannot find one of them, and says whether it did. */
    boolean rehashIfNeeded(Object table) {
        Object[] slots = (Object[]) requireNonNull(member(keys).get(table));
        try {
            Method contains = find(Object.class, "containsKey", "contains");
            for (Object key : slots) {
                if (key != null && !(Boolean) contains.invoke(table, key)) {
                    find(int.class, "resize", "rehash").invoke(table, Integer.highestOneBit(slots.length));
                    return true;
                }
            }
            return false;
        } catch (ReflectiveOperationException e) {
            throw new OffstageException(
                    type.getName() + " has keys that hash by identity and cannot be rehashed. Give the keys a"
                            + " hashCode(), or use a LinkedHashMap.",
                    e);
        }
    }

    private Method find(Class<?> parameter, String... names) throws NoSuchMethodException {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                if (List.of(names).contains(method.getName())
                        && Arrays.equals(method.getParameterTypes(), new Class<?>[] {parameter})) {
                    method.setAccessible(true);
                    return method;
                }
            }
        }
        throw new NoSuchMethodException(names[0]);
    }
}
