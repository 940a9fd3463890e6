package dev.offstage.core.internal;

import com.artemis.BaseSystem;
import com.artemis.Entity;
import com.artemis.World;
import com.artemis.link.EntityLinkManager;
import com.artemis.managers.GroupManager;
import com.artemis.managers.PlayerManager;
import com.artemis.managers.TagManager;
import com.artemis.managers.TeamManager;
import com.artemis.managers.UuidEntityManager;
import com.artemis.systems.IntervalSystem;
import com.artemis.utils.Bag;
import com.artemis.utils.ImmutableBag;
import dev.offstage.core.internal.artemis.Privates;
import dev.offstage.core.internal.engine.table.Model;
import dev.offstage.core.internal.engine.value.Member;
import dev.offstage.core.internal.ids.IdAllocator;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Brings the state that Artemis's own managers and interval systems keep into the model. */
final class ArtemisState {
    private static final String INTERVAL_PACKAGE = IntervalSystem.class.getPackageName();

    private ArtemisState() {}

    static void track(World world, IdAllocator allocator, Model model) {
        Predicate<Entity> logical = entity -> allocator.main().contains(entity.getId());
        // By index: a Bag has one iterator, and the world may be using it.
        for (int i = 0; i < world.getSystems().size(); i++) {
            BaseSystem system = world.getSystems().get(i);
            if (system instanceof TagManager manager) {
                Tags tags = new Tags(manager, logical);
                model.trackCopy("artemis.tags", tags::get, tags::set);
            } else if (system instanceof GroupManager manager) {
                Groups groups = new Groups(manager, logical);
                model.trackCopy("artemis.groups", groups::get, groups::set);
            } else if (system instanceof PlayerManager manager) {
                Players players = new Players(manager, logical);
                model.trackCopy("artemis.players", players::lists, players::setLists);
                model.trackCopy("artemis.owners", players::owners, players::setOwners);
            } else if (system instanceof TeamManager) {
                model.trackFields("artemis.teams", system, Member.fieldsNamed(TeamManager.class, new String[] {
                    "playersByTeam", "teamByPlayer"
                }));
            } else if (system instanceof UuidEntityManager manager) {
                Uuids uuids = new Uuids(manager, logical);
                model.trackCopy("artemis.uuids", uuids::get, uuids::set);
            } else if (system instanceof EntityLinkManager manager) {
                Links links = new Links(world, allocator, manager);
                model.trackCopy("artemis.links", links::get, links::set);
            } else {
                List<Field> timers = Member.fieldsOf(system.getClass()).stream()
                        .filter(field ->
                                field.getDeclaringClass().getPackageName().equals(INTERVAL_PACKAGE))
                        .filter(field -> field.getType().isPrimitive() && !Modifier.isFinal(field.getModifiers()))
                        .toList();
                if (!timers.isEmpty()) {
                    model.trackFields(system.getClass().getName() + " timer", system, timers);
                }
            }
        }
    }

    private record Tags(TagManager manager, Predicate<Entity> logical) {
        SortedMap<String, Entity> get() {
            SortedMap<String, Entity> tags = new TreeMap<>();
            for (String tag : manager.getRegisteredTags()) {
                if (logical.test(manager.getEntity(tag))) {
                    tags.put(tag, manager.getEntity(tag));
                }
            }
            return tags;
        }

        void set(SortedMap<String, Entity> tags) {
            get().keySet().forEach(manager::unregister);
            tags.forEach(manager::register);
        }
    }

    private static final class Groups {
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
            groups.forEach((group, listed) -> forEachMember(
                    listed, (member, place) -> ((Bag<String>) manager.getGroups(member)).set(place, group)));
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
}
