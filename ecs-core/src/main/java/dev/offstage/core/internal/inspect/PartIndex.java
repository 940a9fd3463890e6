package dev.offstage.core.internal.inspect;

import dev.offstage.core.internal.table.IdTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.tick.GaugeTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Lists a world's parts, in the order of their names. No two in a list have the same name. */
public final class PartIndex {
    private record TablePart(String name, Table table) implements Part {
        @Override
        public List<Table> tables() {
            return List.of(table);
        }

        @Override
        public boolean followsClock() {
            return table instanceof GaugeTable;
        }

        @Override
        public @Nullable Map<String, String> read(StateView state, int entity, BiPredicate<String, Integer> opens) {
            Row row = state.row(table, entity);
            if (row == null) {
                return null;
            } else if (table instanceof GaugeTable gauge) {
                Map<String, String> values = new LinkedHashMap<>();
                values.put("value", Long.toString(gauge.valueAt(row.rows(), row.index(), state.tick())));
                values.put("rate", Long.toString(GaugeTable.rate(row.rows(), row.index())));
                return values;
            }
            return row.describe(state::stableId, opens);
        }
    }

    /** Of two classes with one simple name, the library's keeps it. The other goes by its full name. */
    private static final Comparator<Table> CLAIM_TO_LABEL = Comparator.<Table, Boolean>comparing(
                    table -> !table.name().startsWith("dev.offstage.fidelity."))
            .thenComparing(Table::name);

    private final Model model;
    private final List<Part> added = new ArrayList<>();
    private List<Part> ofEntities = List.of();
    private int listedFor;

    public PartIndex(Model model) {
        this.model = model;
    }

    /** Adds a part that another module works out from rows. */
    public void add(Part part) {
        added.add(part);
    }

    public List<Part> ofEntities() {
        List<Table> tables = model.entityTables();
        if (listedFor != tables.size() + added.size()) { // Both only grow.
            listedFor = tables.size() + added.size();
            ofEntities = List.copyOf(list(tables, added));
        }
        return ofEntities;
    }

    public List<Part> outsideEntities() {
        return list(model.tracked(), List.of());
    }

    private static List<Part> list(List<? extends Table> tables, List<Part> others) {
        List<Part> parts = new ArrayList<>(others);
        Set<String> names = new HashSet<>();
        others.forEach(part -> names.add(part.name()));
        tables.stream()
                .filter(table -> !(table instanceof IdTable))
                .sorted(CLAIM_TO_LABEL)
                .forEachOrdered(table ->
                        parts.add(new TablePart(names.add(table.label()) ? table.label() : table.name(), table)));
        parts.sort(Comparator.comparing(Part::name));
        return parts;
    }
}
