package dev.offstage.history.save.internal;

import dev.offstage.core.internal.engine.value.FieldsShape;
import dev.offstage.core.internal.engine.value.Instances;
import dev.offstage.core.internal.engine.value.Member;
import dev.offstage.core.internal.engine.value.Refills;
import dev.offstage.core.internal.engine.value.Treatment;
import dev.offstage.core.internal.platform.Platform;
import java.lang.reflect.Modifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds an object of plain fields, and notes those that only it or the save has. For a row it only gathers their values. */
final class FieldsBinding extends Binding {
    final Map<Member, @Nullable Object> values = new LinkedHashMap<>();
    private final SavedFields saved;
    private final DeclaredType declared;
    private final String label;
    private final List<Member> members;

    /** Null for a row. */
    private final @Nullable FieldsShape shape;

    private final Set<String> notes;
    private int next;

    FieldsBinding(
            SavedFields saved,
            DeclaredType declared,
            String label,
            List<Member> members,
            @Nullable FieldsShape shape,
            Set<String> notes) {
        this.notes = notes;
        this.saved = saved;
        this.declared = declared;
        this.label = label;
        this.members = members;
        this.shape = shape;
    }

    @Override
    boolean hasNext() {
        for (; next < members.size(); next++) {
            Member member = members.get(next);
            if (!KnownTypes.isTransient(member) && saved.has(member.name())) {
                return true;
            }
            String why = KnownTypes.isTransient(member) ? " is transient" : " is not in the save";
            notes.add(label + "." + member.name() + why + ", so it was not loaded." + withoutInitialValue());
        }
        return false;
    }

    @Override
    @Nullable
    Object nextSaved() {
        return saved.fields.get(members.get(next).name());
    }

    @Override
    DeclaredType nextDeclared() {
        Member member = members.get(next);
        return member.treatment() == Treatment.FOREIGN ? DeclaredType.ANYTHING : declared.field(member);
    }

    /** A class's initializers run only in its constructors. */
    private String withoutInitialValue() {
        if (shape == null || Platform.isRecord(shape.type) || Instances.noArguments(shape.type) != null) {
            return "";
        }
        return " It is null or zero rather than its initial value, because " + label + " has no constructor without"
                + " arguments: give it one, which may be private"
                + (shape.type.getEnclosingClass() != null && !Modifier.isStatic(shape.type.getModifiers())
                        ? ", and make it a static class."
                        : ".");
    }

    @Override
    boolean isNextImmutable() {
        return members.get(next).treatment() == Treatment.IMMUTABLE;
    }

    @Override
    String nextStep() {
        return "." + members.get(next).name();
    }

    @Override
    void take(@Nullable Object value, boolean isIncomplete) {
        Member member = members.get(next);
        values.put(member, member.treatment() == Treatment.FOREIGN ? value : Conversions.fit(value, member.type()));
        next++;
    }

    @Override
    void build(Refills refills) {
        if (values.size() < saved.fields.size()) {
            for (String field : saved.fields.keySet()) {
                if (values.keySet().stream().noneMatch(member -> member.name().equals(field))) {
                    notes.add(label + "." + field + " is no longer saved state, so its value was dropped.");
                }
            }
        }
        if (shape != null) {
            object = shape.assign(object, values);
            refills.addRehash(shape, object, incomplete);
        }
    }
}
