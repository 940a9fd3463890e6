package dev.offstage.kinematic.window.draw;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.badlogic.gdx.graphics.g2d.PixmapPacker;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.g2d.freetype.FreeTypeFontGenerator;
import com.badlogic.gdx.utils.Disposable;
import java.util.HashMap;
import java.util.Map;

/** One weight of the bundled font. Glyphs are rasterised at the very size at which they appear, so they stay crisp. */
final class Typeface implements Disposable {
    private static final int LEAST_PIXELS = 6;
    private static final int MOST_PIXELS = 96;

    private final FreeTypeFontGenerator generator;
    private final PixmapPacker atlas = new PixmapPacker(1024, 1024, Pixmap.Format.RGBA8888, 1, false);
    private final Map<Integer, BitmapFont> sizes = new HashMap<>();
    private final GlyphLayout layout = new GlyphLayout();

    Typeface(String file) {
        generator = new FreeTypeFontGenerator(Gdx.files.classpath("dev/offstage/kinematic/window/" + file));
    }

    float width(String text, double pixels) {
        layout.setText(font(pixels), text);
        return layout.width;
    }

    /** Draws with the middle of the capitals at {@code y}. */
    void draw(SpriteBatch batch, String text, double x, double y, double pixels, Style style) {
        BitmapFont font = font(pixels);
        Color.abgr8888ToColor(font.getColor(), Ink.packed(style.colour()));
        layout.setText(font, text);
        font.draw(batch, layout, (float) Math.rint(x - layout.width * style.align()), (float)
                Math.rint(y - font.getCapHeight() / 2));
    }

    @Override
    public void dispose() {
        sizes.values().forEach(BitmapFont::dispose);
        for (PixmapPacker.Page page : atlas.getPages()) {
            if (page.getTexture() != null) {
                page.getTexture().dispose();
            }
        }
        atlas.dispose();
        generator.dispose();
    }

    BitmapFont font(double pixels) {
        return sizes.computeIfAbsent((int) Math.max(LEAST_PIXELS, Math.min(MOST_PIXELS, Math.rint(pixels))), size -> {
            FreeTypeFontGenerator.FreeTypeFontParameter options = new FreeTypeFontGenerator.FreeTypeFontParameter();
            options.size = size;
            options.flip = true;
            options.incremental = true;
            options.kerning = false;
            options.characters = "\0 xH";
            options.hinting = FreeTypeFontGenerator.Hinting.AutoSlight;
            options.gamma = 1.1f;
            options.renderCount = 1;
            options.packer = atlas;
            BitmapFont font = generator.generateFont(options);
            font.setOwnsTexture(false);
            font.getData().setGlyph('\t', font.getData().getGlyph(' '));
            return font;
        });
    }
}
