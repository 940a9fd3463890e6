package dev.offstage.core.internal.table;

import com.artemis.Component;
import dev.offstage.core.internal.graph.OwnLambda;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Treatment;

/** A field that is held by reference: a string, an entity, an immutable or a shared object. */
@SuppressWarnings("ReferenceEquality")
public final class LeafSlot extends Slot {
    LeafSlot(Member member, int column, ValueTools values) {
        super(member, column, NO_GRAPH, values);
    }

    @Override
    void read(Object owner, Rows rows, int row) {
        Object live = member.get(owner);
        if (live == recorded(rows, row)) {
            return; // without fetching the object
        } else if (member.treatment() == Treatment.SHARED && owner instanceof Component) {
            live = OwnLambda.freeze(live, recorded(rows, row), owner, values.catalog());
        }
        // A game that builds the same text on every tick has not changed it.
        if (!(live instanceof String text && text.equals(recorded(rows, row)))) {
            record(rows, row, live);
        }
    }

    @Override
    void write(Object owner, int entity, Rows rows, int row, boolean inPlace) {
        Object recorded = recorded(rows, row);
        if (!(recorded instanceof OwnLambda lambda)) {
            setIfDifferent(owner, recorded);
        } else if (OwnLambda.freeze(member.get(owner), lambda, owner, values.catalog()) != lambda) {
            member.set(owner, lambda.bindTo(owner));
        }
    }
}
