package dev.offstage.core.internal.engine.table;

import static java.util.Objects.requireNonNull;

import com.artemis.Component;
import dev.offstage.core.internal.engine.value.Catalog;
import dev.offstage.core.internal.engine.value.Describer;
import dev.offstage.core.internal.engine.value.FieldsShape;
import dev.offstage.core.internal.engine.value.Hasher;
import dev.offstage.core.internal.engine.value.Instances;
import dev.offstage.core.internal.engine.value.Kind;
import dev.offstage.core.internal.engine.value.Member;
import dev.offstage.core.internal.engine.value.Node;
import dev.offstage.core.internal.engine.value.Thawer;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field that holds a small value, such as a vector, whose fields are columns of the row. The slot says only which
 * object they belong in: none, {@link #OWN}, or a given instance, so that {@code color = Color.RED} is undone by
 * pointing elsewhere and not by repainting the constant. An instance of a subclass is a node with its origin.
 */
@SuppressWarnings("ReferenceEquality")
public final class FlatSlot extends Slot {
    /** Whichever object the owner's constructor put in the field. */
    public static final Object OWN = new Object();

    /** In a row that is copied out: the object that is in the field already, which the caller knows to be its own. */
    public static final Object KEEP = new Object();

    private static final int MAX_FIELDS = 20;

    private final Class<?> type;
    private final boolean alwaysOwn;
    private final long instanceBytes;

    FlatSlot(Member member, int column, Values values, boolean alwaysOwn) {
        super(member, column, values);
        type = member.type();
        this.alwaysOwn = alwaysOwn;
        instanceBytes = 16 + 8L * Member.fieldsOf(type).size();
    }

    /** The fields to flatten, or none if the type is not a small value. */
    static List<Member> fieldsOf(Class<?> type, Catalog catalog) {
        if (Modifier.isAbstract(type.getModifiers())
                || Component.class.isAssignableFrom(type)
                || !(catalog.kindOf(type) instanceof Kind.Mutable mutable)
                || !(mutable.shape() instanceof FieldsShape shape)) {
            return List.of();
        }
        List<Member> fields = shape.members();
        return fields.size() <= MAX_FIELDS && fields.stream().allMatch(Column::fits) ? fields : List.of();
    }

    @Override
    Class<?> flatType() {
        return type;
    }

    @Override
    void read(Object owner, @Nullable Object[] refs, int at) {
        Object live = member.get(owner);
        if (live == null || live.getClass() == type) {
            refs[at] = live != null && alwaysOwn ? OWN : live;
        } else {
            // In an array, so that the node keeps its origin.
            refs[at] = values.freezer().freeze(new Object[] {live}, refs[at], owner, true);
        }
    }

    @Override
    void write(Object owner, int entity, @Nullable Object[] refs, int at, boolean inPlace) {
        Object recorded = refs[at];
        if (recorded == KEEP) {
            return;
        }
        Object live = member.get(owner);
        if (recorded == null || (inPlace && isSurelySame(type, live, recorded))) {
            setIfDifferent(owner, recorded == OWN ? live : recorded);
        } else if (recorded instanceof Node) {
            Thawer thawer = inPlace ? Thawer.inPlace(values.catalog(), owner) : Thawer.copying(values.catalog(), owner);
            setIfDifferent(owner, ((Object[]) requireNonNull(thawer.thaw(recorded)))[0]);

        } else if (inPlace && recorded != OWN && (isShared(recorded) || !isReused(owner))) {
            setIfDifferent(owner, recorded);
        } else {
            setIfDifferent(owner, own(owner, live, inPlace));
        }
    }

    private boolean isReused(Object owner) {
        return isRecycled(owner) || values.catalog().rules().isPooled(type);
    }

    private boolean isShared(Object instance) {
        return values.catalog().sharedObjects().isShared(instance);
    }

    private Object own(Object owner, @Nullable Object live, boolean inPlace) {
        boolean usable =
                live != null && live.getClass() == type && !isShared(live) && (alwaysOwn || isConstructed(owner));
        if (usable) {
            return requireNonNull(live);
        }
        Instances instances = values.catalog().instances();
        return inPlace ? instances.create(type) : instances.createQuietly(type);
    }

    @Override
    void forgetOrigin(@Nullable Object[] refs, int at) {
        Object recorded = refs[at];
        if (recorded != null && recorded.getClass() == type && !isShared(recorded)) {
            refs[at] = OWN;
        }
    }

    @Override
    long weigh(Object recorded) {
        return recorded == OWN ? 0 : instanceBytes;
    }

    @Override
    long hash(@Nullable Object recorded, Hasher hasher) {
        return recorded == null || recorded instanceof Node ? super.hash(recorded, hasher) : 1;
    }

    @Override
    void describe(@Nullable Object recorded, Describer describer) {
        if (recorded == null || recorded instanceof Node) {
            super.describe(recorded == null ? null : ((Node) recorded).children[0], describer);
        } else {
            describer.addText(member.name(), "a " + type.getSimpleName());
        }
    }
}
