package dev.offstage.history.preset.internal;

import static java.util.stream.Collectors.toList;

import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.audio.Music;
import com.badlogic.gdx.audio.Sound;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.graphics.g2d.TextureAtlas.AtlasRegion;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Disposable;
import dev.offstage.core.StateModel;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.types.SharedObjects;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys of the assets in one manager. An asset that is not in it has none. */
public final class GdxAssets {
    private final AssetManager assets;

    public GdxAssets(AssetManager assets) {
        this.assets = assets;
    }

    public void describe(StateModel state) {
        Stream.of(Texture.class, TextureAtlas.class, BitmapFont.class, Sound.class, Music.class)
                .forEach(type -> share(type, state));
        state.shared(AtlasRegion.class, this::keyOf, this::region);
        SharedObjects shared =
                state.world().getSystem(Kernel.class).engine().model().catalog().sharedObjects();
        shared.addSavedKeys(AtlasRegion.class, this::keyOfCopy, this::copy);
        shared.addSavedKeys(
                Disposable.class, assets::getAssetFileName, file -> assets.isLoaded(file) ? assets.get(file) : null);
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

    /** The atlas's file, the name, the index, the original's place among those that share both, and two flips. */
    private @Nullable String keyOfCopy(AtlasRegion copy) {
        for (TextureAtlas atlas : assets.getAll(TextureAtlas.class, new Array<>())) {
            List<AtlasRegion> alike = alike(atlas, copy.name, copy.index);
            for (int i = 0; i < alike.size(); i++) {
                boolean flipX = copy.isFlipX() != alike.get(i).isFlipX();
                boolean flipY = copy.isFlipY() != alike.get(i).isFlipY();
                if (outlineOf(flipped(alike.get(i), flipX, flipY)).equals(outlineOf(copy))) {
                    return String.join(
                            "\n",
                            assets.getAssetFileName(atlas),
                            copy.name,
                            "" + copy.index,
                            "" + i,
                            "" + flipX,
                            "" + flipY);
                }
            }
        }
        return null;
    }

    private @Nullable AtlasRegion copy(String key) {
        String[] parts = key.split("\n", -1);
        if (parts.length != 6 || !assets.isLoaded(parts[0], TextureAtlas.class)) {
            return null;
        }
        return alike(assets.get(parts[0], TextureAtlas.class), parts[1], Integer.parseInt(parts[2])).stream()
                .skip(Integer.parseInt(parts[3]))
                .findFirst()
                .map(original -> flipped(original, Boolean.parseBoolean(parts[4]), Boolean.parseBoolean(parts[5])))
                .orElse(null);
    }

    private static List<AtlasRegion> alike(TextureAtlas atlas, @Nullable String name, int index) {
        return IntStream.range(0, atlas.getRegions().size)
                .mapToObj(atlas.getRegions()::get)
                .filter(region -> region.name.equals(name) && region.index == index)
                .collect(toList());
    }

    private static AtlasRegion flipped(AtlasRegion original, boolean x, boolean y) {
        AtlasRegion copy = new AtlasRegion(original);
        copy.flip(x, y);
        return copy;
    }

    private static List<Object> outlineOf(AtlasRegion region) {
        return Arrays.asList(region.getTexture(), region.getU(), region.getV(), region.getU2(), region.getV2());
    }
}
