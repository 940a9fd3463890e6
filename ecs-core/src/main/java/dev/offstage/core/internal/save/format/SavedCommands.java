package dev.offstage.core.internal.save.format;

import dev.offstage.core.internal.save.bytes.Decoder;
import dev.offstage.core.internal.save.bytes.Encoder;
import java.util.ArrayList;
import java.util.List;

/**
 * The commands that were waiting for their ticks when a save was taken.
 *
 * @param encoded the commands, in the order of the slots, as a replay's block has them
 */
@SuppressWarnings("ArrayRecordComponent")
public record SavedCommands(List<Slot> slots, byte[] encoded) {
    public static final SavedCommands NONE = new SavedCommands(List.of(), new byte[0]);

    /** The tick that a command waits for, or 0 for the next, and whose it is. */
    public record Slot(long due, int player) {}

    static SavedCommands read(Decoder in) {
        List<Slot> slots = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            slots.add(new Slot(in.number(), in.upTo(Integer.MAX_VALUE)));
        }
        return new SavedCommands(slots, in.bytes());
    }

    void write(Encoder out) {
        out.number(slots.size());
        for (Slot slot : slots) {
            out.number(slot.due());
            out.number(slot.player());
        }
        out.bytes(encoded);
    }
}
