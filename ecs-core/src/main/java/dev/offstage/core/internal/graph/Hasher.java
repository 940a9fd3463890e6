package dev.offstage.core.internal.graph;

import static java.util.Objects.requireNonNull;

import com.artemis.Entity;
import dev.offstage.core.internal.shape.CollectionShape;
import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.shape.OpenTableShape;
import dev.offstage.core.internal.shape.Parts;
import dev.offstage.core.internal.types.ComponentRef;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Primitive;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.SavedNames;
import dev.offstage.core.internal.types.Treatment;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Hashes frozen values by what they mean: entities by stable id, shared objects by key, no capacities, addresses or
 * numbers of nodes. It goes depth first, and an object that is met again while it is being hashed counts as a constant.
 */
public final class Hasher {
    private static final long NULL = 0x6E756C6CL;
    private static final long CYCLE = 0x6379636CL;

    /** The hashing of one node. */
    private static final class Visit {
        final Graph graph;

        /** Of its graph, by number. */
        final @Nullable Visit[] visits;

        final Node node;
        final @Nullable Visit parent;
        final long[] children;
        boolean entityIds;
        int next;
        long hash = CYCLE;

        /** For the root of an immutable value: that value, and the count of entities seen before it. */
        @Nullable
        Object immutable;

        int entitiesBefore;

        /** For an open hash table: the hashes in its arrays. */
        long[] keys = Parts.NO_BITS;

        long[] values = Parts.NO_BITS;

        Visit(Graph graph, @Nullable Visit[] visits, int index, @Nullable Visit parent) {
            this.graph = graph;
            this.visits = visits;
            this.parent = parent;
            node = graph.node(index);
            children = new long[node.children.length];
            visits[index] = this;
        }

        boolean isAtSlots() {
            return node.shape instanceof OpenTableShape table && (next == table.keys || next == table.values);
        }
    }

    private final Leaves leaves;
    private final IntToLongFunction stableIds;
    private final Set<Object> openImmutables = Collections.newSetFromMap(new IdentityHashMap<>(2));
    private int entitiesSeen;
    private boolean savedOnly;
    private @Nullable FormerNames former;
    private int doubts;

    public Hasher(Leaves leaves, IntToLongFunction stableIds) {
        this.leaves = leaves;
        this.stableIds = stableIds;
    }

