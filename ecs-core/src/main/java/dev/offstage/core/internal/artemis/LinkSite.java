package dev.offstage.core.internal.artemis;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.Entity;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.annotations.LinkPolicy;
import com.artemis.link.UniFieldMutator;
import com.artemis.utils.BitVector;
import com.artemis.utils.IntBag;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.ids.SparseIds;
import java.lang.reflect.Field;

/** One field of a component that refers to a single entity, as Artemis's link manager follows it. */
final class LinkSite {
    final String name;
    final Class<?> componentType;
    final Field field;

    /** The entities that the manager knows to have the component. */
    final BitVector sources;

    private final Object site;
    private final ComponentMapper<?> mapper;
    private final BitVector living;
    private final Field listener;
    private final boolean checksTargets;

    /** By source: the target that the manager saw last. */
    private final IntBag remembered;

    /** From now on, it marks each source for which the manager remembers another target. */
    LinkSite(Object site, SparseIds written) {
        this.site = site;
        Class<?> base = site.getClass().getSuperclass();
        com.artemis.utils.reflect.Field wrapped = Privates.get(base, "field", site);
        field = Privates.field(wrapped.getDeclaringClass(), wrapped.getName());
        mapper = Privates.get(base, "mapper", site);
        componentType = mapper.getType().getType();
        name = componentType.getName() + "." + field.getName();
        sources = Privates.<EntitySubscription>get(base, "subscription", site).getActiveEntityIds();
        living = Privates.get(base, "activeEntityIds", site);
        listener = Privates.field(base, "listener");
        checksTargets = Privates.get(base, "policy", site) == LinkPolicy.Policy.CHECK_SOURCE_AND_TARGETS;
        remembered = new IntBag() {
            @Override
            public void set(int source, int target) {
                super.set(source, target);
                written.add(source);
            }
        };
        remembered.addAll(Privates.<IntBag>get(site.getClass(), "sourceToTarget", site));
        Privates.set(Privates.field(site.getClass(), "sourceToTarget"), site, remembered);
        UniFieldMutator mutator = Privates.get(site.getClass(), "fieldMutator", site);
        if (mutator.getClass().getSimpleName().equals("IntFieldMutator")) {
            Privates.set(Privates.field(site.getClass(), "fieldMutator"), site, new Unboxed(mutator));
        }
    }

    /**
     * Artemis boxes each id that it checks. The JIT leaves the box out only while nothing else reads fields by reflection,
     * and recording does.
     */
    private final class Unboxed implements UniFieldMutator {
        private final UniFieldMutator original;

        Unboxed(UniFieldMutator original) {
            this.original = original;
        }

        @Override
        public int read(Component component, com.artemis.utils.reflect.Field unused) {
            return target(component);
        }

        @Override
        public void write(int target, Component component, com.artemis.utils.reflect.Field wrapped) {
            original.write(target, component, wrapped);
        }

        @Override
        public void setWorld(World world) {
            original.setWorld(world);
        }
    }

    static boolean describes(Object site) {
        return site.getClass().getSimpleName().equals("UniLinkSite");
    }

    boolean has(int source) {
        return sources.get(source) && mapper.has(source);
    }

    int target(int source) {
        return target(mapper.get(source));
    }

    private int target(Component component) {
        try {
            if (field.getType() == int.class) {
                return field.getInt(component);
            }
            Entity target = (Entity) field.get(component);
            return target == null ? -1 : target.getId();
        } catch (IllegalAccessException e) {
            throw new OffstageException("Cannot read " + field + ".", e);
        }
    }

    int remembered(int source) {
        return source < remembered.size() ? remembered.get(source) : target(source);
    }

    void remember(int source, int target) {
        remembered.set(source, target);
    }

    /** Has the manager tell its listener of a change in this link, and says whether there was one to tell. */
    boolean announce(int source) {
        int target = target(source);
        boolean changed = target != remembered(source) || (target >= 0 && !living.get(target));
        if (!changed || !checksTargets || !Privates.isSet(listener, site)) {
            return false;
        }
        Privates.call(site, "check", source).run();
        return true;
    }
}
