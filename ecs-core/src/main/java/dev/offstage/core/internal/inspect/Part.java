package dev.offstage.core.internal.inspect;

import dev.offstage.core.internal.table.Table;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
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
     * @param opens whether a field is wanted in full. One that is not may be given without what is in it, or left out if
     *     it takes work to find.
     */
    @Nullable
    Map<String, String> read(State state, int entity, Predicate<String> opens);
}
