package dev.offstage.core.internal.graph;

import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.LambdaShape;
import dev.offstage.core.internal.shape.Parts;
import dev.offstage.core.internal.shape.ValueKind;
import dev.offstage.core.internal.types.Atoms;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Stands for a lambda in a shared field that captures the field's owner, and so cannot be passed on to another owner. */
@SuppressWarnings("ReferenceEquality")
public final class OwnLambda {
    private final LambdaShape shape;
    /** With {@link Link#OWNER} in the owner's places. */
    private final @Nullable Object[] captured;

    private OwnLambda(LambdaShape shape, @Nullable Object[] captured) {
        this.shape = shape;
        this.captured = captured;
    }

    /** The value itself, unless it is such a lambda. The previous stand-in is kept if it still serves. */
    public static @Nullable Object freeze(
            @Nullable Object value, @Nullable Object previous, Object owner, Catalog catalog) {
        if (value == null
                || !Platform.isLambda(value.getClass())
                || !(catalog.kindOf(value.getClass()) instanceof ValueKind.Lambda lambda)
                || catalog.sharedObjects().isShared(value)) {
            return value;
        }
        @Nullable Object[] captured = lambda.shape().takeApart(value).children();
        if (Arrays.stream(captured).noneMatch(it -> it == owner)) {
            return value;
        }
        Arrays.setAll(captured, i -> captured[i] == owner ? Link.OWNER : captured[i]);
        boolean same = previous instanceof OwnLambda own
                && own.shape == lambda.shape()
                && IntStream.range(0, captured.length).allMatch(i -> Atoms.same(own.captured[i], captured[i]));
        return same ? previous : new OwnLambda(lambda.shape(), captured);
    }

    public Object bindTo(Object owner) {
        return shape.write(
                null,
                Parts.NO_BITS,
                Arrays.stream(captured).map(it -> it == Link.OWNER ? owner : it).toArray());
    }
}
