package dev.offstage.core.internal.graph;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A reference from one node to another of the same {@link Graph}.
 *
 * @param index the node's number, or -1 for the component or tracked object that the graph hangs from
 */
record Link(int index) {
    static final Link OWNER = new Link(-1);

    /** Hands out one link for each number, so that a grid of a million references to ten objects takes ten links. */
    static final class Cache {
        /** Containers of more children than this take their links from a cache. */
        static final int WORTH_IT = 16;

        private static final Link[] NONE = {};

        private @Nullable Link[] links = NONE;

        Link to(int index) {
            if (index >= links.length) {
                links = Arrays.copyOf(links, index + index / 2 + 1);
            }
            Link link = links[index];
            if (link == null) {
                link = new Link(index);
                links[index] = link;
            }
            return link;
        }
    }

    /** Returns the game's object that it stands for. */
    @Nullable
    Object live(Graph graph, @Nullable Object owner) {
        return index < 0 ? owner : graph.origin(index);
    }
}
