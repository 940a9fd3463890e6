package dev.offstage.history.internal.codec;

import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.graph.PatchPlayer;
import dev.offstage.core.internal.graph.PatchWriter;
import dev.offstage.core.internal.graph.Weigher;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The part of a {@link PageDelta} that has the references and graphs. It weighs the objects that come and go. */
@SuppressWarnings("ReferenceEquality")
final class ObjectChanges {
    long gainedBytes;
    long lostBytes;

    private final Table table;
    private final Weigher weigher;
    private final Bytes out;
    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>(2);
    private final Set<Object> weighed = Collections.newSetFromMap(new IdentityHashMap<>(2));
    private final PatchWriter forwards = new PatchWriter(new Patch(true));

    /** Writes nothing: a writer says what kind of object it has only of those that are dropped. */
    private final PatchWriter backwards = new PatchWriter(new Patch(false));

    private boolean graphGained;

    ObjectChanges(Table table, Weigher weigher, Bytes out) {
        this.table = table;
        this.weigher = weigher;
        this.out = out;
    }

    /** Says whether anything differs. */
    boolean write(Rows from, Rows to) {
        int start = out.at;
        for (int i = 0, previous = -1; i < Math.max(from.refs.length, to.refs.length); i++) {
            Object earlier = i < from.refs.length ? from.refs[i] : null;
            Object later = i < to.refs.length ? to.refs[i] : null;
            if (earlier != later) {
                put(i - previous);
                put(later == null ? 0 : number(later));
                previous = i;
                lostBytes += earlier != null && weighed.add(earlier) ? table.weigh(i % to.refWidth, earlier) : 0;
                gainedBytes += later != null && weighed.add(later) ? table.weigh(i % to.refWidth, later) : 0;
            }
        }
        put(0);
        for (int i = 0, previous = -1; i < Math.max(from.graphs.length, to.graphs.length); i++) {
            Graph earlier = i < from.graphs.length ? from.graphs[i] : null;
            Graph later = i < to.graphs.length ? to.graphs[i] : null;
            if (earlier != later && writeGraph(i - previous, earlier, later)) {
                previous = i;
            }
        }
        put(0);
        return out.at > start + 2;
    }

    private boolean writeGraph(int gap, @Nullable Graph earlier, @Nullable Graph later) {
        int start = out.at;
        put(gap);
        graphGained = false;
        if (!forwards.write(earlier, later)) {
            out.at = start;
            return false;
        }
        if (graphGained) {
            backwards.write(later, earlier);
        }
        return true;
    }

    private void put(long number) {
        out.reserve(1);
        out.put(number);
    }

    private int number(Object object) {
        return numbers.computeIfAbsent(object, unused -> numbers.size() + 1);
    }

    /** By number. The first is null. */
    @Nullable
    Object[] objects() {
        @Nullable Object[] objects = new Object[numbers.size() + 1];
        numbers.forEach((object, number) -> objects[number] = object);
        return objects;
    }

    private final class Patch implements PatchWriter.Output {
        private final boolean forward;

        Patch(boolean forward) {
            this.forward = forward;
        }

        @Override
        public void unsigned(long number) {
            if (forward) {
                put(number);
            }
        }

        @Override
        public void signed(long number) {
            unsigned(Bytes.zigzag(number));
        }

        @Override
        public int held(Object object) {
            graphGained = true;
            return forward ? number(object) : 1;
        }

        @Override
        public int droppedLeaf(Object leaf) {
            return dropped(leaf, weighed.add(leaf) ? weigher.ofLeaf(leaf) : 0);
        }

        @Override
        public int droppedOrigin(Object origin) {
            return dropped(origin, weighed.add(origin) ? weigher.ofOrigin(origin) : 0);
        }

        private int dropped(Object object, long bytes) {
            lostBytes += forward ? bytes : 0;
            gainedBytes += forward ? 0 : bytes;
            return forward ? number(object) : 1;
        }
    }

    static void play(Bytes in, @Nullable Object[] objects, Rows page) {
        int at = -1;
        for (long gap = in.get(); gap != 0; gap = in.get()) {
            at += (int) gap;
            page.refs[at] = objects[(int) in.get()];
        }
        PatchPlayer.Input patches = new PatchPlayer.Input() {
            @Override
            public long unsigned() {
                return in.get();
            }

            @Override
            public long signed() {
                return Bytes.unzigzag(in.get());
            }

            @Override
            public @Nullable Object object(long number) {
                return objects[(int) number];
            }
        };
        at = -1;
        for (long gap = in.get(); gap != 0; gap = in.get()) {
            at += (int) gap;
            PatchPlayer player = new PatchPlayer(page.graphs[at]);
            player.play(patches, true);
            page.graphs[at] = player.result();
        }
    }
}
