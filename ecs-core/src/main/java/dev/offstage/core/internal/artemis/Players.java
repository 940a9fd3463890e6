package dev.offstage.core.internal.artemis;

import com.artemis.Entity;
import com.artemis.managers.PlayerManager;
import com.artemis.utils.Bag;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** A {@link PlayerManager}'s two maps. Neither follows from the other: it never forgets whose an id was. */
final class Players {
    private final Predicate<Entity> logical;
    private final Map<Entity, String> byEntity;
    private final Map<String, Bag<Entity>> byPlayer;

    Players(PlayerManager manager, Predicate<Entity> logical) {
        this.logical = logical;
        byEntity = Privates.get(PlayerManager.class, "playerByEntity", manager);
        byPlayer = Privates.get(PlayerManager.class, "entitiesByPlayer", manager);
    }

    SortedMap<String, List<Entity>> lists() {
        SortedMap<String, List<Entity>> lists = new TreeMap<>();
        byPlayer.forEach((player, entities) -> {
            for (int i = 0; i < entities.size(); i++) {
                if (logical.test(entities.get(i))) {
                    lists.computeIfAbsent(player, unused -> new ArrayList<>()).add(entities.get(i));
                }
            }
        });
        return lists;
    }

    void setLists(SortedMap<String, List<Entity>> lists) {
        for (Bag<Entity> entities : byPlayer.values()) {
            for (int i = entities.size() - 1; i >= 0; i--) {
                if (logical.test(entities.get(i))) {
                    entities.remove(i);
                }
            }
        }
        lists.forEach(
                (player, entities) -> entities.forEach(byPlayer.computeIfAbsent(player, unused -> new Bag<>())::add));
    }

    Map<Entity, String> owners() {
        Map<Entity, String> owners = new HashMap<>();
        byEntity.keySet().stream()
                .filter(logical)
                .sorted(Comparator.comparingInt(Entity::getId))
                .forEach(entity -> owners.put(entity, byEntity.get(entity)));
        return owners;
    }

    void setOwners(Map<Entity, String> owners) {
        byEntity.keySet().removeIf(logical);
        byEntity.putAll(owners);
    }
}
