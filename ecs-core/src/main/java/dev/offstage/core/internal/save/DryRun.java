package dev.offstage.core.internal.save;

import dev.offstage.OffstageException;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.classes.UnrecordedFields;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.save.names.Surveyor;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Saves and loads in memory, to find every field that stands in the way and not only the first. */
public final class DryRun {
    private final Kernel kernel;
    private final Map<String, String> problems = new TreeMap<>();

    private DryRun(Kernel kernel) {
        this.kernel = kernel;
    }

    /** By each field's path, the cause and the fix. It leaves the world as it was. */
    public static Map<String, String> problems(Kernel kernel, SaveOptions options) {
        try {
            return new DryRun(kernel).run(options);
        } catch (OffstageException e) {
            String[] pathAndRest =
                    String.valueOf(e.getMessage()).replaceFirst("\\.$", "").split(" ", 2);
            return Map.of(pathAndRest[0], pathAndRest[1]);
        }
    }

    private Map<String, String> run(SaveOptions options) {
        FrozenImage image = freezeWhatCanBe();
        CapturedWorld saved = new CapturedWorld(kernel, options, image);
        byte[] body = saved.body(problems);
        if (problems.isEmpty()) {
            kernel.entities().world().getSystem(Simulation.class).digest(); // refuses what else the model cannot handle
            options.requireWithinLimit(body);
            long tick = kernel.input().tick();
            Surveyor.undisturbed(
                    kernel.engine(),
                    () -> Loading.read(kernel, options, Loading.open(options, options.version(), tick, body)));
            CapturedWorld replayed = new CapturedWorld(kernel, options.forReplay(), image);
            replayed.body(problems);
            replayed.losses().forEach(problems::putIfAbsent);
        }
        saved.losses().forEach(problems::putIfAbsent);
        kernel.engine().model().tracking().undeclared().loadProblems().forEach(problems::putIfAbsent);
        UnrecordedFields.find(kernel.engine().model()).forEach(problems::putIfAbsent);
        return problems;
    }

    /** A field that cannot be frozen is a problem, and null in the image. */
    private FrozenImage freezeWhatCanBe() {
        kernel.entities().settle();
        Model model = kernel.engine().model();
        model.beginReading();
        List<Table> byEntity = new ArrayList<>(model.components());
        byEntity.addAll(model.longTables());
        byEntity.add(model.ids());
        Map<Table, List<Rows>> pages = new LinkedHashMap<>();
        byEntity.forEach(table -> pages.put(table, pagesOf(table)));
        for (TrackedTable table : model.tracked()) {
            Rows page = new Rows(table, Table.NO_ENTITY);
            table.refresh();
            if (table.isActive()) {
                read(table, Table.NO_ENTITY, page);
            }
            pages.put(table, List.of(page));
        }
        return new FrozenImage(pages);
    }

    private List<Rows> pagesOf(Table table) {
        IdAllocator allocator = kernel.entities().allocator();
        List<Rows> pages = new ArrayList<>();
        for (int from = allocator.main().first(); from < allocator.end(); from += TableImage.PAGE) {
            Rows page = new Rows(table, from);
            for (int entity = from; entity < from + TableImage.PAGE; entity++) {
                if (table.has(entity) && (allocator.isOwned(entity) || !(table instanceof ObjectTable))) {
                    read(table, entity, page);
                }
            }
            pages.add(page);
        }
        return pages;
    }

    private void read(Table table, int entity, Rows page) {
        int row = entity - page.first;
        page.ensureRow(row);
        if (table instanceof ObjectTable objects) {
            objects.schema()
                    .readLeniently(
                            objects.instance(entity),
                            page,
                            row,
                            (member, refusal) ->
                                    problems.putIfAbsent(table.label() + "." + member.name(), refusal.detail()));
        } else {
            table.read(entity, page, row);
        }
    }
}
