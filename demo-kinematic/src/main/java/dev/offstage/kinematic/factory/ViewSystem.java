package dev.offstage.kinematic.factory;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Facet;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Levels;
import dev.offstage.kinematic.component.Fixture;
import dev.offstage.kinematic.component.Machine;
import dev.offstage.kinematic.component.Resource;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Shape;
import dev.offstage.kinematic.view.Animation;
import dev.offstage.kinematic.view.Collider;
import dev.offstage.kinematic.view.Palette;
import dev.offstage.kinematic.view.Position;
import dev.offstage.kinematic.view.Render;
import dev.offstage.kinematic.view.Unwatched;

/** Fills in the derived components as fidelity attaches them, and keeps real machines' animations up to date. */
final class ViewSystem extends BaseSystem {
    private ComponentMapper<Fixture> fixtures;
    private Flights flights;
    private ComponentMapper<Machine> machines;
    private ComponentMapper<Position> positions;
    private ComponentMapper<Collider> colliders;
    private ComponentMapper<Render> renders;
    private ComponentMapper<Animation> animations;
    private EntitySubscription animated;
    private MachineSystem machineSystem;
    private TallySystem tallies;

    /** Which components exist at which levels. */
    Fidelity.Builder describe(Fidelity.Builder fidelity) {
        return fidelity.facet(
                        Levels.atLeast(Level.PHYSICS),
                        Aspect.all(Fixture.class),
                        this::embodyFixture,
                        Position.class,
                        Collider.class)
                .facet(Facet.ofLight(Levels.atLeast(Level.PHYSICS), kind -> true, Collider.class)
                        .onAttach(this::embodyResource))
                .facet(Levels.atLeast(Level.REAL), Aspect.all(Fixture.class), this::dressFixture, Render.class)
                .facet(Facet.ofLight(Levels.atLeast(Level.REAL), kind -> true, Render.class)
                        .onAttach(this::dressResource))
                .facet(Levels.atLeast(Level.REAL), Aspect.all(Machine.class), this::animate, Animation.class)
                .facet(Facet.of(Levels.only(Level.ABSTRACT), Aspect.all(Machine.class), Unwatched.class));
    }

    @Override
    protected void initialize() {
        fixtures = world.getMapper(Fixture.class);
        flights = world.getSystem(Flights.class);
        machines = world.getMapper(Machine.class);
        positions = world.getMapper(Position.class);
        colliders = world.getMapper(Collider.class);
        renders = world.getMapper(Render.class);
        animations = world.getMapper(Animation.class);
        animated = world.getAspectSubscriptionManager().get(Aspect.all(Animation.class));
        machineSystem = world.getSystem(MachineSystem.class);
        tallies = world.getSystem(TallySystem.class);
        Simulation simulation = world.getSystem(Simulation.class);
        simulation.presents(this);
        simulation.addRestoreListener(restore -> processSystem());
    }

    @Override
    protected void processSystem() {
        IntBag all = animated.getEntities();
        for (int i = 0; i < all.size(); i++) {
            if (animations.has(all.get(i))) {
                animate(all.get(i));
            }
        }
    }

    private void embodyResource(int entity) {
        colliders.get(entity).radius = Resource.RADIUS;
    }

    private void embodyFixture(int entity) {
        Shape shape = fixtures.get(entity).drawn.shape();
        Point centre = shape.centre();
        positions.get(entity).x = centre.x();
        positions.get(entity).y = centre.y();
        colliders.get(entity).cover(shape);
    }

    private void dressFixture(int entity) {
        ObjectPlan plan = fixtures.get(entity).plan();
        Render render = renders.get(entity);
        render.colour = Palette.of(plan.part());
        render.label = plan.name();
        render.part = plan.part();
    }

    private void dressResource(int entity) {
        Render render = renders.get(entity);
        render.label = tallies.read((int) flights.cargo(entity)).name;
        render.colour = Palette.of(render.label);
    }

    private void animate(int entity) {
        Animation animation = animations.get(entity);
        animation.clip = machines.get(entity).state;
        animation.progress = machineSystem.progress(entity);
    }
}
