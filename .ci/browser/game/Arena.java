import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.annotations.EntityId;
import dev.offstage.core.Edit;
import dev.offstage.core.Simulation;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.ReplayRecorder;
import dev.offstage.history.save.Saves;
import dev.offstage.inspector.Inspector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The game that the page is tried on: two fighters with markup for names, and a crowd. */
public final class Arena extends BaseSystem {
    private static final String MARKUP = "<img src=x onerror=\"document.title='run'\">";
    private static final Saves SAVES = Saves.builder("arena").build();

    public static final class Fighter extends Component {
        String name = "";
        int hp = 100;
        List<Integer> scars = new ArrayList<>();

        @EntityId
        int foe = -1;
    }

    public static final class Spectator extends Component {
        int seat;
    }

    record Strike(int damage, String cry) implements Edit {
        @Override
        public void apply(World world) {
            Fighter first = world.getSystem(Arena.class).first();
            first.hp -= damage;
            first.scars.add(damage);
        }
    }

    private Simulation simulation;
    private ComponentMapper<Fighter> fighters;

    @Override
    protected void initialize() {
        int one = world.create();
        int other = world.create();
        fighters.create(one).name = MARKUP;
        fighters.create(other).name = "Bea";
        fighters.get(one).foe = other;
    }

    private Fighter first() {
        return fighters.get(simulation.entity(1));
    }

    @Override
    protected void processSystem() {
        if (simulation.tick() % 50 == 0) {
            first().hp++;
        }
    }

    private static World build(History history) {
        return new World(new WorldConfigurationBuilder().with(history).with(new Arena()).build());
    }

    private static void play(World world, long until, int damage) {
        Simulation simulation = world.getSystem(Simulation.class);
        while (simulation.tick() < until) {
            if (simulation.tick() == 249) {
                simulation.input().submit(250, 1, new Strike(damage, MARKUP));
            }
            world.process();
            world.getSystem(Timeline.class).record();
        }
    }

    private static Path record(Path file, int damage) {
        World world = build(new History());
        try (ReplayRecorder recorder = ReplayRecorder.of(SAVES, world).start(file)) {
            play(world, 400, damage);
        }
        return file;
    }

    /** Takes {@code paused}, {@code crowd}, or {@code replays} and a folder. */
    public static void main(String[] arguments) throws InterruptedException {
        Inspector inspector = Inspector.builder().allowSeeking().build();
        if (arguments[0].equals("replays")) {
            Path left = record(Path.of(arguments[1], "ann.replay"), 30);
            inspector.compare(() -> build(new History()), SAVES, left, record(Path.of(arguments[1], "bo.replay"), 45));
            return;
        }
        World world = build(History.builder().keepTicks(300).keepBranches(true).build());
        Timeline timeline = world.getSystem(Timeline.class);
        if (arguments[0].equals("crowd")) {
            for (int seat = 0; seat < 100_000; seat++) {
                world.getMapper(Spectator.class).create(world.create()).seat = seat;
            }
            play(world, 3, 0);
        } else {
            play(world, 380, 45);
            timeline.seek(200);
            play(world, 320, 30);
            timeline.undoPoint("before the last round");
            play(world, 400, 30);
        }
        inspector.attach(world);
        while (true) {
            inspector.poll();
            Thread.sleep(16);
        }
    }
}
