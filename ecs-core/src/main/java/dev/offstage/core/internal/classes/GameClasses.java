package dev.offstage.core.internal.classes;

import com.artemis.ComponentType;
import com.artemis.World;
import com.artemis.utils.ImmutableBag;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The classes of one game, as far as its world leads to them. */
public final class GameClasses {
    /** The first two parts of the name of each of the game's packages. */
    private final Set<String> roots = new HashSet<>();

    private final Set<Class<?>> seeds = new LinkedHashSet<>();
    private final Set<Class<?>> own = new LinkedHashSet<>();

    private final Deque<Class<?>> unread = new ArrayDeque<>();

    /** Starts from the systems, the components, the tracked objects and the given classes. */
    public GameClasses(Model model, List<Class<?>> others) {
        this(model.world());
        ImmutableBag<ComponentType> components =
                model.world().getComponentManager().getComponentTypes();
        IntStream.range(0, components.size())
                .forEach(i -> addSeed(components.get(i).getType()));
        model.tracked().forEach(table -> addSeed(table.schema().type()));
        for (Type expected : model.catalog().rules().expected()) {
            if (expected instanceof Class<?> type) {
                addSeed(type);
            }
        }
        others.forEach(this::addSeed);
    }

    private GameClasses(World world) {
        IntStream.range(0, world.getSystems().size())
                .forEach(i -> addSeed(world.getSystems().get(i).getClass()));
    }

    /** The same with the code that built the world, which leads to the game's screens and its set-up. */
    public static GameClasses withBuilders(Model model) {
        return addBuilders(new GameClasses(model, List.of()), model);
    }

    /** Starts from the systems and that code alone, so the game may still describe its state. */
    static GameClasses beforeInitialize(Model model) {
        return addBuilders(new GameClasses(model.world()), model);
    }

    private static GameClasses addBuilders(GameClasses game, Model model) {
        model.builders().stream().filter(game::isGames).forEach(it -> game.visit(it.getName(), it.getClassLoader()));
        return game;
    }

    /** Says that the class is the game's, unless it is a known library's, and so are those in packages like its own. */
    public void addSeed(Class<?> type) {
        if (seeds.add(type) && !isLibrary(type)) {
            roots.add(Vendor.rootOf(type.getName()));
            add(type);
        }
    }

    /** Notes a class that has been met. */
    public void add(Class<?> type) {
        if (isGames(type) && own.add(type)) {
            unread.add(type);
        }
    }

    public Set<Class<?>> seeds() {
        return seeds;
    }

    public boolean isGames(Class<?> type) {
        return !isLibrary(type) && roots.contains(Vendor.rootOf(type.getName()));
    }

    public Set<Class<?>> all() {
        while (!unread.isEmpty()) {
            Class<?> type = unread.remove();
            for (String name : ClassFiles.references(type)) {
                if (roots.contains(Vendor.rootOf(name))) {
                    visit(name, type.getClassLoader());
                }
            }
        }
        return own;
    }

    private void visit(String name, @Nullable ClassLoader loader) {
        try {
            Class<?> type = Class.forName(name, false, loader);
            Member.staticsOf(type); // fails if one of their types is missing
            add(type);
        } catch (ClassNotFoundException | LinkageError e) {
            // It needs a library that this launcher lacks, so none of its code has run.
        }
    }

    private static boolean isLibrary(Class<?> type) {
        if (type.isArray() || !Member.isOpen(type)) {
            return true;
        }
        return switch (Vendor.of(type.getName())) {
            case GAME, CONTRIB -> false;
            case OFFSTAGE ->
                type.getName().startsWith("dev.offstage.fidelity.")
                        || isBeside(type, "dev.offstage.core.", "Core")
                        || isBeside(type, "dev.offstage.history.", "History");
            default -> true;
        };
    }

    /** Whether it comes from the same jar as the plugin of its package, which a test's game in that package does not. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean isBeside(Class<?> type, String prefix, String plugin) {
        try {
            return type.getName().startsWith(prefix)
                    && type.getProtectionDomain()
                            == Class.forName(prefix + plugin, false, type.getClassLoader())
                                    .getProtectionDomain();
        } catch (ClassNotFoundException withoutThatLibrary) {
            return false;
        }
    }
}
