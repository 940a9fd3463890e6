package dev.offstage.core.internal.artemis;

import com.artemis.World;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Supports Artemis's fluid API, whose {@code E(id)} works on the world whose {@code SuperMapper} ran last. That system comes after Offstage's,
 * and does not run in a restore, so it is run before either calls the game.
 */
public final class FluidEntities {
    private FluidEntities() {}

    /** What points {@code E} at this world. The system's class is generated with the game, so only its name is known. */
    public static Optional<Runnable> selector(World world) {
        return IntStream.range(0, world.getSystems().size())
                .mapToObj(world.getSystems()::get)
                .filter(system -> system.getClass().getName().equals("com.artemis.SuperMapper"))
                .findFirst()
                .map(superMapper -> superMapper::process);
    }
}
