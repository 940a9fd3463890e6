package dev.offstage.core.internal.graph;

import static java.util.Objects.requireNonNull;

import com.artemis.Component;
import dev.offstage.core.internal.graph.Freezer.Origins;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.ArrayShape;
import dev.offstage.core.internal.shape.LambdaShape;
import dev.offstage.core.internal.shape.Parts;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.SharedObjects;
import dev.offstage.core.internal.types.Treatment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Walks a live value breadth first, beside its previous {@link Graph}, and makes the next. Each object that it meets
 * claims a number: its old one if it can, so that the two graphs differ only where the value does. Where references are
 * as they were, it follows the old links and hashes nothing.
 */
@SuppressWarnings("ReferenceEquality")
final class GraphWalk {
    private static final int FEW = 16;

    /** So many nodes are fetched into the cache together. */
    private static final int BATCH = 16;

    /** How far a container's content is looked for from where it was: by an element, or by a key and a value. */
    private static final int[] SHIFTS = {1, -1, 2, -2};

    private final Freezer freezer;
    private final GraphMatcher matcher;
    private final Link.Cache links = new Link.Cache();
    private final SharedObjects sharedObjects;
    private final Parts parts = new Parts();
    private final OriginIndex oldNumbers = new OriginIndex();

    // By number: the object that has claimed it, its shape, and the node and child through which it was reached.
    private @Nullable Object[] claims = new Object[FEW];
    private @Nullable ValueShape[] shapes = new ValueShape[FEW];
    private int[] parents = new int[FEW];
    private int[] places = new int[FEW];

    /** The claimed numbers, in the order of their visits. */
    private int[] queue = new int[FEW];

    private int queued;

    /** The objects, past the first few, that did not get their old number. */
    private @Nullable IdentityHashMap<Object, Integer> newNumbers;

    private Graph before = Graph.EMPTY;
    private @Nullable GraphEditor editor;
    private @Nullable Object owner;
    private Origins origins = Origins.ALL;
    private int nextFree;
    private int oldNodesMet;

    /** A class that is known, for this walk, to have no shared instance. */
    private @Nullable Class<?> unshared;

    @SuppressWarnings("UnusedVariable") // takes reads that are made only to fill the cache
    private int fetched;

    GraphWalk(Freezer freezer, SharedObjects sharedObjects) {
        this.freezer = freezer;
        this.sharedObjects = sharedObjects;
        matcher = new GraphMatcher(sharedObjects);
    }

    Graph copy(Object root, ValueShape shape, Graph before, @Nullable Object owner, Origins origins) {
        this.before = before;
        this.owner = owner;
        this.origins = origins;
        nextFree = Math.max(1, before.nodeCount == before.size() ? before.size() : 1);
        try {
            ensureNumber(before.size());
            claim(0, root, shape, -1, 0);
            for (int next = 0; next < queued; next++) {
                if (next % BATCH == 1) {
                    prefetch(next, Math.min(queued, next + BATCH));
                }
                visit(queue[next]);
            }
            for (int i = 0; oldNodesMet < before.nodeCount && i < before.size(); i++) {
                if (claims[i] == null && before.find(i) != null) {
                    editor().set(i, null);
                }
            }
            return editor == null ? before : editor.build();
        } finally {
            reset();
        }
    }

    /** The nodes of large arrays lie far apart, among their chunks. */
    private void prefetch(int from, int to) {
        boolean large = false;
        for (int i = from; i < to; i++) {
            Node node = before.find(queue[i]);
            large |= node != null && node.elements.length > FEW;
        }
        for (int chunk = 0; large && chunk < 2; chunk++) {
            for (int i = from; i < to; i++) {
                Node node = before.find(queue[i]);
                fetched += node == null ? 0 : node.bits.length + node.elements.peek(chunk);
            }
        }
        for (int i = from; large && i < to; i++) {
            fetched += claims[queue[i]] instanceof Object[] ? 1 : 0;
        }
    }

    private void reset() {
        for (; queued > 0; queued--) {
            claims[queue[queued - 1]] = null;
        }
        parts.clear();
        oldNumbers.forget();
        newNumbers = null;
        before = Graph.EMPTY;
        editor = null;
        owner = null;
        oldNodesMet = 0;
        unshared = null;
    }

    private GraphEditor editor() {
        if (editor == null) {
            editor = new GraphEditor(before);
        }
        return editor;
    }

