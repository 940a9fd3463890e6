package dev.offstage.kinematic.tiled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Shape;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PaintedTilesTest extends MapFolder {
    /** Gids 1 and 2 are walls, 3 a mirror, 4 a fan, 5 a wall in a corner of its cell, and 6 is scenery. */
    private static final String TILESET = """
            <tileset firstgid='1' tilewidth='32' tileheight='32' objectalignment='center'>
             <tile id='0' type='wall'/><tile id='1' type='wall'/><tile id='2' type='mirror'/><tile id='3' type='fan'/>
             <tile id='4' type='wall'><objectgroup><object id='1' x='0' y='0' width='8' height='4'/></objectgroup></tile>
            </tileset>
            """;

    /** What the cells 1 2 6 over 2 1 3 come to. */
    private static final List<Box> BOXES = List.of(new Box(0, 0, 64, 64), new Box(64, 32, 32, 32));

    private List<ObjectPlan> painted(String data) {
        return objects(TILESET + "<layer name='bricks' width='3' height='2'>" + data + "</layer>");
    }

    private static List<Box> boxes(List<ObjectPlan> objects) {
        return objects.stream().map(object -> object.shape().bounds()).toList();
    }

    @Test
    void neighbouringWallsMergeAndSceneryIsLeftOut() {
        List<ObjectPlan> objects = painted("<data encoding='csv'>\n1,2,6,\n2,2147483649,3\n</data>");

        assertThat(boxes(objects)).isEqualTo(BOXES);
        assertThat(objects).extracting(ObjectPlan::part).containsExactly(new Part.Wall(), new Part.Mirror(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "zlib", "gzip"})
    void base64IsRead(String compression) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = compression.isEmpty()
                ? bytes
                : compression.equals("zlib") ? new DeflaterOutputStream(bytes) : new GZIPOutputStream(bytes)) {
            for (byte gid : new byte[] {1, 2, 6, 2, 1, 3}) {
                out.write(new byte[] {gid, 0, 0, 0});
            }
        }
        String text = Base64.getEncoder().encodeToString(bytes.toByteArray());

        assertThat(boxes(painted("<data encoding='base64' compression='" + compression + "'>\n " + text + "\n</data>")))
                .isEqualTo(BOXES);
    }

    @Test
    void elementsChunksAndJsonAreRead() {
        assertThat(
                        boxes(
                                painted(
                                        "<data><tile gid='1'/><tile gid='2'/><tile/><tile gid='2'/><tile gid='1'/><tile gid='3'/></data>")))
                .isEqualTo(BOXES);
        assertThat(boxes(painted("<data encoding='csv'><chunk x='4' y='2' width='2' height='1'>0,1</chunk></data>")))
                .containsExactly(new Box(160, 64, 32, 32));
        TiledWorld json = TiledWorld.read(write("room.tmj", """
                {'width':3,'height':2,'tilewidth':32,'tileheight':32,
                 'tilesets':[{'firstgid':1,'tilewidth':32,'tileheight':32,'tiles':[{'id':0,'type':'wall'},{'id':2,'type':'mirror'}]}],
                 'layers':[{'width':3,'height':2,'data':[1,1,0,1,1,3]}]}
                """));
        assertThat(boxes(json.plan().rooms().get(0).objects())).isEqualTo(BOXES);
    }

    /** The flips are the gid's three highest bits: across, down and diagonal. */
    @ParameterizedTest
    @CsvSource({"0, 4, 2", "4, 28, 2", "2, 4, 30", "1, 2, 4", "5, 30, 4", "3, 2, 28", "7, 30, 28"})
    void aCollisionShapeIsFlippedWithItsTile(long flips, double x, double y) {
        Shape frame = painted("<data encoding='csv'>" + (flips << 29 | 5) + ",0,0,0,0,0</data>")
                .get(0)
                .shape();
        Point centre = frame.pieces().get(0).centre().rotated(frame.rotation()).plus(frame.x(), frame.y());

        assertThat(new long[] {Math.round(centre.x()), Math.round(centre.y())}).containsExactly((long) x, (long) y);
    }

    @Test
    void paintingElsewhereKeepsAWallsId() {
        int alone = painted("<data encoding='csv'>0,0,0,0,0,1</data>").get(0).id();

        assertThat(painted("<data encoding='csv'>1,0,0,0,0,1</data>").get(1).id())
                .isEqualTo(alone);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <data encoding='csv'>4,0,0,0,0,0</data>                 | only walls and mirrors
            <data encoding='csv'>1,0</data>                         | 2 cells of 6
            <data encoding='csv'>1,0,0,0,0,x</data>                 | damaged
            <data encoding='base64' compression='zstd'>AAAA</data>  | choose CSV or zlib
            """)
    void whatCannotBeUsedIsRefusedWithItsLayer(String data, String cause) {
        assertThatThrownBy(() -> painted(data)).hasMessageContainingAll("layer \"bricks\"", cause);
    }

    @Test
    void aLayerIsNotDecodedIfNoTileIsPartOfTheFactory() {
        TiledWorld world = read(
                "<tileset firstgid='1' source='gone.tsx'/><layer><data compression='zstd' encoding='base64'>?</data></layer>");

        assertThat(world.plan().rooms().get(0).objects()).isEmpty();
        assertThat(world.warnings()).singleElement().asString().contains("gone.tsx is missing");
    }
}
