package dev.offstage.history.preset;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.Sprite;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.utils.GdxNativesLoader;
import dev.offstage.core.Core;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Saves;
import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real textures, atlases and fonts, on an OpenGL that does nothing. */
public class GdxAssetsTest {
    public static class Look extends Component {
        Texture texture;
        TextureRegion packed;
        TextureRegion cut;
        Sprite sprite;
        BitmapFont font;
    }

    private static final class Assets extends AssetManager {
        final Texture page = texture();
        final TextureAtlas atlas = new TextureAtlas();
        final BitmapFont font = new BitmapFont(new BitmapFont.BitmapFontData(), new TextureRegion(page), false);

        /** @param left where the packer has put the region this time */
        Assets(int left) {
            atlas.addRegion("rock", page, 0, 8, 4, 4);
            atlas.addRegion("hero", page, left, 0, 4, 4);
            addAsset("page.png", Texture.class, page);
            addAsset("pack.atlas", TextureAtlas.class, atlas);
            addAsset("text.fnt", BitmapFont.class, font);
        }
    }

    private final Saves saves = Saves.builder("presets").build();

    @TempDir
    Path folder;

    @BeforeEach
    void startOpenGl() {
        GdxNativesLoader.load();
        Gdx.gl = idle(GL20.class);
        Gdx.gl20 = Gdx.gl;
        Gdx.graphics = idle(Graphics.class);
    }

    @AfterEach
    void stopOpenGl() {
        Gdx.gl = null;
        Gdx.gl20 = null;
        Gdx.graphics = null;
    }

    private static <T> T idle(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    Class<?> result = method.getReturnType();
                    return result.isPrimitive() && result != void.class
                            ? Array.get(Array.newInstance(result, 1), 0)
                            : null;
                }));
    }

    private static Texture texture() {
        return new Texture(new Pixmap(16, 16, Pixmap.Format.RGBA8888));
    }

    private static World world(Assets assets) {
        Core core = Core.builder().state(GdxPreset.assets(assets)).build();
        return new World(
                new WorldConfigurationBuilder().with(core, new History()).build());
    }

    @Test
    void assetsLoadAsThoseOfTheLoadingManagerAndASpriteRewinds() {
        Assets assets = new Assets(0);
        World world = world(assets);
        Look look = world.getMapper(Look.class).create(world.create());
        look.texture = assets.page;
        look.packed = assets.atlas.findRegion("hero");
        look.cut = new TextureRegion(assets.page, 2, 3, 4, 5);
        look.sprite = new Sprite(assets.page);
        look.sprite.setX(5);
        look.font = assets.font;
        world.getSystem(Timeline.class).record();
        look.sprite.setX(9);
        world.getSystem(Timeline.class).seek(0);
        saves.save(world, folder.resolve("a.sav"));

        Assets repacked = new Assets(8);
        World other = world(repacked);
        assertThat(saves.load(other, folder.resolve("a.sav")).notes()).isEmpty();
        Look loaded = other.getMapper(Look.class).get(4096);
        assertThat(List.of(loaded.texture, loaded.cut.getTexture(), loaded.sprite.getTexture()))
                .containsOnly(repacked.page);
        assertThat(loaded.packed).isSameAs(repacked.atlas.findRegion("hero"));
        assertThat(loaded.font).isSameAs(repacked.font);
        assertThat(loaded.cut.getRegionY()).isEqualTo(3);
        assertThat(loaded.sprite.getX()).isEqualTo(5);
    }

    @Test
    void aTextureThatTheManagerDoesNotHaveRewindsButIsNotSaved() {
        World world = world(new Assets(0));
        world.getMapper(Look.class).create(world.create()).texture = texture();
        world.getSystem(Timeline.class).record();
        assertThat(saves.problems(world).get("Look.texture")).contains("without a key");
    }
}