    private void visit(int index) {
        Object live = requireNonNull(claims[index]);
        ValueShape shape = shapeOf(index);
        Node old = before.find(index);
        Node alike = old != null && old.shape == shape ? old : null;
        oldNodesMet += old == null ? 0 : 1;
        if (alike != null && alike.origin == live && keepsArray(index, alike, live)) {
            return;
        }
        try {
            parts.read(shape, live, alike != null && alike.origin == live ? alike.bits : Parts.NO_BITS);
            if (shape instanceof LambdaShape) {
                requireCapturesItsHolders(index);
            }
            freezeChildren(index, shape, alike);
        } catch (Refusal refusal) {
            throw withPath(refusal, index);
        }
        boolean kept = origins == Origins.ALL || (origins == Origins.BELOW_ROOT && index != 0);
        Node node = Node.of(shape, kept ? freezer.originOf(live) : null, parts, alike, null);
        if (node != old) {
            if (alike != null && alike.origin == live && shape.isKeyed()) {
                requireRestorable(index, alike, node);
            }
            editor().set(index, node);
        }
    }

    /** Whether an array or a list is unchanged, where that shows without taking it apart. If so, what it holds has been claimed. */
    private boolean keepsArray(int index, Node old, Object live) {
        if (live.getClass() == ArrayList.class) {
            return matcher.matchesLeaves(old, (ArrayList<?>) live, owner);
        }
        if (!(live instanceof Object[] array)) {
            // A longer array of numbers would be compared twice as far as its first change.
            return old.shape instanceof ArrayShape
                    && old.elements.count() == 1
                    && old.elements.holdsAll(live, old.elements.length);
        }
        if (array.length <= FEW || !matcher.matchesArray(before, old, array, owner)) {
            return false;
        }
        RepeatedChildren repeated = old.repeated;
        for (int i = 0; repeated != null && i < repeated.different.length; i++) {
            if (repeated.different[i] instanceof Link link && link.index() >= 0) {
                int place = repeated.firstPlaces[i];
                Object child = requireNonNull(array[place]);
                if (child == owner || child instanceof Component || !keepsNumber(child, link.index(), index, place)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Claims an object's old number for it, unless another has that by now, or it is no longer copied. */
    private boolean keepsNumber(Object child, int old, int parent, int place) {
        if (claims[old] == null && child != claims[0] && isStillUnshared(child)) {
            claim(old, child, null, parent, place);
        }
        return claims[old] == child;
    }

    private Refusal withPath(Refusal refusal, int index) {
        if (index != 0) {
            refusal.about(requireNonNull(claims[index]), shapeOf(parents[index]).member(places[index]));
        }
        for (int at = index; at != 0; at = parents[at]) {
            refusal.under(shapeOf(parents[at]).step(places[at]));
        }
        return refusal;
    }

    /** A container whose comparator is copied too is filled last, when it is too late to put another in its place. */
    private void requireRestorable(int index, Node earlier, Node node) {
        int last = node.children.length - 1;
        boolean stays = node.origin instanceof PriorityQueue && node.children.reference(last) instanceof Link;
        try {
            node.shape.requireRestorable(requireNonNull(claims[index]), earlier.bits, node.bits, stays);
        } catch (Refusal refusal) {
            throw withPath(refusal, index);
        }
    }

    private ValueShape shapeOf(int index) {
        ValueShape shape = shapes[index];
        return shape != null ? shape : before.node(index).shape;
    }

    /** Refuses a lambda that captures a mutable object other than its holders: that is more likely machinery than state. */
    private void requireCapturesItsHolders(int lambda) {
        for (int i = 0; i < parts.childCount; i++) {
            Object captured = parts.children[i];
            boolean holds = captured == null || captured == owner || captured instanceof Component;
            for (int at = parents[lambda]; !holds && at >= 0; at = parents[at]) {
                holds = claims[at] == captured;
            }
            ValueShape shape = holds ? null : freezer.shapeToCopy(requireNonNull(captured));
            if (shape != null && !(shape instanceof LambdaShape)) {
                throw new Refusal("is a lambda that captures a mutable " + shape.type.getSimpleName()
                        + ": mark it shared or derived");
            }
        }
    }

    private void freezeChildren(int index, ValueShape shape, @Nullable Node alike) {
        Chunks old = alike == null ? Chunks.NONE : alike.children;
        // Among repeats, a neighbour that matches is chance, and no sign of an insertion.
        boolean mayShift = origins != Origins.NONE && (alike == null || alike.repeated == null);
        @Nullable Object[] children = parts.children;
        for (int i = 0, shift = 0; i < parts.childCount; i++) {
            Object child = children[i];
            Object prior = childAt(old, i + shift);
            if (child == null || (child == prior && child != owner)) {
                continue;
            }
            Member member = shape.member(i);
            if (member != null
                    && (member.treatment() == Treatment.SHARED || member.treatment() == Treatment.IMMUTABLE)) {
                continue;
            }
            if (member == null && mayShift && !standsFor(prior, child)) {
                shift += shiftOf(child, old, i + shift);
                prior = childAt(old, i + shift);
            }
            try {
                children[i] = freeze(child, prior, index, i, member != null || origins == Origins.NONE);
            } catch (Refusal refusal) {
                throw refusal.about(child, member).under(shape.step(i));
            }
        }
    }

    private static @Nullable Object childAt(Chunks children, int index) {
        return index >= 0 && index < children.length ? children.reference(index) : null;
    }

    private int shiftOf(Object child, Chunks old, int at) {
        for (int i = 0; old.length > FEW && i < SHIFTS.length; i++) {
            if (standsFor(childAt(old, at + SHIFTS[i]), child)) {
                return SHIFTS[i];
            }
        }
        return 0;
    }

    private boolean standsFor(@Nullable Object frozen, Object live) {
        return frozen instanceof Link link
                ? link.index() >= 0 && before.origin(link.index()) == live
                : Atoms.same(live, frozen);
    }

    /** With {@code inherits}, a new object takes the number of the one that was in its place, and is a change to that. */
    private @Nullable Object freeze(Object child, @Nullable Object prior, int parent, int place, boolean inherits) {
        if (child == owner) {
            return Link.OWNER;
        }
        Object ref = freezer.standInFor(child);
        if (ref != null) {
            return ref.equals(prior) ? prior : ref;
        }
        int old = prior instanceof Link link ? link.index() : -1;
        if (standsFor(prior, child) && (old < 0 || keepsNumber(child, old, parent, place))) {
            return prior;
        }
        ValueShape shape = freezer.shapeToCopy(child);
        if (shape == null) {
            // A getter or a hook makes new records each time, which are no change if they are equal.
            boolean same = origins == Origins.NONE && Platform.isRecord(child.getClass()) && child.equals(prior);
            return same ? prior : child;
        }
        int index = newNumberOf(child);
        if (index < 0) {
            index = origins == Origins.NONE ? -1 : oldNumbers.find(before, child);
            if (index < 0 || (claims[index] != null && claims[index] != child)) {
                index = renumber(child, index < 0, inherits ? old : -1);
            }
            if (claims[index] == null) {
                claim(index, child, shape, parent, place);
            }
        }
        if (index == old) {
            return prior;
        }
        return parts.childCount > Link.Cache.WORTH_IT ? links.to(index) : new Link(index);
    }

    private boolean isStillUnshared(Object child) {
        if (child.getClass() != unshared && !sharedObjects.hasInstanceOf(child.getClass())) {
            unshared = child.getClass();
        }
        return child.getClass() == unshared || !sharedObjects.isShared(child);
    }

    private int newNumberOf(Object child) {
        for (int i = Math.min(queued, FEW) - 1; i >= 0; i--) {
            if (claims[queue[i]] == child) {
                return queue[i];
            }
        }
        return newNumbers == null ? -1 : newNumbers.getOrDefault(child, -1);
    }

    /** An object that has lost its number gets a free one. If it took its neighbour's, one insertion would renumber all after it. */
    private int renumber(Object child, boolean isNew, int inherited) {

        int index = inherited;
        if (!isNew || inherited < 0 || claims[inherited] != null) {
            while (before.find(nextFree) != null) {
                nextFree++;
            }
            index = nextFree++;
            ensureNumber(index);
        }
        if (queued >= FEW) {
            newNumbers = newNumbers != null ? newNumbers : new IdentityHashMap<>();
            newNumbers.put(child, index);
        }
        return index;
    }

    /** The shape may be left out for an object that keeps its node. */
    private void claim(int index, Object live, @Nullable ValueShape shape, int parent, int place) {
        claims[index] = live;
        shapes[index] = shape;
        parents[index] = parent;
        places[index] = place;
        queue[queued++] = index;
    }

    private void ensureNumber(int index) {
        if (index >= claims.length) {
            int capacity = index + index / 2;
            claims = Arrays.copyOf(claims, capacity);
            shapes = Arrays.copyOf(shapes, capacity);
            parents = Arrays.copyOf(parents, capacity);
            places = Arrays.copyOf(places, capacity);
            queue = Arrays.copyOf(queue, capacity);
        }
    }
}
