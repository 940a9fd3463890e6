package dev.offstage.kinematic.window.stage;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.window.draw.Canvas;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The shots that cross a room, as they would fly if the edit under the mouse were made. One lasts for one drag. */
final class Consequences {
    private static final int MOST_TRIED = 96;
    private static final int MOST_SHOWN = 16;

    /** Doors and fans change by themselves, so the shots are predicted again this often, though the mouse rests. */
    private static final int KEPT_TICKS = 30;

    private record Change(Shot before, Shot after) {
        boolean bends() {
            return !before.forecast()
                    .prediction()
                    .path()
                    .equals(after.forecast().prediction().path());
        }
    }

    private final Game game;
    private final int room;
    private final List<Integer> machines;
    private Command.@Nullable Edit supposed;
    private long supposedAt;
    private List<Change> changes = List.of();

    Consequences(Game game, int room) {
        this.game = game;
        this.room = room;
        machines = IntStream.concat(
                        IntStream.of(room), IntStream.of(game.rooms().neighbours(room)))
                .distinct()
                .flatMap(near -> IntStream.of(game.fixturesIn(near)))
                .mapToObj(fixture -> Shot.of(game, fixture, room))
                .filter(Objects::nonNull)
                .limit(MOST_TRIED)
                .filter(shot -> shot.forecast().touchesRoom())
                .limit(MOST_SHOWN)
                .map(Shot::machine)
                .toList();
    }

    /** Draws the shots, those that the edit bends most brightly, and says what becomes of the first of those. */
    String paint(Canvas canvas, Command.Edit edit) {
        if (!edit.equals(supposed) || Math.abs(game.tick() - supposedAt) >= KEPT_TICKS) {
            supposed = edit;
            supposedAt = game.tick();
            List<Shot> before = shots();
            List<Shot> after = game.suppose(edit, this::shots);
            changes = IntStream.range(0, before.size())
                    .mapToObj(i -> new Change(before.get(i), after.get(i)))
                    .toList();
        }
        changes.forEach(change -> change.after.paint(canvas, change.bends() ? 1 : 0.35));
        return changes.stream()
                .filter(Change::bends)
                .map(change -> " Then " + change.after.product() + " "
                        + change.after.forecast().describe() + ".")
                .findFirst()
                .orElse("");
    }

    private List<Shot> shots() {
        return machines.stream()
                .map(machine -> Shot.of(game, machine, room))
                .filter(Objects::nonNull)
                .toList();
    }
}
