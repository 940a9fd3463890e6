package dev.offstage.core.internal.artemis;

import com.artemis.ComponentMapper;
import com.artemis.Entity;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.link.EntityLinkManager;
import com.artemis.link.UniFieldMutator;
import com.artemis.utils.Bag;
import com.artemis.utils.BitVector;
import com.artemis.utils.IntBag;
import com.artemis.utils.reflect.Field;
import dev.offstage.core.internal.ids.IdAllocator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What an {@link EntityLinkManager} has not noticed yet. It remembers each link's last target, to tell its listeners of a
 * change on its next run; that memory is state only where it differs from the component.
 */
final class Links {
    private interface Visitor {
        void visit(String site, int source, int target, IntBag remembered);
    }

    private final World world;
    private final IdAllocator allocator;
    private final Bag<Object> sites;

    Links(World world, IdAllocator allocator, EntityLinkManager manager) {
        this.world = world;
        this.allocator = allocator;
        sites = Privates.get(EntityLinkManager.class, "linkSites", manager);
    }

    /** The remembered target, which may be none, by link site and the source's stable id. */
    SortedMap<String, List<Entity>> get() {
        SortedMap<String, List<Entity>> pending = new TreeMap<>();
        forEachLink((site, source, target, remembered) -> {
            int last = source < remembered.size() ? remembered.get(source) : target;
            if (last != target) {
                pending.put(key(site, source), allocator.slot(last) == 0 ? List.of() : List.of(world.getEntity(last)));
            }
        });
        return pending;
    }

    void set(SortedMap<String, List<Entity>> pending) {
        forEachLink((site, source, target, remembered) -> {
            List<Entity> last = pending.isEmpty() ? null : pending.get(key(site, source));
            remembered.set(
                    source,
                    last == null ? target : last.isEmpty() ? -1 : last.get(0).getId());
        });
    }

    private String key(String site, int source) {
        return site + " of " + allocator.stableId(source);
    }

    private void forEachLink(Visitor visitor) {
        for (int i = 0; i < sites.size(); i++) {
            Object site = sites.get(i);
            Class<?> type = site.getClass();
            if (!type.getSimpleName().equals("UniLinkSite")) {
                continue;
            }
            UniFieldMutator mutator = Privates.get(type, "fieldMutator", site);
            IntBag remembered = Privates.get(type, "sourceToTarget", site);
            Field field = Privates.get(type.getSuperclass(), "field", site);
            ComponentMapper<?> mapper = Privates.get(type.getSuperclass(), "mapper", site);
            EntitySubscription subscription = Privates.get(type.getSuperclass(), "subscription", site);
            String name = mapper.getType().getType().getName() + "." + field.getName();
            BitVector sources = subscription.getActiveEntityIds();
            for (int source = sources.nextSetBit(allocator.main().first());
                    source >= 0;
                    source = sources.nextSetBit(source + 1)) {
                if (mapper.has(source)) {
                    visitor.visit(name, source, mutator.read(mapper.get(source), field), remembered);
                }
            }
        }
    }
}
