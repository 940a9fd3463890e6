package dev.offstage.core.internal.classes;

import com.artemis.BaseSystem;
import com.artemis.Component;
import dev.offstage.core.internal.classes.ConstantPool.Symbol;
import dev.offstage.core.internal.classes.MethodBody.Statement;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.UndeclaredState;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells a system's dirty flags from its other booleans, by the class files. Artemis's callbacks raise such a flag, and the
 * branch that lowers it works on derived or transient fields and changes no state: {@code if (dirty) { cache = ...; dirty =
 * false; }}. A flag such as {@code bossDied} has effects, and rewinds like any state.
 */
public final class CacheFlags {
    private static final Pattern CALLBACK = Pattern.compile("inserted|removed|added|deleted");
    private static final Pattern EDIT =
            Pattern.compile("com\\.artemis\\.(World|Entity|ComponentMapper)\\.(create|delete|edit|remove|set).*");

    /**
     * How a flag guards its cache.
     *
     * @param raised the value that says the cache is out of date
     * @param isRewound whether the cache is only transient, so that a rewind restores it and a load does not
     */
    public record Guard(boolean raised, boolean isRewound) {}

    private final Model model;
    private final UndeclaredState undeclared;
    private @Nullable GameCode code;

    /** Artemis's callbacks and what they call, once the code has been read. */
    private Set<MethodBody> callbacks = Set.of();

    public CacheFlags(Model model) {
        this.model = model;
        undeclared = model.tracking().undeclared();
    }

    /** Null unless the field is such a flag. */
    public @Nullable Guard of(Field flag) {
        Class<?> owner = flag.getDeclaringClass();
        if (Member.fieldsOf(owner).stream().noneMatch(this::isCache)
                && Member.staticsOf(owner).stream().noneMatch(this::isCache)) {
            return null;
        }
        GameCode game = code != null ? code : read();
        for (boolean raised : new boolean[] {true, false}) {
            if (callbacks.stream().anyMatch(it -> sets(game, it.statements, flag, raised))) {
                Guard guard = guardOf(game, flag, raised);
                if (guard != null) {
                    return guard;
                }
            }
        }
        return null;
    }

    private GameCode read() {
        Set<Class<?>> classes = FinalStatics.classesOf(undeclared.systems());
        model.components().stream()
                .filter(table -> Vendor.of(table.type()) == Vendor.GAME)
                .forEach(table -> classes.add(table.type()));
        GameCode game = new GameCode(classes);
        callbacks = game.reach(
                game.methods().stream()
                        .filter(it -> CALLBACK.matcher(it.symbol.name()).matches()),
                any -> true);
        code = game;
        return game;
    }

    private @Nullable Guard guardOf(GameCode game, Field flag, boolean raised) {
        Set<Field> caches = new HashSet<>();
        for (MethodBody method : game.methods()) {
            for (Statement test : method.statements) {
                if (!game.isAmong(flag, test.uses)) {
                    continue;
                }
                // An early return leaves the work to the rest of the method.
                List<Statement> branch = branchOf(method, test, test.jumpsTo);
                branch = lowers(game, branch, flag, raised) ? branch : branchOf(method, test, Integer.MAX_VALUE);
                if (test.jumpsTo == 0
                        || !lowers(game, branch, flag, raised)
                        || !addCaches(game, method, branch, flag, caches)) {
                    return null;
                }
            }
        }
        return caches.isEmpty() ? null : new Guard(raised, caches.stream().noneMatch(this::isDerived));
    }

    /** The statements after a test and before an offset, which goes further with each jump among them. */
    private static List<Statement> branchOf(MethodBody method, Statement test, int end) {
        int first = method.statements.indexOf(test) + 1;
        int next = first;
        while (next < method.statements.size() && method.statements.get(next).offset < end) {
            end = Math.max(end, method.statements.get(next++).jumpsTo);
        }
        return method.statements.subList(first, next);
    }

    private static Set<MethodBody> calledBy(GameCode game, List<Statement> statements) {
        return game.reach(
                statements.stream()
                        .flatMap(it -> it.uses.stream())
                        .filter(Symbol::isMethod)
                        .flatMap(it -> game.targetsOf(it).stream()),
                any -> true);
    }

    private static boolean sets(GameCode game, List<Statement> statements, Field flag, boolean value) {
        return statements.stream()
                .anyMatch(it -> Boolean.valueOf(value).equals(it.literal) && game.isAmong(flag, it.assigns));
    }

    private static boolean lowers(GameCode game, List<Statement> branch, Field flag, boolean raised) {
        return sets(game, branch, flag, !raised)
                || calledBy(game, branch).stream().anyMatch(it -> sets(game, it.statements, flag, !raised));
    }

    /** Adds the caches that a branch works on. False if it may change state too. */
    private boolean addCaches(GameCode game, MethodBody method, List<Statement> branch, Field flag, Set<Field> caches) {
        Set<Symbol> used = branch.stream().flatMap(it -> it.uses.stream()).collect(Collectors.toSet());
        Set<Symbol> changed = new HashSet<>(game.writtenBy(method));
        changed.retainAll(used);
        branch.forEach(it -> changed.addAll(it.assigns));
        for (MethodBody called : calledBy(game, branch)) {
            changed.addAll(game.writtenBy(called));
            for (Statement statement : called.statements) {
                used.addAll(statement.uses);
                changed.addAll(statement.assigns);
            }
        }
        used.addAll(changed);
        for (Symbol symbol : used) {
            Field field = symbol.isMethod() ? null : game.fieldOf(symbol);
            if (field != null && isCache(field)) {
                caches.add(field);
            } else if (field == null
                    ? EDIT.matcher(symbol.toString()).matches()
                    : !field.equals(flag) && changed.contains(symbol) && isState(field)) {
                return false;
            }
        }
        return true;
    }

    private boolean isState(Field field) {
        return Component.class.isAssignableFrom(field.getDeclaringClass())
                ? !isDerived(field) && model.catalog().rules().of(field.getDeclaringClass()) != Treatment.DERIVED
                : undeclared.isState(field) && !undeclared.staticObjects().isScratch(field);
    }

    private boolean isCache(Field field) {
        return BaseSystem.class.isAssignableFrom(field.getDeclaringClass())
                && !Vendor.isFramework(field.getDeclaringClass())
                && (isDerived(field) || Modifier.isTransient(field.getModifiers()));
    }

    private boolean isDerived(Field field) {
        return model.catalog().rules().of(field) == Treatment.DERIVED;
    }
}
