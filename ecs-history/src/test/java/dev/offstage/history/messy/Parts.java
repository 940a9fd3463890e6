package dev.offstage.history.messy;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.PooledComponent;
import com.artemis.World;
import com.artemis.annotations.DelayedComponentRemoval;
import com.artemis.annotations.EntityId;
import com.artemis.annotations.Transient;
import com.badlogic.gdx.math.Interpolation;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Pool;
import dev.offstage.core.state.Shared;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntSupplier;

/** The components and objects of {@link Dungeon}, in the styles that real games use. */
public final class Parts {
    private Parts() {}

    public abstract static class Placed extends PooledComponent {
        public Vector2 at = new Vector2();
    }

    /** Pooled and a subclass. */
    public static class Monster extends Placed {
        public Breed breed;
        public Grid grid;
        public transient int mood;
        private int health;

        int hurt(int damage) {
            return health -= damage;
        }

        int health() {
            return health;
        }

        @Override
        protected void reset() {
            at.setZero();
            health = 0;
            mood = 0;
        }
    }

    @Transient
    public static class Burning extends Component {
        public float left = 0.3f;
    }

    @DelayedComponentRemoval
    public static class Loot extends Component {
        public int worth;
        public World world;
    }

    public static class Hunts extends Component {
        @EntityId
        public int prey = -1;
    }

    public static class Anim extends Component {
        public float age;
        public java.awt.Color tint;
    }

    public static class Schedule extends PooledComponent {
        public final Array<Tween> running = new Array<>();

        @Override
        protected void reset() {
            running.forEach(Tween::release);
            running.clear();
        }
    }

    /** A pooled tree of operations that refer to their pool, a mapper and an interpolation constant. */
    public static final class Tween {
        Pool<Tween> pool;
        ComponentMapper<Monster> monsters;
        Interpolation curve;
        final Array<Tween> then = new Array<>();
        final Vector2 push = new Vector2();
        float progress;
        /** Added to the entity when the tween is over. */
        Component gift;

        boolean advance(int entity, float delta) {
            if (progress < 1) {
                progress = Math.min(1, progress + 4 * delta);
                monsters.get(entity).at.mulAdd(push, curve.apply(progress));
            } else if (then.notEmpty() && then.peek().advance(entity, delta)) {
                then.pop().release();
            }
            return progress == 1 && then.isEmpty();
        }

        void release() {
            then.forEach(Tween::release);
            then.clear();
            progress = 0;
            gift = null;
            pool.free(this);
        }
    }

    /** One of these is referenced by every monster. */
    public static final class Grid {
        final int[][] occupants = new int[4][4];
    }

    @Shared
    public static final class Breed {
        final String name;
        final int toughness;

        Breed(String name, int toughness) {
            this.name = name;
            this.toughness = toughness;
        }
    }

    /** Stands for a physics engine's body: the player's velocity lives only here. */
    public static final class Handle {
        final Thread engine = Thread.currentThread();
        float speed;
    }

    public static class Player extends Component {
        public Handle body;
    }

    public static class Medal extends Component {
        public int rank = 1;
    }

    public static class Clan extends Component {
        public int losses;
        public Stance stance = Stances.CALM;
    }

    public record Stance(int temper) {}

    /** Compared by {@code ==}. */
    static final class Stances {
        static final Stance CALM = new Stance(0);
        static final Stance ANGRY = new Stance(5);

        private Stances() {}
    }

    public static class Ledger extends Component {
        public final Map<Integer, Integer> kills = new HashMap<>(64);
        public final IntSupplier total =
                () -> kills.values().stream().mapToInt(count -> count).sum();
    }
}
