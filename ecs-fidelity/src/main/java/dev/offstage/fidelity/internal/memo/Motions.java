package dev.offstage.fidelity.internal.memo;

import dev.offstage.fidelity.motion.Motion;
import java.util.List;

/**
 * A world's motions, by index. The main one has index 0 and the empty name. An index depends on the order in which the
 * game added its motions, so logical state holds a <em>code</em> instead, which depends on the name alone.
 */
public record Motions(List<String> names, List<Motion<?>> all) {
    /** 0 for the main motion, and otherwise positive. */
    public static int codeOf(String name) {
        return name.isEmpty() ? 0 : 1 + Math.floorMod(name.hashCode(), Integer.MAX_VALUE);
    }

    public int code(int index) {
        return codeOf(names.get(index));
    }

    /** The index of the motion with this code, or -1. */
    public int withCode(long code) {
        int index = names.size() - 1;
        while (index >= 0 && code(index) != code) {
            index--;
        }
        return index;
    }
}
