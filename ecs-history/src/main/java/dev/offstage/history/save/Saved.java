package dev.offstage.history.save;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a file's values are read as, besides {@link SavedObject}s, strings and boxes. No class is loaded yet. */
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

    /** A container's children as a migration sees them. */
    final class Elements extends AbstractList<@Nullable Object> {
        final Container container;

        Elements(Container container) {
            this.container = container;
        }

        @Override
        public int size() {
            return container.children.size();
        }

        @Override
        public @Nullable Object get(int index) {
            return shown(container.children.get(index));
        }

        @Override
        public @Nullable Object set(int index, @Nullable Object value) {
            return shown(container.children.set(index, unshown(value)));
        }
    }

    static @Nullable Object shown(@Nullable Object value) {
        if (value instanceof Constant constant) {
            return constant.name();
        }
        return value instanceof Container container ? new Elements(container) : value;
    }

    static @Nullable Object unshown(@Nullable Object value) {
        return value instanceof Elements elements ? elements.container : value;
    }
}
