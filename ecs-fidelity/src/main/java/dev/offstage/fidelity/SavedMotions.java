package dev.offstage.fidelity;

import com.artemis.World;
import dev.offstage.core.internal.types.CodedNames;
import dev.offstage.core.internal.types.SavedNames;
import dev.offstage.fidelity.internal.memo.Motions;
import dev.offstage.fidelity.internal.wiring.LayoutUsers;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Brings the layouts, launchers and flights of a save up to date when a named motion is renamed or gone. */
final class SavedMotions implements CodedNames {
    private static final String FLIGHTS_MOTIONS = "offstage.motion";
    private static final String LIGHT_FLIGHTS = "offstage.light";

    private final World world;
    private final Motions motions;

    SavedMotions(World world, Motions motions) {
        this.world = world;
        this.motions = motions;
    }

    @Override
    public String sort() {
        return "motion";
    }

    @Override
    public List<String> names() {
        return motions.names().subList(1, motions.names().size());
    }

    @Override
    public long codeOf(String name) {
        return Motions.codeOf(name);
    }

    @Override
    public List<String> holders() {
        return List.of(SavedNames.of(Layouts.class), SavedNames.of(Launcher.class), FLIGHTS_MOTIONS);
    }

    @Override
    public void update(Save save) {
        save.objects(Layouts.class).forEach(layouts -> updateLayouts(layouts, save));
        for (Fields launcher : save.objects(Launcher.class)) {
            int saved = launcher.get("motion", Integer.class);
            if (saved != 0 && save.code(saved) >= 0) {
                launcher.set("motion", (int) save.code(saved));
            } else if (saved != 0) {
                save.requireDropped(saved, "A saved launcher");
            }
        }
        updateFlights(save);
    }

    private static void updateLayouts(Fields saved, Save save) {
        List<@Nullable Object> names = saved.elements("names");
        List<@Nullable Object> layouts = saved.elements("layouts");
        SortedMap<String, @Nullable Object> byName = new TreeMap<>();
        for (int i = 0; i < names.size(); i++) {
            String name = String.valueOf(names.get(i));
            String present = name.isEmpty() || name.equals(LayoutUsers.WALKERS) ? name : save.name(name);
            if (present != null) {
                byName.put(present, layouts.get(i));
            }
        }
        names.clear();
        names.addAll(byName.keySet());
        layouts.clear();
        layouts.addAll(byName.values());
    }

    /** A flight whose motion is dropped ends. A light one is nothing else, and is deleted. */
    private void updateFlights(Save save) {
        Set<Integer> ended = new TreeSet<>();
        save.rows(FLIGHTS_MOTIONS).forEach((entity, row) -> {
            if (save.code(row[0]) >= 0) {
                row[0] = save.code(row[0]);
            } else {
                save.requireDropped(row[0], "A saved flight");
                ended.add(entity);
            }
        });
        save.removeRows(FLIGHTS_MOTIONS, ended);
        Set<Integer> light = save.removeRows(LIGHT_FLIGHTS, ended);
        Set<Integer> ordinary = save.removeRows(SavedNames.of(Flight.class), ended);
        save.afterLoad(() -> light.forEach(world::delete));
        if (!ended.isEmpty()) {
            save.note("Flights with a motion that was dropped have ended. Light ones that were deleted: " + light.size()
                    + ". Entities that are now in no room: " + ordinary.size() + ".");
        }
    }
}
