package dev.offstage.core.internal.classes;

import static java.util.stream.Collectors.toList;

import com.artemis.annotations.Wire;
import dev.offstage.core.internal.classes.ConstantPool.Symbol;
import dev.offstage.core.internal.classes.MethodBody.Statement;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.types.Atoms;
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
        /** Nothing changes it, and it comes from an argument, a file, a setting or another object. Also if
         * other code that may run as the world is built does more than read it. */
        OUTSIDE,
        /** It comes of chance or the clock, or code other than its set-up may change it. Also for a class without a file. */
        STATE
    }

    private static final Pattern CHANCE =
            Pattern.compile("[rR]andom|shuffle|\\bDice\\b|nanoTime|[mM]illis\\(|\\.now\\(|(Object|Enum)\\.hashCode");
    /** The libraries' members whose result depends on their arguments alone. */
    private static final Pattern PURE = Pattern.compile("\\.makeConcat.*|\\[.*"
            + "|java\\.lang\\.(Object|Record|Enum|Iterable|Math|StrictMath|String|StringBuilder)\\..*"
            + "|java\\.lang\\.[A-Z]\\w+\\.(valueOf|\\w+Value)\\(.*"
            + "|java\\.util\\.(\\w*(List|Map|Set|Deque|Queue)|Arrays|Collections?|Objects|Iterator)[.$].*"
            + "|com\\.badlogic\\.gdx\\.(math\\.\\w+|graphics\\.Color|utils\\.\\w*(Array|Map|Set|Queue))\\..*"
            + "|com\\.artemis\\.utils\\.\\w*Bag\\..*|kotlin\\.(collections|jvm\\.internal|ranges|Pair|TuplesKt)\\..*");

    private final GameCode code;
    private final GameCode wary;

    /** Reads all of the game's code, so make one only when a field is in doubt. */
    public FieldOrigins(Model model) {
        Set<Class<?>> classes = GameClasses.withBuilders(model).all();
        code = new GameCode(classes);
        wary = new GameCode(classes, true);
    }

    /** The origin of a field that a system of this class has. */
    public Origin of(Class<?> system, Field field) {
        Search search = new Search(system);
        if (ClassFiles.methods(field.getDeclaringClass()).isEmpty() || !search.addField(system, field)) {
            return Origin.STATE;
        }
        return search.origin;
    }

    /** Goes through all that one field's value is made from. */
    private final class Search {
        /** Fields, methods and statements. */
        private final Set<Object> met = new HashSet<>();

        private final Class<?> system;
        /** What may run as the world is built. A later change has been seen in the value itself. */
        private final Set<MethodBody> building;

        Origin origin = Origin.CODE;

        Search(Class<?> system) {
            this.system = system;
            building = code.reach(
                    code.methods().stream().filter(it -> it.isInitializer() || makesSystem(it)), any -> true);
        }

        private boolean makesSystem(MethodBody method) {
            return method.calls.stream()
                    .anyMatch(it -> it.target().isConstructor() && system.equals(code.ownerOf(it.target())));
        }

        private void raise(Origin least) {
            origin = least.compareTo(origin) > 0 ? least : origin;
        }

        /** Returns false if other code than the holder's set-up may change the field. */
        boolean addField(Class<?> holder, Field field) {
            if (!met.add(field)) {
                return true;
            }
            Set<MethodBody> setUp = code.setUp(method -> method.owner.isAssignableFrom(holder));
            boolean own = field.getDeclaringClass().isAssignableFrom(system);
            GameCode judge = own && !Atoms.isAtom(field.getType()) ? wary : code;
            List<MethodBody> writers =
                    setUp.stream().filter(it -> judge.changes(it, field)).collect(toList());
            if (isSetting(field, own)
                    || building.stream().anyMatch(it -> !setUp.contains(it) && judge.changes(it, field))) {
                raise(Origin.OUTSIDE);
            }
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

        /** Whether a menu may have assigned it, whose code the world does not lead to. */
        private boolean isSetting(Field field, boolean own) {
            int modifiers = field.getModifiers();
            return !Modifier.isFinal(modifiers)
                    && !Modifier.isPrivate(modifiers)
                    && (Modifier.isStatic(modifiers) || !own);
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
                boolean constant = declaring.isEnum() && Modifier.isFinal(field.getModifiers());
                if (!constant && !addField(declaring.isAssignableFrom(holder) ? holder : declaring, field)) {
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
