package dev.offstage.core.internal.save.format;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.artemis.BaseSystem;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.save.format.SavedWorld.Batch;
import dev.offstage.core.internal.save.names.Omissions;
import dev.offstage.core.internal.save.names.Renames;
import dev.offstage.core.internal.save.names.Resolver;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.table.Tracking;
import dev.offstage.core.internal.types.InitialObjects;
import dev.offstage.core.internal.types.Member;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves the saved state of systems into the tables that hold it now. What a game declares decides which table has a field,
 * and whether the object in it has a table of its own, so a later version may keep the same state in other tables.
 */
@SuppressWarnings("ReferenceEquality")
final class Regrouping {
    private static final String BOXED = "value";

    private final Model model;
    private final SavedWorld saved;
    private final List<TrackedTable> tables;
    private final Map<TrackedTable, SavedFields> rows = new LinkedHashMap<>();

    /** By name, the saved tables that the game no longer has. */
    private final Map<String, Batch> homeless = new LinkedHashMap<>();

    /** By the same names, those that have become the value of a field. */
    private final Map<String, SavedValue.Composite> adopted = new HashMap<>();

    Regrouping(Model model, SavedWorld saved) {
        this.model = model;
        this.saved = saved;
        tables = model.tracked().stream()
                .filter(it -> it.role() == TrackedTable.Role.GAME && it.isActive())
                .collect(toList());
    }

    /** False if the game that saved is known to have had the same tables. */
    static boolean isNeeded(Model model, SavedWorld saved) {
        Set<String> had = saved.manifest().keys().stream()
                .filter(it -> Renames.Sort.of(it) == Renames.Sort.TRACKED || it.startsWith(TrackedTable.UNDECLARED))
                .collect(toSet());
        List<TrackedTable> present =
                model.tracked().stream().filter(TrackedTable::isActive).collect(toList());
        return !had.equals(present.stream().map(Table::name).collect(toSet()))
                || present.stream()
                        .anyMatch(it -> !it.isInDigest()
                                && !Manifest.namesOf(it.schema().members())
                                        .equals(saved.manifest().table(it.name())));
    }

    /** The table that takes a saved one's row, whether the game has begun or ceased to declare it. */
    static @Nullable TrackedTable tableFor(Model model, String name) {
        String whole = name.replaceFirst(" rest$", "");
        return Stream.concat(
                        tablesNamed(model, name),
                        tablesNamed(model, whole).filter(it -> it.instance(Table.NO_ENTITY) instanceof BaseSystem))
                .findFirst()
                .orElse(null);
    }

    private static Stream<TrackedTable> tablesNamed(Model model, String name) {
        return Stream.of(name, Resolver.otherWayTracked(name))
                .flatMap(it ->
                        model.tracked().stream().filter(table -> table.name().equals(it)));
    }

    /** Call once the save has been parsed as a whole, and before any of it is bound. */
    void run() {
        saved.trackedBatches().forEach(this::place);
        List.copyOf(homeless.values()).forEach(this::handToItsSystem);
        // Final fields go first: another may have been pointed at a different object than it was built with.
        for (boolean finals : List.of(true, false)) {
            for (TrackedTable table : tables) {
                table.schema().members().stream()
                        .filter(it -> !table.isBoxed() && isFinal(it.field()) == finals)
                        .forEach(member -> adopt(table, member));
            }
        }
        new LinkedHashMap<>(rows).forEach((table, row) -> {
            if (!table.isBoxed()) {
                spread(table.instance(Table.NO_ENTITY), row);
            }
        });
    }

    private void place(Batch batch) {
        TrackedTable table = tableFor(model, batch.name());
        if (table == null) {
            homeless.put(batch.name(), batch);
        } else if (tables.contains(table) && batch.rows().get(0) instanceof SavedFields row) {
            SavedFields first = rows.putIfAbsent(table, row);
            if (first != null) {
                row.names().stream().filter(it -> !first.has(it)).forEach(it -> first.set(it, row.get(it)));
                batch.rows().set(0, null);
            }
        }
    }

    /** A system's fields may have been tracked under any name then, and under another now. */
    private void handToItsSystem(Batch batch) {
        if (Renames.isDropped(batch.name()) || !(batch.rows().get(0) instanceof SavedFields row)) {
            return;
        }
        tables.stream()
                .map(table -> table.instance(Table.NO_ENTITY))
                .filter(it ->
                        it instanceof BaseSystem && it.getClass().getName().equals(row.type))
                .findFirst()
                .ifPresent(system -> {
                    spread(system, row);
                    if (row.names().isEmpty()) {
                        homeless.remove(batch.name());
                        batch.rows().set(0, null);
                    }
                });
    }

