package dev.offstage.history.save.internal;

import dev.offstage.core.internal.engine.value.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads values as {@link SavedValue} ones, which name classes but load none. */
final class ValueReader {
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
    Object read(int depth) {
        Decoder.require(depth <= ValueWriter.MAX_DEPTH + 2, "its objects are nested too deep");
        Tag tag = Tag.read(in);
        return switch (tag) {
            case NULL -> null;
            case STRING -> in.name();
            case TEXT -> new SavedValue.Text(in.name(), in.text());
            case ENUM -> new SavedValue.Constant(typeName(), in.name());
            case CLASS -> new SavedValue.TypeName(typeName());
            case ENTITY -> new SavedValue.EntityHandle(in.upTo(Integer.MAX_VALUE));
            case SHARED -> new SavedValue.SharedKey(migrations.currentKey(in.name()));
            case OBJECT -> readObject(depth);
            case CONTAINER -> readContainer(depth);
            case AGAIN -> numbered.get(in.upTo(numbered.size() - 1));
            default -> Primitive.valueOf(tag.name()).box(in.signed());
        };
    }

    private String typeName() {
        return migrations.currentName(in.name());
    }

    private SavedFields readObject(int depth) {
        SavedFields object = new SavedFields(typeName());
        numbered.add(object);
        objects.add(object);
        int layout = in.upTo(layouts.size());
        if (layout == layouts.size()) {
            String[] names = new String[in.count()];
            Arrays.setAll(names, unused -> in.name());
            layouts.add(names);
        }
        for (String field : layouts.get(layout)) {
            object.fields.put(field, read(depth + 1));
        }
        return object;
    }

    private SavedValue.Container readContainer(int depth) {
        SavedValue.Container container = new SavedValue.Container(typeName(), new long[in.count()]);
        numbered.add(container);
        Arrays.setAll(container.bits, unused -> in.signed());
        for (int left = in.count(); left > 0; left--) {
            container.children.add(read(depth + 1));
        }
        return container;
    }
}
