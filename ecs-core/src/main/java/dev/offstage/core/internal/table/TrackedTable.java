package dev.offstage.core.internal.table;

import com.artemis.BaseSystem;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.types.Refusal;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** State outside components. It has one row. */
public final class TrackedTable extends ObjectTable {
    /** Holds a value that is not a set of plain fields, or that lives behind a getter and a setter. */
    static final class Box {
        @Nullable
        Object value;
    }

    /** Whose state a table holds. */
    public enum Role {
        /** The tick, the seed and the waiting edits. Every save has it. */
        CLOCK,
        /** Offstage's other state, such as the counter of stable ids. */
        LIBRARY,
        /** What one of Artemis's managers keeps, such as tags. */
        MANAGER,
        /** What the link manager has yet to notice. It can only be written once the manager has run. */
        LINKS,
        /** Whatever the game tracks, and the timers of its interval systems. */
        GAME;

        /** Whether a restore writes it before any {@code inserted} callback runs, which may look it up. */
        public boolean isForCallbacks() {
            return this != LINKS && this != GAME;
        }

        public boolean isOffstages() {
            return this == CLOCK || this == LIBRARY;
        }
    }

    /** The start of the name of a table of undeclared state. */
    public static final String UNDECLARED = "undeclared:";

    private final String key;
    private final Role role;
    private final Object instance;
    private final Runnable beforeRead;
    private final Runnable afterWrite;
    private @Nullable TrackedMarks valueMarks;

    /** For undeclared state: whether it still is state. Null for declared state. */
    private final @Nullable BooleanSupplier active;

    TrackedTable(String name, Role role, Object instance, Schema schema, Runnable beforeRead, Runnable afterWrite) {
        this(name, role, instance, schema, null, beforeRead, afterWrite);
    }

    static TrackedTable undeclared(
            String name,
            Object instance,
            Schema schema,
            BooleanSupplier active,
            Runnable beforeRead,
            Runnable afterWrite) {
        return new TrackedTable(name, Role.GAME, instance, schema, active, beforeRead, afterWrite);
    }

    private TrackedTable(
            String name,
            Role role,
            Object instance,
            Schema schema,
            @Nullable BooleanSupplier active,
            Runnable beforeRead,
            Runnable afterWrite) {
        super(
                (active == null ? "tracked:" : UNDECLARED) + name,
                instance instanceof BaseSystem ? shorten(name, instance) : name,
                schema);
        this.active = active;
        key = name;
        this.role = role;
        this.instance = instance;
        this.beforeRead = beforeRead;
        this.afterWrite = afterWrite;
    }

    private static String shorten(String name, Object system) {
        return name.replace(system.getClass().getName(), system.getClass().getSimpleName());
    }

    /** The name that it was tracked under. */
    String key() {
        return key;
    }

    @Override
    public boolean isInDigest() {
        return active == null;
    }

    /** False once its system has been left out. It then reads as zeros, and is neither written nor saved. */
    public boolean isActive() {
        return active == null || active.getAsBoolean();
    }

    private boolean readsAsZeros(Rows rows, int row) {
        if (isActive()) {
            return false;
        }
        rows.clear(row);
        rows.present[row] = true;
        return true;
    }

    public Role role() {
        return role;
    }

    /** Brings the instance up to date, where it only mirrors a getter. */
    public void refresh() {
        beforeRead.run();
    }

    /** Whether the row is a box around the state, rather than an object with the state in its fields. */
    public boolean isBoxed() {
        return instance instanceof Box;
    }

    /** The tracked object, where it is held in a box rather than being the row itself. */
    public @Nullable Object boxedObject() {
        return schema.mode == GraphSlot.Mode.TRACKED ? ((Box) instance).value : null;
    }

    @Override
    public @Nullable DirtySet marks() {
        return null;
    }

    @Override
    public boolean has(int entity) {
        return true;
    }

    @Override
    public Object instance(int entity) {
        return instance;
    }

    @Override
    public void findSuspects(Rows rows, int from, int to, IntArrayList suspects) {
        suspects.add(NO_ENTITY);
    }

    @Override
    public void read(int entity, Rows rows, int row) {
        read(rows, row, null);
    }

    /** Given a cursor, it trusts the marks that the game makes inside values. */
    public void read(Rows rows, int row, TrackedMarks.@Nullable Cursor marks) {
        if (!readsAsZeros(rows, row)) {
            beforeRead.run();
            readFrom(instance, rows, row, marks);
        }
    }

    void follow(TrackedMarks marks) {
        valueMarks = marks;
        for (Slot slot : schema.slots()) {
            if (slot instanceof GraphSlot graphSlot) {
                graphSlot.follow(marks);
            }
        }
    }

    /** Returns a new cursor into the marks inside its values, or null if the game makes none. */
    public TrackedMarks.@Nullable Cursor openCursor() {
        return valueMarks == null ? null : valueMarks.openCursor(instance, schema);
    }

    /** Has every cursor's next read compare everything. */
    public void distrustMarks() {
        if (valueMarks != null) {
            valueMarks.markAll();
        }
    }

    /** Refuses a row that was read through a cursor, if comparing finds more. */
    @SuppressWarnings("ReferenceEquality")
    public void checkMarks(Rows rows, int row) {
        Rows compared = new Rows(this, 0);
        compared.set(0, rows, row);
        readFrom(instance, compared, 0);
        for (Slot slot : schema.slots()) {
            if (slot instanceof GraphSlot
                    && slot.recorded(rows, row) instanceof Graph marked
                    && slot.recorded(compared, 0) instanceof Graph actual
                    && marked != actual) {
                throw new OffstageException(label() + (isBoxed() ? "" : "." + slot.member.name()) + " has a "
                        + marked.firstChangeIn(actual).getSimpleName() + " that changed without a change mark. Call"
                        + " mark(...) with that object wherever it is written, or do not declare the state marked.");
            }
        }
    }

    /** A tick from before the state was tracked has no row, and leaves it as it is. */
    @Override
    public void write(int entity, Rows rows, int row) {
        if (rows.has(row) && isActive()) {
            if (schema.mode != GraphSlot.Mode.COPY) {
                beforeRead.run();
            }
            writeInto(instance, NO_ENTITY, rows, row);
            afterWrite.run();
        }
    }

    /**
     * Does what {@link #write} does, given the row that has just been read. Says whether that surely ran none of the game's
     * code, which might have disturbed other state.
     */
    public boolean rewrite(Rows target, Rows present) {
        if (!target.has(0) || !isActive() || (isBoxed() && boxedObject() == null)) {
            write(NO_ENTITY, target, 0);
            return !target.has(0);
        }
        try {
            boolean quiet = schema.rewrite(instance, target, present);
            afterWrite.run();
            return quiet;
        } catch (Refusal refusal) {
            throw refusal.at(label());
        }
    }
}
