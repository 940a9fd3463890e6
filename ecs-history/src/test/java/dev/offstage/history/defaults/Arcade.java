package dev.offstage.history.defaults;

import com.artemis.ArtemisPlugin;
import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.Entity;
import com.artemis.PooledComponent;
import com.artemis.SystemInvocationStrategy;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.annotations.EntityId;
import com.artemis.annotations.Transient;
import com.artemis.annotations.Wire;
import com.artemis.link.EntityLinkManager;
import com.artemis.link.LinkAdapter;
import com.artemis.managers.TagManager;
import com.artemis.systems.IntervalSystem;
import com.artemis.systems.IteratingSystem;
import com.artemis.utils.IntBag;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.audio.Sound;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.Animation;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.math.Interpolation;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.Box2D;
import com.badlogic.gdx.physics.box2d.PolygonShape;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.GdxNativesLoader;
import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.PooledLinkedList;
import com.badlogic.gdx.utils.SortedIntList;
import java.awt.Color;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import net.mostlyoriginal.api.SingletonPlugin.SingletonValidationSystem;
import net.mostlyoriginal.api.system.camera.CameraSystem;

/** A libGDX game with the habits of real ones. It imports nothing of Offstage's, and is only handed some plugins. */
@SuppressWarnings({"ReferenceEquality", "StaticAssignmentInConstructor"})
public final class Arcade {
    /** The game's files, on an OpenGL and speakers that do nothing. */
    static final class Assets extends AssetManager {
        final Texture page;
        final TextureAtlas atlas = new TextureAtlas();

        Assets() {
            GdxNativesLoader.load();
            Box2D.init();
            Gdx.gl = idle(GL20.class);
            Gdx.gl20 = Gdx.gl;
            Gdx.graphics = idle(Graphics.class);
            page = texture();
            atlas.addRegion("walk", page, 0, 0, 4, 4).index = 0;
            atlas.addRegion("walk", page, 4, 0, 4, 4).index = 1;
            addAsset("page.png", Texture.class, page);
            addAsset("pack.atlas", TextureAtlas.class, atlas);
            addAsset(
                    "text.fnt",
                    BitmapFont.class,
                    new BitmapFont(new BitmapFont.BitmapFontData(), new TextureRegion(page), false));
            addAsset("level.tmx", TiledMap.class, new TiledMap());
            addAsset("pop.ogg", Sound.class, idle(Sound.class));
        }

        static Texture texture() {
            return new Texture(new Pixmap(16, 16, Pixmap.Format.RGBA8888));
        }

