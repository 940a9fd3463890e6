package dev.offstage.core.internal;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.annotations.SkipWire;
import dev.offstage.core.internal.artemis.AfterInitialize;
import dev.offstage.core.internal.artemis.FluidEntities;
import dev.offstage.core.internal.artemis.Managers;
import dev.offstage.core.internal.artemis.SystemList;
import dev.offstage.core.internal.classes.FinalStatics;
import dev.offstage.core.internal.image.RestoreListeners.Author;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.input.Resimulation;
import dev.offstage.core.internal.inspect.PartIndex;
import dev.offstage.core.internal.shape.Refills;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.UndeclaredState;
import dev.offstage.core.internal.tick.IdleTicks;
import dev.offstage.core.internal.tick.Passive;
import dev.offstage.core.internal.tick.ReadAhead;
import dev.offstage.core.internal.trace.Trace;
import dev.offstage.core.internal.types.CodedNames;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.core.internal.world.RunningTotals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Builds one world's internal parts, and is a system so that the other Offstage modules can find them. */
@SkipWire
@Passive
public final class Kernel extends BaseSystem {
    private final int outsideEntities;
    private final boolean checkMarks;
    private final boolean plainReflection;
    private final Activity activity = new Activity();
    private final Trace trace = new Trace();
    private final RunningTotals totals = new RunningTotals();
    private final Map<Object, Object> attachments = new HashMap<>();
    private final List<CodedNames> codedNames = new ArrayList<>();
    private long initialEntities;
    private Entities entities;
    private StateEngine engine;
    private InputLog input;
    private Resimulation resimulation;
    private IdleTicks idleTicks;
    private PartIndex parts;
    private ReadAhead readAhead;

    public Kernel(int outsideEntities, boolean checkMarks, boolean plainReflection) {
        this.outsideEntities = outsideEntities;
        this.checkMarks = checkMarks;
        this.plainReflection = plainReflection;
    }

    /** Whether core has been added to a configuration already. */
    public static boolean isIn(WorldConfiguration configuration) {
        return SystemList.hasSystem(configuration, Kernel.class);
    }

    @Override
    protected void setWorld(World world) {
        super.setWorld(world);
        entities = new Entities(world, activity, outsideEntities);
        engine = new StateEngine(
                entities,
                activity,
                new Model(world, entities.allocator(), entities::isAlive, plainReflection),
                checkMarks);
        idleTicks = new IdleTicks(entities);
        readAhead = new ReadAhead(world, entities.allocator());
        input = new InputLog(entities, activity, totals, idleTicks, trace, engine.model());
        resimulation = new Resimulation(entities, activity, engine, input, idleTicks);
        parts = new PartIndex(engine.model());
        engine.onReplaced(input::jumped);
        Refills refills = engine.model().refills();
        engine.listeners().add(Author.CORE, refills::beginRestore, outcome -> refills.endRestore());
        UndeclaredState undeclared = engine.model().tracking().undeclared();
        undeclared
                .staticObjects()
                .beforeInitialize(
                        FinalStatics.ofData(engine.model(), undeclared.systems()),
                        FinalStatics.ofScratch(engine.model(), undeclared.systems()));
        undeclared.afterInitialize(
                () -> initialEntities = entities.allocator().main().counter().next() - 1);
        AfterInitialize.run(
                world, () -> undeclared.initialized(FinalStatics::ofState, FinalStatics.spelledOut(engine.model())));
    }

    @Override
    protected void initialize() {
        // These have no turn to take, and Artemis flushes before each system that is enabled.
        for (BaseSystem system : List.of(
                this, world.getEntityManager(), world.getComponentManager(), world.getAspectSubscriptionManager())) {
            system.setEnabled(false);
        }
        entities.subscriptions().adopt();
        FluidEntities.selector(world).ifPresent(activity::onEntry);
        Managers.of(world, entities.allocator()).forEach(engine.model().tracking()::trackArtemis);
    }

    @Override
    protected boolean checkProcessing() {
        return false;
    }

    @Override
    protected void processSystem() {}

    public Activity activity() {
        return activity;
    }

    public Trace trace() {
        return trace;
    }

    public PartIndex parts() {
        return parts;
    }

    public RunningTotals totals() {
        return totals;
    }

    public Entities entities() {
        return entities;
    }

    public IdleTicks idleTicks() {
        return idleTicks;
    }

    public ReadAhead readAhead() {
        return readAhead;
    }

    public InputLog input() {
        return input;
    }

    public Resimulation resimulation() {
        return resimulation;
    }

    /** What another module keeps for as long as the world lives. It is made when its key is first asked for. */
    public <T> T attachment(Object key, Class<T> type, Supplier<T> make) {
        return type.cast(attachments.computeIfAbsent(key, unused -> make.get()));
    }

    public StateEngine engine() {
        return engine;
    }

    /** How many entities the systems made in {@code initialize()}. They have the first stable ids. */
    public long initialEntities() {
        return initialEntities;
    }

    /** The sorts of named things whose codes are in logical state. A module adds its own. */
    public List<CodedNames> codedNames() {
        return codedNames;
    }
}
