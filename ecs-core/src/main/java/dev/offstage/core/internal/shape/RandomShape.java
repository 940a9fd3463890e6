package dev.offstage.core.internal.shape;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.jdk.Reseeding;
import dev.offstage.core.internal.shape.jdk.SerialForm;
import dev.offstage.core.internal.shape.jdk.SerialHooks;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Primitive;
import dev.offstage.core.internal.types.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * {@code java.util.Random} or a subclass, such as libGDX's {@code RandomXS128}. The bits are the subclass's primitive
 * fields, then Random's seed and the second Gaussian of a pair.
 */
final class RandomShape extends ValueShape {
    private final FieldsShape own;
    private final int seed;

    RandomShape(Class<?> type, FieldsShape own) {
        super(type);
        this.own = own;
        seed = own.members().size() - own.references().size();
    }

    @Override
    void read(Object random, Parts out) {
        own.read(random, out);
        Map<String, Object> fields = SerialForm.fields(Random.class, random);
        // A subclass that overrides setSeed leaves Random's own seed empty or unused.
        out.bits((Long) fields.getOrDefault("seed", 0L));
        boolean spare = (Boolean) fields.getOrDefault("haveNextNextGaussian", false);
        if (spare && Platform.PORTABLE && type != Random.class) {
            throw strandedGaussian();
        }
        out.bits(spare ? 1 : 0);
        out.bits(spare ? Double.doubleToRawLongBits((Double) fields.getOrDefault("nextNextGaussian", 0.0)) : 0);
    }

    @Override
    public @Nullable Object blank(long[] bits, int children) {
        return own.blank(bits, children);
    }

    @Override
    public Object write(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        if (Platform.PORTABLE) {
            Random random = (Random) requireNonNull(target);
            if (bits[seed + 1] == 0) {
                Reseeding.setSeed(random, bits[seed]);
            } else if (type == Random.class) {
                Reseeding.setSeedAndGaussian(random, bits[seed], Double.longBitsToDouble(bits[seed + 2]));
            } else {
                throw strandedGaussian();
            }
            return own.write(target, bits, children);
        }
        Object random = own.write(target, bits, children);
        SerialHooks.read(
                Random.class,
                random,
                Map.of(
                        "seed",
                        bits[seed],
                        "haveNextNextGaussian",
                        bits[seed + 1] != 0,
                        "nextNextGaussian",
                        Double.longBitsToDouble(bits[seed + 2])));
        return random;
    }

    private Refusal strandedGaussian() {
        return new Refusal("is a " + type.getSimpleName()
                + " that holds the second Gaussian of a pair, which Android cannot put back: " + Reseeding.DRAW_PAIRS);
    }

    @Override
    public void visitBits(long[] bits, BitVisitor visitor) {
        own.visitBits(bits, visitor);
        visitor.visit("seed", 0, Primitive.LONG, bits[seed], false);
        visitor.visit("nextNextGaussian", 0, Primitive.DOUBLE, bits[seed + 2], false);
    }

    @Override
    public long innerBytes(Object random) {
        return 24; // its seed
    }

    @Override
    public List<Member> references() {
        return own.references();
    }

    @Override
    public Member member(int child) {
        return own.member(child);
    }
}
