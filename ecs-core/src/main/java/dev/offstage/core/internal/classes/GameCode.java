package dev.offstage.core.internal.classes;

import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.classes.ConstantPool.Symbol;
import dev.offstage.core.internal.types.DeclaredTypes;
import dev.offstage.core.internal.types.Member;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods of a game's classes: which calls which, and which fields' values each may change. */
final class GameCode {
    /** The libraries' methods that change their receiver, or their first argument. */
    private static final Pattern MUTATOR = Pattern.compile(
            "(add|append|clear|compute|ensure|fill|flip|incr|insert|merge|next|offer|poll|pop|push|put|remove|replace"
                    + "|retain|reverse|set|shuffle|sort|swap|truncate|(in|de)crementAndGet|getAnd)([A-Z].*)?");

    private static final Pattern CHAINED =
            Pattern.compile("com\\.badlogic\\.gdx\\.(math\\..*|graphics\\.Color)|org\\.joml\\..*");

    /** The libraries' methods that may change any other argument, as those of a map generator do. */
    private static final Pattern FILLER = Pattern.compile("(carve|fill|generate|load|next|read|shuffle)([A-Z].*)?");

    /** The libraries' methods that neither change nor keep what they are given, and pass it to no callback. */
    private static final Pattern READER =
            Pattern.compile("get(?!And|OrPut|Chars|Bytes)\\w*|(is|has|contains|check|makeConcat)\\w*"
                    + "|size|length|equals|areEqual|hashCode|toString|valueOf|(int|long|float|double|boolean|char|short|byte)Value|name|ordinal|indexOf|first|peek"
                    + "|iterator|keys|keySet|values|entries|entrySet");

    private final boolean wary;
    private final Map<String, Class<?>> classes = new HashMap<>();
    private final List<MethodBody> methods = new ArrayList<>();
    private final Map<String, List<MethodBody>> bySignature = new HashMap<>();
    private final Map<MethodBody, Set<Symbol>> written = new HashMap<>();
    private final Map<MethodBody, Set<Symbol>> changed = new HashMap<>();
    private final Map<Symbol, Set<Symbol>> results = new HashMap<>();

    GameCode(Collection<Class<?>> types) {
        this(types, false);
    }

    /** @param wary whether an object counts as written wherever it is not known to be only read */
    GameCode(Collection<Class<?>> types, boolean wary) {
        this.wary = wary;
        for (Class<?> type : types) {
            classes.put(type.getName(), type);
            methods.addAll(ClassFiles.methods(type));
        }
        for (MethodBody method : methods) {
            bySignature
                    .computeIfAbsent(signature(method.symbol), unused -> new ArrayList<>())
                    .add(method);
        }
    }

    static String signature(Symbol method) {
        return method.name() + method.descriptor();
    }

    List<MethodBody> methods() {
        return methods;
    }

    /** Null unless it is the game's. */
    @Nullable
    Class<?> ownerOf(Symbol symbol) {
        return classes.get(symbol.owner());
    }

    /** Null unless a class of the game's has it. */
    @Nullable
    Field fieldOf(Symbol symbol) {
        Class<?> owner = ownerOf(symbol);
        for (Class<?> it : owner == null ? List.<Class<?>>of() : DeclaredTypes.ancestry(owner)) {
            for (Field field : classes.containsKey(it.getName()) ? it.getDeclaredFields() : new Field[0]) {
                if (field.getName().equals(symbol.name()) && Member.isOpen(it)) {
                    return field;
                }
            }
        }
        return null;
    }

    boolean isAmong(Field field, Collection<Symbol> symbols) {
        return symbols.stream()
                .anyMatch(it -> it.name().equals(field.getName()) && !it.isMethod() && field.equals(fieldOf(it)));
    }

    /** The game's methods that a call may lead to: the one that it names or inherits, and those that override it. */
    List<MethodBody> targetsOf(Symbol method) {
        Class<?> owner = ownerOf(method);
        if (owner == null) {
            return List.of();
        }
        List<Class<?>> ancestry = DeclaredTypes.ancestry(owner);
        return bySignature.getOrDefault(signature(method), List.of()).stream()
                .filter(it -> method.isConstructor()
                        ? it.owner == owner
                        : ancestry.contains(it.owner) || owner.isAssignableFrom(it.owner))
                .collect(toList());
    }

    /** The bodies of the lambdas that are written in a method, which compilers name after it. */
    List<MethodBody> lambdasOf(MethodBody method) {
        String name =
                method.symbol.isConstructor() ? "new" : method.symbol.name().replace("<clinit>", "static");
        return ClassFiles.methods(method.owner).stream()
                .filter(it -> it.symbol.name().startsWith("lambda$" + name + "$")
                        || it.symbol.name().startsWith(name + "$lambda"))
                .collect(toList());
    }

