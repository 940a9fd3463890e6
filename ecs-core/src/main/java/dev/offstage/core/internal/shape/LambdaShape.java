package dev.offstage.core.internal.shape;

import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.types.Instances;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import java.lang.reflect.Constructor;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A lambda. Its children are what it captured, from which another is made. */
public final class LambdaShape extends WholeShape {
    private final List<Member> captured;
    /** Null where D8 made the class, whose fields can be set. R8 merges such classes, with all their constructors. */
    private final @Nullable Constructor<?> constructor;

    LambdaShape(Class<?> type, List<Member> captured) {
        super(type);
        // They are named arg$1, arg$2 and so on, or by D8 f$0, f$1, in the order of the constructor's parameters.
        this.captured = captured.stream()
                .sorted(Comparator.comparingInt(member -> member.name().length()))
                .collect(toList());
        constructor = Platform.isDesugaredLambda(type) ? null : type.getDeclaredConstructors()[0];
        if (constructor != null) {
            constructor.setAccessible(true);
        }
    }

    public List<Member> captured() {
        return captured;
    }

    /** Whether {@link #write} can make one that captures these. */
    public boolean accepts(@Nullable Object[] children) {
        Class<?>[] types = constructor != null
                ? constructor.getParameterTypes()
                : captured.stream().map(Member::type).toArray(Class<?>[]::new);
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
    public String name() {
        return "lambda";
    }

    @Override
    public Object write(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        if (!accepts(children)) {
            throw new Refusal(
                    "is a lambda that captures other things than it did: add a migration that removes the field");
        }
        if (constructor != null) {
            return Instances.construct(constructor, children);
        }
        Object lambda = Instances.bare(type);
        IntStream.range(0, children.length).forEach(i -> captured.get(i).set(lambda, children[i]));
        return lambda;
    }
}
