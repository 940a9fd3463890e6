package dev.offstage.kinematic.tiled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where rooms lie and how large they are. */
class WorldFileTest extends MapFolder {
    private static final String HEXAGONS = "<map orientation='hexagonal' width='10' height='10' tilewidth='32'"
            + " tileheight='32' hexsidelength='16' staggeraxis='y'/>";

    private static List<Box> bounds(TiledWorld world) {
        return world.plan().rooms().stream().map(RoomPlan::bounds).toList();
    }

    private TiledWorld matching(String regexp) {
        return TiledWorld.read(write(
                "w.world",
                "{'patterns':[{'regexp':'%s','multiplierX':1000,'multiplierY':1000}]}"
                        .formatted(regexp.replace("\\", "\\\\").replace("'", "\\u0027"))));
    }

    /** The sizes are those of the pictures that Tiled's tmxrasterizer makes. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            hexagonal, y, 7, 5, 32, 28, 12, 240, 108
            hexagonal, x, 7, 5, 32, 28, 12, 164, 154
            hexagonal, y, 7, 1, 32, 28, 12, 224, 28
            hexagonal, x, 7, 5, 33, 29, 11, 157, 154
            staggered, y, 7, 5, 64, 32, 12, 480, 96
            staggered, x, 7, 5, 64, 32, 0,  256, 176
            isometric, y, 7, 5, 64, 32, 0,  384, 192
            """)
    void aMapIsAsLargeAsTiledDrawsIt(
            String kind, String axis, int columns, int rows, int tileWidth, int tileHeight, int side, int w, int h) {
        String map =
                "<map orientation='%s' staggeraxis='%s' width='%s' height='%s' tilewidth='%s' tileheight='%s' hexsidelength='%s'/>"
                        .formatted(kind, axis, columns, rows, tileWidth, tileHeight, side);

        assertThat(bounds(TiledWorld.read(write("room.tmx", map)))).containsExactly(new Box(0, 0, w, h));
    }

    @Test
    void hexagonalMapsMayTouchOrInterlock() {
        write("a.tmx", HEXAGONS);
        write("b.tmx", HEXAGONS);
        String world = "{'maps':[{'fileName':'a.tmx'},{'fileName':'b.tmx','x':%s,'y':%s}]}";
        TiledWorld touching = TiledWorld.read(write("w.world", world.formatted(0, 248)));

        assertThat(bounds(touching)).containsExactly(new Box(0, 0, 336, 248), new Box(0, 248, 336, 248));
        assertThat(bounds(TiledWorld.read(write("w.world", world.formatted(320, 0)))))
                .containsExactly(new Box(0, 0, 320, 240), new Box(320, 0, 320, 240));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "r_(?P<x>\\d+)_(?P<y>-?\\d+)",
                "r_(?<map_x>\\d+)_(?'map_y'-?\\d+)",
                "r_([[:digit:]]+)_([-[:digit:]]+)[[:^alnum:]]",
                "(?#a comment)r_\\K(\\d{1,3})[]_[](-?\\d+){?\\Ntmx",
                "(?i)R_(?P<x>\\d)(?P=x)?\\Q_\\E(-\\d)",
                "r_([0-9&&]+)_([^.]+)"
            })
    void aPatternIsInTiledsDialect(String regexp) {
        write("r_2_-3.tmx", map("", ""));

        assertThat(bounds(matching(regexp))).containsExactly(new Box(2000, -3000, 960, 544));
    }

    @Test
    void aPatternTakesNoFolderOrHiddenFileAndAMissingNumberIsZero() {
        write("r1.tmx", map("", ""));
        write(".r5.tmx", map("", ""));
        write("r7.tmx/notes", "");
        TiledWorld world = matching("r(\\d+)(?:_(\\d+))?");

        assertThat(bounds(world)).containsExactly(new Box(1000, 0, 960, 544));
    }

    @Test
    void whereMapsOverlapAResourceEntersTheFirst() {
        write(
                "a.tmx",
                map(
                        "",
                        properties("gravity", "0")
                                + layer(object(1, "machine", "recipe", "-> 1 ore", "angle", "0", "speed", "600"))));
        String sink = "<object id='1' type='machine' x='200' width='50' height='50'>"
                + properties("recipe", "1 ore -> 1 %s") + "</object>";
        write("b.tmx", map("", properties("gravity", "0") + layer(sink.formatted("bar"))));
        write("c.tmx", map("", properties("gravity", "0") + layer(sink.formatted("coin"))));
        String world = "{'maps':[{'fileName':'a.tmx'},{'fileName':'%s.tmx','x':900},{'fileName':'%s.tmx','x':900}]}";

        for (Detail detail : List.of(Detail.REAL, Detail.ABSTRACT)) {
            Game game = Game.builder(TiledWorld.read(write("w.world", world.formatted("c", "b")))
                            .plan())
                    .detail(detail)
                    .build();
            game.apply(new Command.Run(400));

            assertThat(game.production().made("coin")).isPositive();
            assertThat(game.production().made("bar")).isZero();
        }
    }

    @Test
    void whatJavaWouldMisreadIsRefusedByName() {
        assertThatThrownBy(() -> matching("(?U)r(\\d+)_(\\d+)")).hasMessageContaining("Tiled knows \"(?U\"");
    }
}
