package dev.offstage.core.internal.shape.jdk;

import com.artemis.Component;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Looks into the comparators that the JDK composes, which show what they are made of only to an object stream. */
public final class Comparators {
    private Comparators() {}

    /** Whether a function in it has captured a component, which it would go on reading after a restore has replaced that. */
    public static boolean capturesComponent(Object comparator) {
        List<Object> parts = new ArrayList<>();
        serialize(comparator, parts);
        return parts.stream()
                .anyMatch(part -> part instanceof Component
                        || (Member.isOpen(part.getClass())
                                && Member.fieldsOf(part.getClass()).stream()
                                        .anyMatch(field -> Component.class.isAssignableFrom(field.getType()))));
    }

    /** The bytes of the JDK's parts. The game's are added to the list. */
    private static byte[] serialize(Object comparator, List<Object> gamesParts) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected Object replaceObject(Object part) {
                if (part instanceof Serializable
                        && (Platform.isJdk(part.getClass()) || part.getClass().isArray())) {
                    return part;
                }
                gamesParts.add(part);
                return gamesParts.size();
            }
        }) {
            out.writeObject(comparator);
        } catch (IOException e) {
            throw new Refusal("is a comparator that cannot be looked into: give it a key with StateModel.shared")
                    .causedBy(e);
        }
        return bytes.toByteArray();
    }

    /** Whether two comparators are put together in the same way from the same code. */
    public static boolean areComposedAlike(Object a, Object b) {
        List<Object> partsOfA = new ArrayList<>();
        List<Object> partsOfB = new ArrayList<>();
        return Arrays.equals(serialize(a, partsOfA), serialize(b, partsOfB))
                && IntStream.range(0, partsOfA.size()).allMatch(i -> isSameCode(partsOfA.get(i), partsOfB.get(i)));
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean isSameCode(Object a, Object b) {
        return a == b
                || (a.getClass() == b.getClass()
                        && Member.fieldsOf(a.getClass()).isEmpty());
    }
}
