package dev.offstage.core.internal.save.names;

import com.artemis.Component;
import dev.offstage.core.internal.classes.GameClasses;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.SharedObjects;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the classes, shared objects, constants and lambdas that one save names. It is the inverse of a {@link Namer}, and
 * may run the game's constructors.
 */
public final class Resolver {
    /** One of the game's constants, and whether its content is as it was saved. */
    public record Constant(Object value, boolean unchanged) {}

    private final Model model;
    private final Renames renames;
    private final Set<String> notes;
    private final KnownTypes types;
    private final ClassFinder finder;
    private final Constants constants;
    private final SystemKeys systemKeys;
    private final InitialLambdas lambdas;
    private final Map<String, Class<?>> classes = new HashMap<>();
    private final Map<String, Object> sharedByKey = new HashMap<>();

    /** One for the world's thread. The notes take a sentence for each name that had to be guessed. */
    public static Resolver of(Model model, List<Class<?>> allowed, Renames renames, Set<String> notes) {
        return prepare(model, model.catalog(), allowed, notes).apply(renames);
    }

    /** Prepares one for another thread, where it may be asked for classes and for nothing else. */
    public static Function<Renames, Resolver> detached(Model model, List<Class<?>> allowed, Set<String> notes) {
        return prepare(model, model.catalog().detach(new IdentityHashMap<>()), allowed, notes);
    }

    private static Function<Renames, Resolver> prepare(
            Model model, Catalog catalog, List<Class<?>> allowed, Set<String> notes) {
        GameClasses game = new GameClasses(model, allowed);
        List<Type> roots = KnownTypes.roots(model, allowed);
        SystemKeys systemKeys = new SystemKeys(model.tracking().undeclared());
        return renames -> new Resolver(model, new KnownTypes(catalog, game, roots), systemKeys, renames, notes);
    }

    private Resolver(Model model, KnownTypes types, SystemKeys systemKeys, Renames renames, Set<String> notes) {
        this.model = model;
        this.types = types;
        this.systemKeys = systemKeys;
        this.renames = renames;
        this.notes = notes;
        finder = new ClassFinder(types.game(), renames.classes(), model.builders());
        constants = new Constants(catalog(), model.freezer(), model.leaves());
        lambdas = new InitialLambdas(catalog(), Runnable::run);
    }

    public Catalog catalog() {
        return types.catalog();
    }

    public Renames renames() {
        return renames;
    }

    public KnownTypes types() {
        return types;
    }

    /** Loads a class without running any of its code. Null if none of that name can be found. */
    public @Nullable Class<?> find(String name) {
        return Renames.isDropped(name)
                ? null
                : classes.computeIfAbsent(name, unused -> NumberedClasses.find(name, finder, renames, notes));
    }

    /** The same, but refuses a class that cannot be found. */
    public Class<?> require(String name) {
        Class<?> type = find(name);
        if (type == null) {
            throw new Refusal(
                    "holds a " + name + ", and no class loader of the world's has that class: if it was renamed or"
                            + " removed, say so with renameClass or dropClass in Saves.Builder.update; or else pass it to Saves.Builder.allow");
        }
        return type;
    }

    /** The same, and refuses a class that the game's state does not use. */
    public Class<?> admit(String name) {
        Class<?> type = require(name);
        types.admit(type);
        return type;
    }

    /** Notes an anonymous class that a save of format 1 knows only by its number. */
    public void noteIfKnownByNumber(String name, Class<?> type) {
        if (NumberedClasses.isNumbered(type)
                && name.equals(type.getName())
                && !renames.classes().contains(type)
                && !NumberedClasses.nameOf(type).equals(name)) {
            notes.add(
                    name + " was saved by its number alone, which is another class's if one has been added above it.");
        }
    }

    /** Finds a class that may be initialized for the sake of a constant. */
    private @Nullable Class<?> declarer(String name) {
        Class<?> type = find(name);
        if (type != null) {
            types.admitDeclarer(type);
        }
        return type;
    }

    /** The shared object that has a key. */
    public Object shared(String key) {
        return sharedByKey.computeIfAbsent(key, this::lookUp);
    }

    /** The object that this world was built with under a key of {@code InitialObjects}, or null. */
    public @Nullable Object initial(String key) {
        return systemKeys.lookup(key);
    }

    private Object lookUp(String key) {
        Object shared = key.startsWith(SharedObjects.CONSTANT)
                ? constants.read(key.substring(SharedObjects.CONSTANT.length()), this::declarer)
                : model.catalog().sharedObjects().lookup(key, this::find);
        shared = shared != null ? shared : systemKeys.lookup(key);
        if (shared == null) {
            throw new Refusal("refers to the shared object '" + key + "', which the game does not have: share it before"
                    + " loading, or say what became of it with renameShared or dropShared in Saves.Builder.update");
        }
        return shared;
    }

    /** The game's constant for a saved one, where that loses nothing. Null, with a note, if the saved content has to serve. */
    public @Nullable Constant constant(String key, long savedHash) {
        Object held = constants.read(key, this::declarer);
        Object constant = Constants.isElement(key) ? constants.element(key, held, savedHash) : held;
        if (constant == null) {
            notes.add("The constant " + key + " is gone, or no longer as it was, so it was loaded as a copy.");
            return null;
        }
        types.allow(constant.getClass());
        boolean unchanged = constants.hashOf(constant) == savedHash;
        if (!unchanged && !constants.isDefinition(constant)) {
            notes.add("The constant " + key
                    + " is no longer as it was, so it was loaded as a copy. Track it if play changes"
                    + " it, or mark its class immutable if it is a definition.");
            return null;
        }
        return new Constant(constant, unchanged);
    }

    /** A lambda with the same code as the saved one: that which its holder's initializer makes at the path. */
    public Object lambda(String holder, String path) {
        Map<String, Object> candidates = model.tracked().stream()
                .filter(table -> table.name().equals(holder) || table.name().equals(otherWayTracked(holder)))
                .findFirst()
                .map(lambdas::ofTracked)
                .orElseGet(() -> lambdas.ofNew(
                        Component.class.isAssignableFrom(require(holder)) ? require(holder) : admit(holder)));
        Object like = candidates.get(path);
        if (like == null) {
            throw new Refusal("is the lambda of " + holder + path
                    + ", which that field no longer starts with: add a migration that removes the field");
        }
        return like;
    }

    /** The name that a table of undeclared state would have if it were declared, or the other way round. */
    public static String otherWayTracked(String table) {
        String key = table.substring(table.indexOf(':') + 1);
        if (table.startsWith(TrackedTable.UNDECLARED)) {
            return Renames.Sort.TRACKED.prefix + key;
        }
        return table.startsWith(Renames.Sort.TRACKED.prefix) ? TrackedTable.UNDECLARED + key : table;
    }
}
