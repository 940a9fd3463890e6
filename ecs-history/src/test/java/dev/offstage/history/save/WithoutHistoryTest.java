package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.ArtemisPlugin;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Core;
import dev.offstage.history.History;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WithoutHistoryTest {
    private static World worldWith(ArtemisPlugin plugin) {
        return new World(new WorldConfigurationBuilder().with(plugin).build());
    }

    /** Box2D is on the class path, and the game does not use it. */
    @Test
    void aWorldWithoutHistoryLoadsAllOfASaveFromOneWithIt(@TempDir Path folder) {
        Path file = folder.resolve("slot.sav");
        Saves.builder("game").build().save(worldWith(new History()), file);
        for (int version = 1; version <= 2; version++) {
            Saves saves = Saves.builder("game").version(version).build();
            assertThat(saves.load(worldWith(Core.builder().build()), file).notes())
                    .isEmpty();
        }
    }
}
