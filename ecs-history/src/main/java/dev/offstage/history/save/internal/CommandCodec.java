package dev.offstage.history.save.internal;

import static java.util.Objects.requireNonNull;

import com.artemis.Entity;
import dev.offstage.OffstageException;
import dev.offstage.core.Edit;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.history.save.internal.file.Decoder;
import dev.offstage.history.save.internal.file.Encoder;
import dev.offstage.history.save.internal.format.Binder;
import dev.offstage.history.save.internal.format.Migrations;
import dev.offstage.history.save.internal.format.ValueReader;
import dev.offstage.history.save.internal.format.ValueWriter;
import dev.offstage.history.save.internal.names.Resolver;
import dev.offstage.history.save.internal.names.Surveyor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/**
 * Turns values into bytes and back as a save does, for those that are no part of the world. They may be {@link Edit}s,
 * of the classes that a game allows, or of the JDK's. It is for the world's thread.
 */
public final class CommandCodec {
    private static final String LABEL = "A command";
    private static final String NO_COMPONENTS = "is a component of an entity: hold the entity's id instead";

    /** How far past the world's highest id a value's entity may lie. Each id costs a slot. */
    private static final int MAX_ENTITY_GAP = 1 << 20;

    private final Kernel kernel;
    private final SaveOptions options;
    private final List<Class<?>> allowed;

    CommandCodec(Kernel kernel, SaveOptions options) {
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

    /**
     * Builds the values anew, after the migrations since the version that encoded them.
     *
     * @throws OffstageException with the end of a sentence about the file
     */
    public List<Object> decode(byte[] bytes, int savedVersion) {
        return Decoder.guard(
                () -> decode(new Decoder(bytes), options.migrations().since(savedVersion)));
    }

    private List<Object> decode(Decoder in, Migrations migrations) {
        ValueReader reader = new ValueReader(migrations);
        List<Object> values = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            values.add(requireNonNull(reader.read(in)));
        }
        in.requireEnd();
        migrations.apply(reader.objects());
        Model model = kernel.engine().model();
        Binder binder = new Binder(
                model.catalog(),
                new Resolver(model, allowed, migrations.renames(), new HashSet<>()),
                this::handle,
                (ref, type) -> {
                    throw new Refusal(NO_COMPONENTS);
                },
                new HashSet<>());
        try {
            values.replaceAll(binder::value);
            binder.finish();
        } catch (Refusal refusal) {
            throw refusal.at(LABEL);
        }
        return values;
    }

    private Entity handle(int entity) {
        Decoder.require(
                entity - kernel.entities().allocator().end() < MAX_ENTITY_GAP, "it refers to an entity that never was");
        return kernel.entities().handle(entity);
    }
}
