package dev.offstage.history.save.internal.format;

import static java.util.stream.Collectors.toList;

import com.artemis.Component;
import com.artemis.Entity;
import com.artemis.utils.Bag;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.image.Image;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.InstanceGroups;
import dev.offstage.core.internal.table.LongTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.types.InitialObjects;
import dev.offstage.core.internal.types.Instances;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.history.save.internal.file.Decoder;
import dev.offstage.history.save.internal.format.SavedWorld.Batch;
import dev.offstage.history.save.internal.names.Omissions;
import dev.offstage.history.save.internal.names.Resolver;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a save into an {@link Image}, without touching the world. It builds each component apart from any entity and
 * copies it as history would, so that loading is an ordinary restore.
 */
public final class WorldReader {
    /** An object that is to be read into its row, with the captured states of its foreign fields. */
    private record Copy(
            ObjectTable table, Object instance, Map<Member, @Nullable Object> foreign, TableImage into, int entity) {
        void run() {
            put(into, entity, (rows, row) -> {
                table.readFrom(instance, rows, row);
                table.schema().adoptLoaded(instance, foreign, entity == Table.NO_ENTITY, rows, row);
            });
        }
    }

    private final Entities entities;
    private final StateEngine engine;
    private final Model model;
    private final Resolver names;

    private final Set<String> notes;

    /** Copying waits until every object is built, because they may refer to each other. */
    private final List<Copy> copies = new ArrayList<>();

    /** The components that are being built, by table and entity. */
    private final Map<ComponentTable, Bag<@Nullable Component>> built = new HashMap<>();

    private long nextStableId;

    /** @param notes takes a sentence for whatever does not carry over as it was */
    public WorldReader(Entities entities, StateEngine engine, Resolver names, Set<String> notes) {
        this.entities = entities;
        this.engine = engine;
        this.names = names;

        this.notes = notes;
        model = engine.model();
    }

    public Image read(SavedWorld saved) {
        SavedIds ids = saved.ids;
        ids.requireRoom(entities.allocator().main().first());
        Image image = engine.emptyImage();
        IntFunction<Entity> handles = id -> {
            Decoder.require(id < ids.queue.fresh, "it refers to an entity that never was");
            return entities.handle(id);
        };
        Binder binder = new Binder(model.catalog(), names, handles, (ref, type) -> standIn(ref, type, ids), notes);
        try {
            saved.readTables(batch -> bind(batch, binder, image));
            binder.finish();
            copies.forEach(Copy::run);
        } finally {
            model.index().forgetStandIns();
            model.foreignFields().forgetStandIns();
            model.catalog().endLoad();
        }
        ids.checkStableIds(nextStableId);
        for (TrackedTable table : model.tracked()) {
            if (table.isInDigest() && !image.tableImage(table).has(Table.NO_ENTITY)) {
                Decoder.require(table.role() != TrackedTable.Role.CLOCK, "it has no clock");
                notes.add(table.label() + " is not in the save, so it keeps its value.");
            }
        }
        put(
                image.queue(),
                Table.NO_ENTITY,
                (rows, row) -> ((ObjectTable) image.queue().table).readFrom(ids.queue, rows, row));
        for (int entity = ids.first; entity < ids.queue.fresh; entity++) {
            entities.handle(entity);
            putLongs(image.ids(), entity, ids.slot(entity));
            image.ids().markDirty(entity);
        }
        return image;
    }

    private Component instanceOf(ComponentTable table, int entity) {
        Bag<@Nullable Component> byEntity = built.computeIfAbsent(table, unused -> new Bag<>());
        Component component = byEntity.safeGet(entity);
        if (component == null) {
            component = (Component) table.schema().newInstance();
            byEntity.set(entity, component);
        }
        return component;
    }

    /** What a value holds in place of an entity's component, until the restore points it at the real one. */
    private Object standIn(SavedValue.ComponentOf ref, Class<?> type, SavedIds ids) {
        Decoder.require(ids.slot(ref.entity()) > 0, "it refers to a component of an entity that does not exist");
        ComponentTable table = componentTable(type);
        int field = ref.type().indexOf('#') + 1;
        Object standIn = table == null
                ? null
                : field == 0
                        ? standIn(table, ref.entity())
                        : model.foreignFields().standIn(table, ref.type().substring(field), ref.entity());
        if (standIn == null) {
            throw new Refusal("holds a " + ref.type() + ", which is no longer saved state: add a migration");
        }
        return standIn;
    }

    private Component standIn(ComponentTable table, int entity) {
        Component instance = instanceOf(table, entity);
        model.index().addStandIn(instance, table, entity);
        return instance;
    }

