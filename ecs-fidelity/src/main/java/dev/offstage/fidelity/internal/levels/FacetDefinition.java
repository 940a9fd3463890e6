package dev.offstage.fidelity.internal.levels;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.World;
import dev.offstage.fidelity.Facet;
import dev.offstage.fidelity.Levels;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What a game has said in a {@link Facet}.
 *
 * @param aspect null in a facet for light flights
 * @param cargo null in any other
 * @param hooks makes all of its hooks for one world, as one
 */
public record FacetDefinition(
        Levels levels,
        Aspect.@Nullable Builder aspect,
        @Nullable LongPredicate cargo,
        List<Class<? extends Component>> components,
        Function<World, Facet.Hooks> hooks) {

    boolean isForCargo(long lightCargo) {
        return cargo != null && cargo.test(lightCargo);
    }
}
