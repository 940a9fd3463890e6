package dev.offstage.core.internal.shape;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.jdk.HashTables;
import dev.offstage.core.internal.types.Instances;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.RecordMaker;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.Vendor;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An ordinary object or a record: its primitive fields are the bits, its other fields the children. */
public class FieldsShape extends ValueShape {
    private final Member[] primitives;
    private final Member[] references;
    private final List<Member> members;
    private final Instances instances;
    private final boolean isRecord;

    /** Whether it is a set or a map that writes itself, and so may have placed its keys by their hash codes. */
    private final boolean isOwnTable;

    private int @Nullable [] componentPlaces;

    FieldsShape(Class<?> type, List<Member> members, Instances instances) {
        super(type);
        this.instances = instances;
        isRecord = Platform.isRecord(type);
        isOwnTable = (Set.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type))
                && !Vendor.isCollectionLibrary(type)
                && members.stream()
                        .anyMatch(it ->
                                it.isTransient() && it.isSaved() && it.type().isArray());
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
    public boolean hasSettings() {
        return isOwnTable;
    }

    /** It has none, but this is where a save reads it. Its keys are saved in their places, which another JVM would not find. */
    @Override
    void readSettings(Object object, Parts out) {
        Collection<?> keys =
                !isOwnTable ? List.of() : object instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) object;
        for (Object key : keys) {
            if (key != null && HashTables.hashesByIdentity(key)) {
                throw new Refusal(
                        "is a " + type.getName() + " whose keys hash by identity, and that a load cannot hash afresh:"
                                + " use one of the JDK's collections, or give it a serializer");
            }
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
