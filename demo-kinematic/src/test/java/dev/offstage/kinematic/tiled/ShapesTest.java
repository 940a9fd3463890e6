package dev.offstage.kinematic.tiled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Shape;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.survey.Landing;
import dev.offstage.kinematic.survey.Survey;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Capsules, and the collision shapes of tiles. */
class ShapesTest extends MapFolder {
    private static final long ACROSS = 1L << 31;
    private static final long DOWN = 1L << 30;
    private static final String CORNER = "<object x='0' y='10' width='8' height='4'/>";

    /** One tile of 40 by 20. */
    private static String tileset(String attributes, String className, String collisions) {
        return "<tileset firstgid='1' tilewidth='40' tileheight='20' " + attributes + "><tile id='0' type='" + className
                + "'>" + layer(collisions) + "</tile></tileset>";
    }

    private List<Box> solids(String tileset, String objectAttributes) {
        return objects(tileset + layer("<object id='1' x='100' y='200' " + objectAttributes + "/>"))
                .get(0)
                .shape()
                .solids()
                .stream()
                .map(Shape::bounds)
                .toList();
    }

    /** Of a shot to the right from (20, y), with no gravity. */
    private Landing shot(double y, String tileset, String objects) {
        String gun = "<object id='99' type='machine' x='10' y='" + (y - 10) + "' width='20' height='20'>"
                + properties("recipe", "-> 1 ore", "angle", "0") + "</object>";
        WorldPlan plan = read(properties("gravity", "0") + tileset + layer(gun + objects))
                .plan();
        return Survey.of(plan).landings().get(0);
    }

    private static Point end(Landing landing) {
        List<Point> stroke = landing.path().get(landing.path().size() - 1);
        return stroke.get(stroke.size() - 1);
    }

    @Test
    void aCapsuleIsReadFromAMapATemplateAndJson() {
        Shape capsule = new Shape(Shape.Kind.CAPSULE, 0, 0, 30, 10, 0, List.of());
        write("c.tx", "<template><object type='wall' width='30' height='10'><capsule/></object></template>");
        write("c.tj", "{'type':'template','object':{'type':'fan','width':30,'height':10,'capsule':true}}");
        TiledWorld world = read(layer("<object id='1' template='c.tx'/><object id='2' template='c.tj'/>"
                + "<object id='3' name='exit' width='30' height='10'><capsule/></object>"
                + "<object id='4' type='portal' width='30' height='10'><capsule/>" + properties("target", "exit")
                + "</object>"));

        assertThat(world.plan().rooms().get(0).objects())
                .hasSize(4)
                .allSatisfy(object -> assertThat(object.shape()).isEqualTo(capsule));
    }

    @ParameterizedTest
    @CsvSource({"x='300' y='200' width='200' height='100'", "x='300' y='300' width='100' height='200' rotation='-90'"})
    void aCapsulesEndIsATrueCircle(String place) {
        // The centre touches at 54 px from (350, 250), where the surface slopes by 45 degrees.
        double reach = 54 / Math.sqrt(2);
        Landing landing = shot(250 - reach, "", "<object id='1' type='mirror' " + place + "><capsule/></object>");

        assertThat(end(landing).x()).isCloseTo(350 - reach, within(0.01));
        assertThat(end(landing).y()).isCloseTo(0, within(0.01));
    }

    @Test
    void aCapsuleThatIsAMachineTakesNothingAtItsCorners() {
        String bin = "<object id='1' type='machine' x='300' y='200' width='200' height='100' rotation='45'><capsule/>"
                + properties("recipe", "1 ore ->") + "</object>";

        assertThat(shot(210, "", bin).fate()).isEqualTo(Landing.Fate.LEAVES_THE_WORLD);
        assertThat(shot(225, "", bin).fate()).isEqualTo(Landing.Fate.DELIVERED);
    }

