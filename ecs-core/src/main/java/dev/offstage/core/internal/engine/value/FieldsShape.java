package dev.offstage.core.internal.engine.value;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.platform.Platform;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An ordinary object or a record: its primitive fields are the bits, its other fields the children. */
public class FieldsShape extends ValueShape {
    private final Member[] primitives;
    private final Member[] references;
    private final List<Member> members;
    private final Instances instances;

    FieldsShape(Class<?> type, List<Member> members, Instances instances) {
        super(type);
        this.instances = instances;
        primitives = members.stream().filter(it -> it.primitive() != null).toArray(Member[]::new);
        references = members.stream().filter(it -> it.primitive() == null).toArray(Member[]::new);
        this.members = Stream.concat(Arrays.stream(primitives), Arrays.stream(references))
                .collect(toList());
    }

    /** The primitive fields, then the others. */
    public List<Member> members() {
        return members;
    }

    /** Sets these fields of the target and leaves the rest, or builds a record from them where there is no target. */
    public Object assign(@Nullable Object target, Map<Member, @Nullable Object> values) {
        if (target == null) {
            Map<String, @Nullable Object> byName = new HashMap<>();
            values.forEach((member, value) -> byName.put(member.name(), value));
            return Instances.createRecord(type, byName);
        }
        values.forEach((member, value) -> member.set(target, value));
        return target;
    }

    @Override
    public List<Member> references() {
        return List.of(references);
    }

    @Override
    void read(Object object, Parts out) {
        for (Member member : primitives) {
            out.bits(member.getBits(object));
        }
        for (Member member : references) {
            out.child(member.get(object));
        }
    }

    @Override
    public boolean isFixed() {
        return Platform.isRecord(type);
    }

    @Override
    public @Nullable Object blank(long[] bits, int children) {
        return isFixed() ? null : instances.create(type);
    }

    @Override
    public Object write(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        if (target == null) {
            Map<Member, @Nullable Object> values = new HashMap<>();
            for (int i = 0; i < primitives.length; i++) {
                values.put(
                        primitives[i], requireNonNull(primitives[i].primitive()).box(bits[i]));
            }
            for (int i = 0; i < references.length; i++) {
                values.put(references[i], children[i]);
            }
            return assign(null, values);
        }
        for (int i = 0; i < primitives.length; i++) {
            primitives[i].setBits(target, bits[i]);
        }
        for (int i = 0; i < references.length; i++) {
            if (references[i].get(target) != children[i]) {
                references[i].set(target, children[i]);
            }
        }
        return target;
    }

    @Override
    public void visitBits(long[] bits, BitVisitor visitor) {
        for (int i = 0; i < primitives.length; i++) {
            Member member = primitives[i];
            visitor.visit(member.name(), i, requireNonNull(member.primitive()), bits[i], member.isEntityId());
        }
    }

    @Override
    public Member member(int child) {
        return references[child];
    }
}
