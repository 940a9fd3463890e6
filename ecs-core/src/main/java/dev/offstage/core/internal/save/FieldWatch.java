package dev.offstage.core.internal.save;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.graph.FrozenValue;
import dev.offstage.core.internal.image.RestoreListeners;
import dev.offstage.core.internal.image.RestoreOutcome;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.EncodedShape;
import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.table.Column;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Slot;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.table.UndeclaredState;
import dev.offstage.core.internal.types.ComponentRef;
import dev.offstage.core.internal.types.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds, for a replay's recorder, what the game writes to the undeclared fields of systems between ticks. That may be a key
 * that is down or a camera that drawing moves, so it has to be kept in few bytes. Only a new object takes a whole save.
 */
@SuppressWarnings("ReferenceEquality")
public final class FieldWatch implements AutoCloseable {
    /** A field that has taken so many saves, and more than one in so many steps, is taken for a part of drawing. */
    private static final int FREE_SAVES = 16;

    private static final int STEPS_PER_SAVE = 8;

    /** Two copies of one object, and the step to it from the one that holds it. */
    private record Pair(@Nullable Pair holder, List<String> steps, FrozenValue before, FrozenValue after) {
        List<String> path() {
            List<String> path = new ArrayList<>();
            for (Pair it = this; it != null; it = it.holder) {
                path.addAll(0, it.steps);
            }
            return path;
        }
    }

    private final Kernel kernel;
    private final Model model;
    private final Consumer<RestoreOutcome> afterRestore = this::restored;
    /** The state as the last step or move left it. */
    private final Map<TrackedTable, Rows> rows = new LinkedHashMap<>();
    /** The paths of the fields that have been assigned so far. */
    private final Set<List<String>> assigned = new LinkedHashSet<>();
    /** By field, the steps at which it has taken a save lately. Empty once it has been given up. */
    private final Map<Member, List<Long>> saves = new HashMap<>();

    private FieldWrites writes = new FieldWrites();
    private @Nullable InputEntry head;
    private long tick;
    private long steps;
    private long lastSaveTick = -1;
    private boolean moved;
    private boolean rewoundToASave;

    public FieldWatch(Kernel kernel) {
        this.kernel = kernel;
        model = kernel.engine().model();
    }

    /** Takes the world as it is for unwritten. Call after each tick and command. */
    public void reset() {
        if (head == null) {
            kernel.engine().listeners().add(RestoreListeners.Author.CORE, () -> {}, afterRestore);
        }
        model.beginReading();
        for (TrackedTable table : model.tracked()) {
            if (!table.isInDigest() && !UndeclaredState.isGlobalGenerator(table)) {
                rows.put(table, read(table));
            }
        }
        head = place();
        tick = kernel.input().tick();
        moved = false;
        steps++;
    }

    private Rows read(TrackedTable table) {
        Rows earlier = rows.get(table);
        Rows now = earlier == null ? new Rows(table, 0) : earlier.copy();
        now.ensureRow(0);
        table.read(Table.NO_ENTITY, now, 0);
        return now;
    }

    /** The head, but for the entries that history has made for these very writes. */
    private InputEntry place() {
        InputEntry entry = kernel.input().head();
        while (entry.kind() == InputEntry.Kind.TRACE && entry.parent() != null) {
            entry = requireNonNull(entry.parent());
        }
        return entry;
    }

    private void restored(RestoreOutcome unused) {
        if (!kernel.activity().isResimulating()
                && (place() != head || kernel.input().tick() != tick)) {
            reset();
            moved = true;
            rewoundToASave |= tick <= lastSaveTick;
        }
    }

    /** Looks for writes in the world, which is at rest, and returns whether only a save can hold them. */
    public boolean needsSave() {
        writes = new FieldWrites();
        if (head == null || kernel.activity().isResimulating()) {
            return false;
        }
        model.beginReading();
        Set<Object> met = new HashSet<>();
        boolean needed = false;
        for (Map.Entry<TrackedTable, Rows> entry : rows.entrySet()) {
            Rows now = read(entry.getKey());
            if (entry.getKey().isActive() && !now.same(0, entry.getValue(), 0)) {
                needed |= !addRow(entry.getKey(), entry.getValue(), now, met);
            }
        }
        if (moved) {
            assignAgain();
        }
        lastSaveTick = needed ? tick : lastSaveTick;
        return needed || (moved && rewoundToASave);
    }

