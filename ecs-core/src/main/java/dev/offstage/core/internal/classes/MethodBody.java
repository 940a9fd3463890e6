package dev.offstage.core.internal.classes;

import dev.offstage.core.internal.classes.ConstantPool.Symbol;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one method does to fields, as a {@link MethodReader} has found it.
 *
 * <p>A value is known by its <em>sources</em>: the fields, arguments and calls that it was reached through. Those of
 * {@code shop.items[2]} are {@code shop}, {@code items} and the argument {@code this}. A number has none.
 */
final class MethodBody {
    /** A call, with the sources of each slot of its arguments, the receiver first. */
    record Call(Symbol target, List<Set<Symbol>> arguments) {}

    /** The instructions between two moments at which the operand stack is empty. */
    static final class Statement {
        /** The fields that it reads, and the methods that it calls. */
        final Set<Symbol> uses = new HashSet<>();
        /** The fields that it assigns. */
        final Set<Symbol> assigns = new HashSet<>();
        /** Whether it reads or writes a parameter or a local variable. */
        boolean hasVariables;
        /** Where it begins in the bytecode. */
        int offset;
        /** The offset that it may jump to, or 0. */
        int jumpsTo;
        /** The literal that it assigns to a boolean field. */
        @Nullable
        Boolean literal;
    }

    final Class<?> owner;
    final Symbol symbol;
    final List<Statement> statements = new ArrayList<>();
    final List<Call> calls = new ArrayList<>();
    /** The sources of the objects that it gives to another field of their type, or to a constructor. */
    final Set<Symbol> handsOn = new HashSet<>();
    /** The sources of the objects that it puts in any field or array. */
    final Set<Symbol> stores = new HashSet<>();
    /** The sources of the objects that it writes into. */
    final Set<Symbol> writesInto = new HashSet<>();
    /** The sources of its result. */
    final Set<Symbol> returns = new HashSet<>();
    /** The static fields whose objects it overwrites whole. */
    final Set<Symbol> overwrites = new HashSet<>();
    /** Those of them that it has overwritten wherever it returns. */
    final Set<Symbol> alwaysOverwrites = new HashSet<>();
    /** The static fields that it may read without having overwritten their objects. */
    final Set<Symbol> readsAsFound = new HashSet<>();

    boolean hasBranches;

    MethodBody(Class<?> owner, Symbol symbol) {
        this.owner = owner;
        this.symbol = symbol;
    }

    /** The source that stands for a slot of the arguments. */
    static Symbol argument(int slot) {
        return new Symbol("", Integer.toString(slot), "");
    }

    static boolean isArgument(Symbol source) {
        return source.descriptor().isEmpty();
    }

    /** Whether it runs as its object, its class or the world is built. */
    boolean isInitializer() {
        return symbol.name().startsWith("<")
                || (symbol.name().equals("initialize") && symbol.descriptor().equals("()V"));
    }

    boolean isStaticInitializer() {
        return symbol.name().equals("<clinit>");
    }

    boolean isLambda() {
        return symbol.name().contains("lambda");
    }

    boolean hasParameters() {
        return !symbol.descriptor().startsWith("()");
    }
}
