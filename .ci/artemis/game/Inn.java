package game;

import static com.artemis.E.E;

import com.artemis.Aspect;
import com.artemis.PooledComponent;
import com.artemis.SuperMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.link.EntityLinkManager;
import com.artemis.systems.IteratingSystem;
import components.Room;
import dev.offstage.core.Alarm;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;

/** A woven game on the fluid API. Two of its worlds, run in turn and rewound, must end as one does that runs alone. */
public class Inn extends IteratingSystem {
    private Simulation simulation;
    private Alarm rebuild;

    public Inn() {
        super(Aspect.all(Room.class));
    }

    @Override
    protected void initialize() {
        rebuild = simulation.alarm("rebuild", old -> {
            int room = E().roomGuests(E(old).roomGuests() + 100).roomNext(old).id();
            rebuild.set(room, simulation.tick() + 3);
            E(old).deleteFromWorld();
        });
        rebuild.set(E().room().id(), 3);
    }

    @Override
    protected void inserted(int room) {
        require(!simulation.isRestoring() || E(room).entity().getWorld() == world, "A rewind's E(id) went astray.");
    }

    @Override
    protected void process(int room) {
        E(room).getRoom().guests++;
    }

    public static void main(String[] arguments) {
        require(PooledComponent.class.isAssignableFrom(Room.class), "The weaver has not run.");
        World alone = build();
        run(20, alone);
        World first = build();
        World second = build();
        run(20, first, second);
        first.getSystem(Timeline.class).seek(7);
        second.getSystem(Timeline.class).seek(7);
        run(13, first, second);
        require(digest(first) == digest(alone) && digest(second) == digest(alone), "The worlds differ.");
        System.out.println("Generated and woven: two worlds, rewound, end as one does alone.");
    }

    private static World build() {
        return new World(new WorldConfigurationBuilder()
                .with(new SuperMapper(), new EntityLinkManager(), new Inn())
                .with(Fidelity.builder().motion(new Ballistics()).build(), new History())
                .build());
    }

    private static void run(int ticks, World... worlds) {
        for (int tick = 0; tick < ticks; tick++) {
            for (World world : worlds) {
                world.process();
                world.getSystem(Timeline.class).record();
            }
        }
    }

    private static long digest(World world) {
        return world.getSystem(Simulation.class).digest();
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new AssertionError(otherwise);
        }
    }
}