    /** The writes that {@link #needsSave} has found, for {@link CommandCodec#playWrites}. Empty if there are none. */
    public byte[] writes() {
        return writes.toBytes();
    }

    /** The record that the world has been moved to may hold a write that was made between its tick and itself. */
    private void assignAgain() {
        FieldWrites.Player world = new FieldWrites.Player(model);
        for (List<String> path : assigned) {
            Object holder = world.find(path.subList(0, path.size() - 1));
            Member member = world.memberOf(path, holder);
            if (member != null && FieldWrites.isLiteral(member.get(requireNonNull(holder)))) {
                writes.addField(path, member.get(holder));
            }
        }
    }

    private boolean addRow(TrackedTable table, Rows before, Rows after, Set<Object> met) {
        List<Column> columns = table.schema().columns();
        for (int i = 0; i < columns.size(); i++) {
            if (before.bits[i] != after.bits[i]) {
                assign(
                        List.of(table.name(), columns.get(i).path()),
                        columns.get(i).decode(after.bits[i]));
            }
        }
        boolean whole = true;
        for (Slot slot : table.schema().slots()) {
            if (slot.recorded(before, 0) != slot.recorded(after, 0)) {
                List<String> path = List.of(table.name(), slot.member().name());
                whole &= addValue(path, slot.frozenValue(before, 0), slot.frozenValue(after, 0), met)
                        || !mayTakeSave(table, slot.member());
            }
        }
        return whole;
    }

    private boolean assign(List<String> path, @Nullable Object value) {
        if (FieldWrites.isLiteral(value)) {
            writes.addField(path, value);
            if (path.stream().noneMatch(step -> Character.isDigit(step.charAt(0)))) {
                assigned.add(path);
            }
        }
        return FieldWrites.isLiteral(value);
    }

    private static boolean isSame(@Nullable Object one, @Nullable Object other) {
        return Objects.equals(FieldWrites.identityOf(one), FieldWrites.identityOf(other)) || hasDied(one, other);
    }

    /** A tick is read before Artemis purges its dead, which turns a reference to one's component into a value. */
    private static boolean hasDied(@Nullable Object before, @Nullable Object after) {
        return before instanceof ComponentRef ref
                && after instanceof FrozenValue value
                && value.shape().type == ref.store().type()
                && ref.store().find(ref.entity()) == null;
    }

    private static boolean isUnwritten(Pair pair) {
        if (pair.before.isSameCopyAs(pair.after)) {
            return true;
        }
        @Nullable Object[] before = pair.before.children();
        @Nullable Object[] after = pair.after.children();
        return Arrays.equals(pair.before.bits(), pair.after.bits())
                && before.length == after.length
                && IntStream.range(0, before.length).allMatch(i -> isSame(before[i], after[i]));
    }

    /** Returns false if that takes a save. Elements are written before their container, which may move them. */
    private boolean addValue(List<String> path, @Nullable Object before, @Nullable Object after, Set<Object> met) {
        if (!isSame(before, after)) {
            return assign(path, after);
        }
        List<Pair> pairs = new ArrayList<>();
        addPair(null, path, before, after, pairs, met);
        for (int i = 0; i < pairs.size(); i++) {
            addChildren(pairs.get(i), pairs, met);
        }
        boolean whole = true;
        for (int i = pairs.size() - 1; i >= 0; i--) {
            whole &= isUnwritten(pairs.get(i)) || addObject(pairs.get(i));
        }
        return whole;
    }

    private static void addPair(
            @Nullable Pair holder,
            List<String> steps,
            @Nullable Object before,
            @Nullable Object after,
            List<Pair> pairs,
            Set<Object> met) {
        if (before instanceof FrozenValue one
                && after instanceof FrozenValue other
                && met.add(requireNonNull(FieldWrites.identityOf(one)))) {
            pairs.add(new Pair(holder, steps, one, other));
        }
    }

