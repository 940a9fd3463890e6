package dev.offstage.kinematic.town;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Sources and sinks that are there to be watched. Each method builds one, if it fits. */
final class Sideshows {
    private static final int TRIES = 150;
    private static final int SEEDS = 5;
    private static final int SPRAY = 9;

    /** Ticks between leaves. The gust turns on and off only at such moments. */
    private static final int LEAF_TICKS = 40;

    /** A resource lasts for 1,200. */
    private static final int LONGEST_POST = 950;

    private final Ground ground;
    private final Chance chance;
    private final Stunts stunts;

    Sideshows(Ground ground, Chance chance) {
        this.ground = ground;
        this.chance = chance;
        stunts = new Stunts(ground, chance);
    }

    /** A stream of bubbles through a stunt. */
    void bubbles(Lot lot, Stunts.Kind stunt) {
        Chance.firstOf(TRIES, () -> stunts.fromAnywhere(lot, shot -> stunts.perform(stunt, shot)))
                .ifPresent(link -> link.buildBetween(ground, "pipe", source("bubble", 20), "net", sink("bubble")));
    }

    /**
     * A stream of marbles at a door, which a keeper opens for five seconds in ten. A room whose layout changed more often
     * than every few seconds would cost as much off screen as on it.
     */
    void gate(Lot lot) {
        Part.Machine keeps = Part.Machine.of("10 token ->").withTicks(300).withCapacity(20);
        Chance.firstOf(TRIES, () -> stunts.fromAnywhere(lot, shot -> stunts.perform(Stunts.Kind.LOB, shot)))
                .map(link -> link.buildBetween(ground, "mint", source("token", 60), "keeper", keeps))
                .flatMap(keeper -> Chance.firstOf(TRIES, () -> barred(lot, keeper)))
                .ifPresent(link -> link.buildBetween(ground, "chute", source("marble", 15), "jar", sink("marble")));
    }

    private Optional<Link> barred(Lot lot, ObjectId keeper) {
        return stunts.fromAnywhere(lot, shot -> {
            shot.fly(chance.between(25, 50));
            stunts.bar(shot, keeper);
        });
    }

    /** A pulsing fan that sorts leaves into two baskets. */
    void gust(Lot lot) {
        Chance.firstOf(4 * TRIES, () -> Spot.anywhere(ground, lot, chance).flatMap(this::sorted))
                .ifPresent(links -> {
                    links.get(0).buildBetween(ground, "tree", source("leaf", LEAF_TICKS), "basket", sink("leaf"));
                    links.get(1).shot().keepClear();
                    links.get(1).to().build(ground, "heap", sink("leaf"));
                });
    }

    /** The ways with the fan off and on. No leaf is in the fan as it switches, so there is no third. */
    private Optional<List<Link>> sorted(Spot tree) {
        TrickShot calm = stunts.launch(tree, false);
        calm.fly(LEAF_TICKS + 2);
        Part.Fan fan = stunts.fan(6 * LEAF_TICKS, 3 * LEAF_TICKS);
        Box box = stunts.blow(calm, fan);
        TrickShot blown = calm.copy();
        blown.feel(box, Point.polar(fan.angle(), fan.force()));
        for (TrickShot shot : List.of(calm, blown)) {
            TrickShot later = shot.copy();
            later.fly(LEAF_TICKS - 5);
            calm.require(!box.contains(later.position().x(), later.position().y()));
        }
        return stunts.land(calm)
                .flatMap(first -> stunts.land(blown)
                        .filter(second -> calm.misses(second.to().box())
                                && blown.misses(first.to().box())
                                && !first.to()
                                        .box()
                                        .grown(40)
                                        .overlaps(second.to().box()))
                        .map(second -> List.of(first, second)));
    }

    /** A spray of seeds over a long bed. */
    void sprinkler(Lot lot) {
        Chance.firstOf(TRIES, () -> Spot.anywhere(ground, lot, chance).flatMap(this::spray));
    }

    private Optional<ObjectId> spray(Spot sower) {
        TrickShot middle = stunts.launch(sower, false);
        List<TrickShot> shots = new ArrayList<>();
        for (int i = 0; i < SEEDS; i++) {
            TrickShot shot = middle.turned(SPRAY * (2.0 * i / (SEEDS - 1) - 1));
            shot.fallTo(24);
            if (!shot.isSound()) {
                return Optional.empty();
            }
            shots.add(shot);
        }
        Box ends = Box.around(shots.stream().map(TrickShot::position).toList());
        Box box = new Box(Math.rint(ends.x()) - 28, sower.lot().floor() - 32, Math.rint(ends.width()) + 56, 32);
        Spot bed = new Spot(sower.lot(), box);
        if (box.width() > 260 || !bed.isFree(ground) || box.grown(40).overlaps(sower.box())) {
            return Optional.empty();
        }
        shots.forEach(TrickShot::keepClear);
        Part.Machine sows =
                Part.Machine.of("-> 8 seed").withTicks(79).withGap(3).withSpread(SPRAY, SEEDS);
        Part.Machine grows = Part.Machine.of("8 seed ->").withTicks(50).withCapacity(20);
        return Optional.of(new Link(middle, bed).buildBetween(ground, "sower", sows, "bed", grows));
    }

    /** Parcels that go from mirror to mirror through several rooms. */
    void post(Lot lot) {
        Chance.firstOf(TRIES / 3, () -> Spot.anywhere(ground, lot, chance).flatMap(this::relayed))
                .ifPresent(link ->
                        link.buildBetween(ground, "post office", source("parcel", 40), "letter box", sink("parcel")));
    }

    private Optional<Link> relayed(Spot office) {
        int way = chance.sign();
        TrickShot shot =
                new TrickShot(ground, office, -90 + way * chance.between(35, 55), chance.between(560, 680), true);
        Optional<TrickShot> sofar = coast(shot);
        Optional<Link> farthest = Optional.empty();
        while (sofar.isPresent() && sofar.get().ticks() < LONGEST_POST) {
            TrickShot before = sofar.get();
            if (Math.abs(before.position().x() - office.box().x()) > 2.5 * Lot.WIDTH) {
                Optional<Link> landed = stunts.land(before.copy());
                farthest = landed.isPresent() ? landed : farthest;
            }
            sofar = Chance.firstOf(40, () -> {
                TrickShot next = before.copy();
                stunts.bounce(next, (next.velocity().y() > 0 ? -1 : 1) * (90 - way * chance.between(25, 85)));
                return coast(next);
            });
        }
        return farthest;
    }

    /** Flies on to a place where the next mirror would fit, and where the shot can be turned without being sent back. */
    private Optional<TrickShot> coast(TrickShot shot) {
        shot.fly(chance.between(40, 120));
        Box around = new Box(shot.position().x(), shot.position().y(), 0, 0).grown(36);
        boolean fits = shot.isFlying() && Math.abs(shot.velocity().y()) > 120 && ground.hasRoomFor(shot.lot(), around);
        return fits && shot.isSound() ? Optional.of(shot) : Optional.empty();
    }

    private static Part.Machine source(String resource, int ticks) {
        return Part.Machine.of("-> 1 " + resource).withTicks(ticks);
    }

    private static Part.Machine sink(String resource) {
        return Part.Machine.of("1 " + resource + " ->").withTicks(12);
    }
}
