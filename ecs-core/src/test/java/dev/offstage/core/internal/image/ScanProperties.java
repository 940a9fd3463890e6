package dev.offstage.core.internal.image;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import com.artemis.PooledComponent;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.annotations.DelayedComponentRemoval;
import dev.offstage.core.Alarm;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import dev.offstage.core.Snapshot;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.state.Marked;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Images and scans alone, on many small worlds. The oracle is a plain dump of the world. */
public class ScanProperties {
    enum Good {
        ORE,
        COAL,
        GEAR
    }

    public static class Plain extends Component {
        int number;
        final Map<Good, Integer> goods = new EnumMap<>(Good.class);
        List<int[]> parts = new ArrayList<>();

        @Override
        public String toString() {
            return number + " " + goods + " " + Arrays.deepToString(parts.toArray());
        }
    }

    @Marked
    public static class Reported extends Component {
        int number;

        @Override
        public String toString() {
            return "" + number;
        }
    }

    public static class Pooled extends PooledComponent {
        int number;

        @Override
        protected void reset() {
            number = 0;
        }

        @Override
        public String toString() {
            return "" + number;
        }
    }

    @DelayedComponentRemoval
    public static class Delayed extends Component {
        int number;

        @Override
        public String toString() {
            return "" + number;
        }
    }

    private static final List<Class<? extends Component>> TYPES =
            List.of(Plain.class, Reported.class, Pooled.class, Delayed.class);

    /** A world that is changed at random, in every way that Artemis offers. */
    private static final class Game {
        final Random random;
        final World world;
        final Simulation simulation;
        final Kernel kernel;
        final StateEngine engine;
        final Alarm alarm;

        /** The lowest id that the game uses. In some worlds it lies just before the end of a page. */
        final int first;

        Game(long seed, boolean onAccess, boolean checkMarks) {
            random = new Random(seed);
            Core core = Core.builder()
                    .checkMarks(checkMarks)
                    .state(state -> {
                        if (onAccess) {
                            state.markOnAccess();
                        }
                    })
                    .build();
            world = new World(core.addTo(new WorldConfiguration()));
            simulation = world.getSystem(Simulation.class);
            kernel = world.getSystem(Kernel.class);
            engine = kernel.engine();
            alarm = simulation.alarm("wake", entity -> {});
            for (int i = random.nextInt(4) == 0 ? TableImage.PAGE - 4 : 0; i > 0; i--) {
                world.create();
            }
            first = world.create();
        }

        int[] living() {
            return Arrays.stream(kernel.entities()
                            .living(kernel.entities().allocator().main()))
                    .filter(entity -> entity >= first)
                    .toArray();
        }

        void change() {
            for (int i = random.nextInt(6); i > 0; i--) {
                int[] living = living();
                if (living.length == 0 || random.nextInt(6) == 0) {
                    world.create();
                } else {
                    change(living[random.nextInt(living.length)]);
                }
            }
            if (random.nextBoolean()) {
                world.process();
            }
        }

        private void change(int entity) {
            switch (random.nextInt(14)) {
                case 0 -> world.delete(entity);
                case 1 -> world.getMapper(TYPES.get(random.nextInt(4))).remove(entity);
                case 2 -> world.getMapper(TYPES.get(random.nextInt(4))).create(entity);
                case 3 -> world.edit(entity).add(random.nextBoolean() ? new Plain() : new Reported());
                case 4 -> {
                    world.getMapper(Reported.class).remove(entity);
                    world.getMapper(Reported.class).create(entity);
                }
                case 5 -> alarm.set(entity, simulation.tick() + 1 + random.nextInt(5));
                case 6 -> {
                    world.getMapper(Reported.class).create(entity).number++;
                    simulation.marks(Reported.class).mark(entity);
                }
                case 7 -> world.getMapper(Pooled.class).create(entity).number++;
                case 8 -> world.getMapper(Delayed.class).create(entity).number++;
                default -> change(world.getMapper(Plain.class).create(entity));
            }
        }

        private void change(Plain plain) {
            Good good = List.of(Good.values()).get(random.nextInt(3));
            switch (random.nextInt(7)) {
                case 0 -> plain.number++;
                case 1 -> plain.goods.put(good, random.nextBoolean() ? null : 200 * random.nextInt(2));
                case 2 -> plain.goods.remove(good);
                case 3 -> plain.parts.add(random.nextInt(4) == 0 ? null : new int[2]);
                case 4 -> plain.parts = new ArrayList<>(plain.parts.subList(0, plain.parts.size() / 2));
                default -> plain.parts.stream().filter(part -> part != null).forEach(part -> part[1]++);
            }
        }

