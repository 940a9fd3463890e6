package dev.offstage.inspector.internal.api;

import com.artemis.ComponentType;
import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Rooms;
import dev.offstage.history.Timeline;
import dev.offstage.inspector.internal.server.RequestException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A world that is being inspected, with what is known of where it came from. */
public final class Game {
    final World world;
    final Simulation simulation;

    /** Null in a world without fidelity. */
    final @Nullable Rooms rooms;

    /** What carries out a move of the game, or null if the page may not move it. */
    final @Nullable Consumer<Runnable> mover;

    private final Timeline timeline;

    /** Null for a running game. */
    @Nullable
    OpenFile file;

    public Game(World world, @Nullable Consumer<Runnable> mover) {
        Timeline found = world.getSystem(Timeline.class);
        if (found == null) {
            throw new OffstageException("The inspector shows a world's history, and this world has none. Add new"
                    + " History() to it, and call timeline.record() after each tick.");
        }
        this.world = world;
        this.mover = mover;
        timeline = found;
        simulation = world.getSystem(Simulation.class);
        rooms = world.getSystem(Rooms.class);
    }

    public Timeline timeline() {
        return timeline;
    }

    /** Whether a part is a component of the game's. Those of the library's parts that are no components are in lower case. */
    boolean isOwnComponent(String part) {
        for (ComponentType type : world.getComponentManager().getComponentTypes()) {
            Class<?> component = type.getType();
            if (component.getName().startsWith(Rooms.class.getPackageName() + ".")
                    && component.getSimpleName().equals(part)) {
                return false;
            }
        }
        return !Character.isLowerCase(part.charAt(0)) || part.matches("[\\w$]+\\.[\\w.$]+"); // or by its full name
    }

    /** Whether a part is the library's bookkeeping, which an entity's place sums up or few need to see. */
    boolean isBookkeeping(String part) {
        return !isOwnComponent(part) && !part.matches("place|Room|Door|(alarm|gauge) .*");
    }

    Rooms requireRooms() {
        if (rooms == null) {
            throw new RequestException(RequestException.REFUSED, "This game has no rooms: it does not use Fidelity.");
        }
        return rooms;
    }
}
