package dev.offstage.core.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import dev.offstage.core.Core;
import dev.offstage.core.internal.Kernel;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Generated access falls back to reflection in silence, and only speed would show that. */
public class AccessTest {
    enum Mood {
        CALM,
        CROSS
    }

    static final class Point {
        float x;
        Mood mood;
    }

    public static class Empty extends Component {}

    public static class Everything extends Component {
        boolean flag;
        byte tiny;
        short small;
        char letter;
        int whole;
        long large;
        float single;
        double precise;
        Mood mood;
        final Point fixed = new Point();
        Point loose;
        String name;
        List<Integer> list;
    }

    private static ComponentTable table(Class<? extends Component> type, boolean plainReflection) {
        Core core = Core.builder().plainReflection(plainReflection).build();
        return new World(core.addTo(new WorldConfiguration()))
                .getSystem(Kernel.class)
                .engine()
                .model()
                .component(type);
    }

    @ParameterizedTest
    @ValueSource(classes = {Empty.class, Everything.class})
    void fusedAccessIsInUseUnlessReflectionIsAskedFor(Class<? extends Component> type) {
        ColumnAccess fused = table(type, false).schema().access();
        assertThat(fused.getClass().isHidden()).isTrue();
        assertThat(table(type, false).schema().access())
                .as("generated once for all worlds")
                .isSameAs(fused);
        assertThat(table(type, true).schema().access()).isInstanceOf(ReflectiveAccess.class);
    }

    @Property(tries = 20, seed = "33")
    void whatOneKindOfAccessReadsTheOtherWritesBack(@ForAll long bits, @ForAll boolean plainReader) {
        Everything from = new Everything();
        from.flag = bits % 2 == 0;
        from.tiny = (byte) bits;
        from.small = (short) bits;
        from.letter = (char) bits;
        from.whole = (int) bits;
        from.large = bits;
        from.single = -0f * bits;
        from.precise = bits / 7.0;
        from.mood = bits % 3 == 0 ? null : Mood.CROSS;
        from.fixed.x = bits / 3f;
        from.fixed.mood = Mood.CALM;
        ComponentTable reader = table(Everything.class, plainReader);
        long[] row = new long[3 + reader.bitWidth()];
        reader.schema().access().read(from, row, 3);
        Everything to = new Everything();
        table(Everything.class, !plainReader).schema().access().write(to, row, 3);
        assertThat(to).usingRecursiveComparison().isEqualTo(from);
    }
}
