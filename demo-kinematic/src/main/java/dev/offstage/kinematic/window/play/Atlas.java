package dev.offstage.kinematic.window.play;

import com.artemis.ComponentMapper;
import dev.offstage.kinematic.component.Site;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Where the rooms lie in the world at the playhead. */
public final class Atlas {
    private final Game game;
    private final ComponentMapper<Site> sites;

    public Atlas(Game game) {
        this.game = game;
        sites = game.world().getMapper(Site.class);
    }

    public boolean isRoom(int entity) {
        return sites.has(entity);
    }

    public Box bounds(int room) {
        return sites.get(room).drawn.bounds();
    }

    public double gravity(int room) {
        return sites.get(room).drawn.gravity();
    }

    /** The rooms that lie at least partly in a box of the world. */
    public List<Integer> roomsIn(Box box) {
        return IntStream.of(game.rooms().all())
                .filter(room -> bounds(room).overlaps(box))
                .boxed()
                .toList();
    }

    /** The box around every room. */
    public Box extent() {
        List<Point> corners = new ArrayList<>();
        for (int room : game.rooms().all()) {
            Box box = bounds(room);
            corners.add(new Point(box.x(), box.y()));
            corners.add(new Point(box.right(), box.bottom()));
        }
        return Box.around(corners);
    }

    /** The room at a point of the world, or -1. */
    public int roomAt(Point point) {
        for (int room : game.rooms().all()) {
            if (bounds(room).contains(point.x(), point.y())) {
                return room;
            }
        }
        return -1;
    }

    /** The nearest room that lies mostly to one side of another, straight ahead if possible; or -1. */
    public int next(int from, int dx, int dy) {
        Box here = bounds(from);
        int best = -1;
        double least = Double.POSITIVE_INFINITY;
        for (int room : game.rooms().all()) {
            Box there = bounds(room);
            double x = there.centre().x() - here.centre().x();
            double y = there.centre().y() - here.centre().y();
            double touching = dx != 0 ? (here.width() + there.width()) / 2 : (here.height() + there.height()) / 2;
            double gap = x * dx + y * dy - touching;
            double cost = gap + 3 * Math.abs(dx != 0 ? y : x);
            if (gap > -touching / 2 && cost < least) {
                least = cost;
                best = room;
            }
        }
        return best;
    }
}
