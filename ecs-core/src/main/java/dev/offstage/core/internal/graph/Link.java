package dev.offstage.core.internal.graph;

/**
 * A child that is a node of the same {@link Graph}.
 *
 * @param index the node's number, or -1 for the component or tracked object that the graph hangs from
 */
record Link(int index) {
    static final Link OWNER = new Link(-1);
}
