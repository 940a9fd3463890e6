package dev.offstage.kinematic.town;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A room's own trade, built a stage at a time. Its last machine is always a sink, until a further stage finds room, so
 * a line that is cut short still works. Every machine is quicker than its supply, so none overflows.
 */
final class ProductionLine {
    private static final int TRIES = 60;

    /** Ticks between goods. Each divides a door's cycle, so that the legs which a door cuts short repeat. */
    private static final List<Integer> PERIODS = List.of(20, 24, 25, 30);

    private final Ground ground;
    private final Chance chance;
    private final Stunts stunts;
    private final Trade trade;
    private final int period;

    private Spot end;
    private ObjectId sink;

    /** How many machines of the line throw. */
    private int stages = 1;

    /** Begins with the source's shot, which ends at {@code first}. */
    private ProductionLine(Ground ground, Chance chance, Link first, double spread) {
        this.ground = ground;
        this.chance = chance;
        stunts = new Stunts(ground, chance);
        trade = first.to().lot().trade;
        period = chance.among(PERIODS);
        Trade.Stage source = trade.stages().get(0);
        Part.Machine makes =
                Part.Machine.of("-> 1 " + source.product()).withTicks(period).withSpread(spread, 8);
        end = first.to();
        sink = first.buildBetween(ground, source.machine(), makes, trade.outlet(), sinkOf(source));
    }

    /** The lot must be empty, so that the first stage fits. */
    static ProductionLine begin(Ground ground, Chance chance, Lot lot) {
        if (lot.theme == Theme.PINS) {
            return new ProductionLine(ground, chance, PinBoard.build(ground, chance, lot), PinBoard.SPREAD);
        }
        Stunts stunts = new Stunts(ground, chance);
        Link first = Chance.firstOf(
                        100 * TRIES, () -> stunts.fromAnywhere(lot, shot -> stunts.perform(lot.theme.stunt, shot)))
                .orElseThrow();
        return new ProductionLine(ground, chance, first, 0);
    }

    /** The lot that it has got to. */
    Lot lot() {
        return end.lot();
    }

    /** Adds a stage in the same room, if one fits: with this stunt, or else with a lob. */
    void extend(Stunts.Kind stunt) {
        if (!extend(false, shot -> stunts.perform(stunt, shot), lot -> true)) {
            extend(false, shot -> stunts.perform(Stunts.Kind.LOB, shot), lot -> true);
        }
    }

    /** Adds a stage whose goods fly over an edge, and says whether one did fit. */
    boolean exportNextDoor() {
        Lot home = lot();
        return extend(true, shot -> shot.fly(60), lot -> lot != home);
    }

    /** Adds a stage whose goods go through a portal to another lot, and says whether one did fit. */
    boolean exportTo(Lot there) {
        Consumer<TrickShot> warp = shot -> {
            shot.fly(chance.between(25, 55));
            stunts.teleport(shot, there);
        };
        return there != lot() && extend(false, warp, lot -> true);
    }

    private boolean extend(boolean roams, Consumer<TrickShot> stunt, Predicate<Lot> welcome) {
        Optional<Link> found = Chance.firstOf(
                TRIES,
                () -> stunts.from(end, roams, stunt)
                        .filter(link -> welcome.test(link.to().lot())));
        found.ifPresent(this::add);
        return found.isPresent();
    }

    private void add(Link link) {
        Trade.Stage stage = trade.stages().get(stages);
        link.shot().build();
        ObjectId next = link.to().build(ground, trade.outlet(), sinkOf(stage));
        int batch = chance.among(List.of(1, 1, 2, 3));
        String needs = batch + " " + trade.stages().get(stages - 1).product();
        if (stages == 1 && lot().theme != Theme.PINS && chance.oneIn(2) && supplyExtra(batch * period)) {
            needs += " + 1 " + trade.extra().product();
        }
        Part.Machine works =
                Part.Machine.of(needs + " -> " + batch + " " + stage.product()).withTicks(batch * period / 2);
        end.lot().define(sink, stage.machine(), link.shot().aim(works));
        end = link.to();
        sink = next;
        stages++;
    }

    /** Adds a source that lobs the second ingredient into the last machine, and says whether one did fit. */
    private boolean supplyExtra(int ticks) {
        Box box = end.box();
        Point target = box.centre();
        Optional<TrickShot> found = Chance.firstOf(
                TRIES,
                () -> Spot.anywhere(ground, lot(), chance).flatMap(spot -> {
                    int flight = chance.between(60, 100);
                    TrickShot shot = TrickShot.towards(ground, spot, target, flight);
                    shot.flyInto(box, flight);
                    shot.require(shot.ticks() > 45 && shot.position().y() < box.y());
                    return shot.isSound() ? Optional.of(shot) : Optional.empty();
                }));
        found.ifPresent(shot -> {
            shot.build();
            Part.Machine makes = Part.Machine.of("-> 1 " + trade.extra().product());
            shot.from.build(ground, trade.extra().machine(), shot.aim(makes.withTicks(ticks)));
        });
        return found.isPresent();
    }

    private Part.Machine sinkOf(Trade.Stage stage) {
        return Part.Machine.of("1 " + stage.product() + " ->").withTicks(period / 2);
    }
}
