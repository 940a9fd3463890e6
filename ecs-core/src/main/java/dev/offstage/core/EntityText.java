package dev.offstage.core;

import com.artemis.ComponentType;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.inspect.LiveState;
import dev.offstage.core.internal.inspect.Part;
import dev.offstage.core.internal.table.IdTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.world.Entities;
import java.util.Map;

/** Formats an entity's state as text, for logs and debugging. */
final class EntityText {
    /** The most values that an entity's text has for one part. */
    private static final int BRIEF = 40;

    private EntityText() {}

    static String of(int entity, Entities entities, Model model) {
        if (!entities.isAlive(entity)) {
            return "entity " + entity + " (not alive)";
        }
        Kernel kernel = entities.world().getSystem(Kernel.class);
        LiveState state = new LiveState(entities, model, kernel.input()::tick);
        StringBuilder text =
                new StringBuilder(heading(entity, entities.allocator().stableId(entity)));
        for (Part part : kernel.parts().ofEntities()) {
            Map<String, String> values = part.read(state, entity, (path, size) -> true);
            if (values != null) {
                append(part.name(), values, BRIEF, text);
            }
        }
        for (ComponentType type : entities.world().getComponentManager().getComponentTypes()) {
            if (model.component(type.getType()) == null
                    && entities.world().getMapper(type.getType()).has(entity)) {
                text.append("\n  ").append(type.getType().getSimpleName()).append(" (derived)");
            }
        }
        return text.toString();
    }

    static String heading(int entity, long stableId) {
        return "entity " + entity + (stableId == 0 ? " (outside the simulation)" : " (stable id " + stableId + ")");
    }

    /** A row as it is recorded. The ids are in the heading. */
    static void append(Row row, StringBuilder text) {
        if (!(row.table() instanceof IdTable)) {
            append(row.table().label(), row.describe(null), Integer.MAX_VALUE, text);
        }
    }

    /** If there are too many values, those deep inside a field are left out, so that every field still has its line. */
    private static void append(String name, Map<String, String> values, int most, StringBuilder text) {
        text.append("\n  ").append(name);
        int shown = 0;
        for (Map.Entry<String, String> value : values.entrySet()) {
            if (shown < most || value.getKey().matches("[^.\\[]*")) {
                text.append("\n    ").append(value.getKey()).append(" = ").append(value.getValue());
                shown++;
            }
        }
        if (shown < values.size()) {
            text.append("\n    and ").append(values.size() - shown).append(" more values");
        }
    }
}
