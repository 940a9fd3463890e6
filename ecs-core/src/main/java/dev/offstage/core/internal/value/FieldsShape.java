package dev.offstage.core.internal.value;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An ordinary object or a record: its primitive fields are the bits, its other fields the children. */
public class FieldsShape extends Shape {
    private final Member[] primitives;
    private final Member[] references;
    private final Instances instances;

    FieldsShape(Class<?> type, List<Member> members, Instances instances) {
        super(type);
        this.instances = instances;
        primitives = members.stream().filter(it -> it.primitive() != null).toArray(Member[]::new);
        references = members.stream().filter(it -> it.primitive() == null).toArray(Member[]::new);
    }

    public List<Member> primitives() {
        return List.of(primitives);
    }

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
    boolean isFixed() {
        return type.isRecord();
    }

    @Override
    @Nullable
    Object blank(Node node) {
        return isFixed() ? null : instances.create(type);
    }

    @Override
    Object write(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        if (target == null) {
            Map<String, @Nullable Object> values = new HashMap<>();
            for (int i = 0; i < primitives.length; i++) {
                values.put(
                        primitives[i].name(),
                        requireNonNull(primitives[i].primitive()).box(bits[i]));
            }
            for (int i = 0; i < references.length; i++) {
                values.put(references[i].name(), children[i] == Thawer.KEEP ? null : children[i]);
            }
            return Instances.createRecord(type, values);
        }
        for (int i = 0; i < primitives.length; i++) {
            primitives[i].setBits(target, bits[i]);
        }
        for (int i = 0; i < references.length; i++) {
            if (children[i] != Thawer.KEEP && references[i].get(target) != children[i]) {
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
