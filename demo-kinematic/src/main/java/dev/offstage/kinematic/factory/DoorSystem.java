package dev.offstage.kinematic.factory;

import com.artemis.BaseSystem;
import dev.offstage.core.Simulation;
import dev.offstage.core.state.Derived;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.kinematic.component.Door;
import dev.offstage.kinematic.component.Fixture;
import dev.offstage.kinematic.component.Machine;
import dev.offstage.kinematic.component.Site;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/** Opens and shuts doors at the end of each tick on which an opener started or stopped working. */
final class DoorSystem extends BaseSystem {
    /** Empty between ticks, so none of it is state. */
    @Derived
    private final IntArrayList changedOpeners = new IntArrayList();

    private Simulation simulation;
    private Rooms rooms;
    private Store<Site> sites;
    private Store<Fixture> fixtures;
    private Store<Machine> machines;
    private Store<Door> doors;

    @Override
    protected void initialize() {
        simulation = world.getSystem(Simulation.class);
        rooms = world.getSystem(Rooms.class);
        sites = new Store<>(world, Site.class);
        fixtures = new Store<>(world, Fixture.class);
        machines = new Store<>(world, Machine.class);
        doors = new Store<>(world, Door.class);
        simulation.sleeps(this); // Openers change only by edits, alarms and arrivals.
    }

    @Override
    protected void processSystem() {
        settle();
    }

    void openerChanged(int machine) {
        changedOpeners.add(machine);
    }

    /** Makes doors follow the openers that have changed. An opener that is gone leaves its doors shut. */
    void settle() {
        for (int i = 0; i < changedOpeners.size(); i++) {
            int opener = changedOpeners.getInt(i);
            if (simulation.isAlive(opener)) {
                List<Long> referrers = fixtures.read(opener).referrers;
                for (int j = 0; j < referrers.size(); j++) {
                    set(simulation.entity(referrers.get(j)), machines.read(opener).state == Machine.State.WORKING);
                }
            }
        }
        changedOpeners.clear();
    }

    /** Opens or shuts an entity, if it is a door. */
    void set(int entity, boolean open) {
        if (entity >= 0 && doors.has(entity) && doors.read(entity).open != open) {
            doors.write(entity).open = open;
            hang(rooms.roomOf(entity));
        }
    }

    /** Gives a room its layout, with the doors that are shut. */
    void hang(int room) {
        Site site = sites.read(room);
        Layout.Builder layout = null;
        for (long id : site.doors) {
            int door = simulation.entity(id);
            if (!doors.read(door).open) {
                layout = layout == null ? site.withoutDoors.toBuilder() : layout;
                Figures.obstacles(fixtures.read(door).drawn.shape()).forEach(layout::wall);
            }
        }
        rooms.setLayout(room, layout == null ? site.withoutDoors : layout.build());
    }
}
