package dev.offstage.history.internal.log;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import dev.offstage.core.Core;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.Image;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.history.internal.codec.PageDelta;
import dev.offstage.history.internal.codec.Palette;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The two encodings of a page's changes, on rows that no world has to run for. */
public class PageCodecProperties {
    public static class Sample extends Component {
        long whole;
        float single;
        double precise;
        String name;
        List<Integer> list;
    }

    private static final double[] ODD = {0, -0.0, Double.NaN, Double.MIN_VALUE, Double.NEGATIVE_INFINITY, 0.1};

    private final StateEngine engine = new World(Core.builder().build().addTo(new WorldConfiguration()))
            .getSystem(Kernel.class)
            .engine();
    private final ComponentTable table = engine.model().component(Sample.class);

    /** A page whose rows come, go and change at random: smoothly, wildly, or back to a few values. */
    private final class Page {
        final Random random;
        final Sample[] samples;
        Rows rows = new Rows(table, 0);

        Page(Random random) {
            this.random = random;
            samples = new Sample[random.nextInt(8) == 0 ? TableImage.PAGE : 1 + random.nextInt(12)];
        }

        Rows next() {
            rows = rows.copy();
            for (int i = random.nextInt(6); i > 0; i--) {
                int row = random.nextInt(samples.length);
                rows.ensureRow(row);
                if (random.nextInt(6) == 0) {
                    samples[row] = null;
                    rows.clear(row);
                } else {
                    samples[row] = change(samples[row] == null ? new Sample() : samples[row]);
                    table.readFrom(samples[row], rows, row);
                }
            }
            return rows;
        }

        private Sample change(Sample sample) {
            switch (random.nextInt(7)) {
                case 0 -> sample.whole = random.nextLong() >> random.nextInt(64);
                case 1 -> sample.precise = ODD[random.nextInt(ODD.length)];
                case 2 -> sample.single = Float.intBitsToFloat(random.nextInt());
                case 3 -> sample.name = random.nextBoolean() ? null : "name " + random.nextInt(3);
                case 4 -> sample.list = random.nextBoolean() ? null : new ArrayList<>(List.of(1, 2));
                default -> {
                    sample.whole++;
                    sample.precise += 0.25;
                    if (sample.list != null) {
                        sample.list.add(random.nextInt(sample.list.size()), random.nextInt(300));
                    }
                }
            }
            return sample;
        }
    }

    /** Each present row, with its exact bits. */
    private List<Object> content(Rows page) {
        List<Object> content = new ArrayList<>();
        for (int row = 0; row < page.capacity(); row++) {
            if (page.has(row)) {
                int at = row * page.bitWidth;
                content.add(row + Arrays.toString(Arrays.copyOfRange(page.bits, at, at + page.bitWidth)));
                content.add(new Row(table, page, row).describe(null));
            }
        }
        return content;
    }

    @Property(tries = 400, seed = "51")
    void aDeltaLeadsFromAnyPageToAnyOther(@ForAll long seed) {
        Random random = new Random(seed);
        Page page = new Page(random);
        List<Rows> states = new ArrayList<>(List.of(page.rows));
        Palette palette = random.nextBoolean() ? null : Palette.forKeyframes(table, 300 + random.nextInt(1000));
        for (int i = 0; i < 12; i++) {
            states.add(page.next());
            Rows from = states.get(random.nextInt(states.size()));
            Rows to = states.get(random.nextInt(states.size()));
            Rows played = from.copy();
            new PageDelta(table, from, to, engine.model().weigher(), palette).play(played);
            assertThat(content(played)).isEqualTo(content(to));
        }
    }

    @Property(tries = 150, seed = "52")
    void theLogGivesEveryTickBackOpenClosedOrPacked(@ForAll long seed) {
        Random random = new Random(seed);
        Page page = new Page(random);
        Image image = engine.emptyImage();
        TableImage rows = image.tableImage(table);
        // A small budget closes and packs strips after a few ticks. Nothing is evicted, since nobody asks for that.
        ChangeLog log = new ChangeLog(image, engine.model().weigher(), 200_000 >> random.nextInt(5));
        List<Rows> states = new ArrayList<>();
        for (int tick = 0; tick < 150; tick++) {
            Rows next = page.next();
            for (int row = 0; row < next.capacity(); row++) {
                if (!next.same(row, rows.pageOrNone(0), row)) {
                    rows.staged.set(rows.found.size(), next, row);
                    rows.found.add(rows.first + row);
                }
            }
            log.append(tick, tick > 0);
            image.finish();
            states.add(next);
        }
        for (int i = 0; i < 8; i++) {
            int tick = random.nextInt(states.size());
            if (random.nextBoolean()) {
                log.moveTo(tick);
            }
            assertThat(content(log.peek(rows, 0, tick))).isEqualTo(content(states.get(tick)));
        }
    }
}
