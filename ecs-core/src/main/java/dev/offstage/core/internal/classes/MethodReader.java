package dev.offstage.core.internal.classes;

import dev.offstage.core.internal.classes.ConstantPool.Symbol;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Fills a {@link MethodBody} from its bytecode. It goes through the instructions once, in their order, with the sources of
 * each slot of the operand stack in place of its value. The opcodes are in chapter 6 of the JVM's specification.
 */
final class MethodReader {
    // By opcode, twenty to a string: the slots that it pops and pushes, and the bytes that follow it.
    private static final String POPS = "00000000000000000000" + "00000000000000000000" + "00000022222222121211"
            + "11122221111222211113" + "43433331200000002424" + "24242424242424241212" + "23232324242401112221"
            + "11222111422441111112" + "22222220001112121000" + "00000000111101110011" + "00";
    private static final String PUSHES = "01111111122111221111" + "21212111112222111122" + "22111112121111000000"
            + "00000000000000000000" + "00000000000000001212" + "12121212121212121212" + "12121212121202121121"
            + "22121111111110000000" + "00000000100000000000" + "00000001111001000100" + "01";
    private static final String OPERANDS = "00000000000000001212" + "21111100000000000000" + "00000000000000111110"
            + "00000000000000000000" + "00000000000000000000" + "00000000000000000000" + "00000000000020000000"
            + "00000000000002222222" + "22222222210000000022" + "22222442120022000322" + "44";

    private static final int ICONST_0 = 3;
    private static final int ICONST_1 = 4;
    private static final int ILOAD = 21;
    private static final int ALOAD = 25;
    private static final int ALOAD_0 = 42;
    private static final int ALOAD_3 = 45;
    private static final int AALOAD = 50;
    private static final int ISTORE = 54;
    private static final int ASTORE = 58;
    private static final int ASTORE_0 = 75;
    private static final int IASTORE = 79;
    private static final int SASTORE = 86;
    private static final int DUP = 89;
    private static final int SWAP = 95;
    private static final int IINC = 132;
    private static final int IFEQ = 153;
    private static final int GOTO = 167;
    private static final int TABLESWITCH = 170;
    private static final int LOOKUPSWITCH = 171;
    private static final int ARETURN = 176;
    private static final int RETURN = 177;
    private static final int GETSTATIC = 178;
    private static final int GETFIELD = 180;
    private static final int PUTFIELD = 181;
    private static final int INVOKEVIRTUAL = 182;
    private static final int INVOKESTATIC = 184;
    private static final int INVOKEDYNAMIC = 186;
    private static final int ATHROW = 191;
    private static final int WIDE = 196;
    private static final int MULTIANEWARRAY = 197;
    private static final int IFNULL = 198;

    private final MethodBody body;
    private final ConstantPool pool;
    private final ByteBuffer code;
    private final boolean isStatic;
    private final Map<Integer, Set<Symbol>> variables = new HashMap<>();
    /** By the offset that they lead to, the stacks that jumps bring along. */
    private final Map<Integer, List<Set<Symbol>>> jumps = new HashMap<>();

    private final List<Set<Symbol>> stack = new ArrayList<>();
    private MethodBody.Statement statement = new MethodBody.Statement();
    private final Overwrites overwrites;
    /** The opcode before the one under way. */
    private int previous;

    MethodReader(MethodBody body, boolean isStatic, ConstantPool pool, byte[] code) {
        this.body = body;
        this.isStatic = isStatic;
        this.pool = pool;
        this.code = ByteBuffer.wrap(code);
        overwrites = new Overwrites(body);
        for (int slot = 0; slot < argumentSlots(body.symbol) + (isStatic ? 0 : 1); slot++) {
            variables.put(slot, Set.of(MethodBody.argument(slot)));
        }
    }

    void read() {
        for (int at = 0; at < code.limit(); at += length(at)) {
            List<Set<Symbol>> brought = jumps.getOrDefault(at, List.of());
            for (int slot = 0; slot < brought.size(); slot++) {
                if (slot < stack.size()) {
                    stack.set(slot, union(stack.get(slot), brought.get(slot)));
                } else {
                    stack.add(brought.get(slot));
                }
            }
            overwrites.arrive(at, (previous < GOTO || previous > RETURN) && previous != ATHROW);
            if (stack.isEmpty()) {
                overwrites.endStatement();
                statement = new MethodBody.Statement();
                statement.offset = at;
                body.statements.add(statement);
            }
            execute(at);
            previous = unsigned(at);
        }
        overwrites.endStatement();
    }

    private int unsigned(int at) {
        return code.get(at) & 0xFF;
    }

    private int length(int at) {
        int table = (at + 4) & ~3;
        return switch (unsigned(at)) {
            case TABLESWITCH -> table - at + 16 + 4 * (code.getInt(table + 8) - code.getInt(table + 4));
            case LOOKUPSWITCH -> table - at + 8 + 8 * code.getInt(table + 4);
            case WIDE -> unsigned(at + 1) == IINC ? 6 : 4;
            default -> 1 + OPERANDS.charAt(unsigned(at)) - '0';
        };
    }

