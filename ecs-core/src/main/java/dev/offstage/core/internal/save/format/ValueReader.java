package dev.offstage.core.internal.save.format;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.save.bytes.Decoder;
import dev.offstage.core.internal.save.names.Renames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads values as {@link SavedValue} ones, which name classes but load none. */
public final class ValueReader {
    /** An object or container that has yet to get some of its values. */
    private static final class Unfinished {
        final @Nullable Object[] values;

        /** One for each value, or one for all. */
        final Decoder[] columns;

        int next;

        Unfinished(@Nullable Object[] values, Decoder... columns) {
            this.values = values;
            this.columns = columns;
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Layout(FieldNames names, Decoder[] columns) {}

    private final Deque<Unfinished> unfinished = new ArrayDeque<>();
    private final Renames renames;

    /** Each object and container so far, or what has been built from it. */
    private final List<Object> numbered = new ArrayList<>();

    private final List<Layout> layouts = new ArrayList<>();

    /** How many of the numbered {@link #forgetBuilt} has been through. */
    private int swept;

    /** By number, the built objects that lead to one which may still lack some of its values. */
    private final BitSet incomplete = new BitSet();

    public ValueReader(Renames renames) {
        this.renames = renames;
    }

    /** Every object read so far and not forgotten. */
    public List<SavedFields> objects() {
        return numbered.stream()
                .filter(SavedFields.class::isInstance)
                .map(SavedFields.class::cast)
                .collect(toList());
    }

    /** Every object and container read so far, in the order in which they began. None may have been forgotten. */
    List<SavedValue.Composite> composites() {
        return numbered.stream().map(SavedValue.Composite.class::cast).collect(toList());
    }

    /** Lets go of the saved form of each object that has been built. A later reference returns the real object. */
    void forgetBuilt() {
        for (; swept < numbered.size(); swept++) {
            Binding binding = ((SavedValue.Composite) numbered.get(swept)).binding;
            if (binding != null && binding.done) {
                numbered.set(swept, requireNonNull(binding.object));
                if (binding.incomplete) {
                    incomplete.set(swept);
                }
            }
        }
    }

    @Nullable
    public Object read(Decoder in) {
        Object value = begin(in);
        for (Unfinished last = unfinished.peek(); last != null; last = unfinished.peek()) {
            int index = last.next++;
            if (index == last.values.length) {
                unfinished.pop();
            } else {
                last.values[index] = begin(last.columns[last.columns.length == 1 ? 0 : index]);
            }
        }
        return value;
    }

    /** Reads a value up to what is inside it. */
    private @Nullable Object begin(Decoder in) {
        ValueTag tag = ValueTag.read(in);
        return switch (tag) {
            case NULL -> null;
            case STRING -> in.name();
            case TEXT -> new SavedValue.Text(in.name(), in.text());
            case ENUM -> new SavedValue.Constant(typeName(in), in.name());
            case CLASS -> new SavedValue.TypeName(typeName(in));
            case ENTITY -> new SavedValue.EntityHandle(in.upTo(Integer.MAX_VALUE));
            case SHARED -> new SavedValue.SharedKey(renames.key(in.name()));
            case OBJECT -> readObject(in);
            case CONTAINER -> readContainer(in);
            case CONSTANT -> readConstant(in);
            case COMPONENT -> new SavedValue.ComponentOf(renames.key(in.name()), in.upTo(Integer.MAX_VALUE));
            case LAMBDA -> readLambda(in);
            case AGAIN -> again(in.upTo(numbered.size() - 1));
            default -> requireNonNull(tag.primitive).box(in.signed());
        };
    }

    private Object again(int number) {
        return incomplete.get(number) ? new SavedValue.Incomplete(numbered.get(number)) : numbered.get(number);
    }

    private String typeName(Decoder in) {
        return renames.className(in.name());
    }

    private SavedValue.Composite readConstant(Decoder in) {
        String key = renames.key(in.name());
        long hash = in.signed();
        ValueTag tag = ValueTag.read(in);
        Decoder.require(tag == ValueTag.OBJECT || tag == ValueTag.CONTAINER, "a constant has no content");
        SavedValue.Composite content = tag == ValueTag.OBJECT ? readObject(in) : readContainer(in);
        content.constant = key;
        content.hash = hash;
        return content;
    }

    private SavedValue.Container readLambda(Decoder in) {
        String holder = renames.key(in.name());
        String path = renames.path(holder, in.name());
        SavedValue.Container lambda = withChildren(holder, new long[0], in);
        lambda.path = path;
        return lambda;
    }

    private SavedFields readObject(Decoder in) {
        String type = typeName(in);
        int index = in.upTo(layouts.size());
        if (index == layouts.size()) {
            String[] names = new String[in.count()];
            Arrays.setAll(names, unused -> in.name());
            Decoder[] columns = new Decoder[names.length];
            Arrays.setAll(columns, unused -> in.column());
            layouts.add(new Layout(new FieldNames(List.of(names)), columns));
        }
        Layout layout = layouts.get(index);
        @Nullable Object[] values = new Object[in.promise(layout.columns.length)];
        SavedFields object = new SavedFields(type, layout.names, values);
        numbered.add(object);
        unfinished.push(new Unfinished(values, layout.columns));
        return object;
    }

    private SavedValue.Container readContainer(Decoder in) {
        String type = typeName(in);
        long[] bits = new long[in.count()];
        for (int i = 0; i < bits.length; i++) {
            bits[i] = in.signed();
        }
        return withChildren(type, bits, in);
    }

    private SavedValue.Container withChildren(String type, long[] bits, Decoder in) {
        @Nullable Object[] children = new Object[in.promise(in.upTo(Integer.MAX_VALUE))];
        SavedValue.Container container = new SavedValue.Container(type, bits, children);
        numbered.add(container);
        unfinished.push(new Unfinished(children, in.items()));
        return container;
    }
}
