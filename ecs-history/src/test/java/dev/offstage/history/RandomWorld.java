package dev.offstage.history;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.EntitySubscription;
import com.artemis.PooledComponent;
import com.artemis.annotations.DelayedComponentRemoval;
import com.artemis.utils.IntBag;
import dev.offstage.core.Alarm;
import dev.offstage.core.ChangeMarks;
import dev.offstage.core.Core;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.state.Marked;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/**
 * A game that creates, deletes and changes things at random, as a function of its own state alone. {@link #describe} is
 * a deep copy as text, written without the state model.
 */
public final class RandomWorld implements RecordedRun.Subject {
    public enum Kind {
        ROCK,
        PAPER,
        SCISSORS
    }

    public static class Numbers extends Component {
        boolean flag;
        byte tiny;
        short small;
        char letter;
        int whole;
        long large;
        float x;
        private double y;
        Kind kind;

        @Override
        public String toString() {
            return flag + " " + tiny + " " + small + " " + (int) letter + " " + whole + " " + large + " " + bits(x)
                    + " " + Double.doubleToRawLongBits(y) + " " + kind;
        }
    }

    public static class Vectors extends PooledComponent {
        final Vector3f fixed = new Vector3f();
        Vector3f swapped = new Vector3f();
        final IntBag bag = new IntBag(2);

        @Override
        protected void reset() {
            fixed.zero();
            swapped = swapped == null ? new Vector3f() : swapped.zero();
            bag.clear();
        }

        @Override
        public String toString() {
            return bits(fixed.x) + " " + bits(fixed.z) + " " + (swapped == null ? null : bits(swapped.y)) + " "
                    + Arrays.toString(Arrays.copyOf(bag.getData(), bag.size()));
        }
    }

    @DelayedComponentRemoval
    public static class Things extends Component {
        String name;
        int[] stock = new int[2];
        final Map<Integer, List<String>> notes = new HashMap<>();
        Object anything;

        @Override
        public String toString() {
            return name + Arrays.toString(stock) + notes + anything;
        }
    }

    @Marked
    public static class Counted extends Component {
        int count;

        @Override
        public String toString() {
            return "" + count;
        }
    }

    public static class Flag extends Component {
        @Override
        public String toString() {
            return "flag";
        }
    }

    /** More columns than a mask has bits. */
    public static class Wide extends Component {
        final Matrix4f a = new Matrix4f();
        final Matrix4f b = new Matrix4f();
        final Matrix4f c = new Matrix4f();
        final Matrix4f d = new Matrix4f();
        String label;

        @Override
        public String toString() {
            return bits(a.m00()) + " " + bits(d.m33()) + " " + bits(d.m32()) + " " + label;
        }
    }

    static final List<Class<? extends Component>> TYPES =
            List.of(Numbers.class, Vectors.class, Things.class, Counted.class, Flag.class, Wide.class);

    final Game game;
    private final Random random;
    private final int population;
    private final EntitySubscription all;
    private final EntitySubscription moving;
    private final ChangeMarks marks;
    private final Alarm alarm;
    private final IdAllocator allocator;

    RandomWorld(long seed, int population, Core.Builder core, History.Builder history) {
        game = new Game(core, history);
        this.population = population;
        random = new Random(seed);
        game.simulation.state().track("random", random);
        all = game.world.getAspectSubscriptionManager().get(Aspect.all());
        moving = game.world
                .getAspectSubscriptionManager()
                .get(Aspect.all(Numbers.class).exclude(Flag.class));
        marks = game.simulation.marks(Counted.class);
        alarm = game.simulation.alarm("change", this::change);
        allocator = game.world.getSystem(Kernel.class).entities().allocator();
        game.logic = this::play;
        for (int i = 0; i < population; i++) {
            change(game.world.create());
        }
    }

    private void play() {
        for (int entity : ids(moving)) {
            Numbers numbers = game.get(entity, Numbers.class);
            if (numbers.whole % 3 == 0 && game.world.getMapper(Numbers.class).has(entity)) {
                numbers.x += numbers.small * game.world.delta;
                numbers.y = numbers.y * 0.99 + numbers.x;
            }
        }
        for (int i = random.nextInt(8 + population / 50); i > 0; i--) {
            act(random);
        }
    }