    private void bind(Batch saved, Binder binder, Image image) {
        if (saved.kind() == WorldWriter.LEFT_OUT) {
            notes.add(saved.name() + " is @Transient, so it was not saved.");
            return;
        }
        Table table = tableFor(saved);
        if (table == null) {
            int count = saved.entitiesInAll();
            String owners = count == 0 ? "" : " from " + count + (count == 1 ? " entity" : " entities");
            boolean lost = saved.kind() == WorldWriter.COMPONENT && names.find(saved.name()) == null;
            notes.add(
                    lost
                            ? saved.name()
                                    + " cannot be found by any class loader of the world's, so it was taken for removed and dropped"
                                    + owners + ". If the game still has it, pass it to world.getMapper before loading."
                            : saved.name() + " is no longer saved state, so it was dropped" + owners + ".");
            return;
        }
        TableImage tableImage = image.tableImage(table);
        if (table instanceof ObjectTable objects) {
            names.types().addTable(objects);
        }
        try {
            for (int i = 0; i < saved.rows().size(); i++) {
                Object row = saved.rows().get(i);
                if (table instanceof ComponentTable components) {
                    bindComponent(components, (SavedFields) row, binder, tableImage, saved.entities()[i]);
                } else if (table instanceof TrackedTable tracked) {
                    bindTracked(tracked, (SavedFields) row, binder, tableImage);
                } else if (table instanceof LongTable longs) {
                    long[] numbers = (long[]) row;
                    Decoder.require(
                            numbers.length == longs.bitWidth() && longs.accepts(numbers),
                            table.label() + " has a value that cannot be");
                    putLongs(tableImage, saved.entities()[i], numbers);
                    if (longs instanceof InstanceGroups groups) {
                        standIn(groups.components(), saved.entities()[i]);
                    }
                }
            }
        } catch (Refusal refusal) {
            throw refusal.at(table.label());
        }
    }

    private @Nullable Table tableFor(Batch saved) {
        if (saved.kind() == WorldWriter.COMPONENT) {
            return componentTable(names.find(saved.name()));
        } else if (saved.kind() == WorldWriter.ONE_LONG && saved.name().startsWith(InstanceGroups.PREFIX)) {
            ComponentTable components =
                    componentTable(names.find(saved.name().substring(InstanceGroups.PREFIX.length())));
            return components == null ? null : model.groupsOf(components);
        }
        List<? extends Table> tables = saved.kind() == WorldWriter.TRACKED ? model.tracked() : model.longTables();
        return tables.stream()
                .filter(table -> table.name().equals(saved.name()))
                .findFirst()
                .orElse(null);
    }

    private @Nullable ComponentTable componentTable(@Nullable Class<?> type) {
        return type != null && Component.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers())
                ? model.component(type.asSubclass(Component.class))
                : null;
    }

    private void bindComponent(
            ComponentTable table, SavedFields saved, Binder binder, TableImage tableImage, int entity) {
        Object component = instanceOf(table, entity);
        FieldsBinding row = binder.row(saved, table.label(), table.schema().members(), component);
        copies.add(new Copy(table, component, row.setFields(component), tableImage, entity));
    }

    /** Fields that the save lacks keep what they hold now, since tracked state has no constructor to go back to. */
    private void bindTracked(TrackedTable table, SavedFields saved, Binder binder, TableImage tableImage) {
        table.refresh();
        Object live = table.instance(Table.NO_ENTITY);
        Object stand = Instances.bare(live.getClass());
        table.schema().members().forEach(member -> member.set(stand, member.get(live)));
        FieldsBinding row = binder.row(saved, table.label(), membersToLoad(table, saved), live);
        copies.add(new Copy(table, stand, row.setFields(stand), tableImage, Table.NO_ENTITY));
        if (stand instanceof IdBlock.Counter counter) {
            nextStableId = counter.next();
        }
    }

    /** A save leaves out the objects of undeclared state that a new world makes itself, which is worth no note. */
    private List<Member> membersToLoad(TrackedTable table, SavedFields saved) {
        if (table.isInDigest()) {
            return table.schema().members();
        }
        for (String field : List.copyOf(saved.names())) {
            if (saved.get(field) instanceof SavedValue.SharedKey shared
                    && shared.key().startsWith(InitialObjects.PREFIX)
                    && names.initial(shared.key()) == null) {
                saved.remove(field); // this world was built without it, as a server is without a font
            }
        }
        return table.schema().members().stream()
                .filter(it -> it.primitive() != null
                        || saved.names().contains(it.name())
                        || saved.names().contains(Omissions.TRANSIENT + it.name()))
                .collect(toList());
    }

    private static void putLongs(TableImage tableImage, int entity, long... values) {
        put(tableImage, entity, (rows, row) -> {
            rows.present[row] = values[0] != 0;
            System.arraycopy(values, 0, rows.bits, row * values.length, values.length);
        });
    }

    private static void put(TableImage tableImage, int entity, ObjIntConsumer<Rows> fill) {
        Rows page = tableImage.page(tableImage.pageOf(entity));
        page.ensureRow(tableImage.rowOf(entity));
        fill.accept(page, tableImage.rowOf(entity));
    }
}
