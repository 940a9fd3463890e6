package dev.offstage.fidelity.internal.wiring;

import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.internal.levels.FacetDefinition;
import dev.offstage.fidelity.internal.memo.Motions;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.motion.Motion;
import dev.offstage.fidelity.motion.Step;
import dev.offstage.fidelity.walking.PathFinder;
import java.util.List;
import java.util.function.Predicate;

/** What a game chose when it built the plugin. */
public record Options(
        Motions motions,
        PathFinder<?> finder,
        long pathMemoBytes,
        List<FacetDefinition> facets,
        Level neighbourLevel,
        int neighbourDepth,
        int linger,
        int memoCapacity,
        int maxFlights,
        Predicate<String> collidesAtTickEnd) {

    /** The motion of a game without flights, whose rooms take any layout. */
    public enum NoMotion implements Motion<Object> {
        INSTANCE;

        @Override
        public Class<Object> layoutType() {
            return Object.class;
        }

        @Override
        public void step(Object layout, Body body, Step step) {
            throw new IllegalStateException("Nothing can be launched without a motion.");
        }
    }

    public boolean hasMotion() {
        return motions.all().get(0) != NoMotion.INSTANCE;
    }
}
