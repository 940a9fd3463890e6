package dev.offstage.core.internal.engine.value;

import org.jspecify.annotations.Nullable;

/** Makes a changed copy of a {@link Graph}, a node at a time. */
final class GraphEditor {
    private final ChunkEditor nodes;
    private int nodeCount;
    private int keyedCount;
    private long nodeBytes;

    GraphEditor(Graph base) {
        nodes = new ChunkEditor(base.nodes, null);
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
        for (int end = nodes.length(); end <= index; end++) {
            nodes.splice(end, 0, 1);
            nodes.setReference(end, null);
        }
        nodes.setReference(index, node);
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
        return new Graph(nodes.build(), nodeCount, keyedCount, nodeBytes);
    }
}
