package dev.offstage.core.internal.save.names;

import static java.util.stream.Collectors.toList;

import com.artemis.annotations.Transient;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.FirstValues;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Slot;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.table.Tracking;
import dev.offstage.core.internal.table.UndeclaredState;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import java.lang.reflect.Field;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The tables and fields that are left out when one capture is written.
 *
 * <p>Some fields are optional: a system's undeclared ones that a new world makes the same way, and in a replay the transient
 * ones. Whether a field can be written shows only in writing it, so one that is refused is given up, and the writing starts
 * again.
 */
public final class Omissions {
    /** Goes before the name of a transient field that is written all the same. */
    public static final String TRANSIENT = "~";

    /** Whether transient state is written where it can be. */
    private final boolean whole;

    /** The members that are optional, each with the flags that guard it. */
    private final IdentityHashMap<Member, List<Member>> optional = new IdentityHashMap<>();

    /** Members of undeclared state, transient fields, and the types of transient components. */
    private final Set<Object> givenUp = new HashSet<>();

    private final Map<String, String> losses = new TreeMap<>();
    private boolean grown;

    /** For values that are no part of the world. */
    Omissions() {
        whole = false;
    }

    /** The world has to be as the image is. */
    Omissions(Model model, FrozenImage image, boolean whole) {
        this.whole = whole;
        UndeclaredState undeclared = model.tracking().undeclared();
        undeclared.firstValues().sample();
        for (Table table : image.tables()) {
            if (table instanceof TrackedTable tracked && !tracked.isInDigest()) {
                findOptional(tracked, image.pages(table).get(0), undeclared);
            }
        }
    }

    private void findOptional(TrackedTable table, Rows row, UndeclaredState undeclared) {
        FirstValues first = undeclared.firstValues();
        Object owner = table.instance(Table.NO_ENTITY);
        Field staticField = undeclared.staticFieldOf(table);
        if (staticField != null) {
            table.schema()
                    .slots()
                    .forEach(slot -> undeclared.staticObjects().sample(staticField, slot.recorded(row, 0)));
        }
        if (!table.isActive() || undeclared.staticObjects().isConstant(staticField)) {
            givenUp.add(table);
            return;
        }
        Set<Field> written = new HashSet<>();
        for (Slot slot : table.schema().slots()) {
            Field field = slot.member().field();
            Object frozen = slot.recorded(row, 0);
            if (undeclared.isMadeAgain(table, field, frozen)) {
                List<Field> guards = first.guardsOf(owner, field);
                if (guards.stream().noneMatch(flag -> undeclared.isRestoredOtherwise(owner, flag))) {
                    optional.put(slot.member(), membersFor(table, guards));
                }
            }
            if (slot.member().isSaved()) {
                written.add(field);
            }
        }
        for (Field field : Tracking.ownFields(owner.getClass())) {
            if (!written.contains(field) && !undeclared.isRestoredOtherwise(owner, field)) {
                giveUpFlags(membersFor(table, first.guardsOf(owner, field)), field);
            }
        }
    }

    /** The block that such a flag guards runs again after a load, with whatever else it does. */
    private void giveUpFlags(List<Member> flags, Field guarded) {
        givenUp.addAll(flags);
        flags.forEach(flag -> losses.put(
                pathOf(flag.field()),
                "was set as " + pathOf(guarded) + " was made, which a save cannot hold, so a load resets it and that"
                        + " code runs again: make the object in initialize(), or mark the flag derived if it guards"
                        + " nothing else"));
    }

    private static String pathOf(Field field) {
        return field.getDeclaringClass().getSimpleName() + "." + field.getName();
    }

    /** By path, what has been given up although the game may depend on it. */
    public Map<String, String> losses() {
        return losses;
    }

    private static List<Member> membersFor(TrackedTable table, List<Field> fields) {
        return table.schema().members().stream()
                .filter(it -> fields.contains(it.field()))
                .collect(toList());
    }

    /** Whether a table's rows are written. The free-id queue goes with the ids. */
    public boolean isWritten(ObjectTable table) {
        return table instanceof ComponentTable
                ? isWritten(table.schema().type())
                : table.schema().type() != IdBlock.Queue.class && !givenUp.contains(table);
    }

    /** The same for a type of component. */
    public boolean isWritten(Class<?> component) {
        return !component.isAnnotationPresent(Transient.class) || (whole && !givenUp.contains(component));
    }

    /** Those of the members that are written. */
    public List<Member> written(List<Member> members) {
        return members.stream()
                .filter(it -> !givenUp.contains(it))
                .filter(it -> it.isSaved() || (whole && !it.isPoolLink() && !givenUp.contains(it.field())))
                .collect(toList());
    }

    /** Gives up a field that was refused, if it is optional, and says whether it is. */
    public boolean giveUp(Member member, Refusal refusal) {
        if (!member.isSaved()) {
            noteTransient(pathOf(member.field()), refusal);
            grown |= givenUp.add(member.field());
        } else if (optional.containsKey(member)) {
            grown |= givenUp.add(member);
            giveUpFlags(optional.get(member), member.field());
        }
        return !member.isSaved() || optional.containsKey(member);
    }

    /** The same for a table in which a field was refused. */
    public void giveUp(ObjectTable table, Refusal refusal) {
        if (table instanceof ComponentTable && table.schema().type().isAnnotationPresent(Transient.class)) {
            grown |= givenUp.add(table.schema().type());
            noteTransient(table.label(), refusal);
        }
    }

    /** To make an asset or a callback transient is to say that the game makes it again. */
    private void noteTransient(String path, Refusal refusal) {
        if (!refusal.lacksKey()) {
            losses.putIfAbsent(path, "is transient and would be missing from a replay, because it " + refusal.detail());
        }
    }

    /** Whether something has been given up since this was last asked, which makes what has been written useless. */
    public boolean pollGrown() {
        boolean result = grown;
        grown = false;
        return result;
    }
}
