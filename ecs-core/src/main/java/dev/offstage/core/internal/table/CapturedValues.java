package dev.offstage.core.internal.table;

import com.artemis.BaseSystem;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.InitialObjects;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.ObjectWalk;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Finds the state that only a system's lambdas hold, such as a counter in an array of one. */
final class CapturedValues {
    /**
     * One thing that a lambda has captured.
     *
     * @param place the lambda's, with a key for the value
     */
    record Captured(InitialObjects.Place place, Object lambda, Field field, Object value) {}

    private CapturedValues() {}

    /** Gives each captured value a key. In a lambda that was passed to a system, only a random generator counts as state. */
    static List<Captured> addTo(InitialObjects initial) {
        List<Captured> found = new ArrayList<>();
        for (Object lambda : new ArrayList<>(initial.all())) {
            Class<?> type = lambda.getClass();
            InitialObjects.Place place = initial.placeOf(lambda);
            if (!Platform.isLambda(type)
                    || !Member.isOpen(type)
                    || place == null
                    || !(place.owner() instanceof BaseSystem system)) {
                continue;
            }
            List<Field> fields = Member.fieldsOf(type);
            for (int i = 0; i < fields.size(); i++) {
                Object value = Member.read(fields.get(i), lambda);
                if (value != null
                        && !Atoms.isAtom(value.getClass())
                        && !ObjectWalk.isOpaque(value.getClass())
                        && initial.placeOf(value) == null
                        && (value instanceof Random || isDeclaredIn(system.getClass(), type))) {
                    InitialObjects.Place own =
                            new InitialObjects.Place(place.key() + ".captured[" + i + "]", system, place.field());
                    initial.add(own, value);
                    found.add(new Captured(own, lambda, fields.get(i), value));
                }
            }
        }
        return found;
    }

    private static boolean isDeclaredIn(Class<?> system, Class<?> lambda) {
        return lambda.getName().startsWith(system.getName() + "$$")
                || (system.getSuperclass() != null && isDeclaredIn(system.getSuperclass(), lambda));
    }
}
