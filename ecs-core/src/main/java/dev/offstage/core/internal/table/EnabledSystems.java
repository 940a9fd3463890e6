package dev.offstage.core.internal.table;

import static java.util.stream.Collectors.joining;

import com.artemis.BaseSystem;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Whether each of some systems is enabled, as one text: their classes' names, each after a plus or a minus. */
public final class EnabledSystems {
    private final List<BaseSystem> systems;
    private final Predicate<BaseSystem> isLeftOut;
    private final boolean[] enabled;
    private String text = "";

    EnabledSystems(List<BaseSystem> systems, Predicate<BaseSystem> isLeftOut) {
        this.systems = systems;
        this.isLeftOut = isLeftOut;
        enabled = new boolean[systems.size()];
    }

    String get() {
        boolean same = !text.isEmpty();
        for (int i = 0; i < enabled.length; i++) {
            boolean now = systems.get(i).isEnabled() || isLeftOut.test(systems.get(i));
            same &= enabled[i] == now;
            enabled[i] = now;
        }
        if (!same) {
            text = IntStream.range(0, enabled.length)
                    .mapToObj(i -> word(enabled[i], systems.get(i)))
                    .collect(joining(" "));
        }
        return text;
    }

    /** A system that the text does not name stays as it is. */
    void set(@Nullable String wanted) {
        List<String> words = Arrays.asList(String.valueOf(wanted).split(" ", -1));
        for (BaseSystem system : systems) {
            if (!isLeftOut.test(system) && words.contains(word(!system.isEnabled(), system))) {
                system.setEnabled(!system.isEnabled());
            }
        }
    }

    /** The text with other names for its classes. */
    public static String renamed(String text, UnaryOperator<String> className) {
        return Arrays.stream(text.split(" ", -1))
                .map(word -> word.isEmpty() ? word : word.charAt(0) + className.apply(word.substring(1)))
                .collect(joining(" "));
    }

    private static String word(boolean enabled, BaseSystem system) {
        return (enabled ? "+" : "-") + system.getClass().getName();
    }
}
