package dev.offstage.history.save;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a file's values are read as, besides {@link SavedFields}, strings and boxes. No class is loaded yet. */
sealed interface Saved {
    record Constant(String type, String name) implements Saved {}

    record Text(String type, String text) implements Saved {}

    record TypeName(String name) implements Saved {}

    record EntityHandle(int id) implements Saved {}

    record SharedKey(String key) implements Saved {}

    /** An array, a collection or the like, in the parts that its shape takes it apart into. */
    final class Container implements Saved {
        final String type;
        final long[] bits;
        final List<@Nullable Object> children = new ArrayList<>();

        Container(String type, long[] bits) {
            this.type = type;
            this.bits = bits;
        }
    }
}
