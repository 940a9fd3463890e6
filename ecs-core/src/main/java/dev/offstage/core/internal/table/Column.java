package dev.offstage.core.internal.table;

import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Primitive;
import org.jspecify.annotations.Nullable;

/**
 * A primitive or enum field, of the object itself or of a small value that it holds. An enum is held as its ordinal plus
 * one, and null as zero.
 */
public final class Column {
    private final @Nullable Member holder;
    private final Member member;
    private final Object[] constants;

    Column(@Nullable Member holder, Member member) {
        this.holder = holder;
        this.member = member;
        constants = member.type().isEnum() ? member.type().getEnumConstants() : new Object[0];
    }

    static boolean fits(Member member) {
        return member.primitive() != null || member.type().isEnum();
    }

    /** The field that holds the small value, or null. */
    public @Nullable Member holder() {
        return holder;
    }

    public Member member() {
        return member;
    }

    /** Such as {@code health} or {@code position.x}. */
    public String path() {
        return holder == null ? member.name() : holder.name() + "." + member.name();
    }

    /** The boxed number or the enum constant. */
    public @Nullable Object decode(long bits) {
        Primitive primitive = member.primitive();
        return primitive != null ? primitive.box(bits) : constant(constants, bits);
    }

    Object[] constants() {
        return constants;
    }

    static @Nullable Object constant(Object[] constants, long bits) {
        return bits == 0 ? null : constants[(int) bits - 1];
    }

    @SuppressWarnings("EnumOrdinal")
    static long ordinal(@Nullable Enum<?> constant) {
        return constant == null ? 0 : constant.ordinal() + 1L;
    }

    long get(Object owner) {
        Object object = holder == null ? owner : holder.get(owner);
        if (object == null) {
            return 0;
        }
        return member.primitive() != null ? member.getBits(object) : ordinal((Enum<?>) member.get(object));
    }

    void set(Object owner, long bits) {
        Object object = holder == null ? owner : holder.get(owner);
        if (object != null) {
            member.set(object, decode(bits));
        }
    }
}
