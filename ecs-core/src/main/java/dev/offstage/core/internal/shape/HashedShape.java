package dev.offstage.core.internal.shape;

import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.jdk.HashTables;
import dev.offstage.core.internal.types.Instances;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.WeakIdentityMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@code HashMap} or {@code HashSet}, whose order depends on its table. The bits are the table's sizing, and any load factor of its own. */
@SuppressWarnings("ReferenceEquality")
final class HashedShape extends CollectionShape {
    /** Asking a table for its load factor is slow, and it never changes. */
    private final WeakIdentityMap<Float> loadFactors = new WeakIdentityMap<>();

    /** The tables that have taken the places of some that could not be written, so that all holders get the same. */
    private final WeakIdentityMap<Object> replacements = new WeakIdentityMap<>();

    HashedShape(Class<?> type, Instances instances) {
        super(type, instances);
    }

    @Override
    void read(Object object, Parts out) {
        out.bits(HashTables.sizing(object, out.earlierBits));
        super.read(object, out);
    }

    @Override
    public boolean hasSettings() {
        return true;
    }

    @Override
    public boolean hasSettings(Object object) {
        return loadFactorOf(object) != HashTables.LOAD_FACTOR;
    }

    @Override
    void readSettings(Object object, Parts out) {
        if (hasSettings(object)) {
            out.bits(Float.floatToIntBits(loadFactorOf(object)));
        }
    }

    @Override
    public void requireRestorable(Object container, long[] earlierBits, long[] bits, boolean stays) {
        String name = type.getSimpleName();
        if (HashTables.hasTrees(container, (int) bits[0])) {
            throw new Refusal(
                    "is a " + name + " with so many colliding hash codes that its order cannot be restored: use a"
                            + " Linked" + name + ", or give the keys a better hashCode()");
        } else if (stays
                && Platform.PORTABLE
                && HashTables.bucketsFor((int) bits[0]) > HashTables.bucketsFor((int) earlierBits[0])) {
            throw new Refusal(
                    "is a " + name + " that has grown, which Android cannot take back in place, so its order would"
                            + " differ after a restore: use a Linked" + name);
        }
    }

    @Override
    public Object blank(long[] bits, int children) {
        return newTable((int) bits[0], bits.length > 1 ? Float.intBitsToFloat((int) bits[1]) : HashTables.LOAD_FACTOR);
    }

    @Override
    Object prepare(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        return Platform.PORTABLE && target != null && target.getClass() == type
                ? tableFor(target, (int) bits[0])
                : super.prepare(target, bits, children);
    }

    @Override
    @SuppressWarnings("unchecked")
    public Object write(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        Object table = prepare(target, bits, children);
        HashTables.clear(
                table,
                (int) bits[0],
                () -> bits.length > 1 ? Float.intBitsToFloat((int) bits[1]) : loadFactorOf(table));
        if (map) {
            HashTables.fill((Map<@Nullable Object, @Nullable Object>) table, children);
        } else {
            fill(table, children);
        }
        return table;
    }

    @Override
    public int unorderedEntry() {
        return map ? 2 : 1;
    }

    @Override
    public void checkSaved(long[] bits, int children) {
        require(bits.length < 2
                || (Float.intBitsToFloat((int) bits[1]) >= 0.01f && Float.intBitsToFloat((int) bits[1]) <= 1000));
        require(bits[0] >= 0 && bits[0] <= 4L * children + MAX_SPARE_CAPACITY);
    }

    private float loadFactorOf(Object table) {
        Float known = loadFactors.get(table);
        if (known == null) {
            known = HashTables.loadFactor(table);
            loadFactors.put(table, known);
        }
        return known;
    }

    private Object newTable(int sizing, float loadFactor) {
        Object table = HashTables.create(map, sizing, loadFactor);
        loadFactors.put(table, loadFactor);
        return table;
    }

    /** Android cannot shrink a table, so another takes the place of one that has grown. */
    private Object tableFor(Object table, int sizing) {
        Object usable = HashTables.canGrowTo(table, sizing) ? table : replacements.get(table);
        if (usable == null || (usable != table && !HashTables.canGrowTo(usable, sizing))) {
            usable = newTable(sizing, loadFactorOf(table));
            replacements.put(table, usable);
        }
        return usable;
    }
}
