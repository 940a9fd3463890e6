package dev.offstage.core.internal.artemis;

import com.artemis.Entity;
import com.artemis.managers.TagManager;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The tags that a {@link TagManager} has given to the simulation's entities. */
record Tags(TagManager manager, Predicate<Entity> logical) {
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
