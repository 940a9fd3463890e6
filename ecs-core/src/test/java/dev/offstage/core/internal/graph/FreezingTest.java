package dev.offstage.core.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.World;
import dev.offstage.core.internal.graph.Freezer.Origins;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.Refills;
import dev.offstage.core.internal.types.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Freezing and thawing, without a table or a world around them. */
class FreezingTest {
    static final class Cell {
        int level;
        Cell next;
        Object cargo;
        final List<Cell> near = new ArrayList<>();
    }

    private final Catalog catalog = new Catalog(new World(), component -> null);
    private final Freezer freezer = new Freezer(catalog);

    private Graph freeze(Object value, Graph previous) {
        return (Graph) freezer.freeze(value, previous, this, Origins.ALL);
    }

    private Object thaw(Graph graph, Object owner, boolean inPlace) {
        Refills refills = new Refills();
        Object value = new Thawer(catalog, refills, owner, inPlace).thaw(graph);
        refills.run();
        return value;
    }

    private static void change(List<Cell> cells, Random random) {
        for (int i = 0; i < 20; i++) {
            Cell cell = cells.get(random.nextInt(cells.size()));
            Cell other = cells.get(random.nextInt(cells.size()));
            switch (random.nextInt(4)) {
                case 0 -> cell.level = random.nextInt();
                case 1 -> cell.next = random.nextBoolean() ? other : null;
                case 2 -> cell.near.add(random.nextInt(cell.near.size() + 1), other);
                default -> cell.near.remove(other);
            }
        }
    }

    /** Breadth first, with each cell numbered as it is met. */
    private static String text(Cell root, List<Cell> met) {
        StringBuilder text = new StringBuilder();
        met.add(root);
        for (int i = 0; i < met.size(); i++) {
            Cell cell = met.get(i);
            text.append('\n').append(cell.level).append(cell.next == null ? " end" : " on");
            Stream.concat(Stream.ofNullable(cell.next), cell.near.stream()).forEach(other -> {
                if (!met.contains(other)) {
                    met.add(other);
                }
                text.append(' ').append(met.indexOf(other));
            });
        }
        return text.toString();
    }

    @Property(tries = 40, seed = "37")
    void everyVersionOfARandomGraphThawsAsACopyAndIntoItsOwnObjects(@ForAll long seed) {
        Random random = new Random(seed);
        List<Cell> cells =
                Stream.generate(Cell::new).limit(1 + random.nextInt(40)).toList();
        List<Graph> graphs = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        List<List<Cell>> objects = new ArrayList<>();
        for (int version = 0; version < 8; version++) {
            change(cells, random);
            graphs.add(freeze(cells.get(0), version == 0 ? null : graphs.get(version - 1)));
            objects.add(new ArrayList<>());
            texts.add(text(cells.get(0), objects.get(version)));
        }
        for (int version : random.ints(8, 0, 8).toArray()) {
            List<Cell> copies = new ArrayList<>();
            assertThat(text((Cell) thaw(graphs.get(version), this, false), copies))
                    .isEqualTo(texts.get(version));
            assertThat(copies).doesNotContainAnyElementsOf(cells);
            List<Cell> restored = new ArrayList<>();
            assertThat(text((Cell) thaw(graphs.get(version), this, true), restored))
                    .isEqualTo(texts.get(version));
            assertThat(restored).isEqualTo(objects.get(version));
        }
    }

    @Test
    void aValueThatHasNotChangedKeepsItsGraph() {
        Cell cell = new Cell();
        cell.cargo = new int[5000];
        Graph graph = freeze(cell, null);
        assertThat(freeze(cell, graph)).isSameAs(graph);
        ((int[]) cell.cargo)[4999] = 1;
        assertThat(freeze(cell, graph).bytesApartFrom(graph)).isBetween(1L, graph.bytes() / 4);
    }

    @Test
    void aReferenceToTheOwnerThawsAsOneToTheNewOwner() {
        Cell cell = new Cell();
        cell.cargo = this;
        Object heir = new Object();
        assertThat(((Cell) thaw(freeze(cell, null), heir, false)).cargo).isSameAs(heir);
    }

    @Test
    void aRefusalHasThePathToItsValue() {
        Cell cell = new Cell();
        cell.near.add(new Cell());
        cell.near.get(0).cargo = Thread.currentThread();
        assertThatThrownBy(() -> freeze(cell, null))
                .isInstanceOfSatisfying(
                        Refusal.class,
                        refusal -> assertThat(refusal.detail()).startsWith("at .near[0].cargo is a java.lang.Thread"));
    }
}
