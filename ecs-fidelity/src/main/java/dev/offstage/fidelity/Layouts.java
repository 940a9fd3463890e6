package dev.offstage.fidelity;

import dev.offstage.core.state.Immutable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Room#layout} holds in a room with more than the main motion's layout: each under the name of its user, in
 * the order of the names. Any other value there is the main motion's layout, whose name is empty.
 */
@Immutable
record Layouts(List<String> names, List<Object> layouts) {
    static @Nullable Object get(Object held, String name) {
        if (held instanceof Layouts several) {
            int index = several.names.indexOf(name);
            return index < 0 ? null : several.layouts.get(index);
        }
        return name.isEmpty() ? held : null;
    }

    static Object with(Object held, String name, Object layout) {
        if (name.isEmpty() && !(held instanceof Layouts)) {
            return layout;
        }
        Layouts old = held instanceof Layouts several ? several : new Layouts(List.of(""), List.of(held));
        List<String> names = new ArrayList<>(old.names);
        List<Object> layouts = new ArrayList<>(old.layouts);
        int index = Collections.binarySearch(names, name);
        if (index >= 0) {
            layouts.set(index, layout);
        } else {
            names.add(-index - 1, name);
            layouts.add(-index - 1, layout);
        }
        return new Layouts(List.copyOf(names), List.copyOf(layouts));
    }
}
