package dev.offstage.core.internal.table;

import dev.offstage.core.internal.graph.Describer;
import dev.offstage.core.internal.graph.Hasher;
import dev.offstage.core.internal.types.Primitive;
import dev.offstage.core.internal.types.Refusal;
import org.jspecify.annotations.Nullable;

/** A table whose rows are the fields of objects. */
public abstract class ObjectTable extends Table {
    final Schema schema;

    ObjectTable(String name, String label, Schema schema) {
        super(name, label, schema.values.leaves());
        this.schema = schema;
    }

    public final Schema schema() {
        return schema;
    }

    /** The object behind an entity's row. */
    public abstract Object instance(int entity);

    @Override
    public final int bitWidth() {
        return schema.columns().size();
    }

    @Override
    public final @Nullable Primitive columnType(int column) {
        return schema.columns().get(column).member().primitive();
    }

    @Override
    public final int refWidth() {
        return schema.refWidth();
    }

    @Override
    public final int graphWidth() {
        return schema.graphWidth();
    }

    @Override
    public final long weigh(int refColumn, Object value) {
        return schema.weigh(refColumn, value);
    }

    @Override
    public void read(int entity, Rows rows, int row) {
        readFrom(instance(entity), rows, row);
    }

    /** Reads any object of the class, whether or not it is in the world. */
    public final void readFrom(Object instance, Rows rows, int row) {
        readFrom(instance, rows, row, null);
    }

    final void readFrom(Object instance, Rows rows, int row, TrackedMarks.@Nullable Cursor marks) {
        try {
            schema.read(instance, rows, row, marks);
        } catch (Refusal refusal) {
            throw refusal.at(label());
        }
    }

    final void writeInto(Object instance, int entity, Rows rows, int row) {
        try {
            schema.write(instance, entity, rows, row);
        } catch (Refusal refusal) {
            throw refusal.at(label());
        }
    }

    @Override
    public final long hash(Rows rows, int row, Hasher hasher) {
        try {
            return schema.hash(rows, row, hasher);
        } catch (Refusal refusal) {
            throw refusal.at(label());
        }
    }

    @Override
    final void describe(Rows rows, int row, Describer describer) {
        schema.describe(rows, row, describer);
    }
}
