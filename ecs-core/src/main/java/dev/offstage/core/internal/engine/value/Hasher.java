package dev.offstage.core.internal.engine.value;

import static java.util.Objects.requireNonNull;

import com.artemis.Entity;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Hashes frozen values by what they mean: entities by stable id, shared objects by key, no capacities or addresses. */
public final class Hasher {
    private static final long NULL = 0x6E756C6CL;
    private static final long CYCLE = 0x6379636CL;

    private final Leaves leaves;
    private final IntToLongFunction stableIds;
    private final LongArrayList finished = new LongArrayList();
    private int graphStart;
    private int depth;
    private int entitiesSeen;

    public Hasher(Leaves leaves, IntToLongFunction stableIds) {
        this.leaves = leaves;
        this.stableIds = stableIds;
    }

    public static long mix(long hash, long value) {
        return HashCommon.murmurHash3(hash * 0x9E3779B97F4A7C15L + value + 1);
    }

    public static long ofText(String text) {
        long hash = text.length();
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001B3L;
        }
        return hash;
    }

    /** A declared reference. Negative ids stand for themselves, so that "nobody" differs from "somebody dead". */
    public long ofEntity(int entity) {
        entitiesSeen++;
        return entity < 0 ? entity : stableIds.applyAsLong(entity);
    }

    /** Goes up whenever a hash depends on who has an id. */
    public int entitiesSeen() {
        return entitiesSeen;
    }

    /** The hash of what a field holds. */
    public long ofGraph(@Nullable Object frozen, Treatment treatment, boolean entityIds) {
        int outer = graphStart;
        graphStart = finished.size();
        try {
            return of(frozen, treatment, entityIds);
        } finally {
            finished.size(graphStart);
            graphStart = outer;
        }
    }

    private long of(@Nullable Object frozen, Treatment treatment, boolean entityIds) {
        if (frozen == null) {
            return NULL;
        } else if (frozen instanceof Node node) {
            return ofNode(node, entityIds);
        } else if (frozen instanceof Node.Link link) {
            return link.index() < 0 ? CYCLE : finished.getLong(graphStart + link.index());
        } else if (Leaves.isAtom(frozen)) {
            return ofAtom(frozen);
        }
        return leaves.isShared(frozen, treatment) ? ofText(leaves.nameOf(frozen)) : ofImmutable(frozen);
    }

    private long ofAtom(Object atom) {
        Primitive primitive = Primitive.ofBox(atom.getClass());
        if (primitive != null) {
            return mix(primitive.width(), primitive.unbox(atom));
        } else if (atom instanceof Entity entity) {
            return ofEntity(entity.getId());
        }
        return ofText(atom instanceof Enum<?> constant ? constant.name() : atom.toString());
    }

    private long ofImmutable(Object value) {
        Leaves.Summary summary = leaves.summaryOf(value);
        if (summary.hashed) {
            return summary.hash;
        }
        if (++depth > Freezer.MAX_DEPTH) {
            depth = 0;
            throw new Refusal("is an immutable value that refers to itself, or is nested too deep: mark it shared");
        }
        int seen = entitiesSeen;
        summary.hash = ofGraph(leaves.open(value), Treatment.COPIED, false);
        summary.hashed = seen == entitiesSeen; // whom an id refers to can change
        depth--;
        return summary.hash;
    }

    private long ofNode(Node node, boolean entityIds) {
        int place = finished.size();
        finished.add(CYCLE);
        long hash = node.shape instanceof OpenTableShape table
                ? ofTable(node, table)
                : ofChildren(node, ofBits(node, entityIds));
        finished.set(place, hash);
        return hash;
    }

    private long ofBits(Node node, boolean entityIds) {
        long[] hash = {
            node.shape instanceof CollectionShape it
                    ? it.family().hashCode()
                    : node.shape.type.getName().hashCode()
        };
        node.shape.visitBits(node.bits, (name, index, type, bits, entityId) -> {
            boolean entity = type == Primitive.INT && (entityId || (entityIds && name == null));
            hash[0] = mix(hash[0], entity ? ofEntity((int) bits) : bits);
        });
        return hash[0];
    }

    private long ofChildren(Node node, long start) {
        int entrySize = node.shape.unorderedEntry();
        long hash = start;
        long entry = 0;
        for (int i = 0; i < node.children.length; i++) {
            long child = ofChild(node, i);
            if (entrySize == 0) {
                hash = mix(hash, child);
            } else {
                entry = mix(i % entrySize == 0 ? 0 : entry, child);
                hash += (i + 1) % entrySize == 0 ? entry : 0;
            }
        }
        return hash;
    }

    private long ofChild(Node node, int index) {
        Member member = node.shape.member(index);
        try {
            return of(node.children[index], Leaves.treatmentOf(node, index), member != null && member.isEntityId());
        } catch (Refusal refusal) {
            throw refusal.under(node.shape.step(index));
        }
    }

    /** The sum of its entries, wherever their keys' hash codes have put them. */
    private long ofTable(Node node, OpenTableShape table) {
        long[] keys = {};
        long[] values = {};
        long hash = node.shape.type.getName().hashCode();
        for (int i = 0; i < node.children.length; i++) {
            if (i == table.keys) {
                keys = ofSlots((Node) requireNonNull(node.children[i]));
            } else if (i == table.values) {
                values = ofSlots((Node) requireNonNull(node.children[i]));
            } else {
                hash = mix(hash, ofChild(node, i));
            }
        }
        for (int slot = 0; slot < keys.length; slot++) {
            // fastutil keeps the value of a null key in one extra slot, which makes the length odd.
            if (keys[slot] != NULL || (slot == keys.length - 1 && slot % 2 == 0)) {
                hash += mix(keys[slot], slot < values.length ? values[slot] : 0);
            }
        }
        return hash;
    }

    private long[] ofSlots(Node array) {
        finished.add(CYCLE);
        long[] slots = new long[(int) array.bits[0]];
        array.shape.visitBits(array.bits, (name, index, type, bits, entityId) -> {
            if (name == null) {
                slots[index] = bits;
            }
        });
        for (int i = 0; i < array.children.length; i++) {
            slots[i] = ofChild(array, i);
        }
        return slots;
    }
}
