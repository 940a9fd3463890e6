package dev.offstage.core.internal.save.format;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a file's values are read as, besides {@link SavedFields}, strings and boxes. No class is loaded yet. */
public sealed interface SavedValue {
    record Constant(String type, String name) implements SavedValue {}

    /** A text that a migration has set, in a version whose constant it may name. */
    record Word(String text, int version) implements SavedValue {}

    record Text(String type, String text) implements SavedValue {}

    record TypeName(String name) implements SavedValue {}

    record EntityHandle(int id) implements SavedValue {}

    record SharedKey(String key) implements SavedValue {}

    record ComponentOf(String type, int entity) implements SavedValue {}

    /** A value with others in it, which may be one of the game's constants. */
    abstract class Composite {
        /** The name of its class. */
        abstract String type();

        /** One with the same values, which is no constant and has not been built. */
        abstract Composite copy();

        @Nullable
        String constant;
        /** Of the constant's content. */
        long hash;

        /** Whether it can be built ahead of the load, once a {@link Prebuilder} has asked. */
        @Nullable
        Boolean free;

        /** Once the building of its real object has begun. */
        @Nullable
        Binding binding;
    }

    /** An object that has been built, but leads to one that may still lack some of its values. */
    final class Incomplete extends Composite {
        Incomplete(Object built) {
            binding = new FoundBinding(built);
            binding.incomplete = true;
        }

        @Override
        String type() {
            return "";
        }

        @Override
        Composite copy() {
            return this;
        }
    }

    /** An array, a collection or the like, in the parts that its shape takes it apart into. */
    final class Container extends Composite implements SavedValue {
        String type;
        final long[] bits;
        List<@Nullable Object> children;

        /** For a lambda: its path in a new instance of {@link #type}. The children are what it captured. */
        @Nullable
        String path;

        Container(String type, long[] bits, @Nullable Object[] children) {
            this.type = type;
            this.bits = bits;
            this.children = Arrays.asList(children);
        }

        @Override
        String type() {
            return type;
        }

        @Override
        Composite copy() {
            return new Container(type, bits, children.toArray());
        }
    }
}
