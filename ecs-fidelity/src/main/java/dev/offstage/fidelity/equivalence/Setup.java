package dev.offstage.fidelity.equivalence;

import com.artemis.World;
import dev.offstage.fidelity.Level;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The options of an {@link Equivalence} check. Its builder says what each means. */
record Setup(
        Supplier<World> game,
        Level reference,
        Runnable reset,
        Consumer<World> tick,
        Consumer<World> invariant,
        long seed,
        int switchEvery,
        int compareEvery) {}
