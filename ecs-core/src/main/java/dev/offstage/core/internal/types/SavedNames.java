package dev.offstage.core.internal.types;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The names under which saves, digests and replays know classes. That is {@link Class#getName()}, except for Offstage's
 * own hidden classes, which keep the name in this table wherever they move.
 *
 * <p>To move or rename such a class, change the left of its row. The right is in players' files, and never changes.
 */
public final class SavedNames {
    private static final String ROOT = "dev.offstage.";

    /** From a class's present name to its saved one. They are texts, because core cannot see the other modules. */
    private static final Map<String, String> SAVED = Map.ofEntries(
            row("core.Clock", "core.Clock"),
            row("core.internal.ids.IdBlock$Counter", "core.internal.ids.IdBlock$Counter"),
            row("core.internal.table.TrackedTable$Box", "core.internal.table.TrackedTable$Box"),
            row("fidelity.Layouts", "fidelity.Layouts"),
            row("fidelity.Wiring", "fidelity.Wiring"),
            row("fidelity.Wiring$Slot", "fidelity.Wiring$Slot"),
            row("fidelity.ballistics.Obstacle", "fidelity.ballistics.Obstacle"),
            row("fidelity.ballistics.Obstacle$Kind", "fidelity.ballistics.Obstacle$Kind"),
            row("fidelity.internal.meetings.Company", "fidelity.internal.meetings.Company"),
            row("fidelity.internal.paths.Route", "fidelity.internal.paths.Route"),
            row("fidelity.internal.walkers.Door", "fidelity.internal.walkers.Door"),
            row("fidelity.internal.walkers.Keyring", "fidelity.internal.walkers.Keyring"),
            row("fidelity.internal.walkers.NearGoal", "fidelity.internal.walkers.NearGoal"),
            row("fidelity.internal.walkers.RuledDoor", "fidelity.internal.walkers.RuledDoor"),
            row("fidelity.internal.walkers.Walk", "fidelity.internal.walkers.Walk"),
            row("history.preset.internal.Box2dBodies$Mass", "history.preset.Box2dBodies$Mass"),
            row("history.preset.internal.Box2dBodies$Motion", "history.preset.Box2dBodies$Motion"),
            row("history.preset.internal.Box2dBodies$Settings", "history.preset.Box2dBodies$Settings"),
            row("history.preset.internal.Box2dBodies$State", "history.preset.Box2dBodies$State"),
            row("history.preset.internal.Box2dLinks$Force", "history.preset.Box2dLinks$Force"),
            row("history.preset.internal.Box2dLinks$Holder", "history.preset.Box2dLinks$Holder"),
            row("history.preset.internal.Box2dLinks$Links", "history.preset.Box2dLinks$Links"),
            row("history.preset.internal.Box2dJoints$End", "history.preset.Box2dJoints$End"),
            row("history.preset.internal.Box2dJoints$State", "history.preset.Box2dJoints$State"),
            row("history.preset.internal.FixtureState", "history.preset.FixtureState"),
            row("history.preset.internal.FixtureState$Outline", "history.preset.FixtureState$Outline"));

    private static final Map<String, String> PRESENT =
            Collections.unmodifiableMap(SAVED.keySet().stream().collect(Collectors.toMap(SAVED::get, name -> name)));

    private SavedNames() {}

    private static Map.Entry<String, String> row(String present, String saved) {
        return Map.entry(ROOT + present, ROOT + saved);
    }

    /** The saved name of a class or an array class. */
    public static String of(Class<?> type) {
        return of(type.getName());
    }

    /** The same for a class that is not loaded. */
    public static String of(String presentName) {
        return translate(presentName, SAVED);
    }

    /** The saved name without its package and enclosing classes, as replays name a field's class. */
    public static String simple(Class<?> type) {
        String saved = SAVED.get(type.getName());
        return saved == null
                ? type.getSimpleName()
                : saved.substring(Math.max(saved.lastIndexOf('.'), saved.lastIndexOf('$')) + 1);
    }

    /** The name under which a class loader finds the class that has this saved name. */
    public static String presentName(String saved) {
        return translate(saved, PRESENT);
    }

    /** The present names of the classes in the table. */
    public static Set<String> listed() {
        return SAVED.keySet();
    }

    private static String translate(String name, Map<String, String> table) {
        if (!name.endsWith(";")) {
            return table.getOrDefault(name, name);
        }
        int start = name.indexOf('L') + 1;
        String other = table.get(name.substring(start, name.length() - 1));
        return other == null ? name : name.substring(0, start) + other + ";";
    }
}