    private static void addChildren(Pair pair, List<Pair> pairs, Set<Object> met) {
        Map<@Nullable Object, @Nullable Object> later = new HashMap<>();
        Arrays.stream(pair.after.children()).forEach(child -> later.put(FieldWrites.identityOf(child), child));
        @Nullable Object[] children = pair.before.children();
        for (int i = 0; i < children.length; i++) {
            Member member = pair.before.shape() instanceof FieldsShape shape ? shape.member(i) : null;
            String step = member == null ? Integer.toString(i) : member.name();
            addPair(pair, List.of(step), children[i], later.get(FieldWrites.identityOf(children[i])), pairs, met);
        }
    }

    private boolean addObject(Pair pair) {
        ValueShape shape = pair.after.shape();
        if (shape.isFixed() || shape instanceof EncodedShape || isInUnsteadyTable(pair)) {
            return false;
        }
        return shape instanceof FieldsShape fields
                ? addFields(pair, fields)
                : writes.addContent(pair.path(), pair.before, pair.after);
    }

    private boolean addFields(Pair pair, FieldsShape fields) {
        List<@Nullable Object> before = valuesOf(fields, pair.before);
        List<@Nullable Object> after = valuesOf(fields, pair.after);
        boolean whole = true;
        for (int i = 0; i < after.size(); i++) {
            if (!isSame(before.get(i), after.get(i))) {
                List<String> path = pair.path();
                path.add(fields.members().get(i).name());
                whole &= assign(path, after.get(i));
            }
        }
        return whole;
    }

    private static List<@Nullable Object> valuesOf(FieldsShape shape, FrozenValue object) {
        List<@Nullable Object> values = new ArrayList<>();
        shape.visitBits(object.bits(), (name, index, type, bits, entityId) -> values.add(type.box(bits)));
        values.addAll(Arrays.asList(object.children()));
        return values;
    }

    /** Whether it is, or is in, a hash table that may have another order in another run. */
    private static boolean isInUnsteadyTable(Pair pair) {
        for (Pair it = pair; it != null; it = it.holder) {
            int entry = it.before.shape().unorderedEntry();
            boolean open = it.before.shape() instanceof FieldsShape
                    && it.before.shape().isKeyed();
            if ((entry > 0 || open) && !(hasSteadyKeys(it.before, entry) && hasSteadyKeys(it.after, entry))) {
                return true;
            }
        }
        return false;
    }

    /** Goes by every so many children, or with 0 by the elements of the array of keys. */
    private static boolean hasSteadyKeys(FrozenValue table, int entry) {
        @Nullable Object[] children = table.children();
        for (int i = 0; i < children.length; i += Math.max(1, entry)) {
            boolean steady = entry > 0
                    ? FieldWrites.isLiteral(children[i]) && !(children[i] instanceof Enum)
                    : !table.shape().step(i).startsWith(".key")
                            || !(children[i] instanceof FrozenValue keys)
                            || hasSteadyKeys(keys, 1);
            if (!steady) {
                return false;
            }
        }
        return true;
    }

    private boolean mayTakeSave(TrackedTable table, Member member) {
        List<Long> recent = saves.get(member);
        if (recent == null) {
            saves.put(member, new ArrayList<>(List.of(steps)));
            return true;
        } else if (recent.isEmpty()) {
            return false;
        }
        recent.add(steps);
        if (recent.size() > FREE_SAVES && steps - recent.remove(0) < FREE_SAVES * STEPS_PER_SAVE) {
            recent.clear();
            Platform.warn(
                    FieldWatch.class,
                    table.label() + "." + member.name() + " gets new objects between most ticks, which the replay no"
                            + " longer keeps. Mark it @Derived if it is for drawing. Otherwise make those changes with"
                            + " commands, or the replay will not verify.");
        }
        return !recent.isEmpty();
    }

    @Override
    public void close() {
        kernel.engine().listeners().remove(afterRestore);
    }
}
