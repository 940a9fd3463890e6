package dev.offstage.history.messy;

import com.artemis.Aspect;
import com.artemis.ComponentMapper;
import com.artemis.Entity;
import com.artemis.EntityEdit;
import com.artemis.EntitySystem;
import com.artemis.SystemInvocationStrategy;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.annotations.Wire;
import com.artemis.link.EntityLinkManager;
import com.artemis.link.LinkAdapter;
import com.artemis.managers.GroupManager;
import com.artemis.managers.TagManager;
import com.artemis.systems.DelayedIteratingSystem;
import com.artemis.systems.IntervalSystem;
import com.artemis.systems.IteratingSystem;
import com.artemis.utils.ImmutableBag;
import com.artemis.utils.IntBag;
import com.badlogic.gdx.math.Interpolation;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Pool;
import dev.offstage.core.Core;
import dev.offstage.core.StateModel;
import dev.offstage.core.state.Foreign;
import dev.offstage.history.History;
import dev.offstage.history.messy.Parts.Anim;
import dev.offstage.history.messy.Parts.Breed;
import dev.offstage.history.messy.Parts.Burning;
import dev.offstage.history.messy.Parts.Clan;
import dev.offstage.history.messy.Parts.Grid;
import dev.offstage.history.messy.Parts.Handle;
import dev.offstage.history.messy.Parts.Hunts;
import dev.offstage.history.messy.Parts.Ledger;
import dev.offstage.history.messy.Parts.Loot;
import dev.offstage.history.messy.Parts.Medal;
import dev.offstage.history.messy.Parts.Monster;
import dev.offstage.history.messy.Parts.Player;
import dev.offstage.history.messy.Parts.Schedule;
import dev.offstage.history.messy.Parts.Stances;
import dev.offstage.history.messy.Parts.Tween;
import dev.offstage.history.preset.GdxPreset;
import java.awt.Color;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/** A game with the habits of real ones, written without rewind in mind. Five calls add it: one names the
 * renderer, one is a preset, and three are in {@link #describe}. */
final class Dungeon {
    static final List<Breed> BREEDS = List.of(new Breed("rat", 3), new Breed("ogre", 9));

    final Grid grid = new Grid();
    final Spawner spawner = new Spawner(grid);
    final Combat combat = new Combat();
    final Drops drops = new Drops();
    final Renderer renderer = new Renderer();
    final World world;

    Dungeon(History.Builder history, boolean ownStrategy, boolean trackSystems) {
        resetGlobals();
        WorldConfigurationBuilder builder = new WorldConfigurationBuilder()
                .with(new TagManager(), new GroupManager(), new EntityLinkManager())
                .with(spawner, combat, new Fire(), drops, renderer)
                .with(history.presentation(Renderer.class).build())
                .with(Core.builder()
                        .state(GdxPreset.random())
                        .state(state -> describe(state, trackSystems))
                        .build());
        WorldConfiguration configuration = (ownStrategy ? builder.register(new LogicFirst()) : builder).build();
        world = new World(configuration.register(new Random(4)));
    }

    private static void resetGlobals() {
        MathUtils.random.setSeed(9);
        Spawner.level = 1;
    }

    private static void describe(StateModel state, boolean trackSystems) {
        state.shared(Breed.class, breed -> breed.name, name -> BREEDS.get(name.equals("rat") ? 0 : 1))
                .foreign(Handle.class, new Handles());
        if (trackSystems) {
            state.trackSystems(Renderer.class, Drops.class);
        }
    }

    static final class Handles implements Foreign<Handle, Float> {
        @Override
        public Float capture(Handle handle) {
            return handle.speed;
        }

        @Override
        public void apply(Handle handle, Float speed) {
            handle.speed = speed;
        }

        @Override
        public Handle create(int entity, Float speed) {
            Handle handle = new Handle();
            apply(handle, speed);
            return handle;
        }

        @Override
        public void release(Handle handle) {}
    }

    /** Runs the renderer last, and flushes less often than Artemis would. */
    static final class LogicFirst extends SystemInvocationStrategy {
        @Override
        protected void process() {
            for (boolean drawing : new boolean[] {false, true}) {
                for (int i = 0; i < systems.size(); i++) {
                    if (systems.get(i) instanceof Renderer == drawing) {
                        systems.get(i).process();
                        updateEntityStates();
                    }
                }
            }
        }
    }

