package dev.offstage.kinematic.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Words;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Recipe;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
    private static final ObjectName HEAP = new ObjectName("old mine", "spoil heap");

    @Test
    void everyCommandParsesBackFromItsOwnText() {
        Point a = new Point(0.1, -2);
        Point b = new Point(1e-9, 40);
        List<Command> commands = List.of(
                new Command.Run(600),
                new Command.Focus("old mine"),
                new Command.Focus("none"),
                new Command.Focus(null),
                new Command.SetDetail(Detail.PHYSICS),
                new Command.Pin("old mine", Detail.AUTO),
                new Command.Forget(),
                new Command.Aim(HEAP, -45.123456789012, 400),
                new Command.Aim(new ObjectName("mine", "the \"#1\" drill"), 0, 0),
                new Command.SetRecipe(new ObjectName("mine", "drill 2"), Recipe.parse("2 iron ore -> 1 bar")),
                new Command.SetRecipe(new ObjectName("mine", "-1"), Recipe.parse("-> 1 bar")),
                new Command.PlaceLine("wall", true, a, b),
                new Command.PlaceLine("mine", false, a, b),
                new Command.PlaceMachine("mine", a, b, Recipe.parse("1 wall ->")),
                new Command.PlaceFan("door 3", a, b),
                new Command.PlacePortal("mine", a, b, "fan 2", a),
                new Command.PlaceDoor("mine", a, b, HEAP),
                new Command.PlaceDoor("mine", a, b, null),
                new Command.Move(HEAP, a),
                new Command.Turn(HEAP, -7.5),
                new Command.SetProperty(HEAP, "recipe", "1 gap -> 1 speed"),
                new Command.SetProperty(new ObjectName("mine", "on"), "target", "old mine:turn"),
                new Command.Remove(new ObjectName("“old” mine", "““12\"”")),
                new Command.Remove(HEAP),
                new Command.Flick("old mine", a, 10, 20),
                new Command.Rewind(3),
                new Command.Sleep(3),
                new Command.Undo(),
                new Command.Redo(),
                new Command.SwitchBranch(2),
                new Command.Save(Path.of("my  saves/a.sav")),
                new Command.Load(Path.of("a.sav")));

        assertThat(Script.parse("s", Script.of(commands).toString()).commands()).isEqualTo(commands);
    }

    @Test
    void anyNameParsesBack() {
        List<String> bits = List.of(
                "\"", "“", "”", "„", "'", "#", " ", "\\", "\u001c", "\u0085", "\u0301", "->", "1", "-2", "none", "wall",
                "on", "工");
        Random random = new Random(1);
        Supplier<String> names =
                () -> Stream.generate(() -> Words.tidy(random.ints(random.nextInt(1, 5), 0, bits.size())
                                .mapToObj(bits::get)
                                .collect(Collectors.joining())))
                        .filter(name -> !name.isEmpty())
                        .findFirst()
                        .orElseThrow();
        Point at = new Point(1, 2);
        Point to = new Point(3, 4);
        for (int i = 0; i < 300; i++) {
            String room = names.get();
            ObjectName object = new ObjectName(names.get(), names.get());
            for (Command command : List.of(
                    new Command.Focus(room),
                    new Command.Pin(room, Detail.REAL),
                    new Command.Aim(object, 1, 2),
                    new Command.SetRecipe(object, Recipe.parse("1 ore ->")),
                    new Command.SetProperty(object, "target", names.get()),
                    new Command.PlaceLine(room, true, at, to),
                    new Command.PlacePortal(room, at, to, names.get(), at),
                    new Command.PlaceDoor(room, at, to, object),
                    new Command.Remove(object),
                    new Command.Flick(room, at, 1, 2))) {
                assertThat(Script.parse("s", command.toString()).commands()).containsExactly(command);
            }
        }
    }

    @Test
    void namesWithSpacesNeedNoQuotes() {
        Script script = Script.parse("s", """
                # A comment, then a blank line.

                AIM old mine:spoil heap\t−45 400   # trailing
                recipe old mine:spoil heap -> 1 slag
                remove old mine:“spoil heap”
                set old mine:spoil heap Recipe 1 ore -> 1 slag
                place the fan room door 0 0 0 9 spoil heap
                """);

        assertThat(script.commands())
                .containsExactly(
                        new Command.Aim(HEAP, -45, 400),
                        new Command.SetRecipe(HEAP, Recipe.parse("-> 1 slag")),
                        new Command.Remove(HEAP),
                        new Command.SetProperty(HEAP, "recipe", "1 ore -> 1 slag"),
                        new Command.PlaceDoor(
                                "the fan room",
                                new Point(0, 0),
                                new Point(0, 9),
                                new ObjectName("the fan room", "spoil heap")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\ufeff"})
    void readsUtf8WithAnyLineEnds(String byteOrderMark, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("s.txt"), byteOrderMark + "run 5\r\nfocus café\rrun 6");

        assertThat(Script.read(file).commands())
                .containsExactly(new Command.Run(5), new Command.Focus("café"), new Command.Run(6));
    }

    @ParameterizedTest
    @CsvSource({"windows-1252, ø", "windows-1252, für Öl", "UTF-16, mine", "UTF-16LE, mine", "UTF-16BE, 工場の炉"})
    void anotherEncodingIsRefusedWithTheFix(String charset, String name, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("s.txt"), "focus " + name, Charset.forName(charset));

        assertThatThrownBy(() -> Script.read(file)).hasMessage(file + ": is not UTF-8 text; save it as UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jump 3                      | unknown command "jump"; the commands are aim,
            rewnd 3                     | did you mean "rewind"?
            run                         | write run TICKS
            run 1 2                     | write run TICKS
            run -1                      | from 0 to
            run 1.5                     | whole number
            run 1,000                   | without commas
            aim mine:1 NaN 3            | angle must be a number
            aim mine:1 3 1e999          | too large
            aim mine:1 3                | write aim ROOM:OBJECT ANGLE SPEED
            aim drill 3 4               | write room:id or room:name
            recipe mine:1 ore           | bad recipe
            place mine belt 1 2 3 4     | write place ROOM
            place mine fan 1 2 1 4      | a fan needs a width
            place mine portal 1 2 3 4   | portal X1 Y1 X2 Y2 ROOM X Y
            move mine:1 3               | write move ROOM:OBJECT X Y
            set mine:1 ticks            | write set ROOM:OBJECT PROPERTY VALUE
            place mine wall 1 2 3 4 5   | write place ROOM
            place mine wall 1 2 1 2     | same point
            place mine machine 1 2 3 4  | write place ROOM
            focus "mine                 | quote is not closed
            fidelity high               | auto, real, physics or abstract
            """)
    void aBadLineIsRefusedWithItsPlaceAndCause(String line, String cause) {
        assertThatThrownBy(() -> Script.parse("play.txt", "run 1\n" + line))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("play.txt: line 2: ")
                .hasMessageContaining(cause);
    }
}
