package dev.offstage.fidelity.internal.rooms;

import dev.offstage.core.internal.ids.IdSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * The entities that have been given a new place, leg or room since somebody last looked. Whoever moves things says so
 * here, without knowing who cares; in a world where nobody does, that is one test.
 */
public final class Moves {
    private final IdSet followed = new IdSet();
    private final IdSet waiting = new IdSet();
    private final IntArrayList list = new IntArrayList();
    private boolean followsAny;
    private boolean followsAll;

    /** Adds the entity if it is being followed. */
    public void moved(int entity) {
        if (followsAny && (followsAll || followed.contains(entity))) {
            add(entity);
        }
    }

    public void add(int entity) {
        if (!waiting.contains(entity)) {
            waiting.add(entity);
            list.add(entity);
        }
    }

    public void follow(int entity, boolean follow) {
        followsAny |= follow;
        followed.set(entity, follow);
    }

    public void followAll() {
        followsAny = true;
        followsAll = true;
    }

    /** Each once, in no order that logic may depend on. */
    public IntArrayList list() {
        return list;
    }

    public void clear() {
        for (int i = 0; i < list.size(); i++) {
            waiting.remove(list.getInt(i));
        }
        list.clear();
    }
}
