package dev.offstage.core.internal.inspect;

import dev.offstage.core.internal.table.Table;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** One side of an entity, such as a component, a gauge or its place; or one piece of the state outside entities. */
public interface Part {
    String name();

    /** An entity has the part if it has a row in any of these. */
    List<Table> tables();

    /** Whether it may change from tick to tick although no row does. */
    boolean followsClock();

    /**
     * Each value's path and text, or null if the entity lacks the part. References to entities are stable ids.
     *
     * @param opens whether what lies at a path is wanted, given about how many values that is. An object that is not
     *     appears by its class alone, and a value that takes work to find may be left out.
     */
    @Nullable
    Map<String, String> read(StateView state, int entity, BiPredicate<String, Integer> opens);
}
