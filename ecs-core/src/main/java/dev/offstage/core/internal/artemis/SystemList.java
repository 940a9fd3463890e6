package dev.offstage.core.internal.artemis;

import com.artemis.BaseSystem;
import com.artemis.SystemInvocationStrategy;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.utils.Bag;
import com.artemis.utils.BitVector;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Reads and changes the order of a world's systems, and the invocation strategy that runs them. */
public final class SystemList {
    private SystemList() {}

    /** Puts systems ahead of all the game's in a configuration that has no priorities. */
    public static void addFirst(WorldConfiguration configuration, BaseSystem... added) {
        addAt(configuration, WorldConfiguration.ASPECT_SUBSCRIPTION_MANAGER_IDX + 1, added);
    }

    /** Puts systems straight after the one of this type, which the configuration has. */
    public static void addAfter(
            WorldConfiguration configuration, Class<? extends BaseSystem> type, BaseSystem... added) {
        int index = 0;
        while (!type.isInstance(systemsOf(configuration).get(index))) {
            index++;
        }
        addAt(configuration, index + 1, added);
    }

    /**
     * Moves the systems from {@code first} to {@code last} ahead of all the game's, whatever their priority. Call it from
     * the last one's {@code setWorld}, so that the systems which Artemis has yet to visit keep their places.
     */
    public static void moveFirst(World world, BaseSystem first, BaseSystem last) {
        List<BaseSystem> systems = Arrays.asList(((Bag<BaseSystem>) world.getSystems()).getData());
        int end = systems.indexOf(last) + 1;
        Collections.rotate(
                systems.subList(WorldConfiguration.ASPECT_SUBSCRIPTION_MANAGER_IDX + 1, end),
                end - systems.indexOf(first));
    }

    private static void addAt(WorldConfiguration configuration, int index, BaseSystem... added) {
        Bag<BaseSystem> systems = systemsOf(configuration);
        for (BaseSystem system : added) {
            configuration.setSystem(system);
        }
        Collections.rotate(Arrays.asList(systems.getData()).subList(index, systems.size()), added.length);
    }

    public static boolean hasSystem(WorldConfiguration configuration, Class<? extends BaseSystem> type) {
        return Arrays.stream(systemsOf(configuration).getData()).anyMatch(type::isInstance);
    }

    public static SystemInvocationStrategy strategyOf(World world) {
        return Privates.get(World.class, "invocationStrategy", world);
    }

    public static void setStrategy(World world, SystemInvocationStrategy strategy) {
        Privates.set(Privates.field(World.class, "invocationStrategy"), world, strategy);
    }

    /** The strategy's own bits, by the index of the system. {@code BaseSystem.isEnabled} searches for that index. */
    public static BitVector disabledIn(SystemInvocationStrategy strategy) {
        return Privates.get(SystemInvocationStrategy.class, "disabled", strategy);
    }

    private static Bag<BaseSystem> systemsOf(WorldConfiguration configuration) {
        return Privates.get(WorldConfiguration.class, "systems", configuration);
    }
}
