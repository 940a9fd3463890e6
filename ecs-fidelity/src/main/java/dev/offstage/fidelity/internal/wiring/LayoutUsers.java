package dev.offstage.fidelity.internal.wiring;

import dev.offstage.OffstageException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The <em>users</em> of a room's layouts, by index: the motions, and then the walkers. It says which of them a layout is for. */
public final class LayoutUsers {
    public static final String WALKERS = "walkers";

    private final List<String> names;
    private final List<Class<?>> types = new ArrayList<>();
    private final boolean hasMainMotion;

    public LayoutUsers(Options options) {
        hasMainMotion = options.hasMotion();
        names = new ArrayList<>(options.motions().names());
        options.motions().all().forEach(motion -> types.add(motion.layoutType()));
        names.add(WALKERS);
        types.add(options.finder().layoutType());
    }

    public int count() {
        return names.size();
    }

    public int walkers() {
        return names.size() - 1;
    }

    public String name(int user) {
        return names.get(user);
    }

    public List<Class<?>> types() {
        return types;
    }

    public int named(String name) {
        if (!names.contains(name)) {
            throw new OffstageException("No motion is named " + name + ". Add it with Fidelity.builder().motion(name,"
                    + " motion), or use one of " + names.subList(1, names.size()) + ", or \"\" for the main motion.");
        }
        return names.indexOf(name);
    }

    /** Returns the first user that takes the layout's type. Without a main motion, index 0 holds any layout that no user takes. */
    public int first(String room, @Nullable Object layout) {
        int user = after(hasMainMotion ? -1 : 0, layout);
        if (user < 0 && (hasMainMotion || layout == null)) {
            throw refusal(
                    room, types.stream().map(Class::getName).distinct().collect(Collectors.joining(" or a ")), layout);
        }
        return Math.max(user, 0);
    }

    /** Returns the next user that takes the layout's type, or -1. */
    public int after(int user, @Nullable Object layout) {
        for (int next = user + 1; next < count(); next++) {
            if (types.get(next).isInstance(layout)) {
                return next;
            }
        }
        return -1;
    }

    /** A new room's layouts by user, with null for those who get none. */
    public @Nullable Object[] assign(String room, List<Object> layouts) {
        @Nullable Object[] byUser = new Object[count()];
        for (Object layout : layouts) {
            for (int user = first(room, layout); user >= 0; user = after(user, layout)) {
                if (byUser[user] != null) {
                    throw new OffstageException("Room " + room + " is given two layouts of "
                            + types.get(user).getName() + ". Give it one, and the other with"
                            + " Rooms.setLayout(room, motion, layout).");
                }
                byUser[user] = layout;
            }
        }
        return byUser;
    }

    public void check(String room, int user, @Nullable Object layout) {
        if (!types.get(user).isInstance(layout)) {
            throw refusal(room, types.get(user).getName(), layout);
        }
    }

    private static OffstageException refusal(String room, String wanted, @Nullable Object layout) {
        return new OffstageException("Room " + room + " needs a " + wanted + " as its layout, not "
                + (layout == null ? "null" : "a " + layout.getClass().getName()) + ".");
    }
}
