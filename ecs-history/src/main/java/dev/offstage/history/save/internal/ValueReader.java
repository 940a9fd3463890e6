package dev.offstage.history.save.internal;

import dev.offstage.core.internal.engine.value.Primitive;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Reads values as {@link SavedValue} ones, which name classes but load none. */
final class ValueReader {
    /** An object or container that has yet to get so many of its values. */
    private static final class Unfinished {
        final int count;
        final ObjIntConsumer<@Nullable Object> put;
        int next;

        Unfinished(int count, ObjIntConsumer<@Nullable Object> put) {
            this.count = count;
            this.put = put;
        }
    }

    private final Deque<Unfinished> unfinished = new ArrayDeque<>();
    private final Decoder in;
    private final Migrations migrations;
    private final List<Object> numbered = new ArrayList<>();
    private final List<SavedFields> objects = new ArrayList<>();
    private final List<String[]> layouts = new ArrayList<>();

    ValueReader(Decoder in, Migrations migrations) {
        this.in = in;
        this.migrations = migrations;
    }

    /** Every object read so far. */
    List<SavedFields> objects() {
        return objects;
    }

    @Nullable
    Object read() {
        Object value = begin();
        for (Unfinished last = unfinished.peek(); last != null; last = unfinished.peek()) {
            if (last.next == last.count) {
                unfinished.pop();
            } else {
                last.put.accept(begin(), last.next++);
            }
        }
        return value;
    }

    /** Reads a value up to what is inside it. */
    private @Nullable Object begin() {
        Tag tag = Tag.read(in);
        return switch (tag) {
            case NULL -> null;
            case STRING -> in.name();
            case TEXT -> new SavedValue.Text(in.name(), in.text());
            case ENUM -> new SavedValue.Constant(typeName(), in.name());
            case CLASS -> new SavedValue.TypeName(typeName());
            case ENTITY -> new SavedValue.EntityHandle(in.upTo(Integer.MAX_VALUE));
            case SHARED -> new SavedValue.SharedKey(migrations.currentKey(in.name()));
            case OBJECT -> readObject();
            case CONTAINER -> readContainer();
            case CONSTANT -> readConstant();
            case COMPONENT -> new SavedValue.ComponentOf(typeName(), in.upTo(Integer.MAX_VALUE));
            case INITIAL -> readLambda();
            case AGAIN -> numbered.get(in.upTo(numbered.size() - 1));
            default -> Primitive.valueOf(tag.name()).box(in.signed());
        };
    }

    private String typeName() {
        return migrations.currentName(in.name());
    }

    private SavedValue.Composite readConstant() {
        String key = migrations.currentKey(in.name());
        long hash = in.signed();
        Tag tag = Tag.read(in);
        Decoder.require(tag == Tag.OBJECT || tag == Tag.CONTAINER, "a constant has no content");
        SavedValue.Composite content = tag == Tag.OBJECT ? readObject() : readContainer();
        content.constant = key;
        content.hash = hash;
        return content;
    }

    private SavedValue.Container readLambda() {
        SavedValue.Container lambda = new SavedValue.Container(migrations.currentKey(in.name()), new long[0]);
        lambda.path = in.name();
        return withChildren(lambda);
    }

    private SavedFields readObject() {
        SavedFields object = new SavedFields(typeName());
        numbered.add(object);
        objects.add(object);
        int layout = in.upTo(layouts.size());
        if (layout == layouts.size()) {
            String[] names = new String[in.count()];
            Arrays.setAll(names, unused -> in.name());
            layouts.add(names);
        }
        String[] fields = layouts.get(layout);
        unfinished.push(new Unfinished(fields.length, (value, index) -> object.fields.put(fields[index], value)));
        return object;
    }

    private SavedValue.Container readContainer() {
        SavedValue.Container container = new SavedValue.Container(typeName(), new long[in.count()]);
        Arrays.setAll(container.bits, unused -> in.signed());
        return withChildren(container);
    }

    private SavedValue.Container withChildren(SavedValue.Container container) {
        numbered.add(container);
        unfinished.push(new Unfinished(in.count(), (value, index) -> container.children.add(value)));
        return container;
    }
}
