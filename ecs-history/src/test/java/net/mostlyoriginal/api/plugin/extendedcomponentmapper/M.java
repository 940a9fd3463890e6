package net.mostlyoriginal.api.plugin.extendedcomponentmapper;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.EntityTransmuter;
import com.artemis.EntityTransmuterFactory;
import com.artemis.World;

/** Stands in for artemis-odb-contrib's extended mapper: its name, its constructor and the kinds of field that it has. */
public class M<A extends Component> {
    public final ComponentMapper<A> mapper;
    public final EntityTransmuter adder;

    public M(Class<A> type, World world) {
        mapper = world.getMapper(type);
        adder = new EntityTransmuterFactory(world).add(type).build();
    }
}
