package dev.offstage.history.recovery;

import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.PooledComponent;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.annotations.DelayedComponentRemoval;
import com.artemis.annotations.EntityId;
import com.artemis.link.EntityLinkManager;
import com.artemis.link.LinkAdapter;
import com.artemis.managers.TagManager;
import com.artemis.utils.IntBag;
import dev.offstage.core.Alarm;
import dev.offstage.core.ChangeMarks;
import dev.offstage.core.Edit;
import dev.offstage.core.Phase;
import dev.offstage.core.Restore;
import dev.offstage.core.RestoreListener;
import dev.offstage.core.Simulation;
import dev.offstage.core.StateModel;
import dev.offstage.core.state.Derived;
import dev.offstage.core.state.Foreign;
import dev.offstage.core.state.Marked;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/**
 * A game that uses every kind of hook that core and history have, with a fuse that makes any one call of them throw. Its
 * play depends on its own state alone, and {@link #observe} reads derived state as well as logical.
 */
public final class Minefield {
    static final class Blast extends RuntimeException {
        Blast(String hook) {
            super(hook);
        }
    }

    public static class Mine extends Component {
        int charge;
        Cord cord;
    }

    @Marked
    public static class Counter extends Component {
        int count;
    }

    @DelayedComponentRemoval
    public static class Armed extends PooledComponent {
        @EntityId
        public int target = -1;

        @Override
        protected void reset() {
            target = -1;
        }
    }

    /** Made by a rebuild hook. */
    @Derived
    public static class Sprite extends Component {}

    /** Made by an {@code inserted} callback. */
    @Derived
    public static class Glow extends Component {}

    static final class Cord {
        int tension;
    }

    record Lay(int charge) implements Edit {
        @Override
        public void apply(World world) {
            world.getSystem(Rules.class).game.lay(charge);
        }
    }

    static final class Rules extends BaseSystem {
        private final Minefield game;

        Rules(Minefield game) {
            this.game = game;
        }

        @Override
        protected void processSystem() {
            game.play();
        }
    }

    /** Keeps an index by its callbacks, as a render batch does. */
    class Index extends BaseEntitySystem {
        final Set<Integer> members = new TreeSet<>();

        Index(Aspect.Builder aspect) {
            super(aspect);
        }

        @Override
        protected void inserted(int entity) {
            hook("inserted");
            members.add(entity);
        }

        @Override
        protected void removed(int entity) {
            members.remove(entity);
            hook("removed");
        }

        @Override
        protected void processSystem() {}
    }

    final class Lights extends Index {
        Lights() {
            super(Aspect.all(Mine.class));
        }

        @Override
        protected void inserted(int entity) {
            super.inserted(entity);
            world.getMapper(Glow.class).create(entity);
        }

        @Override
        protected void processSystem() {
            noise += random.nextInt(3);
            hook("presentation");
        }
    }

    final World world;
    final Simulation simulation;
    final Timeline timeline;
    /** The hooks that have thrown. */
    final Set<String> blasts = new TreeSet<>();

    private final Random random;
    private final List<Index> indices = List.of(
            new Lights(),
            new Index(Aspect.all(Mine.class)) {},
            new Index(Aspect.all(Armed.class)) {},
            new Index(Aspect.all(Mine.class).exclude(Armed.class)) {});
    private final TagManager tags = new TagManager();
    private final ComponentMapper<Mine> mines;
    private final ComponentMapper<Counter> counters;
    private final ComponentMapper<Armed> armed;
    private final ChangeMarks marks;
    private final Alarm timer;
    /** The mines with an even charge, which a restore listener keeps right. */
    private final Set<Integer> even = new TreeSet<>();

    private int score;
    private int noise;
    private String fuseOn = "";
    private int fuse;

    /** For one seed in three, history runs again. */
    Minefield(long seed) {
        History.Builder history = seed % 3 == 0 ? History.builder().runAgain(7) : History.builder();
        random = new Random(seed);
        world = new World(new WorldConfigurationBuilder()
                .with(new Rules(this), tags, new EntityLinkManager())
                .with(indices.toArray(BaseSystem[]::new))
                .with(history.presentation(Lights.class).build())
                .build());
        simulation = world.getSystem(Simulation.class);
        timeline = world.getSystem(Timeline.class);
        mines = world.getMapper(Mine.class);
        counters = world.getMapper(Counter.class);
        armed = world.getMapper(Armed.class);
        marks = simulation.marks(Counter.class);
        timer = simulation.alarm("timer", this::ring);
        describeState(simulation.state());
        addListeners();
        timeline.record();
    }

