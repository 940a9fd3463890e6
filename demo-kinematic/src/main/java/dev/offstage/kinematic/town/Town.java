package dev.offstage.kinematic.town;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The built-in factory in the middle of a grid of generated rooms, most of which supply another. */
public final class Town {
    private static final int COLUMNS_EACH_SIDE = 9;
    private static final int ROWS_EACH_SIDE = 8;
    private static final long SEED = 1;

    private final Chance chance = new Chance(SEED);
    private final List<Lot> lots = new ArrayList<>();
    private final Ground ground;
    private final Sideshows sideshows;

    private Town(Box works) {
        Box area = new Box(
                works.x() - COLUMNS_EACH_SIDE * Lot.WIDTH,
                works.y() - ROWS_EACH_SIDE * Lot.HEIGHT,
                works.width() + 2 * COLUMNS_EACH_SIDE * Lot.WIDTH,
                works.height() + 2 * ROWS_EACH_SIDE * Lot.HEIGHT);
        layOut(area, works);
        ground = new Ground(area, lots);
        sideshows = new Sideshows(ground, chance);
    }

    /** The same on every machine. The built-in rooms come first, as they are and where they are. */
    public static WorldPlan plan() {
        List<RoomPlan> works = TiledWorld.builtIn().plan().rooms();
        Town town =
                new Town(works.stream().map(RoomPlan::bounds).reduce(Box::union).orElseThrow());
        town.build();
        return new WorldPlan(Stream.concat(works.stream(), town.lots.stream().map(Lot::toRoom))
                .toList());
    }

    /** Gives each lot a trade and a theme that the lots to its left and above it do not have. */
    private void layOut(Box area, Box works) {
        Map<String, Integer> numbers = new HashMap<>();
        for (int y = 0; y < area.height(); y += Lot.HEIGHT) {
            for (int x = 0; x < area.width(); x += Lot.WIDTH) {
                Box bounds = new Box(area.x() + x, area.y() + y, Lot.WIDTH, Lot.HEIGHT);
                if (bounds.overlaps(works)) {
                    continue;
                }
                List<Trade> trades = new ArrayList<>(Trade.ALL);
                List<Theme> themes = new ArrayList<>(List.of(Theme.values()));
                Box around = bounds.grown(1);
                for (Lot other : lots) {
                    if (other.bounds.overlaps(around)) {
                        trades.remove(other.trade);
                        themes.remove(other.theme);
                    }
                }
                Trade trade = chance.among(trades);
                String name = trade.name() + numbers.merge(trade.name(), 1, Integer::sum);
                lots.add(new Lot(name, bounds, trade, chance.among(themes)));
            }
        }
    }

    /** What needs most space goes first, and every lot gets its turn before any is crowded by its neighbours. */
    private void build() {
        List<ProductionLine> lines = new ArrayList<>();
        for (Lot lot : lots) {
            lines.add(ProductionLine.begin(ground, chance, lot));
            showpiece(lot);
        }
        for (Lot lot : lots) {
            if (chance.oneIn(4)) {
                sideshows.post(lot);
            }
        }
        lines.forEach(line -> line.extend(line.lot().theme.stunt));
        lines.forEach(this::export);
        lines.forEach(line -> line.extend(line.lot().theme.stunt));
        for (Lot lot : lots) {
            sideshows.bubbles(lot, chance.among(List.of(Stunts.Kind.values())));
        }
        lots.forEach(new Masonry(ground, chance)::finish);
    }

    private void showpiece(Lot lot) {
        switch (lot.theme) {
            case GATES -> sideshows.gate(lot);
            case WINDS -> sideshows.gust(lot);
            case GARDEN -> sideshows.sprinkler(lot);
            default -> {}
        }
    }

    private void export(ProductionLine line) {
        boolean done = line.lot().theme != Theme.PORTALS && line.exportNextDoor();
        for (int tries = 0; !done && tries < 5; tries++) {
            Point centre = line.lot().bounds.centre();
            Lot there = ground.lotAt(
                    centre.x() + chance.between(-3, 3) * Lot.WIDTH, centre.y() + chance.between(-3, 3) * Lot.HEIGHT);
            done = there != null && line.exportTo(there);
        }
    }
}
