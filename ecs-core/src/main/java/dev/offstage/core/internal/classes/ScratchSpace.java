package dev.offstage.core.internal.classes;

import com.artemis.BaseSystem;
import dev.offstage.core.internal.classes.ConstantPool.Symbol;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Finds the static fields whose objects are overwritten before each use, and are given to no other field or constructor. It
 * puts together what {@link Overwrites} has found in each method.
 */
final class ScratchSpace {
    private static final Pattern REST_OF_TURN = Pattern.compile("process|processSystem|end");

    private ScratchSpace() {}

    /** Keeps the fields that the code of some classes uses only so. It reads that code only if there is a field. */
    static void retainIn(Set<Field> fields, Supplier<Set<Class<?>>> classes) {
        if (fields.isEmpty()) {
            return;
        }
        GameCode code = new GameCode(classes.get());
        Set<Symbol> overwritten = new HashSet<>();
        code.methods().forEach(method -> overwritten.addAll(method.overwrites));
        fields.removeIf(field -> !code.isAmong(field, overwritten));
        if (!fields.isEmpty()) {
            Set<Symbol> lasting = lasting(code);
            fields.removeIf(field -> code.isAmong(field, lasting));
        }
    }

    /** The fields whose content may matter from one use to the next. */
    private static Set<Symbol> lasting(GameCode code) {
        Map<MethodBody, Set<Symbol>> fresh = overwrittenByBegin(code);
        Set<Symbol> lasting = new HashSet<>();
        for (MethodBody method : code.methods()) {
            method.readsAsFound.stream()
                    .filter(it -> !fresh.getOrDefault(method, Set.of()).contains(it))
                    .forEach(lasting::add);
            lasting.addAll(code.throughCalls(method.handsOn));
        }
        return lasting;
    }

    /** For each method that runs only in the rest of a system's turn, what that system's {@code begin()} has overwritten. */
    private static Map<MethodBody, Set<Symbol>> overwrittenByBegin(GameCode code) {
        Map<MethodBody, Set<Symbol>> fresh = new HashMap<>();
        for (MethodBody begin : code.methods()) {
            if (!begin.alwaysOverwrites.isEmpty()
                    && GameCode.signature(begin.symbol).equals("begin()V")
                    && BaseSystem.class.isAssignableFrom(begin.owner)
                    && code.targetsOf(begin.symbol).size() == 1) {
                onlyInTurnOf(code, begin.owner).forEach(it -> fresh.put(it, begin.alwaysOverwrites));
            }
        }
        return fresh;
    }

    private static Set<MethodBody> onlyInTurnOf(GameCode code, Class<?> system) {
        Set<MethodBody> turn = code.reach(
                code.methods().stream()
                        .filter(it -> it.owner.isAssignableFrom(system))
                        .filter(it -> REST_OF_TURN.matcher(it.symbol.name()).matches()),
                any -> true);
        turn.removeAll(code.reach(code.methods().stream().filter(it -> !turn.contains(it)), any -> true));
        return turn;
    }
}
