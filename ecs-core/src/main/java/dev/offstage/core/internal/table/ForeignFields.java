package dev.offstage.core.internal.table;

import com.artemis.Component;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.types.ComponentRef;
import dev.offstage.core.internal.types.Instances;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Treatment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the component's field that holds a foreign object, so that other state can refer to the object through it. */
@SuppressWarnings("ReferenceEquality")
public final class ForeignFields {
    /** One foreign field of one component type. */
    private record Store(ComponentTable table, Member member) implements ComponentRef.Store {
        @Override
        public Class<?> type() {
            return table.type();
        }

        @Override
        public Member field() {
            return member;
        }

        @Override
        public @Nullable Object find(int entity) {
            Object component = table.isOfAnEntity(entity) ? table.find(entity) : null;
            return component == null ? null : member.get(component);
        }

        /** Only tracked state holds such references, and a restore writes that last. */
        @Override
        public @Nullable Object obtain(int entity) {
            return find(entity);
        }

        @Override
        public void takeBack(Component instance) {}
    }

    private final Supplier<List<ComponentTable>> tables;
    private final IdentityHashMap<Object, ComponentRef> holders = new IdentityHashMap<>();
    private final IdentityHashMap<Object, ComponentRef> standIns = new IdentityHashMap<>();
    private final Map<ComponentRef, Object> standInsByRef = new HashMap<>();
    private boolean current;

    private final IdAllocator allocator;

    ForeignFields(Supplier<List<ComponentTable>> tables, IdAllocator allocator) {
        this.allocator = allocator;
        this.tables = tables;
    }

    /** Invalidates the index, because the fields may hold other objects now. */
    public void invalidate() {
        current = false;
    }

    /** Null if no entity's component holds it. */
    public @Nullable ComponentRef locate(Object foreign) {
        ComponentRef known = standIns.getOrDefault(foreign, holders.get(foreign));
        if (standIns.containsKey(foreign) || (known != null && known.store().find(known.entity()) == foreign)) {
            return known;
        } else if (!current || known != null) {
            current = true;
            holders.clear();
            forEach(holders::putIfAbsent);
        }
        return holders.get(foreign);
    }

    /** Visits each foreign object in a component, with its place, in an order that is the same in every run. */
    public void forEach(BiConsumer<Object, ComponentRef> action) {
        List<ComponentTable> sorted = new ArrayList<>();
        for (ComponentTable table : tables.get()) {
            if (table.schema().hasForeign()) {
                sorted.add(table);
            }
        }
        sorted.sort(Comparator.comparing(Table::name));
        for (ComponentTable table : sorted) {
            for (Member member : table.schema().members()) {
                Store store = new Store(table, member);
                for (int entity = allocator.main().first();
                        member.treatment() == Treatment.FOREIGN && entity < table.end();
                        entity++) {
                    Object foreign = store.find(entity);
                    if (foreign != null) {
                        action.accept(foreign, new ComponentRef(store, entity));
                    }
                }
            }
        }
    }

    /** Visits the component of each entity of the simulation that has one. */
    public void forEachComponent(ComponentTable table, Consumer<Object> action) {
        for (int entity = allocator.main().first(); entity < table.end(); entity++) {
            if (table.isOfAnEntity(entity)) {
                action.accept(table.instance(entity));
            }
        }
    }

    /** An object that counts as the one in this field until {@link #forgetStandIns}. Null if there is no such field. */
    public @Nullable Object standIn(ComponentTable table, String field, int entity) {
        for (Member member : table.schema().members()) {
            if (member.name().equals(field) && member.treatment() == Treatment.FOREIGN) {
                return standInsByRef.computeIfAbsent(new ComponentRef(new Store(table, member), entity), ref -> {
                    Object standIn = Instances.bare(member.type());
                    standIns.put(standIn, ref);
                    return standIn;
                });
            }
        }
        return null;
    }

    public void forgetStandIns() {
        standIns.clear();
        standInsByRef.clear();
    }
}
