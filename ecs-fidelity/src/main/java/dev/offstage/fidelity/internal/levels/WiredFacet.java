package dev.offstage.fidelity.internal.levels;

import com.artemis.Aspect;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.World;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Facet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A facet with its hooks and mappers in one world. */
final class WiredFacet {
    final Facet.Hooks hooks;

    /** Null in a facet for light flights. */
    final @Nullable EntitySubscription matches;

    final ComponentMapper<?>[] mappers;

    /** For each component, the facets that add it. It stays until the last of them is released. */
    final long[] sharers;

    WiredFacet(FacetDefinition facet, List<FacetDefinition> declared, World world) {
        facet.components().forEach(world.getSystem(Simulation.class).state()::derived);
        Aspect.Builder aspect = facet.aspect();
        matches = aspect == null ? null : world.getAspectSubscriptionManager().get(aspect.copy());
        mappers = facet.components().stream().map(world::getMapper).toArray(ComponentMapper<?>[]::new);
        sharers = facet.components().stream()
                .mapToLong(type -> bits(declared, other -> other.components().contains(type)))
                .toArray();
        hooks = facet.hooks().apply(world);
    }

    /** The set of those that pass a test. */
    static <T> long bits(List<T> facets, Predicate<T> chosen) {
        long bits = 0;
        for (int i = 0; i < facets.size(); i++) {
            bits |= chosen.test(facets.get(i)) ? 1L << i : 0;
        }
        return bits;
    }
}
