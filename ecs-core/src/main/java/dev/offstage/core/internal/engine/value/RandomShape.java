package dev.offstage.core.internal.engine.value;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.platform.Platform;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * {@code java.util.Random} or a subclass, such as libGDX's {@code RandomXS128}. The bits are the subclass's primitive
 * fields, then Random's seed and the second Gaussian of a pair.
 */
final class RandomShape extends ValueShape {
    /** What {@code Random.setSeed} is specified to XOR its argument with. */
    private static final long SCRAMBLER = 0x5DEECE66DL;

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
        if (spare && Platform.PORTABLE) {
            throw new Refusal("is a Random that holds the second Gaussian of a pair, which Android cannot put back:"
                    + " call nextGaussian() twice wherever you call it");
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
            reseed((Random) requireNonNull(target), bits[seed]);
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

    /** Through its public methods. A subclass that overrides setSeed keeps its state in its own fields. */
    private static void reseed(Random random, long seed) {
        if ((Boolean) SerialForm.fields(Random.class, random).getOrDefault("haveNextNextGaussian", false)) {
            random.nextGaussian();
        }
        random.setSeed(seed ^ SCRAMBLER);
    }

    @Override
    public void visitBits(long[] bits, BitVisitor visitor) {
        own.visitBits(bits, visitor);
        visitor.visit("seed", 0, Primitive.LONG, bits[seed], false);
        visitor.visit("nextNextGaussian", 0, Primitive.DOUBLE, bits[seed + 2], false);
    }

    @Override
    long innerBytes(Object random) {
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
