package dev.offstage.core.internal.artemis;

import com.artemis.Entity;
import com.artemis.managers.GroupManager;
import com.artemis.utils.Bag;
import com.artemis.utils.ImmutableBag;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** The groups that a {@link GroupManager} has put the simulation's entities in. */
final class Groups {
    private final GroupManager manager;
    private final Predicate<Entity> logical;
    private final Map<String, Bag<Entity>> byGroup;

    Groups(GroupManager manager, Predicate<Entity> logical) {
        this.manager = manager;
        this.logical = logical;
        byGroup = Privates.get(GroupManager.class, "entitiesByGroup", manager);
    }

    /** Per group: each member, followed by the place that the group has in that member's own list. */
    SortedMap<String, List<Object>> get() {
        SortedMap<String, List<Object>> groups = new TreeMap<>();
        byGroup.forEach((group, members) -> {
            List<Object> listed = new ArrayList<>();
            for (int i = 0; i < members.size(); i++) {
                if (logical.test(members.get(i))) {
                    listed.add(members.get(i));
                    listed.add(placeOf(group, members.get(i)));
                }
            }
            if (!listed.isEmpty()) {
                groups.put(group, listed);
            }
        });
        return groups;
    }

    void set(SortedMap<String, List<Object>> groups) {
        SortedMap<String, List<Object>> current = get();
        current.forEach((group, listed) -> {
            if (!listed.equals(groups.get(group))) {
                forEachMember(listed, (member, place) -> manager.remove(member, group));
            }
        });
        groups.forEach((group, listed) -> {
            if (!listed.equals(current.get(group))) {
                forEachMember(listed, (member, place) -> manager.add(member, group));
            }
        });
        groups.forEach((group, listed) ->
                forEachMember(listed, (member, place) -> ((Bag<String>) manager.getGroups(member)).set(place, group)));
    }

    private int placeOf(String group, Entity member) {
        ImmutableBag<String> groups = manager.getGroups(member);
        int place = 0;
        while (!groups.get(place).equals(group)) {
            place++;
        }
        return place;
    }

    private static void forEachMember(List<Object> listed, BiConsumer<Entity, Integer> action) {
        for (int i = 0; i < listed.size(); i += 2) {
            action.accept((Entity) listed.get(i), (Integer) listed.get(i + 1));
        }
    }
}