    private void execute(int at) {
        boolean wide = unsigned(at) == WIDE;
        int op = unsigned(wide ? at + 1 : at);
        List<Set<Symbol>> operands = pop(op == MULTIANEWARRAY ? unsigned(at + 3) : POPS.charAt(op) - '0');
        Set<Symbol> result = Set.of();
        statement.hasVariables |= (op >= ILOAD && op <= ALOAD_3 && (op != ALOAD_0 || isStatic))
                || (op >= ISTORE && op < IASTORE)
                || op == IINC;
        if (op == ALOAD || (op >= ALOAD_0 && op <= ALOAD_3)) {
            result = variables.getOrDefault(op == ALOAD ? variable(at, wide) : op - ALOAD_0, result);
        } else if (op == ASTORE || (op >= ASTORE_0 && op < IASTORE)) {
            variables.put(op == ASTORE ? variable(at, wide) : op - ASTORE_0, operands.get(0));
        } else if (op == AALOAD) {
            result = operands.get(0);
        } else if (op >= IASTORE && op <= SASTORE) {
            body.writesInto.addAll(operands.get(0));
            body.stores.addAll(operands.get(2));
        } else if (op == ARETURN) {
            body.returns.addAll(operands.get(0));
        } else if (op == RETURN) {
            overwrites.leave();
        } else if (op >= DUP && op <= SWAP) {
            rearrange(op);
        } else if (op >= GETSTATIC && op <= PUTFIELD) {
            access(op, pool.symbol(code.getChar(at + 1)));
        } else if (op >= INVOKEVIRTUAL && op <= INVOKEDYNAMIC) {
            call(op, pool.symbol(code.getChar(at + 1)));
        } else if ((op >= IFEQ && op <= LOOKUPSWITCH) || op >= IFNULL) {
            body.hasBranches = true;
            if (OPERANDS.charAt(op) == '2') {
                jumps.put(at + code.getShort(at + 1), List.copyOf(stack));
                statement.jumpsTo = at + code.getShort(at + 1);
                overwrites.jump(statement.jumpsTo);
            } else {
                overwrites.enterSwitch();
            }
            pop(op == GOTO ? stack.size() : 0);
        }
        push(PUSHES.charAt(op) - '0', result);
    }

    private int variable(int at, boolean wide) {
        return wide ? code.getChar(at + 2) : unsigned(at + 1);
    }

    private void rearrange(int op) {
        List<Set<Symbol>> top = pop(op == SWAP ? 1 : 1 + (op - DUP) / 3);
        List<Set<Symbol>> below = pop(op == SWAP ? 1 : (op - DUP) % 3);
        stack.addAll(top);
        stack.addAll(below);
        stack.addAll(op == SWAP ? List.of() : top);
    }

    private void access(int op, Symbol field) {
        boolean reads = op == GETSTATIC || op == GETFIELD;
        Set<Symbol> value = reads ? Set.of() : pop(slots(field.descriptor())).get(0);
        Set<Symbol> holder = op >= GETFIELD ? pop(1).get(0) : Set.of();
        if (op == GETSTATIC) {
            overwrites.read(field);
        } else if (!reads && field.descriptor().equals("Z") && (previous == ICONST_0 || previous == ICONST_1)) {
            statement.literal = previous == ICONST_1;
        }
        if (reads) {
            statement.uses.add(field);
            pushValue(field.descriptor(), union(holder, Set.of(field)));
        } else {
            statement.assigns.add(field);
            body.writesInto.addAll(holder);
            body.stores.addAll(value);
            value.stream().filter(source -> source.type().equals(field.type())).forEach(body.handsOn::add);
        }
    }

    private void call(int op, Symbol method) {
        boolean hasReceiver = op != INVOKESTATIC && op != INVOKEDYNAMIC;
        List<Set<Symbol>> arguments = pop(argumentSlots(method) + (hasReceiver ? 1 : 0));
        statement.uses.add(method);
        body.calls.add(new MethodBody.Call(method, arguments));
        overwrites.call(method, hasReceiver ? arguments.get(0) : Set.of(), previous == ICONST_0);
        if (method.isConstructor()) { // It keeps what it is given.
            arguments.stream()
                    .flatMap(Set::stream)
                    .filter(source ->
                            source.type().length() > 1 && method.descriptor().contains(source.type()))
                    .forEach(body.handsOn::add);
        }
        pushValue(method.type(), union(hasReceiver && !method.isCopy() ? arguments.get(0) : Set.of(), Set.of(method)));
    }

    private static int argumentSlots(Symbol method) {
        String parameters = method.descriptor().substring(1, method.descriptor().indexOf(')'));
        return parameters
                .replaceAll("\\[*L[^;]*;|\\[+.", "I")
                .replaceAll("[JD]", "II")
                .length();
    }

    private static int slots(String type) {
        return type.equals("V") ? 0 : type.equals("J") || type.equals("D") ? 2 : 1;
    }

    private void pushValue(String type, Set<Symbol> sources) {
        push(slots(type), type.length() == 1 || type.equals("Ljava/lang/String;") ? Set.of() : sources);
    }

    private void push(int slots, Set<Symbol> sources) {
        stack.addAll(Collections.nCopies(slots, sources));
    }

    /** The deepest first. A handler's exception and a switch's operands are not on the stack, and have no sources. */
    private List<Set<Symbol>> pop(int slots) {
        List<Set<Symbol>> popped = new ArrayList<>();
        while (popped.size() < slots) {
            popped.add(0, stack.isEmpty() ? Set.of() : stack.remove(stack.size() - 1));
        }
        return popped;
    }

    private static Set<Symbol> union(Set<Symbol> one, Set<Symbol> other) {
        Set<Symbol> both = new HashSet<>(one);
        both.addAll(other);
        return both;
    }
}