    @Test
    void aCollisionShapeIsStretchedFlippedAndTurnedWithItsTile() {
        String wall = tileset("", "wall", CORNER);

        assertThat(solids(wall, "gid='1'")).containsExactly(new Box(100, 190, 8, 4));
        assertThat(solids(wall, "gid='1' width='80' height='60'")).containsExactly(new Box(100, 170, 16, 12));
        assertThat(solids(wall, "gid='" + (1 + ACROSS) + "'")).containsExactly(new Box(132, 190, 8, 4));
        assertThat(solids(wall, "gid='" + (1 + DOWN) + "'")).containsExactly(new Box(100, 186, 8, 4));
        assertThat(solids(wall, "gid='1' rotation='90'")).containsExactly(new Box(106, 200, 4, 8));
        assertThat(solids(tileset("fillmode='preserve-aspect-fit'", "wall", CORNER), "gid='1' width='80' height='20'"))
                .containsExactly(new Box(120, 190, 8, 4));
    }

    @Test
    void aTurnedCollisionShapeIsMirroredAndSkewed() {
        String wall = tileset("", "wall", "<object x='10' y='2' width='8' height='4' rotation='90'/>");

        assertThat(solids(wall, "gid='" + (1 + ACROSS) + "'")).containsExactly(new Box(130, 182, 4, 8));
        assertThat(solids(wall, "gid='1' width='80' height='20'")).containsExactly(new Box(112, 182, 8, 8));
    }

    @Test
    void anIsometricTilesetsShapesLieOnItsDiamond() {
        String wall = tileset("", "wall", "<object width='10' height='10'/>")
                .replace("<tile ", "<grid orientation='isometric' width='40' height='10'/><tile ");

        assertThat(objects(wall + layer("<object id='1' gid='1' y='20'/>"))
                        .get(0)
                        .shape()
                        .solids()
                        .get(0)
                        .outline())
                .containsExactly(new Point(20, 10), new Point(40, 15), new Point(20, 20), new Point(0, 15));
    }

    @ParameterizedTest
    @CsvSource({"wall, SPLATTED", "door, SPLATTED", "machine, DELIVERED"})
    void aShotPassesBetweenTheShapesOfOneTileAndMeetsEach(String className, Landing.Fate hit) {
        String tiles = tileset(
                "",
                className,
                "<object width='40' height='4'/><object y='16' width='40' height='4'><capsule/></object>");
        String object = "<object id='1' gid='1' x='300' y='300' width='200' height='100'>"
                + properties("recipe", "1 ore ->") + "</object>";

        assertThat(shot(210, tiles, object).fate()).isEqualTo(hit);
        assertThat(shot(250, tiles, object).fate()).isEqualTo(Landing.Fate.LEAVES_THE_WORLD);
        assertThat(shot(290, tiles, object).fate()).isEqualTo(hit);
    }

    @Test
    void collisionShapesComeFromJsonTilesetsThroughTemplates() {
        write("t/set.tsj", """
                {'type':'tileset','tilewidth':40,'tileheight':20,'tiles':[{'id':0,'type':'wall','objectgroup':
                 {'objects':[{'x':4,'y':0,'polyline':[{'x':0,'y':0},{'x':6,'y':20}]}]}}]}
                """);
        write("t/a.tx", "<template><tileset firstgid='1' source='set.tsj'/><object gid='1'/></template>");

        assertThat(solids("", "template='t/a.tx'")).containsExactly(new Box(104, 180, 6, 20));
    }

    @Test
    void aTileWithNothingToMeetButItselfIsAsItAlwaysWas() {
        String line = "<object><polyline points='0,0 9,9'/></object>";
        for (String tiles : List.of(
                tileset("", "wall", "<object x='3' y='3'><point/></object>"),
                tileset("", "wall", "<object width='40' height='20'/>"),
                tileset("", "fan", line))) {
            TiledWorld world = read(tiles + layer("<object id='1' gid='1' y='20'/>"));

            assertThat(world.plan().rooms().get(0).objects().get(0).shape()).isEqualTo(Shape.rectangle(0, 0, 40, 20));
        }
    }
}
