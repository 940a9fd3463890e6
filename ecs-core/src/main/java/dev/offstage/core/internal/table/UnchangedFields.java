package dev.offstage.core.internal.table;

import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.ObjectWalk;
import dev.offstage.core.internal.types.Rules;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Tells which undeclared fields hold what {@code initialize()} left in them, as a table of definitions does. */
@SuppressWarnings("ReferenceEquality")
public final class UnchangedFields {
    /** One field of a system or a lambda, or a static one. */
    public final class Watch {
        private final @Nullable Object owner;
        private final Field field;
        private long first;
        private boolean unchanged;

        /** The frozen value that the last answer is for. */
        private WeakReference<@Nullable Object> checked = new WeakReference<>(null);

        private Watch(@Nullable Object owner, Field field) {
            this.owner = owner;
            this.field = field;
            restart();
        }

        /** Takes the present value for the one that {@code initialize()} left. */
        public void restart() {
            first = fingerprint();
            checked.clear();
        }

        /** A frozen copy of the present value, if there is one, spares comparing that value twice. */
        public boolean isUnchanged(@Nullable Object frozen) {
            if (frozen == null || checked.get() != frozen) {
                unchanged = fingerprint() == first;
                checked = new WeakReference<>(frozen);
            }
            return unchanged;
        }

        private long fingerprint() {
            return ObjectWalk.fingerprint(Member.read(field, owner), rules);
        }
    }

    private final Rules rules;
    private final IdentityHashMap<@Nullable Object, Map<Field, Watch>> watches = new IdentityHashMap<>();

    UnchangedFields(Rules rules) {
        this.rules = rules;
    }

    /** A generator is no definition, even while nothing has drawn from it. The owner is null for a static field. */
    void add(@Nullable Object owner, Field field) {
        if (!rules.isMarkedDerived(field) && !Random.class.isAssignableFrom(field.getType())) {
            watches.computeIfAbsent(owner, unused -> new HashMap<>()).put(field, new Watch(owner, field));
        }
    }

    @Nullable
    Watch find(@Nullable Object owner, Field field) {
        return watches.getOrDefault(owner, Map.of()).get(field);
    }
}
