package dev.offstage.kinematic.tiled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Limits;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadMapTest extends MapFolder {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            machine | recipe      | ore        | bad recipe "ore"
            machine | ticks       | 0          | ticks must be from 1
            machine | ticks       | 2.5        | whole number
            machine | speed       | NaN        | speed must be a number
            machine | angle       | Infinity   | angle must be a number
            machine | angle       | -45,5      | without commas
            machine | speed       | 1e300      | speed must be from 0
            machine | gap         | -1         | gap must be from 0
            mirror  | restitution | -1         | restitution must be from 0
            fan     | period      | -5         | period must be from 0
            portal  | turn        | 0          | leads nowhere
            portal  | target      | 0          | leads nowhere
            portal  | taget       | 7          | did you mean "target"
            portal  | target      | 99         | has no object "99"
            portal  | target      | rom:7      | there is no room "rom"; did you mean "room"?
            door    | opener      | room:7     | must be a machine
            """)
    void aBadPropertyIsRefusedWithFileObjectAndCause(String className, String property, String value, String cause) {
        assertRefused(
                write("room.tmx", map("", layer(object(7, className, property, value)))),
                "room.tmx: object 7: ",
                cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <object id='7' type='wall' x='NaN'/>                                  | x must be a number
            <object id='7' type='wall' width='-3'/>                               | width must be from 0
            <object id='7' type='wall'><polyline points='0,0'/></object>          | number of points
            <object id='7' type='wall'><polygon points='0,0 1 2,2'/></object>     | y must be a number
            <object id='7' type='fan'><point/></object>                           | needs a width and a height
            <object id='7' gid='5'/>                                              | no tileset holds
            <object id='7' template='gone.tx'/>                                   | gone.tx: no such file
            """)
    void aBadObjectIsRefusedWithFileObjectAndCause(String object, String cause) {
        assertRefused(write("room.tmx", map("", layer(object))), "room.tmx: object 7: ", cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <property name='speed' type='list'><item type='float' value='700'/></property>               | ["700"]
            <property name='speed' type='list'/>                                                         | []
            <property name='speed' type='class'><properties><property name='x' value='1'/></properties></property> | {"x":"1"}
            <property name='speed' type='class' propertytype='Aim'/>                                     | {}
            """)
    void aListOrClassWhereANumberBelongsIsNamed(String property, String value) {
        String machine =
                "<object id='7' type='machine' width='8' height='8'><properties>" + property + "</properties></object>";

        assertRefused(write("room.tmx", map("", layer(machine))), "object 7: speed must be a single value", value);
    }

    @Test
    void everyTruncationIsRefused() {
        String xml = map("", layer(object(1, "wall")))
                .replace("<map", "<!DOCTYPE map SYSTEM 'map.dtd'><map")
                .strip();
        String json =
                "{'type':'map','width':3,'height':3,'tilewidth':8,'tileheight':8,'layers':[{'data':[1],'objects':[{'id':1}]}]}";
        for (String whole : List.of(xml, json)) {
            assertThat(TiledWorld.read(write("room.tmx", whole)).objectCounts()).containsEntry("room", 1);
            for (int length = 0; length < whole.length(); length++) {
                assertRefused(write("room.tmx", whole.substring(0, length)), "room.tmx: ");
            }
        }
    }

    @Test
    void aMissingMapIsNamedWithItsWorld() {
        assertRefused(write("w.world", "{'maps':[{'fileName':'gone.tmx'}]}"), "w.world: ", "gone.tmx: no such file");
    }

    @Test
    void otherFilesAreNotTakenForMaps() {
        assertRefused(write("set.tsx", "<tileset tilewidth='8' tileheight='8'/>"), "not a Tiled map but \"tileset\"");
        assertRefused(write("package.json", "{'name':'x'}"), "not a Tiled map");
        assertRefused(write("empty.world", "{'maps':[]}"), "has no maps");
        assertRefused(folder, "is a folder");
    }

    @Test
    void twoRoomsMayNotShareAName() {
        write("a.tmx", map("", ""));
        write("old/a.tmx", map("", ""));

        assertRefused(
                write("w.world", "{'maps':[{'fileName':'a.tmx'},{'fileName':'old/a.tmx','x':960}]}"),
                "two rooms are named \"a\"");
    }

    @Test
    void twoObjectsMayNotShareAnId() {
        assertRefused(
                write("room.tmx", map("", layer(object(4, "wall") + object(4, "fan")))), "two objects have the id 4");
    }

    @Test
    void aTemplateMayNotIncludeItself() {
        write("a.tx", "<template><object template='sub/b.tx'/></template>");
        write("sub/b.tx", "<template><object template='../a.tx'/></template>");

        assertRefused(
                write("room.tmx", map("", layer("<object id='1' template='a.tx'/>"))),
                "object 1",
                "a.tx includes itself");
    }

    @Test
    void entitiesAreNotExpanded() {
        assertRefused(write("room.tmx", "<!DOCTYPE map [<!ENTITY a 'b'>]><map name='&a;'/>"), "declares entities");
    }

    @Test
    void nestingIsLimited() {
        IntFunction<String> nested =
                depth -> map("", "<group>".repeat(depth) + layer(object(1, "wall")) + "</group>".repeat(depth));

        assertThat(TiledWorld.read(write("room.tmx", nested.apply(Limits.NESTING)))
                        .objectCounts())
                .containsEntry("room", 1);
        assertRefused(write("room.tmx", nested.apply(Limits.NESTING + 1)), "limit of 64");
        assertRefused(write("room.tmx", nested.apply(100_000)), "limit of 64");
        assertRefused(write("room.tmj", "{'layers':[".repeat(100_000)), "limit of 64");
    }

    @Test
    void roomsAreCountedBeforeAnyIsOpened() {
        String maps = String.join(",", Collections.nCopies(Limits.ROOMS + 1, "{'fileName':'gone.tmx'}"));

        assertRefused(write("w.world", "{'maps':[" + maps + "]}"), "number of rooms must be from 1 to 20000");
    }

    @Test
    void aHugeFileIsRefusedUnread() throws IOException {
        Path file = write("room.tmx", "");
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(Limits.FILE_BYTES + 1L);
        }

        assertRefused(file, "limit of 64 MB");
    }

    private static void assertRefused(Path file, String... message) {
        assertThatThrownBy(() -> TiledWorld.read(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(message);
    }
}
