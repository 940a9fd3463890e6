package dev.offstage.core.internal.input;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.graph.Freezer.Origins;
import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.graph.Thawer;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.Refills;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/**
 * Keeps commands as they were when they were submitted, although the game may reuse one, or a vector inside it.
 *
 * <p>A command that can change is frozen like any value of a component. For as long as the game's own object agrees with
 * that copy it is the one that is applied, so whatever it refers to keeps its identity.
 */
@SuppressWarnings("ReferenceEquality")
final class CommandCopier {
    private final Model model;
    private final IdentityHashMap<Class<?>, Boolean> needsCopy = new IdentityHashMap<>();

    private final IdentityHashMap<Class<?>, List<Field>> fieldsByClass = new IdentityHashMap<>();

    CommandCopier(Model model) {
        this.model = model;
    }

    PlayerCommand keep(int player, Object command) {
        boolean copied = needsCopy.computeIfAbsent(command.getClass(), CommandCopier::needsCopy);
        if (copied) {
            try {
                if (model.freezer().freeze(command, null, null, Origins.NONE) instanceof Graph frozen) {
                    return new PlayerCommand(
                            player,
                            () -> isUnchanged(command, frozen) ? command : thaw(frozen),
                            2 * frozen.bytes()); // the copy, and the objects copied
                }
            } catch (Refusal refusal) {
                throw refusal.at("The command " + command.getClass().getSimpleName());
            }
        }
        return new PlayerCommand(player, () -> command, copied ? model.weigher().ofLeaf(command) : weigh(command));
    }

    /** Counts the texts and arrays that a command holds itself. Any other object that it has captured is the game's. */
    private long weigh(Object command) {
        List<Field> fields = fieldsByClass.computeIfAbsent(command.getClass(), CommandCopier::readableFields);
        long bytes = 16 + 8L * fields.size();
        for (int i = 0; i < fields.size(); i++) {
            Class<?> type = fields.get(i).getType();
            boolean counts = Atoms.isAtom(type)
                    || (type.isArray() && type.getComponentType().isPrimitive());
            Object value = counts && !type.isPrimitive() && !type.isEnum() ? Member.read(fields.get(i), command) : null;
            bytes += value == null ? 0 : model.weigher().ofLeaf(value);
        }
        return bytes;
    }

    private static List<Field> readableFields(Class<?> type) {
        List<Field> fields =
                Enum.class.isAssignableFrom(type) || !Member.isOpen(type) ? List.of() : Member.fieldsOf(type);
        fields.forEach(field -> field.setAccessible(true));
        return fields;
    }

    private boolean isUnchanged(Object command, Graph frozen) {
        try {
            return model.freezer().freeze(command, frozen, null, Origins.NONE) == frozen;
        } catch (Refusal unreadableByNow) {
            return false;
        }
    }

    private Object thaw(Graph frozen) {
        Refills refills = new Refills();
        Object copy = new Thawer(model.catalog(), refills, null, false).thaw(frozen);
        refills.run();
        return Objects.requireNonNull(copy);
    }

    /** What a lambda or an inner class has captured is the game around it, which a copy would cut it off from. */
    private static boolean needsCopy(Class<?> type) {
        List<Field> fields = Member.fieldsOf(type);
        if (Platform.isLambda(type) || Enum.class.isAssignableFrom(type)) {
            return false;
        } else if (fields.stream().noneMatch(Field::isSynthetic)) {
            return !fields.stream().allMatch(field -> isFinal(field) && isAtom(field.getType()));
        }
        for (Field field : fields) {
            if (!isFinal(field)) {
                throw new OffstageException("The command " + type.getName() + " is mutable in its field '"
                        + field.getName() + "', and as an inner class it cannot be copied. Make it a record or a static"
                        + " class.");
            }
        }
        return false;
    }

    private static boolean isFinal(Field field) {
        return Modifier.isFinal(field.getModifiers());
    }

    private static boolean isAtom(Class<?> type) {
        return type.isPrimitive() || type.isEnum() || Atoms.isAtom(type);
    }
}
