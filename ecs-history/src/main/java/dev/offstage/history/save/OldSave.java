package dev.offstage.history.save;

import com.artemis.Component;
import dev.offstage.core.internal.save.format.SavedFields;
import dev.offstage.core.internal.save.format.SavedWorld;
import dev.offstage.core.internal.save.names.Renames;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * What an older save held, for a {@linkplain Update#migrateWorld migration of the world} to read, also where the game no
 * longer has it. Name something that was dropped as its drop did, and anything else by its present name. Objects are as the
 * migrations of their classes left them. Maps are by entity, in ascending order, and empty if the save has no such state.
 * It is good only during the migration's call.
 */
public final class OldSave {
    private final SavedWorld saved;

    OldSave(SavedWorld saved) {
        this.saved = saved;
    }

    /** The version of the game that wrote it. */
    public int version() {
        return saved.version();
    }

    /** The components of a class that the game still has, with the fields that it has dropped. */
    public Map<Integer, SavedObject> components(Class<? extends Component> type) {
        return components(type.getName());
    }

    /** The components of a class, by its {@link Class#getName()}. */
    public Map<Integer, SavedObject> components(String className) {
        return rows(className, SavedFields.class, row -> SavedObject.of(row, saved.migrator()));
    }

    /** The ticks on which an alarm was due. */
    public Map<Integer, Long> alarms(String key) {
        return rows(Renames.Sort.ALARM.prefix + key, long[].class, row -> row[0]);
    }

    /** The values of a gauge on the save's tick. */
    public Map<Integer, Long> gauges(String key) {
        return saved.gaugeValues(Renames.Sort.GAUGE.prefix + key);
    }

    /**
     * Tracked state, by the name that it was tracked under, which for a system's fields is that of its class. A collection, an
     * array, or what is behind a getter is in the field {@code value}.
     */
    public Optional<SavedObject> tracked(String name) {
        return saved.tracked(name).map(row -> SavedObject.of(row, saved.migrator()));
    }

    private <R, T> Map<Integer, T> rows(String table, Class<R> type, Function<R, T> shown) {
        Map<Integer, T> rows = new TreeMap<>();
        saved.rows(table, type).forEach((entity, row) -> rows.put(entity, shown.apply(row)));
        return rows;
    }
}
