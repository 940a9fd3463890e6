package dev.offstage.core.internal.graph;

import com.artemis.Entity;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.CollectionShape;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.types.ComponentRef;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Primitive;
import dev.offstage.core.internal.types.Treatment;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Turns a frozen value into paths and texts, for diffs. */
public final class Describer {
    /** A path that gets longer starts again from its field, with the object's place in the order of visits. */
    private static final int LONGEST_PATH = 200;

    private static final String SHUT = " ...";

    /** A graph that is being spelled out. */
    private static final class Walk {
        final Graph graph;

        /** By number: one more than the node's place in the order of visits, or zero. */
        final int[] places;

        int visited;

        Walk(Graph graph) {
            this.graph = graph;
            places = new int[graph.size()];
        }
    }

    /** A node whose children are being spelled out. */
    private static final class Visit {
        final Walk walk;
        final Node node;
        final String path;
        final @Nullable Object immutable;
        int next;

        Visit(Walk walk, Node node, String path, @Nullable Object immutable) {
            this.walk = walk;
            this.node = node;
            this.path = path;
            this.immutable = immutable;
        }
    }

    private final Leaves leaves;
    private final @Nullable IntToLongFunction stableIds;
    private final BiPredicate<String, Integer> opens;
    private final Map<String, String> texts = new LinkedHashMap<>();
    private final Deque<Visit> visits = new ArrayDeque<>();
    private final Set<Object> openImmutables = Collections.newSetFromMap(new IdentityHashMap<>(2));
    private String field = "";
    private int objects;

    /**
     * Without stable ids, entities appear by their Artemis ids.
     *
     * @param opens is asked whether to look into each object, with its path and about how many values it has. The text of
     *     one that stays shut ends in three dots.
     */
    public Describer(Leaves leaves, @Nullable IntToLongFunction stableIds, BiPredicate<String, Integer> opens) {
        this.opens = opens;
        this.leaves = leaves;
        this.stableIds = stableIds;
    }

    public Map<String, String> texts() {
        return texts;
    }

    public void addText(String path, String text) {
        texts.put(path, text);
    }

    public void addBits(String path, Primitive type, long bits, boolean entityId) {
        texts.put(path, entityId && type == Primitive.INT ? entity((int) bits) : text(type, bits));
    }

    /** NaNs and little else print alike though they differ. */
    private static String text(Primitive type, long bits) {
        String text = type.box(bits).toString();
        return text.equals("NaN") ? "NaN 0x" + Long.toHexString(bits) : text;
    }

    private String entity(int entity) {
        if (entity < 0 || stableIds == null) {
            return Integer.toString(entity);
        }
        long stableId = stableIds.applyAsLong(entity);
        return stableId == 0 ? "no entity of the simulation" : "stable id " + stableId;
    }

    /** What a field holds. */
    public void add(String path, @Nullable Object frozen, Treatment treatment, boolean entityIds) {
        field = path;
        objects = 0;
        if (frozen instanceof Graph graph) {
            enter(path, new Walk(graph), 0, entityIds, null);
        } else {
            addLeaf(path, frozen, treatment, entityIds);
        }
        drain();
    }

    /** The same where the graph's root is only an array around the value. */
    public void addWrapped(String path, Graph wrapper) {
        field = path;
        objects = 0;
        Walk walk = new Walk(wrapper);
        walk.places[0] = ++walk.visited;
        addChild(path, walk, wrapper.node(0), 0);
        drain();
    }

    private void drain() {
        for (Visit visit = visits.peek(); visit != null; visit = visits.peek()) {
            Node node = visit.node;
            if (visit.next == node.children.length) {
                openImmutables.remove(visits.pop().immutable);
                continue;
            }
            String step = node.shape.step(visit.next);
            Object key = node.children.reference(visit.next);
            boolean map = node.shape instanceof CollectionShape && Map.class.isAssignableFrom(node.shape.type);
            if (node.shape instanceof CollectionShape collection
                    && collection.hasParameter()
                    && visit.next == node.children.length - 1) {
                step = ".order";
                if (key == null || key instanceof Class<?>) { // the natural one
                    visit.next++;
                    continue;
                }
            } else if (map
                    && visit.next % 2 == 0
                    && visit.next + 1 < node.children.length
                    && key != null
                    && Leaves.isAtom(key)) {
                step = "[" + key + "]";
                visit.next++;
            }
            addChild(visit.path + step, visit.walk, node, visit.next++);
        }
    }

    private void addChild(String path, Walk walk, Node parent, int index) {
        Object child = parent.children.reference(index);
        Member member = parent.shape.member(index);
        boolean entityIds = member != null && member.isEntityId();
        if (!(child instanceof Link link) || link.index() < 0) {
            addLeaf(path, child, parent.shape.treatment(index), entityIds);
        } else if (walk.places[link.index()] > 0) {
            texts.put(path, "object " + (walk.places[link.index()] - 1) + " of this field again");
        } else {
            enter(path, walk, link.index(), entityIds, null);
        }
    }

    private void addLeaf(String path, @Nullable Object leaf, Treatment treatment, boolean entityIds) {
        if (leaf instanceof Link) {
            texts.put(path, "its owner");
        } else if (leaf instanceof Entity entity) {
            texts.put(path, entity(entity.getId()));
        } else if (leaf instanceof ComponentRef ref) {
            texts.put(path, "the " + ref.store().type().getSimpleName() + " of " + entity(ref.entity()));
        } else if (leaf == null || Leaves.isAtom(leaf)) {
            texts.put(path, leaf instanceof String text ? '"' + text + '"' : String.valueOf(leaf));
        } else if (!leaves.isShared(leaf, treatment) && !opens.test(path, 0)) {
            texts.put(path, "a " + leaf.getClass().getSimpleName() + SHUT);
        } else if (leaves.isShared(leaf, treatment) || !openImmutables.add(leaf)) {
            texts.put(path, leaves.nameOf(leaf));
        } else {
            enter(path, new Walk(leaves.open(leaf)), 0, entityIds, leaf);
        }
    }

    private void enter(String fullPath, Walk walk, int index, boolean entityIds, @Nullable Object immutable) {
        Node node = walk.graph.node(index);
        ValueShape shape = node.shape;
        String path = fullPath.length() <= LONGEST_PATH ? fullPath : field + "...(object " + objects + ")";
        objects++;
        boolean family = shape instanceof CollectionShape && shape.isFixed();
        String name = Platform.isLambda(shape.type) ? shape.name() : shape.type.getSimpleName();
        long[] packed = opens.test(path, 0) ? node.packedBits() : null; // which copies a large array
        boolean open = packed != null && opens.test(path, node.children.length + 2 * packed.length);
        texts.put(path, "a " + (family ? ((CollectionShape) shape).family() : name) + (open ? "" : SHUT));
        if (packed == null || !open) {
            openImmutables.remove(immutable);
            return;
        }
        walk.places[index] = ++walk.visited;
        shape.visitBits(
                packed,
                (part, element, type, bits, entityId) -> addBits(
                        part == null ? path + "[" + element + "]" : path + "." + part,
                        type,
                        bits,
                        entityId || (entityIds && part == null)));
        visits.push(new Visit(walk, node, path, immutable));
    }
}
