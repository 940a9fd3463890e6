package dev.offstage.kinematic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;

class CommandLineTest {
    private record Result(int status, String out, String err) {
        JsonNode json() throws IOException {
            assertThat(status).as(err).isZero();
            return new ObjectMapper()
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(out);
        }
    }

    @TempDir
    Path folder;

    private static Result kinematic(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.execute(
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Result(status, out.toString(), err.toString());
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void runPrintsATable() {
        Result result = kinematic("run", "--ticks", 600);

        assertThat(result.status()).isZero();
        assertThat(result.err()).isEmpty();
        assertThat(result.out()).containsPattern("coal +15 ").contains("1 real, 1 physics, 4 abstract", "% hits");
    }

    @Test
    void generateReplacesOnlyItsOwnUneditedFilesUnlessForced() throws IOException {
        assertThat(kinematic("generate", "--rooms", 2, "--out", folder).status())
                .isZero();
        assertThat(kinematic("generate", "--rooms", 1, "--seed", 1, "--out", folder)
                        .status())
                .isZero();
        String first = Files.readString(folder.resolve("room1.tmx"));
        Path edited = file("room2.tmx", "<map/>");

        Result refused = kinematic("generate", "--rooms", 2, "--out", folder);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("room2.tmx: was edited", "--force");
        assertThat(edited).hasContent("<map/>");
        assertThat(folder.resolve("room1.tmx")).hasContent(first);
        assertThat(kinematic("generate", "--rooms", 2, "--out", folder, "--force")
                        .status())
                .isZero();
        assertThat(edited).content().contains("machine");
    }

    @Test
    void aGeneratedWorldRunsToOneDigestAtEveryFidelity() throws IOException {
        assertThat(kinematic("generate", "--rooms", 3, "--seed", 4, "--out", folder.resolve("new/world"))
                        .status())
                .isZero();
        Path world = folder.resolve("new/world/factory.world");
        Path script = file("play.txt", "run 200\nfocus room2\nplace room1 mirror 100 250 400 260\nrun 200\n");

        JsonNode real = kinematic("run", world, "--script", script, "--fidelity", "real", "--json")
                .json();
        JsonNode hidden = kinematic("run", world, "--script", script, "--fidelity", "abstract", "--json")
                .json();

        assertThat(real.get("tick").asInt()).isEqualTo(400);
        assertThat(hidden.get("digest")).isEqualTo(real.get("digest"));
        assertThat(hidden.get("resources")).isEqualTo(real.get("resources"));
        assertThat(hidden.get("physicsSteps").asLong())
                .isLessThan(real.get("physicsSteps").asLong());
        assertThat(real.at("/memo/hits").asLong()).isZero();
        assertThat(hidden.at("/memo/hits").asLong()).isPositive();
    }

    @Test
    void checkReportsLandingsAndUnfedMachinesAndKeepsNamesAsText() throws Exception {
        Path map = file("yard.tmx", """
                <map width="40" height="40" tilewidth="10" tileheight="10"><objectgroup>
                 <object id="1" name="&lt;b&gt;&amp;&quot;" type="machine" x="90" y="0" width="20" height="20"><properties>
                  <property name="recipe" value="-> 1 ore"/><property name="speed" value="0"/></properties></object>
                 <object id="2" type="machine" x="90" y="310" width="20" height="20"><properties>
                  <property name="recipe" value="1 ore + 1 coal ->"/></properties></object>
                 <object id="3" type="machin"/>
                </objectgroup></map>
                """);
        Path svg = folder.resolve("yard.svg");

        Result result = kinematic("check", map, "--json", "--svg", svg);

        assertThat(result.json().at("/rooms/0"))
                .hasToString("{\"name\":\"yard\",\"objects\":3,\"machines\":2,\"ignored\":1}");
        assertThat(result.json().at("/landings/0/recipient").asText()).isEqualTo("yard:2");
        assertThat(result.json().at("/landings/0/ticks").asInt()).isEqualTo(60); // A fall of 296 px takes 0.993 s.
        assertThat(result.err()).startsWith("warning: ").contains("machin");
        assertThat(kinematic("check", map).out())
                .contains("ore lands in yard:2 after 60 ticks", "Nothing feeds yard:2 with coal.");
        Document drawing =
                DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(svg.toFile());
        assertThat(drawing.getElementsByTagName("b").getLength()).isZero();
        assertThat(drawing.getDocumentElement().getTextContent()).contains("<b>&\"");
    }

    @Test
    void checkFindsEveryBuiltInMachineFed() {
        assertThat(kinematic("check").out()).contains("with doors open", "Every machine is fed.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run nowhere.world                  | nowhere.world: no such file
            run --script nowhere.txt           | nowhere.txt: no such file
            run --ticks -1                     | --ticks: the number of ticks must be from 0
            run --ticks many                   | 'many' is not an int
            run --ticks 5 --script s           | not both
            run --fidelity high                | auto, real, physics or abstract
            generate --rooms 0 --out unused    | --rooms: the number of rooms must be from 1
            generate --rooms 3                 | --out
            generate --out x                   | either --rooms N or --town
            check --svg mine.tmx               | would write over a Tiled file
            check --svg nowhere/a.svg          | no such file or folder
            fly                                | 'fly'
            """)
    void badInputGetsOneLineAndStatusTwo(String arguments, String cause) {
        Result result = kinematic((Object[]) arguments.split(" "));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).hasLineCount(1).contains(cause);
    }

    @Test
    void aCommandThatTheGameRefusesIsNamedByItsLine() throws IOException {
        Result result = kinematic("run", "--script", file("play.txt", "run 5\n\naim foundry:furnance 0 1\n"));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("play.txt: line 3: ", "did you mean \"furnace\"?");
    }

    @Test
    void generateLeavesOtherMapsAlone() throws IOException {
        Path own = file("room1.tmx", "my work");

        assertThat(kinematic("generate", "--rooms", 2, "--out", folder).status())
                .isEqualTo(2);
        assertThat(own).hasContent("my work");
    }
}