    static final class Spawner extends IntervalSystem {
        static int level;

        private final Grid grid;
        private final Pool<Tween> tweens = new Pool<>() {
            @Override
            protected Tween newObject() {
                return new Tween();
            }
        };
        /** Every ogre has this very instance. */
        private final Clan ogres = new Clan();

        @Wire
        private Random luck;

        private ComponentMapper<Monster> monsters;
        private GroupManager groups;

        Spawner(Grid grid) {
            super(Aspect.all(Monster.class), 0.05f);
            this.grid = grid;
        }

        @Override
        protected void processSystem() {
            EntityEdit edit = world.edit(world.create());
            Monster monster = edit.create(Monster.class);
            monster.breed = BREEDS.get(MathUtils.random(1));
            monster.grid = grid;
            edit.create(Anim.class).tint = new Color(luck.nextInt(256), 0, 0);
            if (monster.breed == BREEDS.get(1)) {
                edit.add(ogres);
            }
            Tween tween = tween(Interpolation.bounce);
            tween.then.add(tween(Interpolation.pow2Out));
            tween.gift = luck.nextBoolean() ? new Medal() : null;
            edit.create(Schedule.class).running.add(tween);
            IntBag others = subscription.getEntities();
            edit.create(Hunts.class).prey = others.isEmpty() ? -1 : others.get(MathUtils.random(others.size() - 1));
            groups.add(world.getEntity(edit.getEntityId()), monster.breed.name);
            groups.add(world.getEntity(edit.getEntityId()), "wave " + level);
            level += MathUtils.randomBoolean(0.1f) ? 1 : 0;
        }

        private Tween tween(Interpolation curve) {
            Tween tween = tweens.obtain();
            tween.pool = tweens;
            tween.monsters = monsters;
            tween.curve = curve;
            tween.push.set(MathUtils.random(), 1);
            return tween;
        }

        @Override
        protected void inserted(int entity) {
            Monster monster = monsters.get(entity);
            monster.hurt(-monster.breed.toughness - MathUtils.random(level));
            monster.grid.occupants[entity % 4][level % 4] = entity;
        }
    }

    static final class Combat extends IteratingSystem {
        int score;
        float cooldown;
        Entity boss;
        /** The component of an entity that never dies. */
        Ledger ledger;

        int keeper;

        @Wire
        private Random luck;

        private ComponentMapper<Monster> monsters;
        private ComponentMapper<Schedule> schedules;
        private ComponentMapper<Hunts> hunts;
        private ComponentMapper<Player> players;
        private TagManager tags;
        private GroupManager groups;
        private EntityLinkManager links;

        Combat() {
            super(Aspect.all(Monster.class));
        }

        @Override
        protected void initialize() {
            links.register(Hunts.class, new Grudges());
            Entity player = world.createEntity();
            players.create(player).body = new Handle();
            tags.register("player", player);
            keeper = player.getId();
            ledger = player.edit().create(Ledger.class);
        }

        /** What the player's keys do. */
        void press(long tick) {
            players.get(tags.getEntity("player")).body.speed += (float) (tick % 5 - 2);
        }

        @Override
        protected void begin() {
            cooldown -= world.delta;
            ImmutableBag<Entity> ogres = groups.getEntities("ogre");
            if (cooldown < 0 && !ogres.isEmpty()) {
                cooldown = 0.1f;
                boss = ogres.get(score % ogres.size());
                tags.register("boss", boss);
                boss.edit().create(Burning.class);
            }
        }

