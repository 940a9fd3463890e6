package dev.offstage.kinematic.window.draw;

import com.badlogic.gdx.graphics.Color;

/** The window's colours, as 0xTTRRGGBB. The top byte is transparency, so a plain 0xRRGGBB is opaque. */
public final class Ink {
    public static final int DESK = 0x0b0f16;
    public static final int CARD = 0x141a24;
    public static final int RAISED = 0x202937;
    public static final int EDGE = 0x2a3547;
    public static final int FAINT = 0x66748c;
    public static final int MUTED = 0x98a5bb;
    public static final int TEXT = 0xe8edf5;
    public static final int WHITE = 0xffffff;
    public static final int LIVE = 0x5fe0b7;
    public static final int PAST = 0xffb454;
    public static final int ACCENT = 0x6cb6ff;
    public static final int ERROR = 0xff7b7b;

    private Ink() {}

    /** The colour with its opacity multiplied by {@code opacity}. */
    public static int fade(int colour, double opacity) {
        int opaque = (int) Math.round((255 - (colour >>> 24)) * Math.max(0, Math.min(1, opacity)));
        return ((255 - opaque) << 24) | (colour & 0xffffff);
    }

    /** A blend: {@code from} at 0 and {@code to} at 1. */
    public static int mix(int from, int to, double share) {
        int mixed = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            int a = (from >>> shift) & 255;
            int b = (to >>> shift) & 255;
            mixed |= (int) Math.round(a + (b - a) * share) << shift;
        }
        return mixed;
    }

    static float packed(int colour) {
        return Color.toFloatBits((colour >> 16) & 255, (colour >> 8) & 255, colour & 255, 255 - (colour >>> 24));
    }
}
