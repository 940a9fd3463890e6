package dev.offstage.kinematic.window.draw;

import dev.offstage.kinematic.plan.Box;

/** The parts that panels are made of, in one look. Text is placed by the middle of its line. */
public record Widgets(Canvas canvas, Pointer pointer, TextInput input, Tooltip tooltip) {
    public static final double PADDING = 14;

    private static final Style KEY = new Style(11, true, Ink.MUTED, 0.5);

    /** Draws a panel's background, and keeps the mouse from what lies behind it. */
    public void card(Box box) {
        canvas.rounded(box, 10, Ink.CARD);
        canvas.frame(box, 10, 1, Ink.EDGE);
        pointer.onPress(box, at -> Gesture.NONE);
        if (pointer.restsIn(box)) {
            tooltip.withdraw();
        }
    }

    /** Draws a panel with a heading, and returns the space under it. */
    public Box card(Box box, String heading) {
        card(box);
        canvas.text(heading, box.x() + PADDING, box.y() + 20, Style.HEADING);
        return new Box(box.x() + PADDING, box.y() + 36, box.width() - 2 * PADDING, box.height() - 36 - PADDING);
    }

    /** Dims the window behind a panel; a click beside the panel closes it. */
    public void veil(Box window, Runnable close) {
        canvas.block(window, Ink.fade(Ink.DESK, 0.75));
        pointer.onClick(window, close);
        tooltip.withdraw();
    }

    /** A button's background, lit in {@code colour} if it is on. The caller handles the press. */
    public void plate(Box box, boolean on, int colour) {
        int fill = on ? Ink.mix(Ink.RAISED, colour, 0.22) : Ink.RAISED;
        canvas.rounded(box, 7, pointer.hovers(box) ? Ink.mix(fill, Ink.WHITE, 0.08) : fill);
        if (on) {
            canvas.frame(box, 7, 1, colour);
        }
    }

    /** A button with its shortcut, which may be empty. */
    public void button(Box box, String label, String key, boolean on, Runnable action) {
        plate(box, on, Ink.ACCENT);
        double y = box.centre().y();
        String shown = canvas.fit(label, box.width() - 12, Style.BODY);
        double x = box.centre().x() - buttonWidth(shown, key) / 2 + 11;
        x += canvas.text(shown, x, y, Style.BODY);
        canvas.text(key, x + 7, y, Style.HEADING.in(on ? Ink.ACCENT : Ink.FAINT));
        pointer.onClick(box, action);
    }

    public double buttonWidth(String label, String key) {
        return 22 + canvas.width(label, Style.BODY) + (key.isEmpty() ? 0 : 7 + canvas.width(key, Style.HEADING));
    }

    /** Draws a tinted label, and returns its width. */
    public double chip(String label, double x, double y, int colour) {
        Style style = Style.HEADING.in(colour);
        Box box = new Box(x, y - 10, chipWidth(label), 20);
        canvas.rounded(box, 6, Ink.mix(Ink.CARD, colour, 0.16));
        canvas.text(label, box.centre().x(), y, style.centred());
        return box.width();
    }

    public double chipWidth(String label) {
        return canvas.width(label, Style.HEADING) + 14;
    }

    /** Draws a key of the keyboard, and returns its width. */
    public double key(String name, double x, double y) {
        Box box = new Box(x, y - 10, Math.max(20, canvas.width(name, KEY) + 12), 20);
        canvas.rounded(box, 5, Ink.RAISED);
        canvas.frame(box, 5, 1, Ink.EDGE);
        canvas.text(name, box.centre().x(), y, KEY.in(Ink.TEXT));
        return box.width();
    }

    /** Says what something means, while the mouse rests on it. */
    public void explain(Box box, String title, String text) {
        if (pointer.restsIn(box)) {
            tooltip.offer(box, title, text);
        }
    }

    /** Draws text in lines from the top of a box, as many as fit. Returns where the next line would go. */
    public double paragraph(String text, Box box, Style style) {
        double pitch = style.size() + 6;
        double y = box.y() + pitch / 2;
        for (String line : canvas.wrap(text, box.width(), style)) {
            if (y < box.bottom()) {
                canvas.text(line, box.x(), y, style);
                y += pitch;
            }
        }
        return y;
    }

    /** A bar that is filled to a share of its width. */
    public void progress(Box box, double share, int colour) {
        canvas.rounded(box, box.height() / 2, Ink.DESK);
        if (share > 0) {
            double width = Math.max(box.height(), box.width() * Math.min(1, share));
            canvas.rounded(new Box(box.x(), box.y(), width, box.height()), box.height() / 2, colour);
        }
    }

    /** Dims the window, and draws a titled panel in its middle with a button that closes it. Returns its inside. */
    public Box sheet(Box window, double width, double height, String title, String closing, Runnable close) {
        Box sheet = new Box(window.centre().x() - width / 2, window.centre().y() - height / 2, width, height);
        Box inside = sheet.grown(-24);
        veil(window, close);
        card(sheet);
        canvas.text(title, inside.x(), inside.y() + 12, Style.TITLE);
        button(new Box(inside.right() - 96, inside.y() - 3, 96, 30), closing, "Esc", false, close);
        return new Box(inside.x(), inside.y() + 42, inside.width(), inside.height() - 42);
    }
}
