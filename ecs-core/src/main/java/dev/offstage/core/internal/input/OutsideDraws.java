package dev.offstage.core.internal.input;

import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.types.Refusal;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Notices when a tick or a command draws from libGDX's generator after something else has, as particles do between ticks. A
 * run of the input then needs the generator's state from before that step. A game whose logic never draws needs none.
 */
final class OutsideDraws {
    private final Model model;
    /** The state as the step began, or null between steps. */
    private long @Nullable [] atStart;
    /** The state that a run of the input has at the head. Null if that is not known. */
    long @Nullable [] inARun;

    OutsideDraws(Model model) {
        this.model = model;
    }

    private @Nullable Object generator() {
        return model.tracking().undeclared().globalGenerator();
    }

    private @Nullable ValueShape shapeOf(@Nullable Object generator) {
        return generator == null ? null : model.catalog().shapeOf(generator.getClass());
    }

    private long @Nullable [] read() {
        Object generator = generator();
        ValueShape shape = shapeOf(generator);
        try {
            return shape == null
                    ? null
                    : shape.takeApart(Objects.requireNonNull(generator)).bits();
        } catch (Refusal leftForARecordToRefuse) {
            return null;
        }
    }

    /** @param kept whether the step makes an entry that anybody may resimulate */
    void beginStep(boolean kept) {
        atStart = kept ? read() : null;
        inARun = kept ? inARun : null;
    }

    /** Returns the state that a run has to be given before the step, or null if it needs none. */
    long @Nullable [] endStep() {
        long[] before = atStart;
        long[] after = before == null ? null : read();
        atStart = null;
        if (Arrays.equals(before, after)) {
            return null;
        }
        boolean inStep = Arrays.equals(before, inARun);
        inARun = after;
        return inStep ? null : before;
    }

    /** A state of another kind of generator is passed over. */
    void restore(long[] state) {
        Object generator = generator();
        ValueShape shape = shapeOf(generator);
        if (shape != null && generator != null) {
            ValueShape.Content present = shape.takeApart(generator);
            if (present.bits().length == state.length) {
                shape.write(generator, state, present.children());
            }
        }
    }
}
