package dev.offstage.core.internal.save.format;

import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.save.names.Omissions;
import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.types.Instances;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Primitive;
import dev.offstage.core.internal.types.Treatment;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which saved field goes into which field of a class. Making one notes the fields that only one side has. */
@SuppressWarnings("ReferenceEquality")
final class FieldMatch {
    /**
     * A field that both have.
     *
     * @param place among all the members
     * @param source its place among the saved fields
     * @param declared what its declaration says, if nothing is known of the type arguments of its owner
     * @param box the class that holds its values, if those are primitive
     */
    record Pair(
            Member member,
            int place,
            int source,
            DeclaredType declared,
            @Nullable Class<?> box) {}

    final List<Member> members;
    final List<Pair> pairs = new ArrayList<>();

    /** Null for a row. */
    final @Nullable FieldsShape shape;

    private final String label;

    // The saved fields that have no member, and the members that were not saved.
    private final List<String> gone;
    private final List<String> added = new ArrayList<>();
    private boolean accepted;

    private FieldMatch(
            FieldNames names, String label, List<Member> members, @Nullable FieldsShape shape, Set<String> notes) {
        this.label = label;
        this.members = members;
        this.shape = shape;
        Set<String> dropped = new LinkedHashSet<>(names.list);
        for (int place = 0; place < members.size(); place++) {
            Member member = members.get(place);
            String inReplay = Omissions.TRANSIENT + member.name();
            String name = dropped.contains(inReplay) ? inReplay : member.name();
            if ((member.isSaved() || name.equals(inReplay)) && dropped.remove(name)) {
                DeclaredType declared = member.treatment() == Treatment.FOREIGN
                        ? DeclaredType.ANYTHING
                        : DeclaredType.ANYTHING.field(member);
                Primitive primitive = member.primitive();
                Class<?> box = primitive == null ? null : primitive.box(0).getClass();
                pairs.add(new Pair(member, place, names.list.indexOf(name), declared, box));
            } else if (!member.isPoolLink()) {
                if (member.isSaved()) {
                    added.add(member.name());
                }
                String why = member.isSaved() ? " is not in the save" : " is transient";
                notes.add(label + "." + member.name() + why + ", so it was not loaded." + withoutInitialValue());
            }
        }
        gone = List.copyOf(dropped);
        dropped.forEach(
                field -> notes.add(label + "." + field + " is no longer saved state, so its value was dropped."));
    }

    static FieldMatch of(
            SavedFields saved, String label, List<Member> members, @Nullable FieldsShape shape, Set<String> notes) {
        FieldMatch match = saved.names.match;
        if (match == null || match.members != members || match.shape != shape || !match.label.equals(label)) {
            match = new FieldMatch(saved.names, label, members, shape, notes);
            saved.names.match = match;
        }
        return match;
    }

    /** A field that the class still declares is not gone: the game has made it transient or derived. */
    void refuseWhatLooksRenamed(Class<?> owner) {
        for (int i = 0; !accepted && !added.isEmpty() && i < gone.size(); i++) {
            String field = gone.get(i);
            if (!field.startsWith(Omissions.TRANSIENT)
                    && Member.fieldsOf(owner).stream()
                            .noneMatch(it -> it.getName().equals(field))) {
                throw Losses.ofField(owner, label, field, added);
            }
        }
        accepted = true;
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
}
