package dev.offstage.kinematic.window.draw;

/**
 * How a line of text is set.
 *
 * @param align the share of its width that lies left of its position: 0, 0.5 or 1
 */
public record Style(double size, boolean bold, int colour, double align) {
    public static final Style BODY = new Style(13, false, Ink.TEXT, 0);
    public static final Style NOTE = new Style(12, false, Ink.MUTED, 0);
    public static final Style STRONG = new Style(13, true, Ink.TEXT, 0);
    public static final Style HEADING = new Style(11, true, Ink.MUTED, 0);
    public static final Style TITLE = new Style(19, true, Ink.TEXT, 0);

    public Style in(int colour) {
        return new Style(size, bold, colour, align);
    }

    public Style sized(double size) {
        return new Style(size, bold, colour, align);
    }

    public Style centred() {
        return new Style(size, bold, colour, 0.5);
    }

    public Style right() {
        return new Style(size, bold, colour, 1);
    }
}
