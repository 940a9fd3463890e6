package dev.offstage.core.internal.artemis;

import com.artemis.EntityEdit;
import com.artemis.World;
import com.artemis.utils.Bag;
import java.util.function.IntConsumer;

/** Tells which entities an {@link EntityEdit} has been used on. */
public final class Editors {
    private Editors() {}

    /** Artemis puts its editors back in a pool with each flush, and that is when the action hears of them. */
    public static void watch(World world, IntConsumer action) {
        Object batch = Privates.get(World.class, "batchProcessor", world);
        Privates.set(Privates.field(batch.getClass(), "pool"), batch, new Bag<EntityEdit>() {
            @Override
            public void add(EntityEdit editor) {
                action.accept(editor.getEntityId());
                super.add(editor);
            }
        });
    }
}