    /** Some methods, with those that they lead to through methods which pass a test. */
    Set<MethodBody> reach(Stream<MethodBody> roots, Predicate<MethodBody> test) {
        List<MethodBody> found = roots.collect(toList());
        Set<MethodBody> all = new LinkedHashSet<>(found);
        for (int i = 0; i < found.size(); i++) {
            MethodBody method = found.get(i);
            Stream.concat(
                            method.calls.stream().flatMap(it -> targetsOf(it.target()).stream()),
                            lambdasOf(method).stream())
                    .filter(it -> test.test(it) && all.add(it))
                    .forEachOrdered(found::add);
        }
        return all;
    }

    /**
     * The initializers among some methods, with those of the methods that they call. A lambda is left out, since it may be
     * a listener.
     */
    Set<MethodBody> setUp(Predicate<MethodBody> among) {
        return reach(methods.stream().filter(among).filter(MethodBody::isInitializer), among.and(it -> !it.isLambda()));
    }

    /** All that may run other than as a part of some set-up, which includes what both call. */
    Set<MethodBody> apartFrom(Set<MethodBody> setUp) {
        return reach(methods.stream().filter(it -> !setUp.contains(it)), it -> !it.isInitializer());
    }

    /** All that may run once the world has been built. */
    Set<MethodBody> inPlay() {
        return apartFrom(setUp(any -> true));
    }

    /** The fields whose objects a method may write into, itself or by handing them to another, and such arguments. */
    Set<Symbol> writtenBy(MethodBody method) {
        Set<Symbol> known = written.get(method);
        if (known != null) {
            return known;
        }
        written.put(method, Set.of()); // for a method that calls itself
        Set<Symbol> sources = new HashSet<>(method.writesInto);
        if (wary) {
            sources.addAll(method.stores);
        }
        for (MethodBody.Call call : method.calls) {
            for (int slot = 0; slot < call.arguments().size(); slot++) {
                if (!call.arguments().get(slot).isEmpty() && writesInto(call.target(), slot)) {
                    sources.addAll(call.arguments().get(slot));
                }
            }
        }
        Set<Symbol> all = throughCalls(sources);
        written.put(method, all);
        return all;
    }

    private boolean writesInto(Symbol method, int slot) {
        List<MethodBody> targets = targetsOf(method);
        if (!targets.isEmpty()) {
            return targets.stream().anyMatch(it -> writtenBy(it).contains(MethodBody.argument(slot)));
        } else if (wary) {
            return method.name().equals("next")
                    ? !method.owner().endsWith("Iterator")
                    : !READER.matcher(method.name()).matches();
        }
        return method.name().equals("arraycopy") ? slot == 2 : slot == 0 && changesReceiver(method);
    }

    /** A method of libGDX's or JOML's values that returns its own type returns its receiver, for chaining. */
    private static boolean changesReceiver(Symbol method) {
        if (method.owner().endsWith("Iterator")) {
            return method.name().equals("remove") || method.name().equals("set");
        }
        return MUTATOR.matcher(method.name()).matches()
                || (CHAINED.matcher(method.owner()).matches()
                        && method.type().equals(method.ownerType())
                        && !method.isCopy());
    }

    /** Puts in place of each call the fields that its result comes from. */
    Set<Symbol> throughCalls(Set<Symbol> sources) {
        Set<Symbol> all = new HashSet<>();
        sources.forEach(source -> all.addAll(source.isMethod() ? resultOf(source) : Set.of(source)));
        return all;
    }

    private Set<Symbol> resultOf(Symbol method) {
        Set<Symbol> fields = results.get(method);
        if (fields == null) {
            fields = new HashSet<>();
            results.put(method, fields);
            for (MethodBody target : targetsOf(method)) {
                fields.addAll(throughCalls(target.returns));
            }
            fields.removeIf(MethodBody::isArgument);
        }
        return fields;
    }

    /** Whether a method may give a field another value, or write into the one that it has, or let another object do that. */
    boolean changes(MethodBody method, Field field) {
        return isAmong(field, changedBy(method));
    }

    /** All the fields that a method {@link #changes}. */
    Set<Symbol> changedBy(MethodBody method) {
        Set<Symbol> fields = changed.get(method);
        if (fields == null) {
            fields = new HashSet<>(writtenBy(method));
            for (MethodBody.Statement statement : method.statements) {
                fields.addAll(statement.assigns);
            }
            fields.addAll(throughCalls(method.handsOn));
            for (MethodBody.Call call : method.calls) {
                for (int slot = 1; slot < call.arguments().size() && mayFillAnArgument(call); slot++) {
                    fields.addAll(throughCalls(call.arguments().get(slot)));
                }
            }
            changed.put(method, fields);
        }
        return fields;
    }

    private boolean mayFillAnArgument(MethodBody.Call call) {
        return FILLER.matcher(call.target().name()).matches() && ownerOf(call.target()) == null;
    }
}
