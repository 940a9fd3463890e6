package dev.offstage.history.save.internal.replay;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.PlayerCommand;
import dev.offstage.core.internal.save.CommandCodec;
import dev.offstage.core.internal.save.bytes.Encoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.DeflaterOutputStream;

/** Writes a row of blocks, each of which builds on those before: their text, their delta and their last check. */
final class BlockWriter implements AutoCloseable {
    /** Of a block before it is packed. */
    static final int MAX_BYTES = 16 << 20;

    static final int MAX_FIELDS = 1 << 16;

    /** A frame's kind and payload, and the size of that before it was packed. */
    @SuppressWarnings("ArrayRecordComponent")
    record Block(int kind, byte[] payload, int unpacked) {}

    private final CommandCodec codec;
    private final ByteArrayOutputStream packed = new ByteArrayOutputStream();
    private final DeflaterOutputStream deflater = new DeflaterOutputStream(packed, true);

    /** Each field's byte at the last check, in the order in which they were named. */
    private final Map<String, Byte> marks = new LinkedHashMap<>();

    private int deltaBits;
    private boolean first = true;

    BlockWriter(CommandCodec codec) {
        this.codec = codec;
    }

    /** The frame for entries that follow a place. */
    Block write(ReplayEntry before, List<ReplayEntry> entries) throws IOException {
        Encoder steps = new Encoder();
        List<Object> commands = new ArrayList<>();
        ReplayEntry last = before;
        for (ReplayEntry next : entries) {
            long idle = (next instanceof ReplayEntry.Entered ? next.head().tickBefore() : next.tick()) - last.tick();
            if (idle > 0) {
                writeDelta(last.head().delta(), steps);
                steps.number(Opcode.TICKS);
                steps.number(idle);
            }
            if (next instanceof ReplayEntry.Entered entered) {
                if (!entered.prelude().isEmpty()) {
                    steps.number(Opcode.PRELUDE);
                    entered.prelude().write(steps);
                }
                writeEntry(entered.head(), entered.commands(), steps);
                entered.commands().forEach(command -> commands.add(command.edit()));
            } else if (next instanceof ReplayEntry.Checked checked) {
                writeCheck(checked.fingerprint(), steps);
            }
            last = next;
        }
        byte[] values = encode(commands);
        Encoder block = new Encoder();
        block.bytes(values);
        byte[] head = block.toBytes();
        byte[] rest = steps.toBytes();
        if (head.length + rest.length > MAX_BYTES || marks.size() > MAX_FIELDS) {
            throw new OffstageException(
                    "a block has room for " + MAX_BYTES + " bytes and " + MAX_FIELDS + " fields, and" + " this one has "
                            + (head.length + rest.length) + " and " + marks.size() + ". Keep commands small.");
        }
        deflater.write(head);
        deflater.write(rest);
        deflater.flush();
        Block written = new Block(
                first ? Frames.FIRST_BLOCK : Frames.NEXT_BLOCK, packed.toByteArray(), head.length + rest.length);
        packed.reset();
        first = false;
        return written;
    }

    private byte[] encode(List<Object> commands) {
        try {
            return commands.isEmpty() ? new byte[0] : codec.encode(commands);
        } catch (OffstageException e) {
            throw new OffstageException(
                    "a command cannot be saved, so make it a record of plain values. " + e.getMessage(), e);
        }
    }

    private void writeDelta(float delta, Encoder out) {
        if (Float.floatToRawIntBits(delta) != deltaBits) {
            deltaBits = Float.floatToRawIntBits(delta);
            out.number(Opcode.DELTA);
            out.number(Integer.toUnsignedLong(deltaBits));
        }
    }

    private void writeEntry(InputEntry entry, List<PlayerCommand> commands, Encoder out) {
        if (entry.kind() == InputEntry.Kind.EDIT) {
            out.number(entry.threw() ? Opcode.EDIT_THAT_THROWS : Opcode.EDIT);
            return;
        }
        writeDelta(entry.delta(), out);
        out.number(Opcode.TICK_WITH_COMMANDS);
        out.number(commands.size());
        for (PlayerCommand command : commands) {
            out.number(command.player());
        }
    }

    private void writeCheck(Fingerprint fingerprint, Encoder out) {
        for (String field : fingerprint.fields()) {
            if (marks.putIfAbsent(field, (byte) 0) == null) {
                out.number(Opcode.FIELD);
                out.text(field);
            }
        }
        BitSet changed = new BitSet();
        ByteBuffer values = ByteBuffer.allocate(Long.BYTES + marks.size()).putLong(fingerprint.digest());
        int index = 0;
        for (Map.Entry<String, Byte> field : marks.entrySet()) {
            byte mark = fingerprint.mark(field.getKey());
            if (field.setValue(mark) != mark) {
                changed.set(index);
                values.put(mark);
            }
            index++;
        }
        out.number(Opcode.CHECK);
        out.bytes(changed.toByteArray());
        out.bytes(Arrays.copyOf(values.array(), values.position()));
    }

    @Override
    public void close() throws IOException {
        deflater.close();
    }
}
