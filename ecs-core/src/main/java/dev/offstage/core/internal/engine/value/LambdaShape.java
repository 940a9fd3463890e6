package dev.offstage.core.internal.engine.value;

import java.lang.reflect.Constructor;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A lambda. Its children are what it captured, from which its class's constructor makes another. */
public final class LambdaShape extends WholeShape {
    private final List<Member> captured;
    private final Constructor<?> constructor;

    LambdaShape(Class<?> type, List<Member> captured) {
        super(type);
        // They are named arg$1, arg$2 and so on, in the order of the constructor's parameters.
        this.captured = captured.stream()
                .sorted(Comparator.comparingInt(member -> member.name().length()))
                .toList();
        constructor = type.getDeclaredConstructors()[0];
        constructor.setAccessible(true);
    }

    List<Member> captured() {
        return captured;
    }

    /** Whether {@link #write} can make one that captures these. */
    public boolean accepts(@Nullable Object[] children) {
        Class<?>[] types = constructor.getParameterTypes();
        return types.length == children.length
                && IntStream.range(0, types.length)
                        .allMatch(
                                i -> types[i].isPrimitive() || children[i] == null || types[i].isInstance(children[i]));
    }

    @Override
    void read(Object lambda, Parts out) {
        captured.forEach(member -> out.child(member.get(lambda)));
    }

    @Override
    String name() {
        return "lambda";
    }

    @Override
    public Object write(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        if (!accepts(children)) {
            throw new Refusal(
                    "is a lambda that captures other things than it did: add a migration that removes the field");
        }
        return Instances.construct(constructor, children);
    }
}
