package dev.offstage.core.internal.save.format;

import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.shape.Refills;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.types.Vendor;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds an object of plain fields. For a row it only gathers their values. */
final class FieldsBinding extends Binding {
    private final SavedFields saved;
    private final DeclaredType declared;
    private final FieldMatch match;

    /** By the place of their members. */
    private final @Nullable Object[] values;

    private int next;

    FieldsBinding(SavedFields saved, DeclaredType declared, FieldMatch match) {
        this.saved = saved;
        this.declared = declared;
        this.match = match;
        values = new Object[match.members.size()];
    }

    /** Sets a row's fields, and returns the captured states of the foreign ones, which it leaves null. */
    Map<Member, @Nullable Object> setFields(Object row) {
        Map<Member, @Nullable Object> foreign = Map.of();
        for (FieldMatch.Pair pair : match.pairs) {
            boolean captured = pair.member().treatment() == Treatment.FOREIGN;
            pair.member().set(row, captured ? null : values[pair.place()]);
            if (captured) {
                foreign = new HashMap<>(foreign);
                foreign.put(pair.member(), values[pair.place()]);
            }
        }
        return foreign;
    }

    /** The next field, if it is one that only a replay holds. */
    @Nullable
    Member nextTransient() {
        return pair().member().isSaved() ? null : pair().member();
    }

    private FieldMatch.Pair pair() {
        return match.pairs.get(next);
    }

    /** Most values are numbers of their field's very type, and it takes those as they are. */
    @Override
    boolean hasNext() {
        for (; next < match.pairs.size(); next++) {
            FieldMatch.Pair pair = pair();
            Object value = saved.values[pair.source()];
            if (value == null || value.getClass() != pair.box()) {
                break;
            }
            values[pair.place()] = value;
        }
        return next < match.pairs.size();
    }

    @Override
    @Nullable
    Object nextSaved() {
        return saved.values[pair().source()];
    }

    @Override
    DeclaredType nextDeclared() {
        Member member = pair().member();
        return declared.arguments().isEmpty() || member.treatment() == Treatment.FOREIGN
                ? pair().declared()
                : declared.field(member);
    }

    @Override
    boolean isNextImmutable() {
        return pair().member().treatment() == Treatment.IMMUTABLE;
    }

    @Override
    String nextStep() {
        return "." + pair().member().name();
    }

    @Override
    void take(@Nullable Object value, boolean isIncomplete) {
        Member member = pair().member();
        values[pair().place()] =
                member.treatment() == Treatment.FOREIGN ? value : Conversions.fit(value, member.type());
        next++;
    }

    @Override
    void build(Refills refills) {
        FieldsShape shape = match.shape;
        if (shape == null) {
            return;
        }
        Object target = object;
        if (target == null) {
            object = shape.createRecord(values);
            return;
        }
        for (FieldMatch.Pair pair : match.pairs) {
            pair.member().set(target, values[pair.place()]);
        }
        refills.addRehash(shape, target, incomplete);
    }

    boolean isOfCollectionLibrary() {
        return match.shape != null && Vendor.isCollectionLibrary(match.shape.type);
    }
}