        /** It goes past the mappers, so that looking marks nothing. */
        String dump() {
            StringBuilder text = new StringBuilder("tick " + simulation.tick());
            for (int entity : living()) {
                text.append("\n" + entity + " " + simulation.stableId(entity) + " " + alarm.due(entity));
                TYPES.forEach(type ->
                        text.append(" | ").append(engine.model().component(type).find(entity)));
            }
            return text.toString();
        }

        /** Every field of every row that the game uses. */
        Map<String, Object> describe(FrozenImage image) {
            Map<String, Object> rows = new TreeMap<>();
            for (Table table : image.tables()) {
                for (Rows page : image.pages(table)) {
                    int from = table.isByEntity() ? Math.max(0, first - page.first) : 0;
                    for (int row = from; row < page.capacity(); row++) {
                        if (page.has(row)) {
                            rows.put(table.name() + " " + (page.first + row), new Row(table, page, row).describe(null));
                        }
                    }
                }
            }
            return rows;
        }

        Map<String, Object> describeAfresh() {
            return describe(engine.capture().freeze());
        }
    }

    @Property(tries = 300, seed = "41")
    void everyReaderOfTheMarksSeesEveryChangeAtItsOwnPace(
            @ForAll long seed, @ForAll boolean onAccess, @ForAll boolean checkMarks) {
        Game game = new Game(seed, onAccess, checkMarks);
        Image recording =
                game.engine.trackingImage(game.kernel.entities().allocator().main());
        Image edits = game.engine.imageForEdits();
        for (int round = 0; round < 12; round++) {
            game.change();
            game.kernel.entities().settle();
            FrozenImage seen = switch (game.random.nextInt(4)) {
                case 0 -> {
                    recording.stageChanges();
                    recording.tableImages().forEach(TableImage::accept);
                    recording.finish();
                    yield recording.freeze();
                }
                case 1 -> edits.capture().freeze();
                case 2 -> game.engine.keyframe();
                default -> game.engine.freeze();
            };
            assertThat(game.describe(seen)).isEqualTo(game.describeAfresh());
        }
    }

    @Property(tries = 300, seed = "42")
    void aFrozenImageStaysAsItWasAndRestoresTheWorld(@ForAll long seed, @ForAll boolean onAccess) {
        Game game = new Game(seed, onAccess, false);
        Image tracking =
                game.engine.trackingImage(game.kernel.entities().allocator().main());
        List<FrozenImage> images = new ArrayList<>();
        List<String> dumps = new ArrayList<>();
        for (int round = 0; round < 12; round++) {
            game.change();
            if (images.isEmpty() || game.random.nextInt(3) > 0) {
                images.add(game.engine.keyframe());
                dumps.add(game.dump());
                tracking.capture();
                continue;
            }
            // As on a timeline, what came after the target is dropped.
            int back = game.random.nextInt(images.size());
            images.subList(back + 1, images.size()).clear();
            dumps.subList(back + 1, dumps.size()).clear();
            if (game.random.nextBoolean()) {
                game.engine.restore(images.get(back));
            } else {
                game.engine.restore(tracking, () -> tracking.become(images.get(back)));
            }
            assertThat(game.dump()).isEqualTo(dumps.get(back));
        }
    }

    @Property(tries = 200, seed = "43")
    void aDigestAndASnapshotLeaveTheWorldUnsettledAndAgreeWithTheSettledOne(@ForAll long seed) {
        Game game = new Game(seed, false, false);
        Game twin = new Game(seed, false, false);
        for (int round = 0; round < 8; round++) {
            game.change();
            twin.change();
            boolean settled = game.kernel.entities().isSettled();
            long digest = game.simulation.digest();
            Snapshot snapshot = game.simulation.snapshot();
            assertThat(game.kernel.entities().isSettled()).isEqualTo(settled);
            assertThat(game.dump()).isEqualTo(twin.dump());

            twin.kernel.entities().settle();
            assertThat(new Digest(twin.kernel.entities(), twin.engine.model()).compute())
                    .isEqualTo(digest);
            assertThat(snapshot.diff(twin.simulation.snapshot())).isEmpty();
            game.kernel.entities().settle();
        }
    }
}
