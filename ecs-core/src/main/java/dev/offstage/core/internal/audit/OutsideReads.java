package dev.offstage.core.internal.audit;

import static java.util.stream.Collectors.joining;

import dev.offstage.core.internal.classes.ClassFiles;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.UndeclaredState;
import dev.offstage.core.internal.types.Machinery;
import dev.offstage.core.internal.types.Vendor;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Finds where logic reads what differs from run to run, by what its class files mention. Android has none to read. */
final class OutsideReads {
    /** Something to read, by the starts of the members that do. */
    private record Source(String what, String fix, List<String> members) {}

    private static final List<Source> SOURCES = List.of(
            new Source(
                    "makes a random generator without a seed",
                    "give it one, or use simulation.dice()",
                    List.of(
                            "java.util.Random.<init>()",
                            "java.util.SplittableRandom.<init>()",
                            "com.badlogic.gdx.math.RandomXS128.<init>()")),
            new Source(
                    "draws from a random generator that cannot be rewound",
                    "keep a seeded Random in the system, or use simulation.dice()",
                    List.of(
                            "java.lang.Math.random(",
                            "java.util.concurrent.ThreadLocalRandom.current(",
                            "kotlin.random.Random.Default")),
            new Source(
                    "reads the clock",
                    "use world.delta or simulation.tick()",
                    List.of(
                            "java.lang.System.nanoTime(",
                            "java.lang.System.currentTimeMillis(",
                            "java.time.Instant.now(",
                            "java.time.LocalDateTime.now(",
                            "com.badlogic.gdx.utils.TimeUtils.nanoTime(",
                            "com.badlogic.gdx.utils.TimeUtils.millis(",
                            "com.badlogic.gdx.utils.TimeUtils.timeSince",
                            "com.badlogic.gdx.Graphics.getDeltaTime(")),
            new Source(
                    "reads Gdx.input",
                    "read it outside the tick, and pass on what it means with simulation.input().submit(...)",
                    List.of("com.badlogic.gdx.Gdx.inputL")));

    private OutsideReads() {}

    /** Looks at the systems that hold state, the components, and the objects that those systems were built with. */
    static void find(Model model, Consumer<Note> add) {
        UndeclaredState undeclared = model.tracking().undeclared();
        Set<Class<?>> logic = new LinkedHashSet<>();
        undeclared.systems().stream().filter(undeclared::holdsState).forEach(system -> logic.add(system.getClass()));
        model.components().forEach(table -> logic.add(table.type()));
        undeclared.initialObjects().all().stream()
                .filter(object -> undeclared.isLoadedInPlace(object) && !Machinery.isMachinery(object.getClass()))
                .forEach(object -> logic.add(object.getClass()));
        for (Class<?> type : logic) {
            for (Class<?> it = type; it != null && isGames(it); it = it.getSuperclass()) {
                inspect(it, add);
            }
        }
    }

    private static boolean isGames(Class<?> type) {
        return Vendor.of(type) == Vendor.GAME && !type.isArray() && !Platform.isLambda(type);
    }

    private static void inspect(Class<?> type, Consumer<Note> add) {
        List<String> used = ClassFiles.members(type);
        String detail = SOURCES.stream()
                .filter(source ->
                        used.stream().anyMatch(member -> source.members.stream().anyMatch(member::startsWith)))
                .map(source -> source.what + ": " + source.fix)
                .collect(joining("; and "));
        if (!detail.isEmpty()) {
            add.accept(new Note(type.isAnonymousClass() ? type.getName() : type.getSimpleName(), detail));
        }
    }
}
