package dev.offstage.core.internal.save.format;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.graph.FrozenValue;
import dev.offstage.core.internal.save.bytes.Encoder;
import dev.offstage.core.internal.save.names.Namer;
import dev.offstage.core.internal.save.names.Omissions;
import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.types.Member;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one save writes the objects of a class of plain fields, or the rows of a table: each field in a column. */
final class WrittenClass {
    final List<Member> members;
    private final String name;

    /** The index of its layout, once that has been written. */
    private int layout = -1;

    private final Encoder[] columns;

    /** @param members all logical ones, of which it writes those that are not left out */
    WrittenClass(String name, List<Member> members, Namer namer) {
        this.name = name;
        this.members = namer.omissions().written(members);
        this.members.stream().filter(member -> !member.isSaved()).forEach(namer.types()::follow);
        columns = new Encoder[this.members.size()];
    }

    /**
     * Writes an object up to its values, and says whether that took a new layout.
     *
     * @param layouts how many have been written so far
     */
    boolean begin(Encoder out, int layouts) {
        boolean first = layout < 0;
        layout = first ? layouts : layout;
        out.number(ValueTag.OBJECT.code);
        out.name(name);
        out.number(layout);
        if (first) {
            out.number(members.size());
            members.forEach(member -> out.name((member.isSaved() ? "" : Omissions.TRANSIENT) + member.name()));
            Arrays.setAll(columns, unused -> out.column());
        }
        return first;
    }

    Encoder column(int member) {
        return columns[member];
    }

    /** What a live or a frozen object of the shape has in the members. */
    @Nullable
    Object[] valuesOf(Object object, FieldsShape shape) {
        @Nullable Object[] values = new Object[members.size()];
        if (!(object instanceof FrozenValue frozen)) {
            for (int i = 0; i < values.length; i++) {
                values[i] = members.get(i).get(object);
            }
            return values;
        }
        long[] bits = frozen.bits();
        @Nullable Object[] children = frozen.children();
        for (int from = 0, to = 0; to < values.length; from++) {
            Member member = shape.members().get(from);
            if (member.equals(members.get(to))) {
                values[to++] = from < bits.length
                        ? requireNonNull(member.primitive()).box(bits[from])
                        : children[from - bits.length];
            }
        }
        return values;
    }
}