        @Override
        protected void process(int entity) {
            Monster monster = monsters.get(entity);
            Array<Tween> running = schedules.get(entity).running;
            if (running.notEmpty() && running.peek().advance(entity, world.delta)) {
                if (running.peek().gift != null) {
                    world.edit(entity).add(running.peek().gift);
                }
                running.pop().release();
            }
            monster.at.x += players.get(tags.getEntity("player")).body.speed * world.delta;
            monster.mood += monster.grid.occupants[entity % 4][1] % 3 + (tags.getTag(entity) == null ? 0 : 1);
            int prey = hunts.get(entity).prey;
            if (prey >= 0
                    && monsters.has(prey)
                    && MathUtils.randomBoolean(0.3f)
                    && monsters.get(prey).hurt(1 + score % 2) <= 0) {
                score += groups.getGroups(world.getEntity(prey)).get(0).length();
                ledger.kills.merge(luck.nextInt(40), 1, Integer::sum);
                Clan clan = world.getMapper(Clan.class).get(prey);
                if (clan != null) {
                    clan.stance = ++clan.losses % 3 == 0 ? Stances.CALM : Stances.ANGRY;
                }
                world.delete(prey);
            }
        }
    }

    static final class Grudges extends LinkAdapter {
        private ComponentMapper<Monster> monsters;

        @Override
        public void onTargetDead(int source, int dead) {
            monsters.get(source).mood += 100;
        }
    }

    static final class Fire extends DelayedIteratingSystem {
        private ComponentMapper<Burning> burning;

        Fire() {
            super(Aspect.all(Burning.class));
        }

        @Override
        protected float getRemainingDelay(int entity) {
            return burning.get(entity).left;
        }

        @Override
        protected void processDelta(int entity, float delta) {
            burning.get(entity).left -= delta;
        }

        @Override
        protected void processExpired(int entity) {
            world.delete(entity);
        }
    }

    /** Its {@code removed} is a game event: it drops loot. */
    static final class Drops extends EntitySystem {
        int heard;

        Drops() {
            super(Aspect.all(Monster.class));
        }

        @Override
        public void removed(Entity dead) {
            heard++;
            Loot loot = world.createEntity().edit().create(Loot.class);
            loot.worth = MathUtils.random(100);
            loot.world = world;
        }

        @Override
        protected void processSystem() {
            for (Entity monster : getEntities()) {
                monster.getComponent(Monster.class).mood++;
            }
        }
    }

    /** Its callbacks keep a render batch right, and it changes state as it draws. */
    static final class Renderer extends IteratingSystem {
        final Set<Integer> batch = new TreeSet<>();
        int frames;

        private ComponentMapper<Anim> anims;

        Renderer() {
            super(Aspect.all(Anim.class));
        }

        @Override
        protected void inserted(int entity) {
            batch.add(entity);
        }

        @Override
        protected void removed(int entity) {
            batch.remove(entity);
        }

        @Override
        protected void begin() {
            frames++;
        }

        @Override
        protected void process(int entity) {
            anims.get(entity).age += world.delta + MathUtils.random(0.001f);
        }
    }

    /** Everything that a player could see, read without the state model. */
    @SuppressWarnings("ReferenceEquality")
    String observe() {
        StringBuilder text = new StringBuilder(combat.score + " " + Spawner.level + " " + combat.boss + renderer.batch);
        text.append(Arrays.deepToString(grid.occupants))
                .append(world.getSystem(TagManager.class).getEntity("boss"))
                .append(List.of(combat.ledger.kills, combat.ledger.total.getAsInt(), spawner.ogres.losses))
                .append(spawner.ogres.stance == Stances.CALM);
        IntBag all = world.getAspectSubscriptionManager().get(Aspect.all()).getEntities();
        for (int i = 0; i < all.size(); i++) {
            Entity entity = world.getEntity(all.get(i));
            Monster monster = entity.getComponent(Monster.class);
            Loot loot = entity.getComponent(Loot.class);
            text.append('\n').append(entity.getId()).append(loot == null ? "" : " loot " + loot.worth);
            if (monster != null) {
                text.append(List.of(
                        monster.at,
                        monster.health(),
                        monster.mood,
                        monster.grid == grid,
                        entity.getComponent(Clan.class) == spawner.ogres,
                        entity.getComponent(Medal.class) != null,
                        entity.getComponent(Anim.class).tint,
                        BREEDS.indexOf(monster.breed),
                        entity.getComponent(Anim.class).age,
                        entity.getComponent(Hunts.class).prey));
                ImmutableBag<String> groups =
                        world.getSystem(GroupManager.class).getGroups(entity);
                text.append(groups.get(0)).append(groups.get(1));
            }
        }
        return text.toString();
    }
}
