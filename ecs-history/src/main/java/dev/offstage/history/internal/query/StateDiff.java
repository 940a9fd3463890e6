package dev.offstage.history.internal.query;

import dev.offstage.core.Difference;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.image.Diff;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.table.IdTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists the fields in which two states of one world differ, entities first. References appear as Artemis ids. */
public final class StateDiff {
    /** A state's pages. Each is good for one more call. */
    public interface Pages {
        Rows page(Table table, int index);
    }

    private final Table ids;
    private final IdBlock block;
    private final boolean hasStableIds;
    private final Pages left;
    private final Pages right;
    private final List<Difference> found = new ArrayList<>();

    private StateDiff(Kernel kernel, IdBlock block, Pages left, Pages right) {
        ids = kernel.engine().model().ids();
        hasStableIds = block.equals(kernel.entities().allocator().main());
        this.block = block;
        this.left = left;
        this.right = right;
    }

    public static List<Difference> of(Kernel kernel, IdBlock block, List<Table> tables, Pages left, Pages right) {
        StateDiff diff = new StateDiff(kernel, block, left, right);
        int count = Math.min(block.limit(), kernel.entities().allocator().end()) - block.first();
        for (Table table : tables) {
            for (int page = 0; table.isByEntity() ? page * TableImage.PAGE < count : page == 0; page++) {
                diff.compare(table, page);
            }
        }
        diff.found.sort(Comparator.<Difference, Boolean>comparing(difference -> difference.entity() < 0)
                .thenComparingLong(Difference::stableId)
                .thenComparingInt(Difference::entity)
                .thenComparing(Difference::component));
        return diff.found;
    }

    /** For two runs of the same ticks, which have to agree in all that a digest has. */
    public static List<Difference> ofRuns(Kernel kernel, FrozenImage left, FrozenImage right) {
        Model model = kernel.engine().model();
        List<Table> tables = new ArrayList<>(model.entityTables());
        // State that was not tracked yet when the record was made is in only one of them.
        tables.addAll(model.trackedInDigest());
        tables.removeIf(table -> !table.isByEntity() && !right.page(table, 0).has(0));
        return of(kernel, kernel.entities().allocator().main(), tables, left::page, right::page);
    }

    private void compare(Table table, int page) {
        Rows before = left.page(table, page);
        Rows after = right.page(table, page);
        if (!table.isByEntity()) {
            compare(new Row(table, before, 0), new Row(table, after, 0), Table.NO_ENTITY, 0);
            return;
        }
        Rows ownersBefore = left.page(ids, page);
        Rows ownersAfter = right.page(ids, page);
        for (int row = 0; row < Math.max(before.capacity(), after.capacity()); row++) {
            int entity = block.first() + page * TableImage.PAGE + row;
            long was = IdTable.ownerOf(ownersBefore, row);
            long is = IdTable.ownerOf(ownersAfter, row);
            if (was != is) {
                compare(was > 0 ? new Row(table, before, row) : null, null, entity, was);
                compare(null, is > 0 ? new Row(table, after, row) : null, entity, is);
            } else if (is > 0 && !before.same(row, after, row)) {
                compare(new Row(table, before, row), new Row(table, after, row), entity, is);
            }
        }
    }

    private void compare(@Nullable Row before, @Nullable Row after, int entity, long owner) {
        Row either = before != null ? before : after;
        if (either != null && (before == null || after == null || !Diff.isSame(before, after))) {
            long stableId = hasStableIds ? owner : 0;
            Diff.fields(
                    before,
                    after,
                    (field, was, is) -> found.add(
                            new Difference(stableId, entity, either.table().label(), field, was, is)));
        }
    }
}
