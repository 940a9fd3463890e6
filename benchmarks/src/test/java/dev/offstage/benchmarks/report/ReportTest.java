package dev.offstage.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.runner.RunnerException;

class ReportTest {
    private final List<Row> rows = List.of(
            new Row("a < b & \"c\"", new Figure(30, 3).over(new Figure(2, 0)), 12, true, "2 / 30 us"),
            new Row("cost", Figure.exactly(1.5), 1.25, false, ""));

    @Test
    void eachRowSaysWhetherItsTargetIsMet() throws IOException {
        assertThat(Report.table(rows).lines().skip(2).map(line -> line.replaceAll(" +", " ")))
                .containsExactly(
                        "| a < b & \"c\" | 15 | 2 | >= 12 | yes | 2 / 30 us |",
                        "| cost | 1.5 | | <= 1.25 | MISSED | |");
        assertThat(new ObjectMapper().readTree(Report.json(rows)).get(1))
                .hasToString("{\"name\":\"cost\",\"measured\":1.5,\"error\":0.0,\"target\":1.25,\"met\":false}");
    }

    @Test
    void aYardstickKeepsItsFirstValue() throws RunnerException {
        Yardsticks yardsticks = new Yardsticks(true);
        Figure first = yardsticks.offer(Yardsticks.PHYSICS, Figure.exactly(6000));
        assertThat(yardsticks.offer(Yardsticks.PHYSICS, Figure.exactly(8000))).isEqualTo(first);
        assertThat(yardsticks.tick(Yardsticks.PHYSICS).value()).isEqualTo(6000);
    }

    @Test
    void namesStayTextInTheChart() {
        assertThat(Chart.draw(rows)).contains(">a &lt; b &amp; \"c\"<");
    }
}