    /** One that passes over the fields that a save leaves out, and hashes under former names if it is given some. */
    public static Hasher ofSavedState(Leaves leaves, IntToLongFunction ids, @Nullable FormerNames former) {
        Hasher hasher = new Hasher(leaves.withOwnCache(), ids);
        hasher.savedOnly = true;
        hasher.former = former;
        return hasher;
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

    /** Goes up whenever a value cannot be hashed as the former version hashed it. */
    public int doubts() {
        return doubts;
    }

    private long doubt() {
        doubts++;
        entitiesSeen++; // so that the hash is not remembered, and whoever else holds the value is in doubt too
        return 0;
    }

    private String named(String present) {
        return former == null ? present : former.name(present);
    }

    /** The hash of what a field holds. */
    public long ofGraph(@Nullable Object frozen, Treatment treatment, boolean entityIds) {
        if (!(frozen instanceof Graph) && !needsOpening(frozen, treatment)) {
            return ofLeaf(frozen, treatment);
        }
        openImmutables.clear();
        Visit root = frozen instanceof Graph graph ? rootOf(graph, null) : open(requireNonNull(frozen), null);
        root.entityIds = entityIds && frozen instanceof Graph;
        return hash(root);
    }

    /** The hash of one object of a graph, as if it were the root. */
    long ofNode(Graph graph, int index) {
        openImmutables.clear();
        return hash(new Visit(graph, new Visit[graph.size()], index, null));
    }

    private long hash(Visit root) {
        Visit visit = root;
        try {
            while (visit != null) {
                visit = visit.next < visit.children.length ? enterChild(visit) : finish(visit);
            }
        } catch (Refusal refusal) {
            for (; visit != null; visit = visit.parent) {
                refusal.under(visit.node.shape.step(visit.next));
            }
            throw refusal;
        }
        return root.hash;
    }

    private static Visit rootOf(Graph graph, @Nullable Visit parent) {
        return new Visit(graph, new Visit[graph.size()], 0, parent);
    }

    private Visit open(Object immutable, @Nullable Visit parent) {
        if (!openImmutables.add(immutable)) {
            throw new Refusal("is an immutable value that refers to itself: mark it shared");
        }
        Visit visit = rootOf(leaves.open(immutable), parent);
        visit.immutable = immutable;
        visit.entitiesBefore = entitiesSeen;
        return visit;
    }

    /** Hashes the next child, or returns the visit that will. */
    private Visit enterChild(Visit visit) {
        Object child =
                isLeftOut(visit.node.shape.member(visit.next)) ? null : visit.node.children.reference(visit.next);
        Treatment treatment = visit.node.shape.treatment(visit.next);
        if (child instanceof Link link && link.index() >= 0) {
            Visit earlier = visit.visits[link.index()];
            if (earlier == null || visit.isAtSlots()) {
                Visit below = new Visit(visit.graph, visit.visits, link.index(), visit);
                Member member = visit.node.shape.member(visit.next);
                below.entityIds = member != null && member.isEntityId();
                return below;
            }
            visit.children[visit.next++] = earlier.hash;
        } else if (needsOpening(child, treatment)) {
            return open(requireNonNull(child), visit);
        } else {
            long hash = ofLeaf(child, treatment);
            visit.children[visit.next++] = hash;
        }
        return visit;
    }

    private boolean isLeftOut(@Nullable Member member) {
        return member != null && member.isTransient() && (savedOnly || member.isPoolLink());
    }

    /** Returns the parent, which has taken the hash. */
    private @Nullable Visit finish(Visit visit) {
        Visit parent = visit.parent;
        if (parent != null && parent.isAtSlots()) {
            boolean keys = parent.next++ == ((OpenTableShape) parent.node.shape).keys;
            parent.keys = keys ? slotsOf(visit) : parent.keys;
            parent.values = keys ? parent.values : slotsOf(visit);
            return parent;
        }
        visit.hash = visit.node.shape instanceof OpenTableShape table
                ? ofTable(visit, table)
                : former != null && visit.node.shape instanceof FieldsShape fields
                        ? ofFormerFields(visit, fields, former.order(fields))
                        : ofChildren(visit, ofBits(visit.node, visit.entityIds));
        if (visit.immutable != null) {
            openImmutables.remove(visit.immutable);
            Leaves.Summary summary = leaves.summaryOf(visit.immutable);
            summary.hash = visit.hash;
            summary.hashed = visit.entitiesBefore == entitiesSeen; // whom an id refers to can change
        }
        if (parent != null) {
            parent.children[parent.next++] = visit.hash;
        }
        return parent;
    }

    private boolean needsOpening(@Nullable Object leaf, Treatment treatment) {
        return leaf != null
                && !(leaf instanceof Link)
                && !Leaves.isAtom(leaf)
                && !leaves.isShared(leaf, treatment)
                && !leaves.summaryOf(leaf).hashed;
    }

    private long ofLeaf(@Nullable Object leaf, Treatment treatment) {
        if (leaf == null || leaf instanceof Link) {
            return leaf == null ? NULL : CYCLE;
        } else if (Leaves.isAtom(leaf)) {
            return ofAtom(leaf);
        }
        return leaves.isShared(leaf, treatment) ? ofText(named(leaves.nameOf(leaf))) : leaves.summaryOf(leaf).hash;
    }

    private long ofAtom(Object atom) {
        Primitive primitive = Primitive.ofBox(atom.getClass());
        if (primitive != null) {
            return mix(primitive.width(), primitive.unbox(atom));
        } else if (atom instanceof Entity entity) {
            return ofEntity(entity.getId());
        } else if (atom instanceof ComponentRef ref) {
            return mix(ofText(named(SavedNames.of(ref.store().type()))), ofEntity(ref.entity()));
        }
        if (atom instanceof Enum<?> constant) {
            String name = former == null ? constant.name() : former.constant(constant);
            return name == null ? doubt() : ofText(name);
        }
        return ofText(atom instanceof Class ? named(atom.toString()) : atom.toString());
    }

    /** As {@link #ofBits} and {@link #ofChildren}, but for the fields at these places and in their order. */
    private long ofFormerFields(Visit visit, FieldsShape shape, int @Nullable [] order) {
        if (order == null) {
            return doubt();
        }
        long[] bits = visit.node.packedBits();
        int primitives = shape.members().size() - visit.children.length;
        long hash = named(shape.name()).hashCode();
        for (int place : order) {
            Member member = shape.members().get(place);
            if (place >= primitives) {
                hash = mix(hash, visit.children[place - primitives]);
            } else if (!isLeftOut(member)) {
                boolean entity = member.primitive() == Primitive.INT && member.isEntityId();
                hash = mix(hash, entity ? ofEntity((int) bits[place]) : bits[place]);
            }
        }
        return hash;
    }

    private long ofBits(Node node, boolean entityIds) {
        long[] hash = {
            node.shape instanceof CollectionShape it
                    ? it.family().hashCode()
                    : named(node.shape.name()).hashCode()
        };
        node.shape.visitBits(node.packedBits(), (name, index, type, bits, entityId) -> {
            if (savedOnly
                    && node.shape instanceof FieldsShape fields
                    && isLeftOut(fields.members().get(index))) {
                return;
            }
            boolean entity = type == Primitive.INT && (entityId || (entityIds && name == null));
            hash[0] = mix(hash[0], entity ? ofEntity((int) bits) : bits);
        });
        return hash[0];
    }

    private static long ofChildren(Visit visit, long start) {
        int entrySize = visit.node.shape.unorderedEntry();
        long hash = start;
        long entry = 0;
        for (int i = 0; i < visit.children.length; i++) {
            if (entrySize == 0) {
                hash = mix(hash, visit.children[i]);
            } else {
                entry = mix(i % entrySize == 0 ? 0 : entry, visit.children[i]);
                hash += (i + 1) % entrySize == 0 ? entry : 0;
            }
        }
        return hash;
    }

    /** The sum of its entries, wherever their keys' hash codes have put them. */
    private static long ofTable(Visit visit, OpenTableShape table) {
        long hash = table.type.getName().hashCode();
        for (int i = 0; i < visit.children.length; i++) {
            hash = i == table.keys || i == table.values ? hash : mix(hash, visit.children[i]);
        }
        long[] keys = visit.keys;
        for (int slot = 0; slot < keys.length; slot++) {
            // fastutil keeps the value of a null key in one extra slot, which makes the length odd.
            if (keys[slot] != NULL || (slot == keys.length - 1 && slot % 2 == 0)) {
                hash += mix(keys[slot], slot < visit.values.length ? visit.values[slot] : 0);
            }
        }
        return hash;
    }

    private static long[] slotsOf(Visit array) {
        if (array.node.elements.length == 0) {
            return array.children;
        }
        long[] slots = new long[array.node.elements.length];
        array.node.shape.visitBits(array.node.packedBits(), (name, index, type, bits, entityId) -> {
            if (name == null) {
                slots[index] = bits;
            }
        });
        return slots;
    }
}
