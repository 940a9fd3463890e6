package dev.offstage.core.internal.save.format;

import static java.util.stream.Collectors.toList;

import com.artemis.Entity;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.Image;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.save.bytes.Decoder;
import dev.offstage.core.internal.save.format.SavedWorld.Batch;
import dev.offstage.core.internal.save.names.Renames;
import dev.offstage.core.internal.save.names.Resolver;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.InstanceGroups;
import dev.offstage.core.internal.table.LongTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.tick.GaugeTable;
import dev.offstage.core.internal.tick.GaugeUpdate;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.world.Entities;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a save into an {@link Image}, without touching the world, so that loading is an ordinary restore. It finds
 * each saved table's place in the present game.
 */
public final class WorldReader {
    private final Kernel kernel;
    private final SavedWorld saved;
    private final Losses losses;
    private final Entities entities;
    private final Model model;
    private final Resolver names;

    private final Set<String> notes;

    /** The gauges that may have changed, by their saved names. */
    private final Map<String, GaugeUpdate> gauges = new LinkedHashMap<>();

    /** By table, the entities that have a row. Only renames can bring one two. */
    private final Map<Table, BitSet> filled = new HashMap<>();

    private final List<Runnable> afterLoad = new ArrayList<>();
    private final StagedRows staged;

    public WorldReader(Kernel kernel, SavedWorld saved, Resolver names, boolean olderVersion) {
        this.kernel = kernel;
        this.saved = saved;
        this.names = names;
        entities = kernel.entities();
        model = kernel.engine().model();
        notes = saved.notes();
        losses = new Losses(kernel, saved, names, olderVersion);
        staged = new StagedRows(model, names);
    }

    public Image read(DoubleConsumer progress) {
        SavedIds ids = saved.ids;
        ids.requireRoom(entities.allocator().main().first());
        Image image = kernel.engine().emptyImage();
        Binder binder = new Binder(names, this::handle, (ref, type) -> staged.standIn(ref, type, ids), notes);
        try {
            DoubleConsumer rest = migrate(binder, progress);
            saved.readTables(batch -> bind(batch, binder, image), rest);
            losses.refuseWhatLooksRenamed();
            gauges.values().forEach(gauge -> notes.addAll(gauge.notes()));
            binder.finish();
            staged.copyIntoImage();
        } finally {
            staged.forgetStandIns();
        }
        ids.checkStableIds(staged.nextStableId());
        for (TrackedTable table : model.tracked()) {
            if (table.isInDigest() && !image.tableImage(table).has(Table.NO_ENTITY)) {
                Decoder.require(table.role() != TrackedTable.Role.CLOCK, "it has no clock");
                notes.add(table.label() + " is not in the save, so it keeps its value.");
            }
        }
        StagedRows.put(
                image.queue(),
                Table.NO_ENTITY,
                (rows, row) -> ((ObjectTable) image.queue().table).readFrom(ids.queue, rows, row));
        for (int entity = ids.first; entity < ids.queue.fresh; entity++) {
            entities.handle(entity);
            StagedRows.putLongs(image.ids(), entity, ids.slot(entity));
            image.ids().markDirty(entity);
        }
        return image;
    }

    /** Parses the whole save first if anything has to rewrite it. Returns the progress of what is left to do. */
    private DoubleConsumer migrate(Binder binder, DoubleConsumer progress) {
        List<CodeUpdate> updates = kernel.codedNames().stream()
                .filter(coded -> CodeUpdate.isNeeded(saved, coded.sort(), coded.names()))
                .map(coded -> new CodeUpdate(coded, saved, losses, binder, afterLoad))
                .collect(toList());
        boolean regroups = Regrouping.isNeeded(model, saved);
        boolean parses = !saved.isParsed()
                && (regroups || !updates.isEmpty() || saved.migrations().needWholeSave());
        if (parses) {
            saved.parseAll(names, done -> progress.accept(done / 4));
        }
        updates.forEach(CodeUpdate::run);
        if (regroups) {
            new Regrouping(model, saved).run();
        }
        return parses ? done -> progress.accept((1 + 3 * done) / 4) : progress;
    }

    /** Call once the world has the image's state. From then on the save's values can be built for migrations of the world. */
    public void finish() {
        afterLoad.forEach(Runnable::run);
        if (saved.isParsed()) {
            saved.migrator().loaded(names, new Binder(names, this::handle, this::loadedComponent, notes));
        }
    }

    /** Call after the migrations of the world, whose results the listeners may count on. */
    public void hearNewThresholds() {
        try {
            gauges.values().forEach(gauge -> gauge.hearPassed(entities::settle));
        } catch (RuntimeException e) {
            kernel.activity().interrupt(); // Derived state may be half made, so undoing the load has to rebuild it.
            throw e;
        }
    }

    private Entity handle(int entity) {
        Decoder.require(entity < saved.ids.queue.fresh, "it refers to an entity that never was");
        return entities.handle(entity);
    }

    private Object loadedComponent(SavedValue.ComponentOf ref, Class<?> type) {
        ComponentTable table = ref.type().contains("#") ? null : staged.componentTable(type);
        Object component = table == null ? null : table.find(ref.entity());
        if (component == null) {
            throw new Refusal("holds a " + ref.type() + " that entity " + ref.entity()
                    + " no longer has: read it field by field");
        }
        return component;
    }

