package dev.offstage.core.internal.artemis;

import static java.util.stream.Collectors.toList;

import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.BaseSystem;
import com.artemis.ComponentType;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.utils.ImmutableBag;
import com.artemis.utils.IntBag;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What Artemis knows about a system and the objects in its fields. */
public final class SystemTraits {
    private SystemTraits() {}

    /** All of a world's systems. By index, because a Bag has one iterator, and the world may be using it. */
    public static List<BaseSystem> systemsOf(World world) {
        return IntStream.range(0, world.getSystems().size())
                .mapToObj(world.getSystems()::get)
                .collect(toList());
    }

    /** The component types that a system's aspect requires, allows or excludes. */
    public static List<Class<?>> typesInAspectOf(BaseSystem system, World world) {
        List<Class<?>> named = new ArrayList<>();
        if (system instanceof BaseEntitySystem processor && processor.getSubscription() != null) {
            Aspect aspect = processor.getSubscription().getAspect();
            ImmutableBag<ComponentType> types = world.getComponentManager().getComponentTypes();
            for (int i = 0; i < types.size(); i++) {
                int bit = types.get(i).getIndex();
                if (aspect.getAllSet().get(bit)
                        || aspect.getOneSet().get(bit)
                        || aspect.getExclusionSet().get(bit)) {
                    named.add(types.get(i).getType());
                }
            }
        }
        return named;
    }

    /** Whether the bag is the one in which a subscription lists its entities, which only Artemis may write. */
    @SuppressWarnings("ReferenceEquality")
    public static boolean isSubscriptionsOwn(IntBag bag, World world) {
        ImmutableBag<EntitySubscription> all =
                world.getAspectSubscriptionManager().getSubscriptions();
        return IntStream.range(0, all.size())
                .anyMatch(i -> Privates.<IntBag>get(EntitySubscription.class, "entities", all.get(i)) == bag);
    }
}
