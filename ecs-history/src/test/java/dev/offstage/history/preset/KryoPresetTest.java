package dev.offstage.history.preset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class KryoPresetTest {
    public static class Calendar extends Component {
        Set<Integer> days = new ConcurrentSkipListSet<>();
    }

    @SuppressWarnings("rawtypes")
    private static class Days extends Serializer<ConcurrentSkipListSet> {
        @Override
        public void write(Kryo kryo, Output out, ConcurrentSkipListSet days) {
            out.writeInt(days.size());
            for (Object day : days) {
                out.writeInt((Integer) day);
            }
        }

        @Override
        public ConcurrentSkipListSet read(Kryo kryo, Input in, Class<? extends ConcurrentSkipListSet> type) {
            return new ConcurrentSkipListSet<>(
                    Arrays.stream(in.readInts(in.readInt())).boxed().toList());
        }
    }

    private final Saves saves = Saves.builder("presets").build();

    @TempDir
    Path folder;

    private static World world(Days serializer) {
        Core core = Core.builder()
                .state(KryoPreset.serializer(ConcurrentSkipListSet.class, serializer))
                .build();
        World world = new World(
                new WorldConfigurationBuilder().with(core, new History()).build());
        world.getMapper(Calendar.class).create(world.create()).days.add(-7);
        return world;
    }

    private static Set<Integer> days(World world) {
        return world.getMapper(Calendar.class).get(4096).days;
    }

    @Test
    void historyTheDigestAndSavesAllUseIt() {
        World world = world(new Days());
        Simulation simulation = world.getSystem(Simulation.class);
        Timeline timeline = world.getSystem(Timeline.class);
        timeline.record();
        long digest = simulation.digest();
        days(world).add(200);
        assertThat(simulation.digest()).isNotEqualTo(digest);
        world.process();
        timeline.record();
        saves.save(world, folder.resolve("a.sav"));
        timeline.seek(0);
        assertThat(days(world)).containsExactly(-7);
        saves.load(world, folder.resolve("a.sav"));
        assertThat(days(world)).isInstanceOf(ConcurrentSkipListSet.class).containsExactly(-7, 200);
    }

    @Test
    @SuppressWarnings("rawtypes")
    void bytesThatAreNotStableAreRefused() {
        Days stamping = new Days() {
            private int stamp;

            @Override
            public void write(Kryo kryo, Output out, ConcurrentSkipListSet days) {
                super.write(kryo, out, days);
                out.writeInt(stamp++);
            }
        };
        Days forgetful = new Days() {
            @Override
            public ConcurrentSkipListSet read(Kryo kryo, Input in, Class<? extends ConcurrentSkipListSet> type) {
                return new ConcurrentSkipListSet<>();
            }
        };
        assertThatThrownBy(world(stamping).getSystem(Timeline.class)::record)
                .hasMessageStartingWith("Calendar.days is a")
                .hasMessageContaining("other bytes each time");
        assertThatThrownBy(world(forgetful).getSystem(Timeline.class)::record)
                .hasMessageContaining("read all that it writes");
    }
}
