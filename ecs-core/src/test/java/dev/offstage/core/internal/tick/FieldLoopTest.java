package dev.offstage.core.internal.tick;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import dev.offstage.core.internal.platform.Platform;
import java.lang.reflect.Field;
import org.junit.jupiter.api.Test;

class FieldLoopTest {
    public static class Shelf extends Component {
        int[] stock;
    }

    @Test
    void aLoopIsGeneratedOnAJvmAndReadsEachValueInItsRange() throws NoSuchFieldException {
        World world = new World();
        ComponentMapper<Shelf> shelves = world.getMapper(Shelf.class);
        int[] entities = {world.create(), world.create(), world.create(), world.create(), world.create()};
        shelves.create(entities[0]).stock = new int[1];
        shelves.create(entities[1]).stock = new int[20];
        shelves.create(entities[3]);
        shelves.create(entities[4]).stock = new int[4000];
        Field field = Shelf.class.getDeclaredField("stock");
        field.setAccessible(true);

        FieldLoop loop = FieldLoop.of(field, value -> value == null ? 300 : ((int[]) value).length);

        assertThat(loop.read(shelves, entities, 1, 4)).isEqualTo(320);
        assertThat(loop.getClass().getName().contains("Template")).isEqualTo(!Platform.PORTABLE);
    }
}
