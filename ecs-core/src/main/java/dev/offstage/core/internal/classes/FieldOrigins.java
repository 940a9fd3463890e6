package dev.offstage.core.internal.classes;

import static java.util.stream.Collectors.toList;

import com.artemis.annotations.Wire;
import dev.offstage.core.internal.classes.ConstantPool.Symbol;
import dev.offstage.core.internal.classes.MethodBody.Statement;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Tells from the game's code where a system's field gets its value, so that a load can tell a table of definitions from a
 * generated map. The <em>set-up</em> of a class is its initializers, and those of its methods that they call.
 */
public final class FieldOrigins {
    /** From the surest to be a definition to the surest to be state. */
    public enum Origin {
        /** Its set-up makes it from literals alone, and nothing else changes it. */
        CODE,
        /** Nothing changes it, and it comes from an argument, a file, a setting or another object. */
        OUTSIDE,
        /** It comes of chance or the clock, or code other than its set-up may change it. Also for a class without a file. */
        STATE
    }

    private static final Pattern CHANCE =
            Pattern.compile("[rR]andom|shuffle|\\bDice\\b|nanoTime|[mM]illis\\(|\\.now\\(");
    /** The libraries' members whose result depends on their arguments alone. */
    private static final Pattern PURE = Pattern.compile("\\.makeConcat.*|\\[.*"
            + "|java\\.lang\\.(Object|Record|Enum|Math|StrictMath|String|StringBuilder)\\..*"
            + "|java\\.lang\\.[A-Z]\\w+\\.(valueOf|\\w+Value)\\(.*"
            + "|java\\.util\\.(\\w*(List|Map|Set|Deque|Queue)|Arrays|Collections|Objects|Iterator)[.$].*"
            + "|com\\.badlogic\\.gdx\\.(math\\.\\w+|graphics\\.Color|utils\\.\\w*(Array|Map|Set|Queue))\\..*"
            + "|com\\.artemis\\.utils\\.\\w*Bag\\..*|kotlin\\.(collections|jvm\\.internal|TuplesKt)\\..*");

    private final GameCode code;

    /** Reads all of the game's code, so make one only when a field is in doubt. */
    public FieldOrigins(Model model) {
        code = new GameCode(GameClasses.withBuilders(model).all());
    }

    /** The origin of a field that a system of this class has. */
    public Origin of(Class<?> system, Field field) {
        Search search = new Search();
        if (ClassFiles.methods(field.getDeclaringClass()).isEmpty() || !search.addField(system, field)) {
            return Origin.STATE;
        }
        return search.origin;
    }

    /** Goes through all that one field's value is made from. */
    private final class Search {
        /** Fields, methods and statements. */
        private final Set<Object> met = new HashSet<>();

        Origin origin = Origin.CODE;

        private void raise(Origin least) {
            origin = least.compareTo(origin) > 0 ? least : origin;
        }

        /** Returns false if other code than the holder's set-up may change the field. */
        boolean addField(Class<?> holder, Field field) {
            if (!met.add(field)) {
                return true;
            }
            Set<MethodBody> setUp = code.setUp(method -> method.owner.isAssignableFrom(holder));
            List<MethodBody> writers =
                    setUp.stream().filter(it -> code.changes(it, field)).collect(toList());
            if (Modifier.isStatic(field.getModifiers()) && writers.stream().anyMatch(it -> it.symbol.isConstructor())) {
                raise(Origin.STATE); // it depends on how many have been made
            } else if (writers.isEmpty() || field.isAnnotationPresent(Wire.class)) {
                raise(Origin.OUTSIDE); // it is injected
            }
            for (MethodBody writer : writers) {
                // One that is reached through a getter is not mentioned.
                boolean mentioned = writer.statements.stream().anyMatch(it -> mentions(it, field));
                addWriter(holder, writer, it -> !mentioned || mentions(it, field));
            }
            return code.apartFrom(setUp).stream().noneMatch(it -> code.changes(it, field));
        }

        private boolean mentions(Statement statement, Field field) {
            return code.isAmong(field, statement.assigns) || code.isAmong(field, statement.uses);
        }

        /** Adds the statements of a method that matter, and those that call it. */
        private void addWriter(Class<?> holder, MethodBody method, Predicate<Statement> matters) {
            List<Statement> own = method.statements.stream().filter(matters).collect(toList());
            boolean apart = !method.hasBranches && own.stream().noneMatch(it -> it.hasVariables);
            (apart ? own : method.statements).forEach(statement -> addStatement(holder, method, statement));
            if (method.symbol.isConstructor() && ((!apart && method.hasParameters()) || hasRival(method))) {
                raise(Origin.OUTSIDE);
            } else if (method.isInitializer()) {
                return;
            }
            if (method.owner.isAssignableFrom(holder) && met.add(List.of(method))) {
                Predicate<Statement> calls = statement -> statement.uses.stream()
                        .anyMatch(it -> it.isMethod() && code.targetsOf(it).contains(method));
                for (MethodBody caller : code.methods()) {
                    if (caller.statements.stream().anyMatch(calls)) {
                        addWriter(holder, caller, calls);
                    }
                }
            }
        }

        /** Whether its class has another constructor, which may give the field another value. */
        private boolean hasRival(MethodBody constructor) {
            return ClassFiles.methods(constructor.owner).stream()
                            .filter(it -> it.symbol.isConstructor())
                            .count()
                    > 1;
        }

        private void addStatement(Class<?> holder, MethodBody method, Statement statement) {
            if (met.add(statement)) {
                statement.uses.forEach(symbol -> addUse(holder, method, symbol));
            }
        }

        private void addUse(Class<?> holder, MethodBody user, Symbol symbol) {
            Class<?> owner = code.ownerOf(symbol);
            Field field = symbol.isMethod() ? null : code.fieldOf(symbol);
            List<MethodBody> targets = symbol.owner().isEmpty() ? code.lambdasOf(user) : code.targetsOf(symbol);
            if (CHANCE.matcher(owner == null ? symbol.toString() : symbol.descriptor())
                    .find()) {
                raise(Origin.STATE);
            } else if (field != null) {
                Class<?> declaring = field.getDeclaringClass();
                if (!declaring.isEnum() && !addField(declaring.isAssignableFrom(holder) ? holder : declaring, field)) {
                    raise(Origin.OUTSIDE);
                }
            } else if (!targets.isEmpty()) {
                targets.forEach(target -> target.statements.forEach(it -> addStatement(holder, target, it)));
            } else if (!PURE.matcher(symbol.toString()).matches()
                    && !(owner != null && owner.isEnum())
                    && !(symbol.isConstructor() && Vendor.of(symbol.owner()) == Vendor.ARTEMIS)) {
                raise(Origin.OUTSIDE);
            }
        }
    }
}
