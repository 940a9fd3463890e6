package dev.offstage.core.internal.save;

import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.save.format.Manifest;
import dev.offstage.core.internal.table.ComponentTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Notices when a load removes entities that this version makes in {@code initialize()}, and the one that saved did not. */
final class InitialEntities {
    private final Kernel kernel;
    private final long savedCount;

    /** Where the save does not say how many it made: the logical components of each, by stable id. */
    private final Map<Long, List<ComponentTable>> before = new HashMap<>();

    /** Call before the load. */
    InitialEntities(Kernel kernel, Manifest manifest, boolean olderVersion) {
        this.kernel = kernel;
        savedCount = manifest.initialEntities();
        for (long id = 1; savedCount < 0 && olderVersion && id <= kernel.initialEntities(); id++) {
            before.put(id, componentsOf(id));
        }
    }

    private List<ComponentTable> componentsOf(long stableId) {
        int entity = kernel.entities().allocator().entity(stableId);
        return kernel.engine().model().components().stream()
                .filter(table -> kernel.entities().isAlive(entity) && table.has(entity))
                .collect(toList());
    }

    /** Runs the migrations of the loaded world. The entities that they make count as made again. */
    void noteRemoved(Runnable migrations, Set<String> notes) {
        long removed = savedCount >= 0
                ? kernel.initialEntities() - savedCount
                : before.entrySet().stream()
                        .filter(it -> !componentsOf(it.getKey()).containsAll(it.getValue()))
                        .count();
        IdBlock.Counter counter = kernel.entities().allocator().main().counter();
        long next = counter.next();
        migrations.run();
        removed -= counter.next() - next;
        if (removed > 0) {
            String entities = removed + (removed == 1 ? " entity" : " entities");
            notes.add((savedCount >= 0
                            ? "The load removed " + entities
                                    + " that this version makes in initialize(), and the saved one did not."
                            : "The load removed " + entities
                                    + " made in initialize(), which play had deleted or this version added.")
                    + " Make what is new in a migration of the world too.");
        }
    }
}
