package dev.offstage.core.internal.shape;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.types.Instances;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.RecordMaker;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An ordinary object or a record: its primitive fields are the bits, its other fields the children. */
public class FieldsShape extends ValueShape {
    private final Member[] primitives;
    private final Member[] references;
    private final List<Member> members;
    private final Instances instances;
    private final boolean isRecord;
    private int @Nullable [] componentPlaces;

    FieldsShape(Class<?> type, List<Member> members, Instances instances) {
        super(type);
        this.instances = instances;
        isRecord = Platform.isRecord(type);
        primitives = members.stream().filter(it -> it.primitive() != null).toArray(Member[]::new);
        references = members.stream().filter(it -> it.primitive() == null).toArray(Member[]::new);
        this.members = Stream.concat(Arrays.stream(primitives), Arrays.stream(references))
                .collect(toList());
    }

    /** The primitive fields, then the others. */
    public List<Member> members() {
        return members;
    }

    /** Builds a record from a value for each of the {@link #members}. Null stands for a primitive's zero. */
    public Object createRecord(@Nullable Object[] values) {
        RecordMaker maker = Instances.recordMaker(type);
        if (componentPlaces == null) {
            componentPlaces = maker.placesIn(members);
        }
        return maker.create(values, componentPlaces);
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
        return isRecord;
    }

    @Override
    public @Nullable Object blank(long[] bits, int children) {
        return isFixed() ? null : instances.create(type);
    }

    @Override
    public Object write(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        if (target == null) {
            @Nullable Object[] values = new Object[members.size()];
            for (int i = 0; i < primitives.length; i++) {
                values[i] = requireNonNull(primitives[i].primitive()).box(bits[i]);
            }
            System.arraycopy(children, 0, values, primitives.length, references.length);
            return createRecord(values);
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
