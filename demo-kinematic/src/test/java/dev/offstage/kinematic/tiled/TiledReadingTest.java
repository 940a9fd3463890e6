package dev.offstage.kinematic.tiled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.offstage.kinematic.generate.FactoryGenerator;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Recipe;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.Shape;
import dev.offstage.kinematic.plan.WorldPlan;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TiledReadingTest extends MapFolder {
    private static final String TILESET = """
            <tileset tilewidth='16' tileheight='16' %s>
             <tile id='2' type='mirror'>
              <properties><property name='restitution' type='float' value='0.5'/></properties>
              <image width='40' height='24' source='not-there.png'/>
             </tile>
            </tileset>
            """;

    @Test
    void aMachineHasTheDocumentedDefaults() {
        assertThat(objects(layer(object(1, "machine", "recipe", "-> 1 ore")))
                        .get(0)
                        .part())
                .isEqualTo(new Part.Machine(Recipe.parse("-> 1 ore"), 60, -45, 300, 6, 10, 0, 8));
    }

    @Test
    void classesAndPropertiesMatchInAnyCaseAndSpelling() {
        List<ObjectPlan> objects = objects(layer("""
                <object id='1' class='Machine' width='8' height='8'><properties>
                 <property name='RECIPE'>2 ore
                   -&gt; 1 bar</property>
                 <property name='Ticks' value=' 30.0 '/>
                </properties></object>
                """));

        assertThat(objects.get(0).part())
                .isEqualTo(Part.Machine.of("2 ore -> 1 bar").withTicks(30));
    }

    @Test
    void jsonAndXmlGiveTheSamePlanInAnyOrderAndEncoding() {
        String portal = object(1, "portal", "target", "2", "turn", "90");
        String wall =
                "<object id='2' name='é' type='wall' x='3.5' y='4' rotation='30'><polygon points='0,0 9,0 4,-7.25'/></object>";
        String xml = map("", properties("gravity", "0", "collisions", "true") + layer(portal + wall));
        WorldPlan expected = TiledWorld.read(write("a/room.tmx", xml)).plan();
        String json = """
                {'type':'map','width':30,'height':17,'tilewidth':32,'tileheight':32,'tilesets':[],
                 'properties':[{'name':'gravity','value':0},{'name':'collisions','type':'bool','value':true}],
                 'layers':[{'type':'tilelayer','data':[1,2,3]},{'type':'objectgroup','objects':[
                  {'id':2,'name':'é','type':'wall','x':3.5,'y':4,'width':0,'height':0,'rotation':30,
                   'polygon':[{'x':0,'y':0},{'x':9,'y':0},{'x':4,'y':-7.25}]},
                  {'id':1,'name':'','class':'portal','x':0,'y':0,'width':10,'height':20,
                   'properties':[{'name':'turn','value':90},{'name':'target','type':'object','value':2}]}]}]}
                """;

        assertThat(expected.rooms().get(0).collisions()).isTrue();
        assertThat(TiledWorld.read(write("b/room.tmj", json)).plan()).isEqualTo(expected);
        assertThat(TiledWorld.read(write("c/room.json", "\ufeff" + json)).plan())
                .isEqualTo(expected);
        assertThat(TiledWorld.read(write("d/room.tmx", "\ufeff" + xml.replace("\n", "\r\n")))
                        .plan())
                .isEqualTo(expected);
        assertThat(TiledWorld.read(write("e/room.tmx", xml.replace(portal + wall, wall + portal)))
                        .plan())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-8, UTF-8, höhle “1”",
        "UTF-16, UTF-16, 工場",
        "windows-1252, windows-1252, Größe “1”",
        "ISO-8859-2, ISO-8859-2, łódź",
        "Shift_JIS, Shift_JIS, 工場"
    })
    void xmlIsReadAsItIsDeclared(String saved, String declared, String name) throws IOException {
        String xml = map("", layer("<object type='wall' name='" + name + "'/>")).replace("UTF-8", declared);
        Path file = Files.writeString(folder.resolve("room.tmx"), xml, Charset.forName(saved));

        assertThat(TiledWorld.read(file).plan().rooms().get(0).objects().get(0).name())
                .isEqualTo(name);
    }

    @ParameterizedTest
    @CsvSource({"UTF-16LE, UTF-8", "x-UTF-16LE-BOM, UTF-8", "windows-1252, UTF-8", "UTF-8, UTF-16", "UTF-8, Klingon"})
    void xmlThatIsNotAsItIsDeclaredIsRefused(String saved, String declared) throws IOException {
        String xml = map("", layer("<object type='wall' name='Größe'/>")).replace("UTF-8", declared);
        Path file = Files.writeString(folder.resolve("room.tmx"), xml, Charset.forName(saved));

        assertThatThrownBy(() -> TiledWorld.read(file)).hasMessageContainingAll("room.tmx", "encoding");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-32", "windows-1252"})
    void jsonThatIsNotUtf8IsRefused(String saved) throws IOException {
        String json =
                "{'width':1,'height':1,'tilewidth':8,'tileheight':8,'layers':[{'objects':[{'type':'wall','name':'Größe'}]}]}";
        Path file = Files.writeString(folder.resolve("room.tmj"), json.replace('\'', '"'), Charset.forName(saved));

        assertThatThrownBy(() -> TiledWorld.read(file)).hasMessage(file + ": is not UTF-8 text; save it as UTF-8");
    }

    @Test
    void thereIsNoLimitOnEscapesOrOnTheLengthOfAValue() {
        String many = "&lt;&#10;".repeat(120_000) + "x".repeat(600_000);

        assertThat(objects(layer(object(1, "wall", "dialogue", many)))).hasSize(1);
    }

    @Test
    void listsAndClassesThatAreNotTheFactorysAreLeftAlone() {
        assertThat(objects(layer("""
                <object id='1' type='mirror'><properties>
                 <property name='tags' type='list'><item value='a'/><item type='list'><item value='b'/></item></property>
                 <property name='look' type='class'>%s</property>
                </properties></object>
                """.formatted(properties("restitution", "0.5"))))
                        .get(0)
                        .part())
                .isEqualTo(new Part.Mirror(1));
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 40, 24", "9, 0, 40, 24", "9, 7, 9, 7"})
    void anInstanceWithAnEmptySizeHasItsTemplates(int width, int height, int shownWidth, int shownHeight) {
        write("wall.tx", "<template><object type='wall' width='40' height='24'/></template>");

        assertThat(objects(layer("<object id='1' template='wall.tx' width='" + width + "' height='" + height + "'/>")))
                .containsExactly(new ObjectPlan(1, Shape.rectangle(0, 0, shownWidth, shownHeight), new Part.Wall()));
    }

    @Test
    void aFolderMayHaveAnyName() {
        assumeTrue(System.getProperty("sun.jnu.encoding", "UTF-8").equals("UTF-8"), "needs a UTF-8 locale");
        write("Fabrik ü 工場/höhle.tmx", map("", layer(object(1, "wall"))));
        Path world = write("Fabrik ü 工場/w.world", "{'maps':[{'fileName':'höhle.tmx'}]}");

        assertThat(TiledWorld.read(world).objectCounts()).containsEntry("höhle", 1);
    }

    @Test
    void offsetsOfGroupsAndLayersAddUpAndRotationIsAboutTheCorner() {
        Shape shape = objects("""
                <group offsetx='100' offsety='10'><group offsetx='-20'><objectgroup offsety='5' visible='0'>
                 <object id='1' type='wall' x='1' y='2' width='40' height='10' rotation='90'/>
                </objectgroup></group></group>
                """).get(0).shape();

        assertThat(shape.bounds()).isEqualTo(new Box(71, 17, 10, 40));
    }

    @Test
    void aTileLendsItsClassPropertiesAndSizeAndIsAnchoredBottomLeft() {
        write("tiles/set.tsx", TILESET.formatted(""));
        long flipped = 0xE000_0000L + 12;

        assertThat(objects("<tileset firstgid='1' source='unused.tsx'/><tileset firstgid='10' source='tiles/set.tsx'/>"
                        + layer("<object id='1' gid='" + flipped + "' x='100' y='200'/>")))
                .containsExactly(new ObjectPlan(1, Shape.rectangle(100, 176, 40, 24), new Part.Mirror(0.5)));
    }

    @Test
    void aTileTurnsAboutTheAnchorThatItsTilesetGives() {
        String object = layer("<object id='1' gid='3' x='100' y='200' width='80' height='20' rotation='90'/>");

        assertThat(objects(TILESET.formatted("firstgid='1'") + object)
                        .get(0)
                        .shape()
                        .bounds())
                .isEqualTo(new Box(100, 200, 20, 80));
        assertThat(objects(TILESET.formatted("firstgid='1' objectalignment='center'") + object)
                        .get(0)
                        .shape()
                        .centre())
                .isEqualTo(new Point(100, 200));
    }

    @Test
    void theObjectWinsOverItsTemplateThatOverItsTileAndThatOverItsClass() {
        write("p.tiled-project", """
                {'propertyTypes':[{'type':'enum','name':'mood','values':['a']},{'type':'class','name':'Machine','members':[
                 {'name':'ticks','value':1},{'name':'gap','value':1},{'name':'speed','value':1},{'name':'angle','value':1}]}]}
                """);
        write("t/set.tsj", """
                {'type':'tileset','tiles':[{'id':0,'class':'machine','properties':[
                 {'name':'gap','value':2},{'name':'speed','value':2},{'name':'angle','value':2}]}]}
                """);
        write(
                "t/drill.tx",
                "<template><tileset firstgid='7' source='set.tsj'/><object name='drill' gid='7' width='8' height='6'>"
                        + properties("recipe", "-> 1 ore", "speed", "3", "angle", "3") + "</object></template>");

        assertThat(objects(layer("<object id='1' template='t/drill.tx' x='5' y='9' width='12' height='6'>"
                        + properties("angle", "4") + "</object>")))
                .containsExactly(new ObjectPlan(
                        1,
                        "drill",
                        Shape.rectangle(5, 3, 12, 6),
                        Part.Machine.of("-> 1 ore").withTicks(1).withGap(2).withAim(4, 3)));
    }

    @Test
    void objectsWithoutAnIdGetTheOnesThatTiledWouldGive() {
        String wall = "<object type='wall' width='1' height='1'/>";
        TiledWorld world =
                TiledWorld.read(write("room.tmx", map("nextobjectid='9'", layer(wall + object(3, "wall") + wall))));

        assertThat(world.plan().rooms().get(0).objects())
                .extracting(ObjectPlan::id)
                .containsExactly(3, 9, 10);
    }

    @Test
    void sceneryIsCountedAndKeptOnlyWhereAPortalLeads() {
        TiledWorld world = read(layer(object(1, "portal", "target", "room:exit") + object(2, "tree")
                + "<object id='3' name='exit' x='7' y='8'><point/></object>"));

        assertThat(world.objectCounts()).containsEntry("room", 3);
        assertThat(world.plan().rooms().get(0).objects())
                .extracting(ObjectPlan::part)
                .containsExactly(new Part.Portal(new ObjectId("room", 3), 0), new Part.Marker());
        assertThat(world.warnings()).isEmpty();
    }

    @Test
    void anInfiniteMapGrowsToHoldItsObjects() {
        String content =
                "<layer><data encoding='csv'><chunk x='-16' y='0' width='16' height='16'>1,2</chunk></data></layer>"
                        + layer("<object id='1' type='wall' x='-100' y='600' width='50' height='10'/>");
        RoomPlan room = TiledWorld.read(write("room.tmx", map("infinite='1'", content)))
                .plan()
                .rooms()
                .get(0);

        assertThat(room.bounds()).isEqualTo(new Box(-100, 0, 1060, 610));
        assertThat(room.objects().get(0).shape()).isEqualTo(Shape.rectangle(0, 600, 50, 10));
    }

    @Test
    void patternsPlaceMapsAtNegativePositionsToo() {
        write("m_-1_0.tmx", map("", ""));
        write("m_0_-2.tmx", map("", ""));
        write("m_0_-2.tmx.bak", "not a map");
        Path world = write("w.world", """
                {'type':'world','patterns':[{'regexp':'m_(-?\\\\d+)_(-?\\\\d+)','multiplierX':960,'multiplierY':544,'offsetX':5}]}
                """);

        assertThat(TiledWorld.read(world).plan().rooms())
                .extracting(RoomPlan::bounds)
                .containsExactly(new Box(-955, 0, 960, 544), new Box(5, -1088, 960, 544));
    }

    @Test
    void aDoctypeIsNeverOpened() {
        Path dtd = write("map.dtd", "this would not parse");
        String xml =
                map("", layer(object(1, "wall"))).replace("<map", "<!DOCTYPE map SYSTEM '" + dtd.toUri() + "'>\n<map");

        assertThat(TiledWorld.read(write("room.tmx", xml)).objectCounts()).containsEntry("room", 1);
    }

    @Test
    void likelyTyposAreWarnedOf() {
        TiledWorld world = read(properties("gravty", "3")
                + layer(object(1, "machin")
                        + object(2, "machine", "recipie", "-> 1 ore")
                        + object(3, "ball")
                        + object(4, "floor")));

        assertThat(world.warnings())
                .map(warning -> warning.substring(warning.indexOf("room.tmx")))
                .containsExactly(
                        "room.tmx: object 1: class \"machin\" is ignored; did you mean \"machine\"?",
                        "room.tmx: object 2: the machine has no recipe, so it stands idle",
                        "room.tmx: object 2: property \"recipie\" is ignored; did you mean \"recipe\"?",
                        "room.tmx: property \"gravty\" is ignored; did you mean \"gravity\"?");
    }

    @Test
    void whatIsWrittenReadsBackEqual() {
        for (WorldPlan plan : List.of(TiledWorld.builtIn().plan(), FactoryGenerator.generate(5, 1))) {
            TiledWriter.write(plan, folder.resolve("w.world"));

            assertThat(TiledWorld.read(folder.resolve("w.world")).plan()).isEqualTo(plan);
        }
    }
}
