package dev.offstage.core.internal.table;

import com.artemis.Component;
import com.artemis.PooledComponent;
import dev.offstage.core.internal.graph.Freezer.Origins;
import dev.offstage.core.internal.graph.Thawer;
import dev.offstage.core.internal.shape.Refills;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.state.Foreign;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A field whose object is reached through the game's hooks. The row holds the frozen captured state. */
public final class ForeignSlot extends Slot {
    private final Foreign<Object, Object> hooks;

    ForeignSlot(Member member, int column, int graphColumn, ValueTools values) {
        super(member, column, graphColumn, values);
        hooks = values.catalog().rules().foreign(member.type());
    }

    /** The class of the hooks, whose type arguments say what a save may hold here. */
    public Class<?> hooksType() {
        return hooks.getClass();
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    void read(Object owner, Rows rows, int row) {
        Object live = member.get(owner);
        Object state = live == null ? null : hooks.capture(live);
        if (live != null && state == null) {
            throw new Refusal("was captured as null: have capture() return the object's state");
        }
        Object frozen = values.freezer().freeze(state, recorded(rows, row), asOwner(owner), Origins.NONE);
        // Each capture makes a new record, so an immutable state is compared by value.
        if (frozen != state || !Objects.equals(state, recorded(rows, row))) {
            record(rows, row, frozen);
        }
    }

    @Override
    void write(Object owner, int entity, Rows rows, int row, boolean inPlace) {
        if (!inPlace) {
            return; // a copy must not create objects in the other engine
        }
        Refills refills = new Refills();
        Object state = new Thawer(values.catalog(), refills, asOwner(owner), false).thaw(recorded(rows, row));
        refills.run();
        Object live = member.get(owner);
        if (state == null) {
            release(owner);
            member.set(owner, null);
        } else if (live == null) {
            Object made = hooks.create(entity, state);
            member.set(owner, made);
            values.pendingReleases().add(() -> releaseIfDisplaced(owner, made));
        } else {
            hooks.apply(live, state);
        }
    }

    /** A game's {@code inserted} callback may have put an object of its own making in the field. */
    @SuppressWarnings("ReferenceEquality")
    private void releaseIfDisplaced(Object owner, Object made) {
        Object live = member.get(owner);
        if (live != null && live != made) {
            hooks.release(made);
        }
    }

    /** A captured state may refer to its component, as a body's user data often does. Tracked objects are shared. */
    static @Nullable Object asOwner(Object owner) {
        return owner instanceof Component ? owner : null;
    }

    void release(Object owner) {
        Object live = member.get(owner);
        if (live != null) {
            values.pendingReleases().add(() -> hooks.release(live));
        }
    }

    /** Forgets an object that a pooled component kept from its last owner. One that a constructor made is used. */
    void forget(Object owner) {
        if (owner instanceof PooledComponent) {
            member.set(owner, null);
        }
    }
}
