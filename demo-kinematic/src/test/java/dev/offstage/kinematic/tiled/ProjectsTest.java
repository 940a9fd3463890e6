package dev.offstage.kinematic.tiled;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.kinematic.plan.Part;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectsTest extends MapFolder {
    private static final String MIRROR = map("class='space'", layer(object(1, "mirror")));

    private static String type(String name, String useAs, String member, double value) {
        return "{'type':'class','name':'%s','useAs':[%s],'members':[{'name':'%s','value':%s}]}"
                .formatted(name, useAs, member, value);
    }

    private void project(String name, String folders, String... types) {
        write(name, "{'folders':[" + folders + "],'propertyTypes':[" + String.join(",", types) + "]}");
    }

    private static String mirror(double restitution) {
        return type("mirror", "'object'", "restitution", restitution);
    }

    private static double restitution(TiledWorld world) {
        return ((Part.Mirror) world.plan().rooms().get(0).objects().get(0).part()).restitution();
    }

    @Test
    void theNearestProjectAboveGivesTheDefaults() {
        project("far.tiled-project", "'.'", mirror(0.1));
        project("game/near.tiled-project", "'levels'", mirror(0.5), type("space", "'map'", "gravity", 0));
        TiledWorld world = TiledWorld.read(write("game/levels/one/room.tmx", MIRROR));

        assertThat(restitution(world)).isEqualTo(0.5);
        assertThat(world.plan().rooms().get(0).gravity()).isZero();
        assertThat(world.files()).contains(folder.resolve("game/near.tiled-project"));
    }

    @Test
    void aProjectAboveThatListsOtherFoldersOrIsDamagedIsPassedOver() {
        project("p.tiled-project", "'.'", mirror(0.1));
        project("a/other.tiled-project", "'art'", mirror(0.5));
        write("a/b/broken.tiled-project", "{'folders':");
        TiledWorld world = TiledWorld.read(write("a/b/c/room.tmx", MIRROR));

        assertThat(restitution(world)).isEqualTo(0.1);
        assertThat(world.warnings()).singleElement().asString().contains("broken.tiled-project", "not used");
    }

    @Test
    void aWorldWithoutAProjectUsesThatOfEachMap() {
        project("maps/p.tiled-project", "'.'", mirror(0.5));
        write("maps/room.tmx", MIRROR);

        assertThat(restitution(TiledWorld.read(write("w.world", "{'maps':[{'fileName':'maps/room.tmx'}]}"))))
                .isEqualTo(0.5);
    }

    @Test
    void aClassGivesDefaultsOnlyToWhatItIsFor() {
        project(
                "p.tiled-project",
                "'.'",
                type("mirror", "'layer','tile'", "restitution", 0.1),
                mirror(0.5),
                type("space", "'object'", "gravity", 0));
        TiledWorld world = TiledWorld.read(write("room.tmx", MIRROR));

        assertThat(restitution(world)).isEqualTo(0.5);
        assertThat(world.plan().rooms().get(0).gravity()).isEqualTo(600);
    }

    @Test
    void aClassForTilesReachesTheObjectsThatShowThem() {
        project("p.tiled-project", "'.'", type("mirror", "'tile'", "restitution", 0.5));

        assertThat(restitution(read("<tileset tilewidth='8' tileheight='8'><tile id='0' type='mirror'/></tileset>"
                        + layer("<object id='1' gid='1' y='8'/>"))))
                .isEqualTo(0.5);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <objecttypes><objecttype name='mirror'><property name='restitution' type='float' default='0.5'/></objecttype></objecttypes>
            [{'name':'mirror','properties':[{'name':'restitution','type':'float','value':0.5}]}]
            """)
    void theObjectTypesOfAnOlderProjectAreClassesToo(String types) {
        write("p.tiled-project", "{'objectTypesFile':'meta/types'}");
        Path room = write("room.tmx", MIRROR);
        assertThat(TiledWorld.read(room).warnings()).isEmpty();
        write("meta/types", types);

        assertThat(restitution(TiledWorld.read(room))).isEqualTo(0.5);
    }
}
