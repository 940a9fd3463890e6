package dev.offstage.history.save.internal;

import dev.offstage.core.internal.engine.value.FieldsShape;
import dev.offstage.core.internal.engine.value.Member;
import dev.offstage.core.internal.engine.value.Refills;
import dev.offstage.core.internal.engine.value.Treatment;
import java.util.LinkedHashMap;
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

    /** For the members that the save has. */
    Map<Member, @Nullable Object> values() {
        Map<Member, @Nullable Object> byMember = new LinkedHashMap<>();
        match.pairs.forEach(pair -> byMember.put(pair.member(), values[pair.place()]));
        return byMember;
    }

    private FieldMatch.Pair pair() {
        return match.pairs.get(next);
    }

    @Override
    boolean hasNext() {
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
}
