package dev.offstage.core;

import com.artemis.ComponentType;
import dev.offstage.core.internal.table.IdTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.world.Entities;
import java.util.Comparator;

/** Spells state out for people. */
final class EntityText {
    private EntityText() {}

    static String of(int entity, Entities entities, Model model) {
        if (!entities.isAlive(entity)) {
            return "entity " + entity + " (not alive)";
        }
        model.beginReading();
        StringBuilder text =
                new StringBuilder(heading(entity, entities.allocator().stableId(entity)));
        model.entityTables().stream()
                .filter(table -> table.has(entity))
                .sorted(Comparator.comparing(Table::label))
                .forEach(table -> {
                    Row row = new Row(table, new Rows(table, 0), 0);
                    row.rows().ensureRow(0);
                    table.read(entity, row.rows(), 0);
                    append(row, text);
                });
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

    /** The ids are in the heading. */
    static void append(Row row, StringBuilder text) {
        if (!(row.table() instanceof IdTable)) {
            text.append("\n  ").append(row.table().label());
            row.describe(null).forEach((path, value) -> text.append("\n    " + path + " = " + value));
        }
    }
}
