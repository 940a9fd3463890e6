package dev.offstage.core.internal.engine.value;

import com.artemis.Entity;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Spells a frozen value out as paths and texts, for diffs. */
public final class Describer {
    private final Leaves leaves;
    private final @Nullable IntToLongFunction stableIds;
    private final Map<String, String> texts = new LinkedHashMap<>();

    /** Without stable ids, entities appear by their Artemis ids. */
    public Describer(Leaves leaves, @Nullable IntToLongFunction stableIds) {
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

    public void add(String path, @Nullable Object frozen, Treatment treatment, boolean entityIds) {
        add(path, frozen, treatment, entityIds, 0);
    }

    private void add(String path, @Nullable Object frozen, Treatment treatment, boolean entityIds, int depth) {
        if (frozen instanceof Node node) {
            addNode(path, node, entityIds, depth);
        } else if (frozen instanceof Node.Link link) {
            texts.put(path, link.index() < 0 ? "its owner" : "object " + link.index() + " of this field again");
        } else if (frozen instanceof Entity entity) {
            texts.put(path, entity(entity.getId()));
        } else if (frozen == null || Leaves.isAtom(frozen)) {
            texts.put(path, frozen instanceof String text ? '"' + text + '"' : String.valueOf(frozen));
        } else if (leaves.isShared(frozen, treatment) || depth > Freezer.MAX_DEPTH) {
            texts.put(path, leaves.nameOf(frozen));
        } else {
            addNode(path, leaves.open(frozen), entityIds, depth);
        }
    }

    private void addNode(String path, Node node, boolean entityIds, int depth) {
        ValueShape shape = node.shape;
        texts.put(
                path,
                "a "
                        + (shape instanceof CollectionShape it && it.isFixed()
                                ? it.family()
                                : shape.type.getSimpleName()));
        shape.visitBits(
                node.bits,
                (name, index, type, bits, entityId) -> addBits(
                        name == null ? path + "[" + index + "]" : path + "." + name,
                        type,
                        bits,
                        entityId || (entityIds && name == null)));
        boolean map = shape instanceof CollectionShape && Map.class.isAssignableFrom(shape.type);
        for (int i = 0; i < node.children.length; i++) {
            String step = shape.step(i);
            if (map && i + 1 < node.children.length && node.children[i] != null && Leaves.isAtom(node.children[i])) {
                step = "[" + node.children[i++] + "]";
            }
            Member member = shape.member(i);
            add(
                    path + step,
                    node.children[i],
                    Leaves.treatmentOf(node, i),
                    member != null && member.isEntityId(),
                    depth + 1);
        }
    }
}
