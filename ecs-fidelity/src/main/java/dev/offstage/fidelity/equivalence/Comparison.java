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
    private final int every;
    private final int lastMoment;
    private final LongArrayList reference = new LongArrayList();
    private final LongArrayList switching = new LongArrayList();

    /** That of the twin which is held against the reference. */
    private Role role;

    private @Nullable World lastWorld;
    private boolean leftReference;

    /** The first moment at which a run left a trail of digests. */
    private record Parting(
            int moment,
            int action,
            Twin.Sighting sighting,
            @Nullable RuntimeException thrown) {}

    Comparison(Setup options, List<Action> script) {
        this(options, script, options.compareEvery(), Role.SWITCHING, Integer.MAX_VALUE);
    }

    private Comparison(Setup options, List<Action> script, int every, Role role, int lastMoment) {
        this.every = every;
        this.role = role;
        this.lastMoment = lastMoment;
        this.options = options;
        this.script = List.copyOf(script);
    }

    Optional<Divergence> run() {
        Parting parting = search();
        if (parting == null) {
            return Optional.empty();
        }
        if (every > 1) {
            Comparison close = new Comparison(options, script, 1, role, parting.moment());
            close.runReference();
            Parting first = close.follow(role, close.reference, close.switching);
            if (first != null) { // else the game does not repeat itself, which the runs of this one will show
                return Optional.of(close.explain(first));
            }
        }
        return Optional.of(explain(parting));
    }

    /** As {@link #run}, but spares the runs that find out where and why. */
    boolean differs() {
        return search() != null;
    }

    private @Nullable Parting search() {
        try {
            runReference();
        } catch (RuntimeException thrown) {
            // A game that depends on its level also makes a rewind fail, but the twins part before that, and say why.
            Parting earlier = follow(role, reference, switching);
            if (earlier == null) {
                throw thrown;
            }
            return earlier;
        }
        Parting parting = follow(role, reference, switching);
        if (parting == null && !leftReference && options.switchEvery() > 0) {
            role = Role.ABSTRACT;
            switching.clear();
            parting = follow(role, reference, switching);
        }
        if (parting == null) {
            requireSomethingCompared();
        }
        return parting;
    }

    private void runReference() {
        try (Twin twin = twin(Role.REFERENCE)) {
            do {
                reference.add(digestAt(reference.size(), twin));
            } while (reference.size() <= lastMoment && twin.advance());
        }
    }

    /** It is 0 in every run at a moment that is not compared. */
    private long digestAt(int moment, Twin twin) {
        return moment % every == 0 || twin.isDone() ? twin.digest() : 0;
    }

    private Divergence explain(Parting parting) {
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
        boolean asleep =
                kind == Divergence.Kind.FIDELITY && parting.action() >= 0 && script.get(parting.action()).isSleep;
        return new Divergence(kind, parting.action(), asleep, expected, parting.sighting(), parting.thrown());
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
                own.add(digestAt(moment, twin));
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
