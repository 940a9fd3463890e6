package dev.offstage.core.internal.platform;

import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/** Reflection on a record that has not been desugared, which any runtime that can load one has. */
@NewerApi
public final class RecordComponents {
    private RecordComponents() {}

    /** Its fields, in the order of the canonical constructor. */
    public static List<Field> fieldsOf(Class<?> record) throws NoSuchFieldException {
        List<Field> fields = new ArrayList<>();
        for (RecordComponent component : record.getRecordComponents()) {
            fields.add(record.getDeclaredField(component.getName()));
        }
        return fields;
    }
}
