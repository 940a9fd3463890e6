package dev.offstage.core.internal.graph;

import org.jspecify.annotations.Nullable;

/** Makes a changed copy of a {@link Graph}, a node at a time. */
final class GraphEditor {
    private final ChunkEditor nodes;
    private final ChunkEditor origins;
    private int nodeCount;
    private int keyedCount;
    private long nodeBytes;

    GraphEditor(Graph base) {
        nodes = new ChunkEditor(base.nodes, null);
        origins = new ChunkEditor(base.origins, null);
        nodeCount = base.nodeCount;
        keyedCount = base.keyedCount;
        nodeBytes = base.nodeBytes;
    }

    @Nullable
    Node find(int index) {
        return index < nodes.length() ? (Node) nodes.reference(index) : null;
    }

    /** Null frees the number. */
    void set(int index, @Nullable Node node) {
        count(find(index), -1);
        count(node, 1);
        set(nodes, index, node);
        set(origins, index, node == null ? null : node.origin);
    }

    @SuppressWarnings("ReferenceEquality")
    private static void set(ChunkEditor table, int index, @Nullable Object value) {
        for (int end = table.length(); end <= index; end++) {
            table.splice(end, 0, 1);
            table.setReference(end, null);
        }
        if (table.reference(index) != value) {
            table.setReference(index, value);
        }
    }

    private void count(@Nullable Node node, int sign) {
        if (node != null) {
            nodeCount += sign;
            keyedCount += node.shape.isKeyed() ? sign : 0;
            nodeBytes += sign * node.bytes();
        }
    }

    Graph build() {
        int size = nodes.length();
        while (size > 0 && nodes.reference(size - 1) == null) {
            size--;
        }
        nodes.splice(size, nodes.length() - size, 0);
        origins.splice(size, origins.length() - size, 0);
        return new Graph(nodes.build(), origins.build(), nodeCount, keyedCount, nodeBytes);
    }
}
