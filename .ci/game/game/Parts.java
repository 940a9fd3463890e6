package game;

import com.artemis.Component;
import com.artemis.PooledComponent;
import com.artemis.utils.IntBag;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Vector2d;

/** The game's state, with one of each kind of value that a platform or a shrinker could get wrong. */
public final class Parts {
    private Parts() {}

    public enum Fruit {
        APPLE,
        PEAR,
        PLUM
    }

    /** Not in the order of the alphabet, which is how Android lists fields. */
    public record Crate(long tick, Fruit fruit, int count, List<String> labels, int[] weights) {}

    /** Has no constructor without arguments. Its constants are compared by identity. */
    public static final class Grade {
        static final Grade FINE = new Grade(3);
        static final Grade POOR = new Grade(1);

        final int price;

        Grade(int price) {
            this.price = price;
        }
    }

    public static final class Barn extends Component {
        private final List<Crate> crates = new ArrayList<>();
        final EnumMap<Fruit, Integer> stock = new EnumMap<>(Fruit.class);
        final Map<String, Integer> sales = new HashMap<>();
        final Set<Integer> days = new HashSet<>();
        final Object2IntOpenHashMap<String> debts = new Object2IntOpenHashMap<>();
        final IntBag prices = new IntBag();
        final long[] ledger = new long[500];
        Grade grade = Grade.FINE;
        Grade bargain = new Grade(2);
        int coins;

        List<Crate> crates() {
            return crates;
        }
    }

    public static final class Bird extends Component {
        final Vector2d place = new Vector2d();
        int appetite;
    }

    public static final class Sprite extends PooledComponent {
        @Override
        protected void reset() {}
    }
}
