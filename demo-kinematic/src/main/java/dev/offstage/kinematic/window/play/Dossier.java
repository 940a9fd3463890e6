package dev.offstage.kinematic.window.play;

import com.artemis.Component;
import com.artemis.utils.Bag;
import dev.offstage.core.state.Derived;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.history.Timeline;
import dev.offstage.kinematic.component.Door;
import dev.offstage.kinematic.component.Fixture;
import dev.offstage.kinematic.component.Machine;
import dev.offstage.kinematic.factory.Game;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.StreamSupport;

/** What history knows of one entity: its components, and when its fields last changed. */
public final class Dossier {
    /** How far back changes are looked for. */
    private static final int LOOK_BACK_TICKS = 600;

    /**
     * A field as it is now.
     *
     * @param changed the tick of its last change, or -1 if that is too long ago
     */
    public record Entry(String name, String value, long changed) {}

    private final Game game;
    private final int entity;
    private final long since;
    private final List<Entry> entries = new ArrayList<>();

    /** Reads history, which is too slow to do on every frame. */
    public Dossier(Game game, int entity) {
        this.game = game;
        this.entity = entity;
        since = unbrokenSince(game.timeline());
        components(game, entity).forEach(this::read);
    }

    /** The entity's components now, by name. */
    public static List<Component> components(Game game, int entity) {
        Bag<Component> all = game.world().getComponentManager().getComponentsFor(entity, new Bag<>());
        return StreamSupport.stream(all.spliterator(), false)
                .sorted(Comparator.comparing(component -> component.getClass().getSimpleName()))
                .toList();
    }

    public static boolean isDerived(Component component) {
        return component.getClass().isAnnotationPresent(Derived.class);
    }

    public List<Entry> entries() {
        return entries;
    }

    /** How many ticks were searched for changes. */
    public long lookedBack() {
        return game.tick() - since;
    }

    /** Looks back no further than the end of a sleep, of which only some ticks are kept. */
    private static long unbrokenSince(Timeline timeline) {
        long tick = timeline.tick();
        while (timeline.tick() - tick < LOOK_BACK_TICKS
                && timeline.tickAt(timeline.seconds(tick) - 0.5 / 60) == tick - 1) {
            tick--;
        }
        return tick;
    }

    private void read(Component component) {
        if (component instanceof Machine machine) {
            add("state", machine.state.name().toLowerCase(Locale.ROOT), Machine.class, "state");
            readParts(machine);
        } else if (component instanceof Door door) {
            add("open", door.open ? "yes" : "no", Door.class, "open");
        } else if (component instanceof Fixture) {
            boolean edited = game.isEdited(entity);
            add("settings", edited ? "yours" : "the map's", Fixture.class);
        }
    }

    private void readParts(Machine machine) {
        long[] changes = changes(Machine.class, "storage");
        for (int i = 0; i < machine.storage.length; i++) {
            entries.add(new Entry(
                    game.resourceName(machine.input.needs().kind(i)),
                    machine.storage[i] + " of " + machine.input.capacity(),
                    lastChangeOfStock(changes, i, machine.storage[i])));
        }
        if (machine.launcher != null && machine.output.batch().total() > 0) {
            Body shot = machine.launcher.body(new Body());
            add("velocity", String.format(Locale.ROOT, "%.0f, %.0f", shot.vx, shot.vy), Machine.class, "launcher");
        }
    }

    /** History knows when the storage changed; this finds the last of those ticks that changed one ingredient. */
    private long lastChangeOfStock(long[] changes, int ingredient, int stock) {
        Timeline timeline = game.timeline();
        for (int i = changes.length - 1; i >= 0; i--) {
            Machine before = timeline.valueAt(entity, Machine.class, changes[i] - 1);
            if (before == null || ingredient >= before.storage.length || before.storage[ingredient] != stock) {
                return changes[i];
            }
        }
        return -1;
    }

    private void add(String name, String value, Class<? extends Component> type, String... fields) {
        long[] changes = changes(type, fields);
        entries.add(new Entry(name, value, changes.length == 0 ? -1 : changes[changes.length - 1]));
    }

    private long[] changes(Class<? extends Component> type, String... fields) {
        return since == game.tick()
                ? new long[0]
                : game.timeline().changes(entity, type, since + 1, game.tick(), fields);
    }
}
