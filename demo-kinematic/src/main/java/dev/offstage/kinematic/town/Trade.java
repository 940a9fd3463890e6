package dev.offstage.kinematic.town;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a room makes. No resource here is one of the built-in factory's, so the town leaves its totals alone.
 *
 * @param stages each takes what the one before it makes
 * @param extra a second ingredient of the second stage
 * @param outlet the machine that takes the last stage's product
 */
record Trade(String name, List<Stage> stages, Stage extra, String outlet) {
    record Stage(String machine, String product) {}

    static final List<Trade> ALL = Stream.of(
                    "bakery, field:wheat, mill:flour, mixer:dough, oven:bread, well:water, shop",
                    "pottery, pit:clay, wheel:pot, glazer:jug, painter:vase, tap:water, stall",
                    "weavery, meadow:flax, spinner:yarn, loom:cloth, tailor:coat, vat:dye, wardrobe",
                    "joinery, forest:log, saw:plank, bench:frame, joiner:chair, pot:glue, showroom",
                    "printery, bales:rag, beater:pulp, roller:paper, binder:book, tap:water, library",
                    "dairy, pasture:milk, tub:curd, mould:cheese, slicer:wedge, pan:salt, larder",
                    "brewery, silo:barley, roaster:malt, kettle:wort, cask:ale, well:water, tavern",
                    "chandlery, hive:comb, melter:wax, dipper:candle, fitter:lantern, stove:ember, porch",
                    "wireworks, lode:copper, caster:rod, drawer:wire, winder:coil, stove:ember, depot",
                    "sweetshop, grove:cocoa, churn:paste, tray:truffle, packer:gift, cane:sugar, counter",
                    "cobblery, yard:hide, tanner:leather, cutter:sole, last:boot, pan:salt, rack",
                    "jewellery, reef:shell, opener:pearl, driller:bead, stringer:necklace, tap:water, vault")
            .map(Trade::parse)
            .toList();

    private static Trade parse(String row) {
        List<String> cells = List.of(row.split(", ", -1));
        List<Stage> stages = cells.subList(1, 6).stream()
                .map(cell -> cell.split(":", 2))
                .map(pair -> new Stage(pair[0], pair[1]))
                .toList();
        return new Trade(cells.get(0), stages.subList(0, 4), stages.get(4), cells.get(6));
    }
}
