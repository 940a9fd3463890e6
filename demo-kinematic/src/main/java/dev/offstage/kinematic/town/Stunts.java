package dev.offstage.kinematic.town;

import dev.offstage.kinematic.component.Resource;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Shape;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** What can happen to a shot on its way. Each stunt makes one random try, and leaves the shot failed if that did not fit. */
final class Stunts {
    private static final int PORTAL_SIZE = 44;

    /** In px/s, into a mirror. A shot that only grazes one is too sensitive, and a slow one slides. */
    private static final int FIRM_HIT = 170;

    enum Kind {
        LOB,
        RICOCHET,
        TRAMPOLINES,
        FAN,
        PORTAL
    }

    private final Ground ground;
    private final Chance chance;

    Stunts(Ground ground, Chance chance) {
        this.ground = ground;
        this.chance = chance;
    }

    /** A throw in any direction that suits the gravity. */
    TrickShot launch(Spot from, boolean roams) {
        if (from.lot().isWeightless()) {
            return new TrickShot(ground, from, chance.between(-179, 180), chance.between(260, 400), roams);
        }
        double speed = chance.between(380, 700) * Math.sqrt(from.lot().theme.gravity / 600);
        return new TrickShot(ground, from, -90 + chance.sign() * chance.between(12, 60), Math.rint(speed), roams);
    }

    /** One try at a throw from a spot, through a stunt, to wherever it can be taken. */
    Optional<Link> from(Spot spot, boolean roams, Consumer<TrickShot> stunt) {
        TrickShot shot = launch(spot, roams);
        stunt.accept(shot);
        return land(shot);
    }

    /** As {@link #from}, for a source that has yet to be placed, and within its lot. */
    Optional<Link> fromAnywhere(Lot lot, Consumer<TrickShot> stunt) {
        return Spot.anywhere(ground, lot, chance).flatMap(spot -> from(spot, false, stunt));
    }

    Optional<Link> land(TrickShot shot) {
        return shot.land(chance.between(45, 110), 8 * chance.between(7, 9)).map(spot -> new Link(shot, spot));
    }

    void perform(Kind kind, TrickShot shot) {
        switch (kind) {
            case LOB -> shot.fly(12);
            case RICOCHET -> {
                for (int mirrors = chance.between(1, 2) + (shot.lot().isWeightless() ? 1 : 0); mirrors > 0; mirrors--) {
                    shot.fly(chance.between(22, 50));
                    bounce(shot, TrickShot.degrees(shot.velocity()) + 180 + chance.sign() * chance.between(30, 110));
                }
            }
            case TRAMPOLINES -> {
                for (int mirrors = chance.between(2, 3); mirrors > 0; mirrors--) {
                    shot.fallTo(chance.between(40, 90));
                    bounce(shot, -90 + Math.signum(shot.velocity().x()) * chance.between(8, 24));
                }
            }
            case FAN -> {
                shot.fly(chance.between(18, 55));
                Part.Fan fan = fan(1, 1);
                shot.feel(blow(shot, fan), Point.polar(fan.angle(), fan.force()));
                shot.fly(24);
            }
            case PORTAL -> {
                shot.fly(chance.between(25, 55));
                teleport(shot, shot.lot());
            }
        }
    }

    /** Puts a mirror where the shot is, turned so that it leaves at about this angle. */
    void bounce(TrickShot shot, double angle) {
        if (!shot.isFlying()) {
            return;
        }
        Point in = shot.velocity();
        double facing = Math.rint(
                TrickShot.degrees(Point.polar(angle, TrickShot.length(in)).plus(-in.x(), -in.y())));
        Point normal = Point.polar(facing, 1);
        double approach = -(in.x() * normal.x() + in.y() * normal.y());
        shot.require(approach > FIRM_HIT);
        int length = 8 * chance.between(6, 9);
        Point corner = new Point(-length / 2.0, Resource.RADIUS)
                .rotated(facing + 90)
                .plus(shot.position().x(), shot.position().y());
        shot.put(Shape.rectangle(corner.x(), corner.y(), length, 8).rotated(facing + 90), new Part.Mirror(1));
        shot.moveTo(shot.position(), in.plus(2 * approach * normal.x(), 2 * approach * normal.y()));
    }

    /** Puts a portal right before the shot, and its twin somewhere in {@code there}. */
    void teleport(TrickShot shot, Lot there) {
        if (!shot.isFlying()) {
            return;
        }
        double heading = TrickShot.degrees(shot.velocity());
        Point mouth = Point.polar(heading, PORTAL_SIZE / 2.0 + Resource.RADIUS)
                .plus(shot.position().x(), shot.position().y());
        Point exit = new Point(there.bounds.x() + chance.between(60, 900), there.bounds.y() + chance.between(60, 440));
        double turn = Math.rint(Math.IEEEremainder(chance.between(-170, -10) - heading, 360));
        ObjectId entrance = shot.addressIn(shot.lot(), 0);
        shot.put(ring(mouth), new Part.Portal(shot.addressIn(there, there == shot.lot() ? 1 : 0), turn));
        shot.require(
                TrickShot.length(exit.plus(-mouth.x(), -mouth.y())) > 250 && TrickShot.length(shot.velocity()) > 230);
        shot.moveTo(there, exit, shot.velocity().rotated(turn));
        shot.put(ring(exit), new Part.Portal(entrance, 0));
    }

    /** An updraft or a crosswind. */
    Part.Fan fan(int period, int on) {
        return new Part.Fan(100 * chance.between(12, 20), chance.among(List.of(-90, -90, 0, 180)), period, on);
    }

    /** Puts a fan just ahead of the shot, longest in the way that it blows, and says where. */
    Box blow(TrickShot shot, Part.Fan fan) {
        int along = 16 * chance.between(9, 15);
        int across = 16 * chance.between(5, 8);
        double width = fan.angle() == -90 ? across : along;
        double height = fan.angle() == -90 ? along : across;
        Point at = shot.position();
        Point going = shot.velocity();
        boolean fromTheSide = Math.abs(going.x()) > Math.abs(going.y());
        double left = fromTheSide ? at.x() + (going.x() > 0 ? 2 : -2 - width) : at.x() - width / 2;
        double top = fromTheSide ? at.y() - height / 2 : at.y() + (going.y() > 0 ? 2 : -2 - height);
        Box box = new Box(Math.rint(left), Math.rint(top), width, height);
        shot.put(Shape.rectangle(box.x(), box.y(), width, height), fan);
        return box;
    }

    /** Puts a door across the shot's way. */
    void bar(TrickShot shot, ObjectId opener) {
        double heading = Math.rint(TrickShot.degrees(shot.velocity()) / 15) * 15;
        Point corner = new Point(0, -40)
                .rotated(heading)
                .plus(shot.position().x(), shot.position().y());
        shot.put(Shape.rectangle(corner.x(), corner.y(), 12, 80).rotated(heading), new Part.Door(opener));
    }

    private static Shape ring(Point centre) {
        return Shape.ellipse(centre.x() - PORTAL_SIZE / 2.0, centre.y() - PORTAL_SIZE / 2.0, PORTAL_SIZE, PORTAL_SIZE);
    }
}
