package dev.offstage.kinematic.component;

import com.artemis.Component;
import dev.offstage.core.state.Marked;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A machine's stock, in the order of its {@link Input#needs}. */
@Marked
public final class Storage extends Component {
    private static final int FIELDS = 3;

    // History records a number far more cheaply than an array, and few recipes need more than three.
    private int first;
    private int second;
    private int third;
    private int @Nullable [] rest;

    public int get(int ingredient) {
        return switch (ingredient) {
            case 0 -> first;
            case 1 -> second;
            case 2 -> third;
            default -> rest == null ? 0 : rest[ingredient - FIELDS];
        };
    }

    public void add(int ingredient, int count) {
        switch (ingredient) {
            case 0 -> first += count;
            case 1 -> second += count;
            case 2 -> third += count;
            default -> Objects.requireNonNull(rest)[ingredient - FIELDS] += count;
        }
    }

    /** Empties it, and makes room for so many ingredients. */
    public void reset(int ingredients) {
        first = 0;
        second = 0;
        third = 0;
        rest = ingredients > FIELDS ? new int[ingredients - FIELDS] : null;
    }
}
