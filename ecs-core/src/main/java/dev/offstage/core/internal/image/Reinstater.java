package dev.offstage.core.internal.image;

import static java.util.Objects.requireNonNull;

import com.artemis.Component;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.world.OriginalComponents;
import dev.offstage.core.internal.world.OriginalComponents.Original;
import java.util.function.Consumer;

/** The part of the restore after a discarded resimulation that gives entities their original instances again. */
@SuppressWarnings("ReferenceEquality")
final class Reinstater {
    private Reinstater() {}

    /** Puts back all that a noted entity had. {@code toWrite} hears of each table whose row has to be written now. */
    static void reinstate(int entity, OriginalComponents originals, Model model, Consumer<ComponentTable> toWrite) {
        for (Original original : originals.putBack(entity, type -> model.component(type) == null)) {
            ComponentTable table =
                    requireNonNull(model.component(original.mapper().getType().getType()));
            takeForeign(table, requireNonNull(table.obtain(entity)), original.instance());
            table.replace(entity, original.instance());
            toWrite.accept(table);
        }
    }

    /** The original's foreign objects were released, or destroyed by the game, when it was taken away. */
    private static void takeForeign(ComponentTable table, Component displaced, Component original) {
        for (Member member : table.schema().members()) {
            if (member.treatment() == Treatment.FOREIGN) {
                member.set(original, member.get(displaced));
            }
        }
    }
}
