package dev.offstage.core.internal.classes;

import dev.offstage.core.internal.classes.ConstantPool.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Follows one method for its {@link MethodReader}, to see which static fields' objects it overwrites on every path before it
 * uses them, as in {@code NEAR.clear()} or {@code TMP.set(x, y)}.
 */
final class Overwrites {
    /** The calls that leave nothing of their receiver's content. A cleared hash table keeps its capacity, and so its order. */
    private static final Pattern WHOLE = Pattern.compile(
            "(java\\.util|com\\.artemis|com\\.badlogic|it\\.unimi)\\..*(Array|Bag|List|Deque)\\.clear\\(\\)V"
                    + "|(com\\.badlogic\\.gdx\\.(math\\.(Vector.|GridPoint.|Matrix.|Rectangle|Circle|Quaternion)|graphics\\.Color)"
                    + "|org\\.joml\\.Vector..)\\.(set|setZero|zero|idt|setTo(Translation|Rotation|Scaling))\\(.*");

    private final MethodBody body;

    /** Those that are overwritten on every path to here. */
    private final Set<Symbol> fresh = new HashSet<>();

    /** The same for each offset that a jump leads to. */
    private final Map<Integer, Set<Symbol>> afterJumps = new HashMap<>();

    /** The reads of other fields in the statement under way. */
    private final List<Symbol> open = new ArrayList<>();

    private boolean hasSwitched;
    private boolean hasReturned;

    Overwrites(MethodBody body) {
        this.body = body;
    }

    /** @param fallsThrough whether the instruction before may lead here */
    void arrive(int offset, boolean fallsThrough) {
        Set<Symbol> brought = afterJumps.get(offset);
        if (!fallsThrough) {
            fresh.clear();
            fresh.addAll(brought == null ? Set.of() : brought);
        } else if (brought != null) {
            fresh.retainAll(brought);
        }
    }

    void jump(int target) {
        afterJumps.computeIfAbsent(target, unused -> new HashSet<>(fresh)).retainAll(fresh);
    }

    /** From now on any statement may be jumped to. */
    void enterSwitch() {
        hasSwitched = true;
    }

    void read(Symbol field) {
        if (!fresh.contains(field)) {
            open.add(field);
        }
    }

    /** @param endsWithZero whether the last argument is the literal 0 */
    void call(Symbol method, Set<Symbol> receiver, boolean endsWithZero) {
        Symbol field = receiver.size() == 1 ? receiver.iterator().next() : null;
        if (field != null
                && open.contains(field)
                && field.type().equals(method.ownerType())
                && (WHOLE.matcher(method.toString()).matches()
                        || (endsWithZero && method.toString().endsWith(".StringBuilder.setLength(I)V")))) {
            open.remove(field);
            fresh.add(field);
            body.overwrites.add(field);
        }
    }

    void leave() {
        if (!hasReturned) {
            body.alwaysOverwrites.addAll(fresh);
        }
        body.alwaysOverwrites.retainAll(fresh);
        hasReturned = true;
    }

    void endStatement() {
        body.readsAsFound.addAll(open);
        open.clear();
        if (hasSwitched) {
            fresh.clear();
        }
    }
}
