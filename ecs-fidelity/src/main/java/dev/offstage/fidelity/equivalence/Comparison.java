package dev.offstage.fidelity.equivalence;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.fidelity.equivalence.Twin.Role;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Compares the twins on one script. They run one after the other, the second against the first's digests; only a
 * difference costs more runs, which find its field and tell a fidelity fault from a game that differs from itself.
 */
final class Comparison {
    private final Setup options;
    private final List<Action> script;
    private @Nullable World lastWorld;
    private boolean leftReference;

    /** The first moment at which a run left a trail of digests. */
    private record Parting(
            int moment,
            int action,
            Twin.Sighting sighting,
            @Nullable RuntimeException thrown) {}

    Comparison(Setup options, List<Action> script) {
        this.options = options;
        this.script = List.copyOf(script);
    }

    Optional<Divergence> run() {
        LongArrayList reference = new LongArrayList();
        try (Twin twin = twin(Role.REFERENCE)) {
            do {
                reference.add(twin.digest());
            } while (twin.advance());
        }
        LongArrayList switching = new LongArrayList();
        Role role = Role.SWITCHING;
        Parting parting = follow(role, reference, switching);
        if (parting == null && !leftReference && options.switchEvery() > 0) {
            role = Role.ABSTRACT;
            switching.clear();
            parting = follow(role, reference, switching);
        }
        if (parting == null) {
            requireSomethingCompared();
            return Optional.empty();
        }
        // The whole reference again, since a game of chance may well repeat itself for a while.
        Parting fromItself = follow(Role.REFERENCE, reference, new LongArrayList());
        if (fromItself == null) {
            fromItself = parting.thrown() == null ? follow(role, switching, new LongArrayList()) : null;
        }
        Twin.Sighting expected = sightReference(parting.moment());
        Divergence.Kind kind = fromItself != null
                ? Divergence.Kind.NONDETERMINISTIC
                : parting.thrown() != null ? Divergence.Kind.CRASH : Divergence.Kind.FIDELITY;
        if (fromItself != null
                && expected.snapshot().diff(parting.sighting().snapshot()).isEmpty()) {
            parting = fromItself;
            expected = sightReference(parting.moment());
        }
        return Optional.of(new Divergence(kind, parting.action(), expected, parting.sighting(), parting.thrown()));
    }

    /** Runs a twin along a trail, leaving its own, and stops where they part. */
    private @Nullable Parting follow(Role role, LongArrayList trail, LongArrayList own) {
        try (Twin twin = twin(role)) {
            for (int moment = 0; moment < trail.size(); moment++) {
                try {
                    if (moment > 0) {
                        twin.advance();
                    }
                } catch (RuntimeException thrown) {
                    return new Parting(moment, twin.action(), twin.sight(), thrown);
                }
                own.add(twin.digest());
                if (own.getLong(moment) != trail.getLong(moment)) {
                    return new Parting(moment, twin.action(), twin.sight(), null);
                }
            }
            leftReference |= twin.hasLeftReference();
            return null;
        }
    }

    private void requireSomethingCompared() {
        if (!leftReference) {
            throw new OffstageException("No room left " + options.reference() + ", so the check compared the reference"
                    + " with itself. Build the world with its rooms. Rooms with collisions need reference(Level.REAL), and"
                    + " with switchEvery(0) the script needs an Action.pin.");
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private Twin twin(Role role) {
        Twin twin = new Twin(options, script, role);
        if (twin.world() == lastWorld) {
            throw new OffstageException("The game gave the same world twice. Build a new one on each call.");
        }
        lastWorld = twin.world();
        return twin;
    }

    private Twin.Sighting sightReference(int moment) {
        try (Twin twin = twin(Role.REFERENCE)) {
            for (int i = 0; i < moment; i++) {
                twin.advance();
            }
            return twin.sight();
        }
    }
}
