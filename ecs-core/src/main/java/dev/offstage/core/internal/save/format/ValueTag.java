package dev.offstage.core.internal.save.format;

import dev.offstage.core.internal.save.bytes.Decoder;
import dev.offstage.core.internal.types.Primitive;
import org.jspecify.annotations.Nullable;

/** The number that each saved value begins with, which says what kind it is. The numbers are the file format: never change one. */
enum ValueTag {
    NULL(0),
    BOOLEAN(1, Primitive.BOOLEAN),
    BYTE(2, Primitive.BYTE),
    SHORT(3, Primitive.SHORT),
    CHAR(4, Primitive.CHAR),
    INT(5, Primitive.INT),
    LONG(6, Primitive.LONG),
    FLOAT(7, Primitive.FLOAT),
    DOUBLE(8, Primitive.DOUBLE),
    STRING(9),
    TEXT(10),
    ENUM(11),
    CLASS(12),
    ENTITY(13),
    SHARED(14),
    OBJECT(15),
    CONTAINER(16),
    AGAIN(17),
    CONSTANT(18),
    COMPONENT(19),
    LAMBDA(20);

    private static final ValueTag[] ALL = values();

    final int code;
    final @Nullable Primitive primitive;

    ValueTag(int code) {
        this(code, null);
    }

    ValueTag(int code, @Nullable Primitive primitive) {
        this.code = code;
        this.primitive = primitive;
    }

    static ValueTag of(Primitive primitive) {
        int code = BOOLEAN.code;
        while (ALL[code].primitive != primitive) {
            code++;
        }
        return ALL[code];
    }

    static ValueTag read(Decoder in) {
        return ALL[in.upTo(ALL.length - 1)];
    }
}
