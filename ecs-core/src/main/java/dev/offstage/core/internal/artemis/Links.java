package dev.offstage.core.internal.artemis;

import com.artemis.Entity;
import com.artemis.World;
import com.artemis.link.EntityLinkManager;
import com.artemis.utils.Bag;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.ids.SparseIds;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.ObjIntConsumer;

/**
 * The changes to links between entities that an {@link EntityLinkManager} has not noticed yet. It remembers each link's last target, to tell its listeners of a
 * change on its next run; that memory is state only where it differs from the component.
 *
 * <p>The two can come to differ only where one of them is written. So a reader that reports every component that has
 * changed can have it look at those <em>suspects</em> alone.
 */
public final class Links implements Managers.State {
    private static final String OF = " of ";

    private final World world;
    private final IdAllocator allocator;
    private final Bag<Object> artemisSites;
    private final List<LinkSite> sites = new ArrayList<>();
    private final SparseIds suspects = new SparseIds();
    private final IntArrayList listed = new IntArrayList();

    /** The sites whose fields no reader reports. */
    private final List<LinkSite> unreported = new ArrayList<>();

    private BiPredicate<Class<?>, Field> isRecorded = (type, field) -> false;
    private int sitesSeen;
    private boolean narrow;

    Links(World world, IdAllocator allocator, EntityLinkManager manager) {
        this.world = world;
        this.allocator = allocator;
        artemisSites = Privates.get(EntityLinkManager.class, "linkSites", manager);
    }

    /** Says which fields of which component types are logical state. */
    public void recordedIf(BiPredicate<Class<?>, Field> test) {
        isRecorded = test;
    }

    /** Says that one of the entity's components may have changed. */
    public void suspect(int entity) {
        suspects.add(entity);
    }

    /** Runs a read that has reported every change since {@link #clearSuspects}. */
    public void amongSuspects(Runnable read) {
        narrow = true;
        try {
            read.run();
        } finally {
            narrow = false;
        }
    }

    /** Call when that reader agrees with the world. The links that the manager has yet to notice stay suspect. */
    public void clearSuspects() {
        listSuspects();
        suspects.clear();
        forEachListed(this::suspectIfUnnoticed);
    }

    private boolean suspectIfUnnoticed(LinkSite site, int source) {
        boolean unnoticed = site.remembered(source) != site.target(source);
        if (unnoticed) {
            suspects.add(source);
        }
        return unnoticed;
    }

    /** The remembered target, which may be none, by link site and the source's stable id. */
    public SortedMap<String, List<Entity>> get() {
        SortedMap<String, List<Entity>> pending = new TreeMap<>();
        ObjIntConsumer<LinkSite> note = (site, source) -> {
            if (suspectIfUnnoticed(site, source)) {
                int last = site.remembered(source);
                pending.put(key(site, source), allocator.slot(last) == 0 ? List.of() : List.of(world.getEntity(last)));
            }
        };
        listSuspects();
        if (narrow) {
            forEachListed(note);
        }
        (narrow ? unreported : sites).forEach(site -> forEachSource(site, note));
        return pending;
    }

    /** Call after {@link #get}, which leaves every link suspect that is unnoticed now. */
    public void set(SortedMap<String, List<Entity>> pending) {
        for (String key : pending.keySet()) {
            int source = allocator.entity(Long.parseLong(key.substring(key.lastIndexOf(OF) + OF.length())));
            suspects.add(Math.max(0, source));
        }
        listSuspects();
        forEachListed((site, source) -> {
            List<Entity> last = pending.isEmpty() ? null : pending.get(key(site, source));
            site.remember(
                    source,
                    last == null
                            ? site.target(source)
                            : last.isEmpty() ? -1 : last.get(0).getId());
        });
    }

    /** Tells the link listeners of the suspects' links that changed. If it says that it did, anything may have been written. */
    public boolean announce() {
        listSuspects();
        int[] sources = listed.toIntArray(); // a listener may ask for a digest
        boolean any = false;
        for (int i = 0; i < sites.size(); i++) {
            for (int source : sources) {
                any |= sites.get(i).has(source) && sites.get(i).announce(source);
            }
        }
        return any;
    }

    private String key(LinkSite site, int source) {
        return site.name + OF + allocator.stableId(source);
    }

    /** Every source of a site that is new is suspect. */
    private void listSuspects() {
        for (; sitesSeen < artemisSites.size(); sitesSeen++) {
            if (LinkSite.describes(artemisSites.get(sitesSeen))) {
                LinkSite site = new LinkSite(artemisSites.get(sitesSeen), suspects);
                sites.add(site);
                forEachSource(site, (unused, source) -> suspects.add(source));
                if (!isRecorded.test(site.componentType, site.field)) {
                    unreported.add(site);
                }
            }
        }
        suspects.list(allocator.main(), listed);
    }

    private void forEachListed(ObjIntConsumer<LinkSite> action) {
        for (int s = 0; s < sites.size(); s++) {
            for (int i = 0; i < listed.size(); i++) {
                if (sites.get(s).has(listed.getInt(i))) {
                    action.accept(sites.get(s), listed.getInt(i));
                }
            }
        }
    }

    private void forEachSource(LinkSite site, ObjIntConsumer<LinkSite> action) {
        for (int source = site.sources.nextSetBit(allocator.main().first());
                source >= 0;
                source = site.sources.nextSetBit(source + 1)) {
            if (site.has(source)) {
                action.accept(site, source);
            }
        }
    }
}
