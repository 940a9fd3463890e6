package dev.offstage.core.internal.graph;

import static java.util.stream.Collectors.toList;

import com.artemis.Component;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.shape.Parts;
import dev.offstage.core.internal.shape.SizedShape;
import dev.offstage.core.internal.shape.ValueKind;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.shape.jdk.HashTables;
import dev.offstage.core.internal.types.HeapSizes;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.types.WeakKey;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the heap that stays alive because history holds an object which the game's state has let go of.
 *
 * <p>Nothing shows who else holds a part of such an object. Shared objects, components and native handles are taken to be
 * the game's, and so is a part that was met lately while weighing another object: it is counted with the first only.
 */
@SuppressWarnings("ReferenceEquality")
public final class Weigher {
    /** How many parts are remembered. */
    private static final int MEMORY = 256;

    /** The parts of each object that are remembered: so many of the nearest, and any of this many bytes. */
    private static final int NEAREST = 24;

    private static final int LARGE = 1024;

    /** The estimate for an object that cannot be inspected. Weighing must not throw, because a record is under way. */
    private static final int UNKNOWN = 64;

    /** The reference fields of a class that may hold something of the object's own, and the derived ones among them. */
    private record Fields(List<Member> own, List<Member> derived) {}

    private final Catalog catalog;
    private final IdentityHashMap<Class<?>, Fields> fields = new IdentityHashMap<>();

    /** Each with the object that it was counted with. */
    private final Map<WeakKey, WeakKey> metLately = new LinkedHashMap<>(0, HashTables.LOAD_FACTOR, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<WeakKey, WeakKey> eldest) {
            return size() > MEMORY;
        }
    };

    public Weigher(Catalog catalog) {
        this.catalog = catalog;
    }

    /** An immutable value with all that is in it. */
    public long ofLeaf(Object leaf) {
        try {
            return weighLeaf(leaf);
        } catch (RuntimeException | LinkageError opaque) {
            return UNKNOWN;
        }
    }

    private long weighLeaf(Object leaf) {
        if (Leaves.isAtom(leaf)) {
            return HeapSizes.ofAtom(leaf);
        } else if (leaf instanceof Link || isTheGames(leaf)) {
            return Platform.isLambda(leaf.getClass()) ? HeapSizes.of(leaf) : 0;
        }
        List<Object> parts = new ArrayList<>();
        long bytes = open(leaf, parts);
        if (!parts.isEmpty()) {
            WeakKey key = new WeakKey(leaf);
            bytes += ofParts(leaf, parts);
            metLately.put(key, key); // the next version of a persistent structure may hold it
        }
        return bytes;
    }

    /** An object that was copied, with its derived fields. What its other fields hold is weighed on its own. */
    public long ofOrigin(Object origin) {
        try {
            return weighOrigin(origin);
        } catch (RuntimeException | LinkageError opaque) {
            return UNKNOWN;
        }
    }

    private long weighOrigin(Object origin) {
        if (catalog.sharedObjects().isShared(origin)) {
            return 0;
        }
        ValueShape shape = catalog.shapeOf(origin.getClass());
        long bytes = HeapSizes.of(origin);
        if (shape != null) {
            shape.trim(origin);
            bytes += shape.innerBytes(origin);
        }
        List<Member> derived = fieldsOf(origin.getClass()).derived();
        if (derived.isEmpty()) {
            return bytes;
        }
        List<Object> parts = new ArrayList<>();
        derived.forEach(member -> add(member.get(origin), parts));
        return bytes + ofParts(origin, parts);
    }

    private long ofParts(Object whole, List<Object> parts) {
        Set<Object> met = Collections.newSetFromMap(new IdentityHashMap<>());
        met.add(whole);
        WeakKey wholeKey = new WeakKey(whole);
        long bytes = 0;
        for (int i = 0; i < parts.size(); i++) {
            try {
                bytes += met.add(parts.get(i)) ? ofPart(parts.get(i), wholeKey, met.size() <= NEAREST, parts) : 0;
            } catch (RuntimeException | LinkageError opaque) {
                bytes += UNKNOWN;
            }
        }
        return bytes;
    }

    private long ofPart(Object part, WeakKey whole, boolean near, List<Object> parts) {
        WeakKey key = new WeakKey(part);
        if (part instanceof Component
                || part instanceof ValueShape
                || isTheGames(part)
                || !metLately.getOrDefault(key, whole).equals(whole)) {
            return 0;
        }
        int known = parts.size();
        long bytes = Leaves.isAtom(part) ? HeapSizes.ofAtom(part) : open(part, parts);
        if (bytes >= LARGE || (near && parts.size() > known)) {
            metLately.put(key, whole);
        }
        return bytes;
    }

    private boolean isTheGames(Object object) {
        ValueKind kind = catalog.kindOf(object.getClass());
        return kind instanceof ValueKind.Reference
                || kind instanceof ValueKind.Lambda
                || catalog.sharedObjects().isShared(object);
    }

    /** Its own bytes. It adds what it holds to the parts, if that can be reached. */
    private long open(Object object, List<Object> parts) {
        Class<?> type = object.getClass();
        ValueShape shape = catalog.shapeOf(type);
        long bytes = HeapSizes.of(object);
        if (shape instanceof FieldsShape
                || shape instanceof SizedShape
                || (shape == null && catalog.rules().of(type) == Treatment.DERIVED)) {
            fieldsOf(type).own().forEach(member -> add(member.get(object), parts));
        } else if (shape != null) {
            Parts content = new Parts().read(shape, object, Parts.NO_BITS);
            for (int i = 0; i < content.childCount; i++) {
                add(content.children[i], parts);
            }
            bytes += shape.innerBytes(object);
        }
        return bytes;
    }

    private static void add(@Nullable Object part, List<Object> parts) {
        if (part != null) {
            parts.add(part);
        }
    }

    private Fields fieldsOf(Class<?> type) {
        Fields known = fields.get(type);
        if (known == null) {
            List<Member> own = new ArrayList<>();
            for (Field field : Member.fieldsOf(type)) {
                Treatment treatment = catalog.rules().of(field);
                if (!field.getType().isPrimitive()
                        && Member.isOpen(field.getDeclaringClass())
                        && treatment != Treatment.SHARED
                        && treatment != Treatment.FOREIGN) {
                    own.add(new Member(field, field.getName(), treatment));
                }
            }
            known = new Fields(
                    own,
                    own.stream()
                            .filter(it -> it.treatment() == Treatment.DERIVED)
                            .collect(toList()));
            fields.put(type, known);
        }
        return known;
    }
}
