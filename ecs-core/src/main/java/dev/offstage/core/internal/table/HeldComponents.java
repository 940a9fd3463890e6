package dev.offstage.core.internal.table;

import static java.util.Objects.requireNonNull;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.World;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.types.Member;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The components that systems keep in fields of their own, such as a singleton's. When a restore brings back the entity
 * that one belonged to, it gets that very instance again.
 */
@SuppressWarnings("ReferenceEquality")
final class HeldComponents {
    private static final class Hold {
        final BaseSystem system;
        final Field field;

        @Nullable
        Component instance;
        /** The stable id of the entity that had the instance when it was first seen there, or 0. */
        long owner;

        /** The entity that had the instance when that was last looked up, or -1. */
        int holder = -1;

        Hold(BaseSystem system, Field field) {
            this.system = system;
            this.field = field;
        }
    }

    private final IdAllocator allocator;
    private final Function<Component, @Nullable ComponentTable> tables;
    private final List<Hold> holds = new ArrayList<>();

    HeldComponents(World world, IdAllocator allocator, Function<Component, @Nullable ComponentTable> tables) {
        this.allocator = allocator;
        this.tables = tables;
        for (int i = 0; i < world.getSystems().size(); i++) {
            BaseSystem system = world.getSystems().get(i);
            Member.fieldsOf(system.getClass()).stream()
                    .filter(field -> Component.class.isAssignableFrom(field.getType()) && Platform.tryOpen(field))
                    .forEach(field -> holds.add(new Hold(system, field)));
        }
    }

    /** Finds the entity of each instance that is new in its field. */
    void note() {
        for (int i = 0; i < holds.size(); i++) {
            Hold hold = holds.get(i);
            Component instance = (Component) Member.read(hold.field, hold.system);
            if (instance != hold.instance) {
                ComponentTable table = instance == null ? null : tables.apply(instance);
                hold.instance = instance;
                hold.owner = table == null ? 0 : allocator.stableId(table.holderOf(requireNonNull(instance)));
            }
            if (instance != null) {
                noteAccess(hold, instance);
            }
        }
    }

    /** The system can write the instance without its mapper. */
    private void noteAccess(Hold hold, Component instance) {
        ComponentTable table = tables.apply(instance);
        if (table != null && table.marking() == Table.Marking.ACCESS) {
            if (hold.holder < 0 || table.find(hold.holder) != instance) {
                hold.holder = table.holderOf(instance);
            }
            if (hold.holder >= 0) {
                table.noteAccess(hold.holder);
            }
        }
    }

    @Nullable
    Component formerlyOf(int entity, ComponentTable table) {
        for (int i = 0; i < holds.size(); i++) {
            Hold hold = holds.get(i);
            if (hold.owner != 0
                    && hold.owner == allocator.stableId(entity)
                    && requireNonNull(hold.instance).getClass() == table.type()) {
                return hold.instance;
            }
        }
        return null;
    }
}
