package dev.offstage.kinematic.factory;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import dev.offstage.core.ChangeMarks;
import dev.offstage.core.Simulation;

/** A mapper for a marked component, through which a write cannot forget its mark. */
final class Store<T extends Component> {
    private final ComponentMapper<T> mapper;
    private final ChangeMarks marks;

    Store(World world, Class<T> type) {
        mapper = world.getMapper(type);
        marks = world.getSystem(Simulation.class).marks(type);
    }

    boolean has(int entity) {
        return mapper.has(entity);
    }

    T read(int entity) {
        return mapper.get(entity);
    }

    /** The component to change, of an entity that has one. */
    T change(int entity) {
        marks.mark(entity);
        return mapper.get(entity);
    }

    /** The component to change, which is added if the entity has none. */
    T write(int entity) {
        marks.mark(entity);
        T component = mapper.get(entity);
        return component != null ? component : mapper.create(entity);
    }
}