        private static <T> T idle(Class<T> type) {
            return type.cast(Proxy.newProxyInstance(
                    type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                        Class<?> result = method.getReturnType();
                        if (method.getName().equals("equals")) {
                            return proxy == arguments[0];
                        }
                        return result.isPrimitive() && result != void.class
                                ? java.lang.reflect.Array.get(java.lang.reflect.Array.newInstance(result, 1), 0)
                                : null;
                    }));
        }
    }

    public static class Place extends Component {
        final Vector2 at = new Vector2();
    }

    /** Follows a place by its very vector. */
    public static class Follower extends Component {
        Vector2 target;
    }

    public static class Look extends Component {
        Animation<TextureAtlas.AtlasRegion> walk;
        TextureRegion shadow;
        Color tint;
        Sound cry;
        float age;
    }

    public static class Monster extends PooledComponent {
        Grid grid;
        Vector2 heading;
        int health;
        transient int cooldown;

        @Override
        protected void reset() {
            cooldown = 0;
        }
    }

    /** Every monster has the very same instance. */
    public static class Clan extends Component {
        int losses;
    }

    @Transient
    public static class Burning extends Component {
        int ticks = 9;
    }

    public static class Medal extends Component {
        int rank;
    }

    public static class Loot extends Component {
        int worth;
    }

    public static class Schedule extends Component {
        final Array<Operation> running = new Array<>();
    }

    public static class Ship extends Component {
        Body body;
    }

    /** The one component that systems keep. */
    public static class Level extends Component {
        TiledMap map;
        BitmapFont font;
        final Bag kills = new Bag();
        final SortedIntList<String> agenda = new SortedIntList<>();
        final PooledLinkedList<String> news = new PooledLinkedList<>(8);
    }

    /** Keeps its content in transient fields, as Guava's collections do. */
    static final class Bag implements Serializable {
        private static final long serialVersionUID = 1;
        private transient int[] counts = new int[4];

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.writeObject(counts);
        }
    }

    static final class Grid {
        final int[][] occupants = new int[64][64];
    }

    /** A pooled tween, which ends by giving its entity a component. */
    static final class Operation {
        transient Pool<Operation> pool;
        ComponentMapper<Place> places;
        Interpolation curve;
        Operation next;
        Medal gift;
        float progress;
    }

    static final class Finder {
        final Texture mask = Assets.texture();
        final int step = 2;
    }

    static final class Spawner extends IntervalSystem {
        static int level;
        final Grid grid = new Grid();
        final Clan clan = new Clan();
        final Pool<Vector2> vectors = new Pool<>() {
            @Override
            protected Vector2 newObject() {
                return new Vector2();
            }
        };
        private final Pool<Operation> operations = new Pool<>() {
            @Override
            protected Operation newObject() {
                return new Operation();
            }
        };
        private final Supplier<Assets> assets;
        private ComponentMapper<Place> places;

        @Wire
        private Random luck;

        Spawner(Supplier<Assets> assets) {
            super(Aspect.all(Monster.class), 0.05f);
            this.assets = assets;
            level = 1;
        }

        @Override
        protected void processSystem() {
            Entity entity = world.createEntity();
            Monster monster = entity.edit().create(Monster.class);
            monster.grid = grid;
            monster.health = 5 + luck.nextInt(20) + level;
            monster.heading = vectors.obtain().set(MathUtils.random(), 1);
            entity.edit().add(clan).create(Place.class).at.set(MathUtils.random(40), 0);
            Look look = entity.edit().create(Look.class);
            look.walk = new Animation<>(0.1f, assets.get().atlas.findRegions("walk"));
            look.walk.getKeyFrames()[1].flip(luck.nextBoolean(), false);
            look.shadow = new TextureRegion(assets.get().atlas.findRegion("walk"));
            look.tint = new Color(luck.nextInt(256), 0, 0);
            look.cry = assets.get().get("pop.ogg");
            Operation first = operation(Interpolation.bounce);
            first.next = operation(Interpolation.pow2Out);
            first.next.gift = new Medal();
            entity.edit().create(Schedule.class).running.add(first);
            level += MathUtils.randomBoolean(0.2f) ? 1 : 0;
        }

        private Operation operation(Interpolation curve) {
            Operation operation = operations.obtain();
            operation.pool = operations;
            operation.places = places;
            operation.curve = curve;
            operation.progress = 0;
            operation.next = null;
            operation.gift = null;
            return operation;
        }
    }

    static final class Scheduler extends IteratingSystem {
        private ComponentMapper<Schedule> schedules;

        Scheduler() {
            super(Aspect.all(Schedule.class));
        }

        @Override
        protected void process(int entity) {
            Array<Operation> running = schedules.get(entity).running;
            if (running.isEmpty()) {
                return;
            }
            Operation operation = running.peek();
            operation.progress += 8 * world.delta;
            operation.places.get(entity).at.y += operation.curve.apply(Math.min(1, operation.progress));
            if (operation.progress >= 1) {
                running.pop();
                if (operation.next != null) {
                    running.add(operation.next);
                } else {
                    world.edit(entity).add(operation.gift);
                }
                if (operation.pool != null) {
                    operation.pool.free(operation);
                }
            }
        }
    }

    static final class Combat extends IteratingSystem {
        final Queue<String> fromTheServer = new ConcurrentLinkedQueue<>();
        private final Supplier<Assets> assets;
        Level level;
        Entity boss;
        int score;
        private Follower follower;
        private boolean initialized;
        private Finder finder;
        private OrthographicCamera scope;

        @Wire
        private Random luck;

        private ComponentMapper<Monster> monsters;
        private ComponentMapper<Place> places;
        private ComponentMapper<Burning> burning;
        private Spawner spawner;
        private TagManager tags;

        Combat(Supplier<Assets> assets) {
            super(Aspect.all(Monster.class));
            this.assets = assets;
        }

        @Override
        protected void initialize() {
            level = world.edit(world.create()).create(Level.class);
            level.map = assets.get().get("level.tmx");
            level.font = assets.get().get("text.fnt");
            follower = world.edit(world.create()).create(Follower.class);
        }

        @Override
        protected void begin() {
            if (!initialized) {
                initialized = true;
                finder = new Finder();
            }
            if (scope == null) {
                scope = new OrthographicCamera();
            }
            scope.zoom += 0.01f;
        }

        @Override
        protected void process(int entity) {
            Monster monster = monsters.get(entity);
            Vector2 at = places.get(entity).at.add(monster.heading);
            monster.grid.occupants[(int) at.x % 64][(int) at.y % 64] = entity;
            if (--monster.cooldown < 0) {
                monster.cooldown = 3;
                monster.health -= finder.step + luck.nextInt(2);
            }
            if (boss == null) {
                boss = world.getEntity(entity);
                tags.register("boss", boss);
                follower.target = at;
                burning.create(entity);
            }
            if (burning.has(entity) && --burning.get(entity).ticks > 0) {
                monster.health--;
            }
            if (monster.health <= 0) {
                kill(entity, monster);
            }
        }

        private void kill(int entity, Monster monster) {
            score += Spawner.level
                    + (int) (scope.zoom + follower.target.y)
                    + (int) world.getSystem(CameraSystem.class).camera.position.x;
            spawner.clan.losses++;
            spawner.vectors.free(monster.heading);
            level.kills.counts[score % 4]++;
            if (level.agenda.size() > 3) {
                level.agenda.clear();
                level.news.clear();
            }
            level.agenda.insert(score % 17, "avenge " + entity);
            level.news.add("score " + score);
            level.news.iter();
            score += level.news.next().length();
            boss = boss.getId() == entity ? null : boss;
            world.getSystem(Thruster.class).setEnabled(score % 3 != 0);
            world.delete(entity);
        }
    }

    /** Its callback is a game event. */
    static final class Drops extends IteratingSystem {
        int dropped;

        Drops() {
            super(Aspect.all(Monster.class));
        }

        @Override
        protected void removed(int entity) {
            world.edit(world.create()).create(Loot.class).worth = MathUtils.random(100) + dropped++;
        }

        @Override
        protected void process(int entity) {}
    }

    static final class Physics extends BaseSystem {
        final com.badlogic.gdx.physics.box2d.World space =
                new com.badlogic.gdx.physics.box2d.World(new Vector2(), false);

        @Override
        protected void processSystem() {
            space.step(world.delta, 6, 2);
        }

        @Override
        protected void dispose() {
            space.dispose();
        }
    }

    /** It comes after the physics, so its force waits for the next step. The ship's velocity lives only in its body. */
    static final class Thruster extends IteratingSystem {
        Body ship;
        private Physics physics;
        private ComponentMapper<Ship> ships;

        Thruster() {
            super(Aspect.all(Ship.class));
        }

        @Override
        protected void initialize() {
            BodyDef definition = new BodyDef();
            definition.type = BodyDef.BodyType.DynamicBody;
            ship = physics.space.createBody(definition);
            PolygonShape wire = new PolygonShape();
            wire.setAsBox(5, 0.001f);
            ship.createFixture(wire, 1);
            wire.dispose();
            ships.create(world.create()).body = ship;
        }

        @Override
        protected void process(int entity) {
            ship.applyForceToCenter(MathUtils.random(-1f, 1f), 0, true);
        }

        @Override
        protected void removed(int entity) {
            physics.space.destroyBody(ship);
        }
    }

    interface Agent {
        void draw(int entity);
    }

    /** Its callbacks keep a batch of jobs right, and it changes state as it draws. */
    static final class Renderer extends IteratingSystem {
        record Job(int entity, Agent agent) {}

        final List<Job> jobs = new ArrayList<>();
        private ComponentMapper<Look> looks;
        private Agent agent;

        Renderer() {
            super(Aspect.all(Look.class));
        }

        @Override
        protected void initialize() {
            agent = new Agent() {
                @Override
                public void draw(int entity) {
                    looks.get(entity).age += world.delta;
                }
            };
        }

        @Override
        protected void inserted(int entity) {
            jobs.add(new Job(entity, agent));
        }

        @Override
        protected void removed(int entity) {
            jobs.removeIf(job -> job.entity == entity && job.agent == agent);
        }

        @Override
        protected void end() {
            jobs.forEach(job -> job.agent.draw(job.entity));
        }

        @Override
        protected void process(int entity) {}
    }

    /** Lets go of the boss when that dies. */
    public static class Hunter extends Component {
        @EntityId
        public int prey = -1;

        int trophies;
    }

    static final class Hunting extends IteratingSystem {
        int hunted;
        private ComponentMapper<Hunter> hunters;
        private Combat combat;

        Hunting() {
            super(Aspect.all(Hunter.class));
        }

        @Override
        protected void initialize() {
            world.getSystem(EntityLinkManager.class).register(Hunter.class, new LinkAdapter() {
                @Override
                public void onTargetDead(int hunter, int prey) {
                    hunters.get(hunter).trophies++;
                }
            });
            hunters.create(world.create());
        }

        @Override
        protected void process(int entity) {
            Hunter hunter = hunters.get(entity);
            if (hunter.prey == -1 && combat.boss != null) {
                hunter.prey = combat.boss.getId();
            }
            hunted = hunter.trophies;
        }
    }

    /** Runs the renderer last, whatever the order of the systems. */
    static final class DrawLast extends SystemInvocationStrategy {
        @Override
        protected void process() {
            for (boolean drawing : new boolean[] {false, true}) {
                for (int i = 0; i < systems.size(); i++) {
                    if (!disabled.get(i) && systems.get(i) instanceof Renderer == drawing) {
                        updateEntityStates();
                        systems.get(i).process();
                    }
                }
            }
            updateEntityStates();
        }
    }

    final World world;

    Arcade(long seed, Assets assets, ArtemisPlugin... plugins) {
        MathUtils.random.setSeed(seed);
        SingletonValidationSystem strict = new SingletonValidationSystem(Level.class);
        WorldConfiguration configuration = new WorldConfigurationBuilder()
                .with(plugins)
                .register(new DrawLast())
                .with(new EntityLinkManager(), new Renderer())
                .with(new TagManager(), strict, new CameraSystem(), new Spawner(() -> assets), new Scheduler())
                .with(new Combat(() -> assets), new Drops(), new Physics(), new Thruster(), new Hunting())
                .build();
        world = new World(configuration.register(new Random(seed)));
        frame(0);
        strict.guard();
    }

    /** Runs the frame of this number, at 30 to 144 Hz. */
    void frame(long number) {
        world.setDelta(1f / (30 + number * 37 % 115));
        world.process();
    }

    /** Everything that a player could see. */
    String observe() {
        Combat combat = world.getSystem(Combat.class);
        Spawner spawner = world.getSystem(Spawner.class);
        Body ship = world.getSystem(Thruster.class).ship;
        StringBuilder text = new StringBuilder()
                .append(Arrays.asList(
                        combat.score, Spawner.level, combat.boss, spawner.clan.losses, combat.follower.target))
                .append(List.of(
                        ship.getPosition(),
                        ship.getLinearVelocity(),
                        world.getSystem(Physics.class).space.getBodyCount()))
                .append(List.of(world.getSystem(Hunting.class).hunted))
                .append(Arrays.deepHashCode(spawner.grid.occupants))
                .append(Arrays.toString(combat.level.kills.counts))
                .append(world.getSystem(Renderer.class).jobs.size());
        combat.level.agenda.forEach(node -> text.append(node.value));
        text.append(combat.level.news.size());
        IntBag all = world.getAspectSubscriptionManager()
                .get(Aspect.one(Monster.class, Loot.class))
                .getEntities();
        for (int i = 0; i < all.size(); i++) {
            Entity entity = world.getEntity(all.get(i));
            Monster monster = entity.getComponent(Monster.class);
            Look look = entity.getComponent(Look.class);
            text.append(' ')
                    .append(entity.getId())
                    .append(
                            monster == null
                                    ? entity.getComponent(Loot.class).worth
                                    : List.of(
                                            monster.health,
                                            monster.heading,
                                            monster.grid == spawner.grid,
                                            entity.getComponent(Place.class).at,
                                            entity.getComponent(Clan.class) == spawner.clan,
                                            entity.getComponent(Medal.class) != null,
                                            look.walk.getKeyFrames()[1].isFlipX(),
                                            look.shadow.getTexture() == look.walk.getKeyFrames()[0].getTexture(),
                                            look.tint,
                                            look.age));
        }
        return text.toString();
    }
}