    /** If the field's object had a table of its own and has none now, its row becomes the field's value. */
    private void adopt(TrackedTable table, Member member) {
        Object owner = table.instance(Table.NO_ENTITY);
        SavedFields holder = rows.entrySet().stream()
                .filter(it -> it.getKey().instance(Table.NO_ENTITY) == owner
                        && it.getValue().has(member.name()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
        String name = holder == null
                ? Renames.Sort.TRACKED.prefix + owner.getClass().getName() + "#" + member.name()
                : holder.get(member.name()) instanceof SavedValue.SharedKey shared ? shared.key() : "";
        Batch batch = Renames.isDropped(name) ? null : homeless.remove(name);
        if (batch != null && batch.rows().get(0) instanceof SavedFields row) {
            adopted.put(name, asValue(name, row, member.get(owner)));
            batch.rows().set(0, null);
        }
        if (adopted.containsKey(name)) {
            (holder == null ? rowOf(table) : holder).set(member.name(), adopted.get(name));
        }
    }

    /** It is loaded into the object that the world was built with, which others may hold too. */
    private SavedValue.Composite asValue(String name, SavedFields row, @Nullable Object live) {
        boolean boxed = row.names().equals(List.of(BOXED))
                && (live == null || !row.type.equals(live.getClass().getName()));
        boolean lacksObjects = !boxed
                && live != null
                && Tracking.ownFields(live.getClass()).stream()
                        .anyMatch(it -> !it.getType().isPrimitive() && !row.has(it.getName()));
        if (lacksObjects || !((boxed ? row.get(BOXED) : row) instanceof SavedValue.Composite value)) {
            String key = name.substring(Renames.Sort.TRACKED.prefix.length());
            throw new OffstageException("it holds a part of " + key + " as tracked state, which the game no longer"
                    + " tracks. Track it again, or call dropTracked(\"" + key
                    + "\") in an update and read it in a migration of the world.");
        }
        InitialObjects.Place place = live == null ? null : initial().placeOf(live);
        value.constant = place == null ? value.constant : place.key();
        return value;
    }

    /** Hands each saved field of an object to the table that has it, and its value to its own table if it has one. */
    private void spread(Object owner, SavedFields row) {
        for (String name : List.copyOf(row.names())) {
            Field field = Tracking.ownFields(owner.getClass()).stream()
                    .filter(it -> name.equals(it.getName()) || name.equals(Omissions.TRANSIENT + it.getName()))
                    .findFirst()
                    .orElse(null);
            if (field == null || !Member.isOpen(field.getDeclaringClass())) {
                continue;
            }
            Object value = row.get(name);
            Object live = Member.read(field, owner);
            boolean tracked = live != null && model.catalog().sharedObjects().isTracked(live);
            if (value instanceof SavedValue.Composite object && object.binding == null) {
                Object same = isFinal(field)
                        ? live
                        : object.constant == null ? null : initial().find(object.constant);
                if (same != null && model.catalog().sharedObjects().isTracked(same)) {
                    giveOwnTable(same, object);
                }
            }
            TrackedTable home = tables.stream()
                    .filter(it -> it.instance(Table.NO_ENTITY) == owner
                            && it.schema().members().stream().map(Member::field).anyMatch(field::equals))
                    .findFirst()
                    .orElse(null);
            if (home != null && rowOf(home) != row) {
                rowOf(home).set(name, value);
                row.drop(name);
            } else if (home == null
                    && tracked
                    && (isFinal(field) || !(value instanceof SavedValue.Composite it) || it.binding != null)) {
                row.drop(name);
            }
        }
    }

    private static boolean isFinal(Field field) {
        return Modifier.isFinal(field.getModifiers());
    }

    private InitialObjects initial() {
        return model.tracking().undeclared().initialObjects();
    }

    /** Whatever else refers to the saved object then gets the tracked one. */
    private void giveOwnTable(Object live, SavedValue.Composite object) {
        SavedValue.Composite copy = object.copy();
        object.binding = new FoundBinding(live);
        TrackedTable box = tables.stream()
                .filter(it -> it.boxedObject() == live)
                .findFirst()
                .orElse(null);
        if (box != null && !rows.containsKey(box)) {
            rowOf(box).set(BOXED, copy);
        } else if (box == null && copy instanceof SavedFields fields) {
            tables.stream()
                    .filter(it -> it.instance(Table.NO_ENTITY) == live && !rows.containsKey(it))
                    .findFirst()
                    .ifPresent(table -> add(table, fields));
            spread(live, fields);
        }
    }

    private SavedFields rowOf(TrackedTable table) {
        SavedFields row = rows.get(table);
        return row != null
                ? row
                : add(
                        table,
                        new SavedFields(table.schema().type().getName(), new FieldNames(List.of()), new Object[0]));
    }

    private SavedFields add(TrackedTable table, SavedFields row) {
        rows.put(table, row);
        List<@Nullable Object> one = new ArrayList<>(List.of(row));
        saved.add(new Batch(WorldWriter.TRACKED, table.name(), table.name(), 0, new int[] {Table.NO_ENTITY}, one));
        return row;
    }
}