    private void describeState(StateModel state) {
        state.track("random", random)
                .track("noise", () -> noise, value -> noise = value)
                .track("score", () -> hook("getter") + score, value -> score = hook("setter") + value)
                .foreign(Cord.class, new Cords())
                .rebuild(Mine.class, entity -> world.getMapper(Sprite.class).create(hook("rebuild") + entity));
    }

    private void addListeners() {
        simulation.on(Phase.MOVEMENT, () -> hook("step"));
        simulation.afterTick(() -> hook("afterTick"));
        world.getSystem(EntityLinkManager.class).register(Armed.class, new LinkAdapter() {
            @Override
            public void onTargetDead(int source, int dead) {
                score += hook("link") + 1;
            }
        });
        simulation.addRestoreListener(new RestoreListener() {
            @Override
            public void beforeRestore() {
                hook("beforeRestore");
            }

            @Override
            public void afterRestore(Restore restore) {
                if (restore.isRebuild()) {
                    even.clear();
                }
                Arrays.stream(restore.deleted()).forEach(even::remove);
                hook("afterRestore");
                Arrays.stream(restore.changed()).forEach(Minefield.this::classify);
            }
        });
    }

    private final class Cords implements Foreign<Cord, Integer> {
        @Override
        public Integer capture(Cord cord) {
            return hook("capture") + cord.tension;
        }

        @Override
        public void apply(Cord cord, Integer tension) {
            cord.tension = hook("apply") + tension;
        }

        @Override
        public Cord create(int entity, Integer tension) {
            Cord cord = new Cord();
            cord.tension = hook("create") + tension;
            return cord;
        }

        @Override
        public void release(Cord cord) {
            hook("release");
        }
    }

    /** Has a hook throw on its {@code calls}th call from now, and then work again. */
    void lightFuse(String hook, int calls) {
        fuseOn = hook;
        fuse = calls;
    }

    void defuse() {
        fuseOn = "";
    }

    private int hook(String name) {
        if (name.equals(fuseOn) && --fuse == 0) {
            blasts.add(name);
            throw new Blast(name);
        }
        return 0;
    }

    private void lay(int charge) {
        int entity = world.create();
        Mine mine = mines.create(entity);
        hook("edit");
        mine.charge = charge;
        mine.cord = new Cord();
        counters.create(entity);
        world.getMapper(Sprite.class).create(entity);
        classify(entity);
        timer.set(entity, (simulation.tick() / 4 + 1 + charge % 3) * 4);
    }

    private void classify(int entity) {
        if (mines.has(entity) && mines.get(entity).charge % 2 == 0) {
            even.add(entity);
        } else {
            even.remove(entity);
        }
    }

    private void ring(int entity) {
        counters.get(entity).count++;
        hook("alarm");
        marks.mark(entity);
        timer.set(entity, simulation.tick() + 4);
    }

    private void play() {
        for (int i = random.nextInt(3); i > 0; i--) {
            simulation.edit(new Lay(random.nextInt(100)));
        }
        int[] living = indices.get(1).members.stream().mapToInt(id -> id).toArray();
        for (int entity : living) {
            mines.get(entity).cord.tension += counters.get(entity).count + (even.contains(entity) ? 1 : 0);
            hook("system");
            switch (random.nextInt(16)) {
                case 0 -> {
                    world.delete(entity);
                    even.remove(entity);
                }
                case 1, 2 -> armed.create(entity).target = living[random.nextInt(living.length)];
                case 3 -> armed.remove(entity);
                case 4 -> tags.register("newest", entity);
                case 5 -> {
                    mines.get(entity).charge++;
                    classify(entity);
                }
                default -> {}
            }
        }
    }

    String observe() {
        StringBuilder text = new StringBuilder();
        text.append(List.of(simulation.tick(), score, noise, even, tags.getEntityId("newest")));
        indices.forEach(index -> text.append('\n').append(index.members).append(index.getEntityIds()));
        IntBag all = world.getAspectSubscriptionManager().get(Aspect.all()).getEntities();
        for (int i = 0; i < all.size(); i++) {
            int entity = all.get(i);
            text.append('\n')
                    .append(List.of(
                            entity,
                            simulation.stableId(entity),
                            mines.get(entity).charge,
                            mines.get(entity).cord.tension,
                            counters.get(entity).count,
                            armed.has(entity) ? armed.get(entity).target : "safe",
                            timer.due(entity),
                            world.getMapper(Sprite.class).has(entity),
                            world.getMapper(Glow.class).has(entity)));
        }
        return text.toString();
    }
}
