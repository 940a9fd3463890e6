package dev.offstage.history.preset;

import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.audio.Music;
import com.badlogic.gdx.audio.Sound;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.graphics.g2d.TextureAtlas.AtlasRegion;
import com.badlogic.gdx.utils.Array;
import dev.offstage.core.StateModel;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys of the assets in one manager. An asset that is not in it has none. */
final class GdxAssets {
    private final AssetManager assets;

    GdxAssets(AssetManager assets) {
        this.assets = assets;
    }

    void describe(StateModel state) {
        Stream.of(Texture.class, TextureAtlas.class, BitmapFont.class, Sound.class, Music.class)
                .forEach(type -> share(type, state));
        state.shared(AtlasRegion.class, this::keyOf, this::region);
    }

    private <T> void share(Class<T> type, StateModel state) {
        state.shared(
                type, assets::getAssetFileName, file -> assets.isLoaded(file, type) ? assets.get(file, type) : null);
    }

    /** The atlas's file, the region's name and its index, on a line each. */
    private @Nullable String keyOf(AtlasRegion region) {
        for (TextureAtlas atlas : assets.getAll(TextureAtlas.class, new Array<>())) {
            if (atlas.getRegions().contains(region, true)) {
                return assets.getAssetFileName(atlas) + "\n" + region.name + "\n" + region.index;
            }
        }
        return null;
    }

    private @Nullable AtlasRegion region(String key) {
        String[] parts = key.split("\n", -1);
        return parts.length == 3 && assets.isLoaded(parts[0], TextureAtlas.class)
                ? assets.get(parts[0], TextureAtlas.class).findRegion(parts[1], Integer.parseInt(parts[2]))
                : null;
    }
}
