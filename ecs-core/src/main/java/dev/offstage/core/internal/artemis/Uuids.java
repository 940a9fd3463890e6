package dev.offstage.core.internal.artemis;

import com.artemis.Entity;
import com.artemis.managers.UuidEntityManager;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;

/** The UUIDs that a {@link UuidEntityManager} has handed out. */
final class Uuids {
    private final UuidEntityManager manager;
    private final Predicate<Entity> logical;
    private final Map<UUID, Entity> byUuid;

    Uuids(UuidEntityManager manager, Predicate<Entity> logical) {
        this.manager = manager;
        this.logical = logical;
        byUuid = Privates.get(UuidEntityManager.class, "uuidToEntity", manager);
    }

    SortedMap<UUID, Entity> get() {
        SortedMap<UUID, Entity> uuids = new TreeMap<>(byUuid);
        uuids.values().removeIf(logical.negate());
        return uuids;
    }

    void set(SortedMap<UUID, Entity> uuids) {
        get().values().forEach(manager::deleted);
        uuids.forEach((uuid, entity) -> manager.setUuid(entity, uuid));
    }
}
