package dev.offstage.core.internal.save.format;

import com.artemis.Entity;
import dev.offstage.core.internal.save.bytes.Encoder;
import dev.offstage.core.internal.save.names.KnownTypes;
import dev.offstage.core.internal.types.Primitive;
import dev.offstage.core.internal.types.SavedNames;

/** Writes the values that have nothing inside them. */
final class AtomWriter {
    private AtomWriter() {}

    static void write(Primitive type, Object box, Encoder out) {
        out.number(ValueTag.of(type).code);
        out.signed(type.unbox(box));
    }

    static void write(Object atom, KnownTypes types, Encoder out) {
        Primitive primitive = Primitive.ofBox(atom.getClass());
        if (primitive != null) {
            write(primitive, atom, out);
        } else if (atom instanceof String text) {
            out.number(ValueTag.STRING.code);
            out.name(text);
        } else if (atom instanceof Entity entity) {
            out.number(ValueTag.ENTITY.code);
            out.number(entity.getId());
        } else if (atom instanceof Class<?> type) {
            types.admit(type);
            out.number(ValueTag.CLASS.code);
            out.name(SavedNames.of(type));
        } else if (atom instanceof Enum<?> constant) {
            types.admit(constant.getDeclaringClass());
            out.number(ValueTag.ENUM.code);
            out.name(SavedNames.of(constant.getDeclaringClass()));
            out.name(constant.name());
        } else {
            out.number(ValueTag.TEXT.code);
            out.name(atom.getClass().getName());
            out.text(atom.toString());
        }
    }
}
