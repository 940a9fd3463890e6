package dev.offstage.core.internal.shape;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.platform.NewerApi;
import dev.offstage.core.internal.types.Member;
import java.awt.Color;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * {@code java.awt.Color}, which never changes. Its child is a text: the name of the constant that it is, or else its four
 * components. No other class names it, so a game without the desktop module never loads it.
 */
@SuppressWarnings("ReferenceEquality")
@NewerApi
final class AwtColorShape extends WholeShape {
    private final Map<String, Color> constants = new TreeMap<>();

    /** Its type lets a caller be verified without this class. */
    static ValueShape create() {
        return new AwtColorShape();
    }

    private AwtColorShape() {
        super(Color.class);
        for (Field field : Member.staticsOf(Color.class)) {
            if (field.getType() == Color.class && Modifier.isPublic(field.getModifiers())) {
                constants.put(field.getName(), (Color) requireNonNull(Member.read(field, null)));
            }
        }
    }

    @Override
    void read(Object object, Parts out) {
        Color color = (Color) object;
        float[] parts = color.getRGBComponents(null);
        out.child(constants.keySet().stream()
                .filter(name -> constants.get(name) == color)
                .findFirst()
                .orElse(parts[0] + " " + parts[1] + " " + parts[2] + " " + parts[3]));
    }

    @Override
    public Object write(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        String text = (String) requireNonNull(children[0]);
        if (constants.containsKey(text)) {
            return constants.get(text);
        }
        List<Float> parts =
                Arrays.stream(text.split(" ", -1)).map(Float::valueOf).collect(toList());
        return new Color(parts.get(0), parts.get(1), parts.get(2), parts.get(3));
    }
}
