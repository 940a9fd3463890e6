package dev.offstage.fidelity.internal.rooms;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the rooms that touch a rectangle. Rooms of about one size share a grid whose cells are just larger than they are,
 * and each is filed under the cell of its corner. So a cell holds few, however the world's rooms differ in shape.
 */
final class PlaceIndex {
    /** The cells of a grid measure 2 to the power of these. */
    private record Scale(int x, int y) {
        static Scale of(Place place) {
            return new Scale(Math.getExponent(place.width()) + 1, Math.getExponent(place.height()) + 1);
        }

        Cell cellAt(double atX, double atY) {
            return new Cell(index(atX, x), index(atY, y));
        }

        private static long index(double at, int scale) {
            return (long) Math.max(-0x1p60, Math.min(0x1p60, Math.floor(Math.scalb(at, -scale))));
        }
    }

    private record Cell(long column, long row) {
        @Override
        public int hashCode() {
            return Long.hashCode(column * 0x9E3779B97F4A7C15L + row);
        }
    }

    private final Map<Scale, Map<Cell, List<RoomNode>>> grids = new HashMap<>();

    void add(RoomNode node) {
        Scale scale = Scale.of(node.place);
        grids.computeIfAbsent(scale, unused -> new HashMap<>())
                .computeIfAbsent(scale.cellAt(node.place.x(), node.place.y()), unused -> new ArrayList<>(1))
                .add(node);
    }

    void remove(RoomNode node) {
        grids.computeIfPresent(Scale.of(node.place), (scale, grid) -> {
            grid.computeIfPresent(scale.cellAt(node.place.x(), node.place.y()), (cell, rooms) -> {
                rooms.remove(node);
                return rooms.isEmpty() ? null : rooms;
            });
            return grid.isEmpty() ? null : grid;
        });
    }

    /** In no particular order. */
    List<RoomNode> touching(Place place) {
        List<RoomNode> found = new ArrayList<>();
        grids.forEach((scale, grid) -> addNear(place, scale, grid, found));
        found.removeIf(node -> !node.place.touches(place));
        return found;
    }

    private static void addNear(Place place, Scale scale, Map<Cell, List<RoomNode>> grid, List<RoomNode> found) {
        double margin = 2 * Place.TOUCHING;
        Cell first = scale.cellAt(place.x() - margin, place.y() - margin);
        Cell last = scale.cellAt(place.right() + margin, place.bottom() + margin);
        if ((last.column() - first.column() + 2.0) * (last.row() - first.row() + 2.0) > grid.size()) {
            grid.values().forEach(found::addAll);
            return;
        }
        // A room reaches at most into the cell after that of its corner.
        for (long column = first.column() - 1; column <= last.column(); column++) {
            for (long row = first.row() - 1; row <= last.row(); row++) {
                found.addAll(grid.getOrDefault(new Cell(column, row), List.of()));
            }
        }
    }
}