    @Override
    public Game game() {
        return game;
    }

    @Override
    public List<Class<? extends Component>> types() {
        return TYPES;
    }

    @Override
    public void act(Random dice) {
        IntBag alive = new IntBag();
        for (int id = allocator.main().first(), end = allocator.end(); id < end; id++) {
            if (game.simulation.isAlive(id)) {
                alive.add(id);
            }
        }
        int roll = dice.nextInt(10);
        if (alive.isEmpty() || (roll < 2 && alive.size() < 2 * population + 50)) {
            change(game.world.create());
            return;
        }
        int entity = alive.get(dice.nextInt(alive.size()));
        switch (roll) {
            case 2, 3 -> game.world.delete(entity);
            case 4 ->
                game.world.getMapper(TYPES.get(dice.nextInt(TYPES.size()))).remove(entity);
            case 5 -> alarm.set(entity, game.simulation.tick() + 1 + dice.nextInt(20));
            default -> change(entity);
        }
    }

    private void change(int entity) {
        switch (random.nextInt(9)) {
            case 0, 1, 2 -> {
                Numbers numbers = game.add(entity, Numbers.class);
                long bits = random.nextLong() >> random.nextInt(64);
                numbers.flag ^= true;
                numbers.tiny = (byte) bits;
                numbers.small = (short) bits;
                numbers.letter = (char) bits;
                numbers.whole = (int) bits;
                numbers.large = bits;
                numbers.x = numbers.whole % 3 == 0 ? -0f : Float.intBitsToFloat((int) bits | 0x400000);
                numbers.y = numbers.whole % 3 == 0 ? 1 : Double.longBitsToDouble(bits | 1L << 51);
                numbers.kind = random.nextBoolean() ? null : Kind.values()[random.nextInt(3)];
            }
            case 3, 4 -> {
                Vectors vectors = game.add(entity, Vectors.class);
                vectors.fixed.add(random.nextFloat(), 0, 1);
                vectors.swapped = random.nextInt(4) == 0 ? null : new Vector3f(0, random.nextFloat(), 0);
                vectors.bag.add(random.nextInt());
            }
            case 5, 6 -> {
                Things things = game.add(entity, Things.class);
                things.name = random.nextBoolean() ? null : "n" + random.nextInt(5);
                things.stock = random.nextInt(5) == 0 ? new int[1 + random.nextInt(3)] : things.stock;
                things.stock[0]++;
                for (int i = random.nextInt(9); i > 0; i--) {
                    things.notes
                            .computeIfAbsent(random.nextInt(99), key -> new ArrayList<>())
                            .add("x" + i);
                    things.notes.remove(random.nextInt(99));
                }
                things.anything = List.of(
                                7L, "text", Kind.ROCK, things.notes.keySet().size(), new AtomicInteger(3))
                        .get(random.nextInt(5));
            }
            case 7 -> {
                if (random.nextBoolean()) {
                    game.world.getMapper(Counted.class).remove(entity);
                    game.add(entity, Counted.class);
                } else {
                    game.add(entity, Counted.class).count++;
                    marks.mark(entity);
                }
            }
            default -> {
                game.add(entity, Flag.class);
                Wide wide = game.add(entity, Wide.class);
                wide.d.m33(random.nextInt(3));
                wide.label = random.nextBoolean() ? wide.label : "w" + random.nextInt(3);
            }
        }
    }

    /** Quicker to print than the number, and tells one NaN from another. */
    static int bits(float number) {
        return Float.floatToRawIntBits(number);
    }

    private static int[] ids(EntitySubscription subscription) {
        return Arrays.copyOf(
                subscription.getEntities().getData(), subscription.getEntities().size());
    }

    @Override
    public String describe() {
        StringBuilder text =
                new StringBuilder(game.simulation.tick() + " " + game.world.delta + Arrays.toString(ids(moving)));
        for (int entity : ids(all)) {
            text.append('\n').append(entity).append(" #").append(game.simulation.stableId(entity));
            text.append(" due ").append(alarm.due(entity));
            for (Class<? extends Component> type : TYPES) {
                text.append(" | ").append(game.get(entity, type));
            }
        }
        return text.toString();
    }
}
