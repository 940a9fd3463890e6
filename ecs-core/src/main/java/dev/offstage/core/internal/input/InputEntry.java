package dev.offstage.core.internal.input;

import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.types.HeapSizes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One command, change of delta or edit in a world's input, with a link to the entry before it. Entries are compared by identity. */
public final class InputEntry {
    /** What came in. All but {@link #TICK} happen after their tick has run. */
    public enum Kind {
        /** A tick with commands, or with another delta than the last. */
        TICK,
        /** One command, applied between ticks. */
        EDIT,
        /** A change that cannot be resimulated: an edit that is not input, or a tick that an exception cut short. */
        BREAK,
        /**
         * A write between ticks to undeclared state alone. It may come of drawing, so it stands in no run's way, and only a
         * run from a keyframe repeats it.
         */
        TRACE,
        /** A state from elsewhere, as in a new world or after a load. Nothing comes before it. */
        JUMP
    }

    /** What a change that cannot be resimulated did, in a form that lets history make it by other means. */
    public interface Outcome {
        long bytes();
    }

    private static final long[] NO_STATE = {};
    private static final int OWN_BYTES = HeapSizes.ofInstance(InputEntry.class);

    /** What holds a command, beside the command itself. */
    private static final int COMMAND_BYTES = 72;

    private final Kind kind;
    private final long tick;
    private final long depth;

    /** The same object in all entries that come from one jump. */
    private final Object family;

    private final float delta;
    private List<PlayerCommand> commands;
    private final boolean threw;
    private @Nullable InputEntry parent;
    private @Nullable Outcome outcome;
    private long[] generator = NO_STATE;

    /** Whether the record of its own tick was made after it. */
    boolean inRecord;

    InputEntry(
            @Nullable InputEntry parent,
            Kind kind,
            long tick,
            float delta,
            List<PlayerCommand> commands,
            boolean threw) {
        this.parent = parent;
        this.kind = kind;
        this.tick = tick;
        this.delta = delta;
        this.commands = commands;
        this.threw = threw;
        depth = parent == null ? 0 : parent.depth + 1;
        family = parent == null ? new Object() : parent.family;
        inRecord = kind == Kind.TICK || kind == Kind.JUMP;
    }

    public Kind kind() {
        return kind;
    }

    public boolean isRepeatable() {
        return kind != Kind.BREAK && kind != Kind.JUMP;
    }

    public long tick() {
        return tick;
    }

    /** The tick that the world was at just before this entry. */
    public long tickBefore() {
        return kind == Kind.TICK ? tick - 1 : tick;
    }

    /** How many entries lie between this and the last jump, that one included. */
    public long depth() {
        return depth;
    }

    /** Whether both come from the same jump. */
    @SuppressWarnings("ReferenceEquality")
    public boolean isRelatedTo(InputEntry other) {
        return family == other.family;
    }

    /** The delta of every tick from here to the next entry. */
    public float delta() {
        return delta;
    }

    /** In the order in which they apply. */
    public List<PlayerCommand> commands() {
        return commands;
    }

    /** Whether an exception ended the edit, or for a break, the tick. */
    public boolean threw() {
        return threw;
    }

    /** Null for a jump, and where what came before is no longer kept. */
    public @Nullable InputEntry parent() {
        return parent;
    }

    void forgetLargeCommands() {
        commands = commands.stream().map(PlayerCommand::orStandIn).collect(toList());
    }

    /** Lets go of what it brought in, and keeps this in its place. */
    void forgetContent(List<PlayerCommand> standIns) {
        commands = standIns;
        outcome = null;
    }

    void forgetEarlier() {
        parent = null;
    }

    public @Nullable Outcome outcome() {
        return outcome;
    }

    /** Call before the entry is on an {@link InputPath}, which counts its bytes. */
    public void setOutcome(@Nullable Outcome outcome) {
        this.outcome = outcome;
    }

    /** The state that libGDX's generator has to be given before this tick or edit. Empty if the input leads to that. */
    public long[] generator() {
        return generator;
    }

    void setGenerator(long[] state) {
        generator = state;
    }

    /** An estimate of its heap bytes. */
    public long bytes() {
        long bytes = OWN_BYTES + (outcome == null ? 0 : outcome.bytes());
        bytes += generator.length == 0 ? 0 : HeapSizes.ofArray(generator.length, Long.BYTES);
        for (int i = 0; i < commands.size(); i++) {
            bytes += COMMAND_BYTES + commands.get(i).bytes;
        }
        return bytes;
    }
}
