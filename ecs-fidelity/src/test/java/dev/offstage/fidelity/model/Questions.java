package dev.offstage.fidelity.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.history.Branch;
import dev.offstage.history.Cause;
import dev.offstage.history.Write;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;

/** Asks the timeline, or one of its branches, what the farm's gold was and why. */
final class Questions {
    private static final long FARM = 1;

    private Questions() {}

    static boolean askWhy(Session session, Random random) {
        List<Branch> branches = session.timeline.branches();
        Branch branch =
                branches.isEmpty() || random.nextBoolean() ? null : branches.get(random.nextInt(branches.size()));
        var asked = branch == null ? session.timeline.past() : session.timeline.past(branch);
        NavigableMap<Long, Past> records =
                (branch == null ? session.expected.line : session.expected.branches.get(branch.id())).records();
        long tick = List.copyOf(records.keySet()).get(random.nextInt(records.size()));
        Past then = records.get(tick);
        Meadow twin = session.twin.at(then);
        String gold = Integer.toString(twin.purse().gold);

        assertThat(session.ask(() -> asked.value(FARM, "Purse.gold", tick)).text())
                .isEqualTo(gold);
        assertThat(session.ask(() -> asked.values(FARM, "Purse.gold", 0, tick))
                        .lastEntry()
                        .getValue()
                        .text())
                .isEqualTo(gold);
        if (tick > records.firstKey()) {
            List<Write> writes = session.ask(() -> asked.why(FARM, "Purse.gold", tick));
            Past before = records.lowerEntry(tick).getValue();
            assertThat(
                            writes.isEmpty()
                                    ? Integer.toString(before.gold)
                                    : writes.get(writes.size() - 1).after().text())
                    .isEqualTo(gold);
            if (!then.hasWriteSince(before)) {
                assertThat(writes).noneMatch(write -> write.cause().kind() == Cause.Kind.UNEXPLAINED);
            }
        }
        return true;
    }
}
