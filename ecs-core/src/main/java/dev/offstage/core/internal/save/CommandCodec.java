package dev.offstage.core.internal.save;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.artemis.Entity;
import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.Edit;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.input.PlayerCommand;
import dev.offstage.core.internal.save.bytes.Decoder;
import dev.offstage.core.internal.save.bytes.Encoder;
import dev.offstage.core.internal.save.format.Binder;
import dev.offstage.core.internal.save.format.Manifest;
import dev.offstage.core.internal.save.format.Migrations;
import dev.offstage.core.internal.save.format.Migrator;
import dev.offstage.core.internal.save.format.SavedCommands;
import dev.offstage.core.internal.save.format.SavedWorld;
import dev.offstage.core.internal.save.format.ValueReader;
import dev.offstage.core.internal.save.format.ValueWriter;
import dev.offstage.core.internal.save.names.Renames;
import dev.offstage.core.internal.save.names.Resolver;
import dev.offstage.core.internal.save.names.Surveyor;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.Treatment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns values into bytes and back as a save does, for those that are no part of the world. They may be {@link Edit}s,
 * of the classes that a game allows, or of the JDK's. It is for the world's thread.
 */
public final class CommandCodec {
    private static final String LABEL = "A command";
    private static final String NO_COMPONENTS = "is a component of an entity: hold the entity's id instead";

    /** How far past the world's highest id a value's entity may lie. Each id costs a slot. */
    private static final int MAX_ENTITY_GAP = 1 << 20;

    /** Stands in for a command whose class the game has dropped. */
    private enum Dropped implements Edit {
        COMMAND;

        @Override
        public void apply(World world) {}
    }

    private final Kernel kernel;
    private final SaveOptions options;
    private final List<Class<?>> allowed;
    private Manifest manifest = Manifest.NONE;
    private @Nullable Resolver namesOfWrites;

    public CommandCodec(Kernel kernel, SaveOptions options) {
        this.kernel = kernel;
        this.options = options;
        allowed = new ArrayList<>(options.allowed());
        allowed.add(Edit.class);
    }

    /**
     * The bytes stand alone, and name each class once.
     *
     * @throws OffstageException if a value cannot be saved; the message names its class and field
     */
    public byte[] encode(List<?> values) {
        ValueWriter writer =
                new ValueWriter(Surveyor.of(kernel, options.allowed(), false).survey(values, allowed), ref -> {
                    throw new Refusal(NO_COMPONENTS);
                });
        Encoder out = new Encoder();
        out.number(values.size());
        for (Object value : values) {
            try {
                writer.write(value, Treatment.COPIED, out);
            } catch (Refusal refusal) {
                throw refusal.at(value.getClass().getName());
            }
        }
        return out.toBytes();
    }

    SavedCommands encodeWaiting(List<InputLog.Waiting> waiting) {
        return new SavedCommands(
                waiting.stream()
                        .map(it -> new SavedCommands.Slot(it.due(), it.command().player()))
                        .collect(toList()),
                encode(waiting.stream().map(it -> it.command().edit()).collect(toList())));
    }

    List<InputLog.Waiting> decodeWaiting(SavedWorld saved) {
        List<SavedCommands.Slot> slots = saved.commands().slots();
        List<Object> commands = slots.isEmpty()
                ? List.of()
                : Decoder.guard(
                        () -> decode(new Decoder(saved.commands().encoded()), saved.migrations(), saved.notes()));
        Decoder.require(commands.size() == slots.size(), "a command is missing");
        return IntStream.range(0, slots.size())
                .filter(i -> commands.get(i) != Dropped.COMMAND)
                .mapToObj(i -> new InputLog.Waiting(
                        slots.get(i).due(), new PlayerCommand(slots.get(i).player(), commands.get(i))))
                .collect(toList());
    }

    /** Says, by one of its saves, which game has encoded the commands that follow. */
    public void follow(SavedWorld ofRecorder) {
        manifest = ofRecorder.manifest();
        Renames renames = ofRecorder.migrations().renames();
        namesOfWrites = Resolver.of(kernel.engine().model(), allowed, renames, new HashSet<>());
    }

    /**
     * Makes the writes that a {@link FieldWatch} found in the game which is {@linkplain #follow followed}.
     *
     * @throws OffstageException with the end of a sentence about the file
     */
    public void playWrites(byte[] writes) {
        Decoder.guard(() -> {
            try {
                new FieldWrites.Player(kernel.engine().model()).play(writes, requireNonNull(namesOfWrites));
                return true;
            } catch (Refusal refusal) {
                throw refusal.at("A system's field");
            }
        });
    }

    /**
     * Builds the commands anew, after the migrations since the version that encoded them.
     *
     * @throws OffstageException with the end of a sentence about the file
     */
    public List<Object> decode(byte[] bytes, int savedVersion) {
        return Decoder.guard(
                () -> decode(new Decoder(bytes), options.migrations().since(savedVersion, manifest), new HashSet<>()));
    }

    private List<Object> decode(Decoder in, Migrations migrations, Set<String> notes) {
        ValueReader reader = new ValueReader(migrations.renames());
        List<Object> values = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            values.add(requireNonNull(reader.read(in)));
        }
        in.requireEnd();
        Resolver names = Resolver.of(kernel.engine().model(), allowed, migrations.renames(), notes);
        new Migrator(migrations, names).apply(reader.objects());
        Binder binder = new Binder(
                names,
                this::handle,
                (ref, type) -> {
                    throw new Refusal(NO_COMPONENTS);
                },
                notes);
        try {
            values.replaceAll(saved -> Objects.requireNonNullElse(binder.value(saved), Dropped.COMMAND));
            binder.finish();
        } catch (Refusal refusal) {
            throw refusal.at(LABEL);
        }
        Decoder.require(values.stream().allMatch(Edit.class::isInstance), "a command is no Edit");
        return values;
    }

    private Entity handle(int entity) {
        Decoder.require(
                entity - kernel.entities().allocator().end() < MAX_ENTITY_GAP, "it refers to an entity that never was");
        return kernel.entities().handle(entity);
    }
}
