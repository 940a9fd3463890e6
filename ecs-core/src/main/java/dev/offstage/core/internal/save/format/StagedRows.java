package dev.offstage.core.internal.save.format;

import static java.util.stream.Collectors.toList;

import com.artemis.Component;
import com.artemis.utils.Bag;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.save.bytes.Decoder;
import dev.offstage.core.internal.save.names.Omissions;
import dev.offstage.core.internal.save.names.Renames;
import dev.offstage.core.internal.save.names.Resolver;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.types.InitialObjects;
import dev.offstage.core.internal.types.Instances;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Builds the components and tracked state of a save apart from the world, and copies them into an image as history would. */
final class StagedRows {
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

    private final Model model;
    private final Resolver names;

    /** Copying waits until every object is built, because they may refer to each other. */
    private final List<Copy> copies = new ArrayList<>();

    /** The components that are being built, by table and entity. */
    private final Map<ComponentTable, Bag<@Nullable Component>> built = new HashMap<>();

    private long nextStableId;

    StagedRows(Model model, Resolver names) {
        this.model = model;
        this.names = names;
    }

    /** Call once every object has been built. */
    void copyIntoImage() {
        copies.forEach(Copy::run);
    }

    /** Call at the end, whether or not the save was refused. */
    void forgetStandIns() {
        model.index().forgetStandIns();
        model.foreignFields().forgetStandIns();
        model.catalog().endLoad();
    }

    /** What the save's counter says, or 0. */
    long nextStableId() {
        return nextStableId;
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
    Object standIn(SavedValue.ComponentOf ref, Class<?> type, SavedIds ids) {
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

    Component standIn(ComponentTable table, int entity) {
        Component instance = instanceOf(table, entity);
        model.index().addStandIn(instance, table, entity);
        return instance;
    }

    @Nullable
    ComponentTable componentTable(@Nullable Class<?> type) {
        return type != null && Component.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers())
                ? model.component(type.asSubclass(Component.class))
                : null;
    }

    void bindComponent(ComponentTable table, SavedFields fields, Binder binder, TableImage tableImage, int entity) {
        Object component = instanceOf(table, entity);
        FieldsBinding row = binder.row(fields, table, table.schema().members(), component);
        copies.add(new Copy(table, component, row.setFields(component), tableImage, entity));
    }

    /** Fields that the save lacks keep what they hold now, since tracked state has no constructor to go back to. */
    void bindTracked(TrackedTable table, SavedFields fields, Binder binder, TableImage tableImage) {
        table.refresh();
        Object live = table.instance(Table.NO_ENTITY);
        Object stand = Instances.bare(live.getClass());
        table.schema().members().forEach(member -> member.set(stand, member.get(live)));
        FieldsBinding row = binder.row(fields, table, membersToLoad(table, fields), live);
        copies.add(new Copy(table, stand, row.setFields(stand), tableImage, Table.NO_ENTITY));
        if (stand instanceof IdBlock.Counter counter) {
            nextStableId = counter.next();
        }
    }

    /** A save leaves out the objects of undeclared state that a new world makes itself, which is worth no note. */
    private List<Member> membersToLoad(TrackedTable table, SavedFields fields) {
        if (table.isInDigest()) {
            return table.schema().members();
        }
        for (String field : List.copyOf(fields.names())) {
            if (fields.get(field) instanceof SavedValue.SharedKey shared && isLacking(shared.key())) {
                fields.remove(field); // this world was built without it, as a server is without a font
            }
        }
        return table.schema().members().stream()
                .filter(it -> it.primitive() != null
                        || fields.names().contains(it.name())
                        || fields.names().contains(Omissions.TRANSIENT + it.name()))
                .collect(toList());
    }

    private boolean isLacking(String key) {
        if (key.startsWith(InitialObjects.PREFIX)) {
            return names.initial(key) == null;
        }
        return Renames.isDropped(key)
                || (Renames.Sort.of(key) == Renames.Sort.TRACKED
                        && model.catalog().sharedObjects().lookup(key, names::find) == null);
    }

    static void putLongs(TableImage tableImage, int entity, long... values) {
        put(tableImage, entity, (rows, row) -> {
            rows.present[row] = values[0] != 0;
            System.arraycopy(values, 0, rows.bits, row * values.length, values.length);
        });
    }

    static void put(TableImage tableImage, int entity, ObjIntConsumer<Rows> fill) {
        Rows page = tableImage.page(tableImage.pageOf(entity));
        page.ensureRow(tableImage.rowOf(entity));
        fill.accept(page, tableImage.rowOf(entity));
    }
}