    private void bind(Batch batch, Binder binder, Image image) {
        if (batch.kind() == WorldWriter.LEFT_OUT) {
            notes.add(batch.name() + " is @Transient, so it was not saved.");
            return;
        } else if (Renames.isDropped(batch.name()) || batch.rows().stream().allMatch(Objects::isNull)) {
            return;
        }
        Table table = tableFor(batch);
        if (table == null) {
            if (!isUnusedPreset(batch)) {
                noteGone(batch);
            }
            return;
        }
        losses.met(table.name());
        TableImage tableImage = image.tableImage(table);
        if (table instanceof ObjectTable objects) {
            names.types().addTable(objects);
            losses.compare(objects, batch);
        }
        GaugeUpdate gauge = table instanceof GaugeTable it ? updateOf(it, batch.savedName()) : null;
        try {
            for (int i = 0; i < batch.rows().size(); i++) {
                Object row = batch.rows().get(i);
                int entity = batch.entities()[i];
                if (row == null) {
                    continue;
                }
                requireFirstRow(table, entity);
                if (table instanceof ComponentTable components) {
                    staged.bindComponent(components, (SavedFields) row, binder, tableImage, entity);
                } else if (table instanceof TrackedTable tracked) {
                    staged.bindTracked(tracked, (SavedFields) row, binder, tableImage);
                } else if (table instanceof LongTable longs) {
                    bindLongs(longs, (long[]) row, gauge, tableImage, entity);
                }
            }
        } catch (Refusal refusal) {
            throw refusal.at(table.label());
        }
    }

    /** History adds state for Box2D to any world that could have bodies. It is null in one that has none. */
    private static boolean isUnusedPreset(Batch batch) {
        return batch.name().startsWith(TrackedTable.UNDECLARED)
                && !batch.name().contains("#")
                && batch.rows().get(0) instanceof SavedFields box
                && box.names().equals(List.of("value"))
                && box.get("value") == null;
    }

    private void noteGone(Batch batch) {
        int count = batch.entitiesInAll();
        String owners = count == 0 ? "" : " from " + count + (count == 1 ? " entity" : " entities");
        boolean lost = batch.kind() == WorldWriter.COMPONENT && names.find(batch.name()) == null;
        if (lost || Renames.Sort.of(batch.name()) != Renames.Sort.CLASS) {
            losses.gone(batch.name());
        }
        if (lost || batch.name().startsWith(TrackedTable.UNDECLARED)) {
            losses.goneWithFields(batch);
        }
        notes.add(
                lost
                        ? batch.name()
                                + " cannot be found by any class loader of the world's, so it was taken for removed and dropped"
                                + owners + ". If the game still has it, pass it to world.getMapper before loading."
                        : batch.name().replace(TrackedTable.UNDECLARED, "")
                                + " is no longer saved state, so it was dropped" + owners + ".");
    }

    private void requireFirstRow(Table table, int entity) {
        if (entity < 0 || saved.migrations().renames().all().isEmpty()) {
            return;
        }
        BitSet entitiesWithRows = filled.computeIfAbsent(table, unused -> new BitSet());
        if (entitiesWithRows.get(entity)) {
            throw new Refusal("is what two things in the save have become, and entity " + entity
                    + " has both: drop one of them, and merge them in a migration of the world");
        }
        entitiesWithRows.set(entity);
    }

    /** Null if the gauge is known to be as it was. */
    private @Nullable GaugeUpdate updateOf(GaugeTable table, String savedName) {
        List<String> described = saved.manifest().table(savedName);
        return GaugeUpdate.describe(table).equals(described)
                ? null
                : gauges.computeIfAbsent(savedName, unused -> new GaugeUpdate(table, described, saved.tick()));
    }

    private void bindLongs(
            LongTable table, long[] numbers, @Nullable GaugeUpdate gauge, TableImage tableImage, int entity) {
        if (numbers.length != table.bitWidth() || !table.accepts(numbers)) {
            throw Decoder.damaged(table.label() + " has a value that cannot be", null);
        }
        long[] row = numbers;
        if (gauge != null) {
            row = numbers.clone();
            gauge.update(entity, row);
            Decoder.require(table.accepts(row), "its tick cannot be");
        }
        StagedRows.putLongs(tableImage, entity, row);
        if (table instanceof InstanceGroups groups) {
            staged.standIn(groups.components(), entity);
        }
    }

    private @Nullable Table tableFor(Batch batch) {
        if (batch.kind() == WorldWriter.COMPONENT) {
            return staged.componentTable(names.find(batch.name()));
        } else if (batch.kind() == WorldWriter.ONE_LONG && batch.name().startsWith(InstanceGroups.PREFIX)) {
            ComponentTable components =
                    staged.componentTable(names.find(batch.name().substring(InstanceGroups.PREFIX.length())));
            return components == null ? null : model.groupsOf(components);
        }
        if (batch.kind() == WorldWriter.TRACKED) {
            return Regrouping.tableFor(model, batch.name());
        }
        return model.longTables().stream()
                .filter(table -> table.name().equals(batch.name()))
                .findFirst()
                .orElse(null);
    }
}
