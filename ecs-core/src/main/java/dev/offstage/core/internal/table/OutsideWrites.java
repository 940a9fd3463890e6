package dev.offstage.core.internal.table;

import com.artemis.BaseSystem;
import com.artemis.Component;
import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.DeclaredTypes;
import dev.offstage.core.internal.types.Machinery;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.ObjectWalk;
import dev.offstage.core.internal.types.Rules;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Notices when ticks write to what systems hold and history leaves alone: the plain fields of the game's own screens,
 * drivers and input handlers, and buffers. A score that lives there would otherwise be lost without a word.
 */
final class OutsideWrites {
    /** The limits keep a tick cheap, however much a screen leads to. */
    private static final int MOST_FIELDS = 256;

    private static final int VISITED = 256;
    private static final int DEEPEST = 3;

    private static final class Watch {
        final Object owner;
        final Member member;
        long bits;

        @Nullable
        Object atom;

        boolean written;

        Watch(Object owner, Field field) {
            this.owner = owner;
            member = new Member(field, field.getName(), Treatment.COPIED);
        }

        /** Reads the field, and says whether it differs from the last reading. */
        boolean update() {
            long oldBits = bits;
            Object oldAtom = atom;
            if (member.type().isPrimitive()) {
                bits = member.getBits(owner);
            } else {
                atom = member.get(owner);
            }
            return bits != oldBits || !Objects.equals(atom, oldAtom);
        }
    }

    private record Reference(Object owner, Field field) {}

    private record HeldBuffer(String path, BooleanSupplier changed) {}

    private final Rules rules;
    private final Set<Object> met = Collections.newSetFromMap(new IdentityHashMap<>(2));
    private final List<Watch> watches = new ArrayList<>();
    private final List<Reference> references = new ArrayList<>();
    private final List<HeldBuffer> buffers = new ArrayList<>();

    OutsideWrites(Rules rules) {
        this.rules = rules;
    }

    /** Watches what a system's field leads to now. */
    void add(BaseSystem system, Field field) {
        if (!isWatched(field) || field.getType().isPrimitive()) {
            return;
        }
        ObjectWalk.visit(Member.read(field, system), rules, VISITED, (object, path, opaque) -> {
            if (object instanceof Buffer buffer) {
                int first = hashOf(buffer);
                buffers.add(new HeldBuffer(
                        system.getClass().getSimpleName() + "." + field.getName(), () -> hashOf(buffer) != first));
            } else if (Machinery.isMachinery(object.getClass()) || Machinery.isAsset(object.getClass())) {
                addFieldsOf(object, 0);
            }
        });
    }

    private static int hashOf(Buffer buffer) {
        return 31 * buffer.hashCode() + buffer.position();
    }

    /** A variable that another thread writes is input, and not state. */
    private boolean isWatched(Field field) {
        return rules.of(field) == Treatment.COPIED
                && !Modifier.isVolatile(field.getModifiers())
                && DeclaredTypes.classesIn(field.getGenericType()).stream().noneMatch(Machinery::isListener);
    }

    private void addFieldsOf(Object object, int depth) {
        Class<?> type = object.getClass();
        if (depth == DEEPEST
                || Vendor.of(type) != Vendor.GAME
                || Machinery.isForeignMachinery(type)
                || Atoms.isAtom(type)
                || object instanceof BaseSystem
                || object instanceof Component
                || rules.of(type) != Treatment.COPIED
                || !met.add(object)) {
            return;
        }
        for (Field field : fieldsOf(type)) {
            Class<?> declaring = field.getDeclaringClass();
            if (Vendor.of(declaring) != Vendor.GAME || !Member.isOpen(declaring) || !isWatched(field)) {
                continue;
            }
            if (!field.getType().isPrimitive() && !Atoms.isAtom(field.getType())) {
                Object value = Member.read(field, object);
                references.add(new Reference(object, field));
                if (value != null) {
                    addFieldsOf(value, depth + 1);
                }
            } else if (!Modifier.isFinal(field.getModifiers()) && watches.size() < MOST_FIELDS) {
                watches.add(new Watch(object, field));
            }
        }
    }

    private static List<Field> fieldsOf(Class<?> type) {
        try {
            return Member.fieldsOf(type);
        } catch (NoClassDefFoundError optionalDependency) {
            return List.of();
        }
    }

    void beforeTick() {
        for (int i = 0; i < watches.size(); i++) {
            watches.get(i).update();
        }
    }

    void afterTick() {
        for (int i = 0; i < watches.size(); i++) {
            watches.get(i).written |= watches.get(i).update();
        }
    }

    /** Reports each written field by its path, unless history records it after all. */
    void report(BiPredicate<Object, Field> isRecorded, Map<String, String> problems) {
        for (Watch watch : watches) {
            if (watch.written && !isRecorded.test(watch.owner, watch.member.field())) {
                problems.put(
                        watch.owner.getClass().getSimpleName() + "." + watch.member.name(),
                        UndeclaredState.OF_A_SCREEN);
            }
        }
        buffers.stream()
                .filter(it -> it.changed.getAsBoolean())
                .forEach(it -> problems.put(
                        it.path,
                        "holds a buffer that changes, which is neither rewound nor saved: use an array, or mark the"
                                + " field derived if no logic depends on it"));
    }

    /** The fields that hold objects, which would cost too much to compare on every tick. */
    List<Field> unwatched(BiPredicate<Object, Field> isRecorded) {
        return references.stream()
                .filter(it -> !isRecorded.test(it.owner, it.field))
                .map(Reference::field)
                .collect(Collectors.toList());
    }
}
