package dev.offstage.history.preset;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Core;
import dev.offstage.core.StateModel;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.util.function.Consumer;
import net.mostlyoriginal.api.plugin.extendedcomponentmapper.M;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class ContribPresetTest {
    public static class Fade extends Component {
        M<Fade> fades;
    }

    private final Saves saves = Saves.builder("presets").build();

    @TempDir
    Path folder;

    private static World world(Consumer<StateModel> description) {
        World world = new World(new WorldConfigurationBuilder()
                .with(Core.builder().state(description).build())
                .build());
        world.getMapper(Fade.class).create(world.create()).fades = new M<>(Fade.class, world);
        return world;
    }

    @Test
    void anExtendedMapperLoadsAsOneOfTheLoadingWorld() {
        assertThat(saves.problems(world(state -> {}))).containsKey("Fade.fades");
        saves.save(world(ContribPreset.mappers()), folder.resolve("a.sav"));
        World other = world(ContribPreset.mappers());
        other.getMapper(Fade.class).remove(4096);
        saves.load(other, folder.resolve("a.sav"));
        assertThat(other.getMapper(Fade.class).get(4096).fades.mapper).isSameAs(other.getMapper(Fade.class));
    }
}
