package dev.offstage.kinematic.window.draw;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The explanation of what the mouse points at. The last one offered in a frame is drawn, over everything else. */
public final class Tooltip {
    private static final double WIDTH = 330;
    private static final double LINE = 18;
    private static final int MOST_LINES = 24;

    private record Tip(Box about, String title, String text) {}

    private @Nullable Tip tip;

    void offer(Box about, String title, String text) {
        tip = new Tip(about, title, text);
    }

    /** Something has been drawn over what the mouse pointed at. */
    void withdraw() {
        tip = null;
    }

    /** Draws it under what it is about, or over that where the window ends. */
    public void draw(Canvas canvas, Box window, Point mouse) {
        Tip shown = tip;
        tip = null;
        if (shown == null) {
            return;
        }
        double inner = WIDTH - 2 * Widgets.PADDING;
        List<String> lines = canvas.wrap(shown.text, inner, Style.BODY).stream()
                .limit(MOST_LINES)
                .toList();
        double height = 42 + LINE * lines.size();
        double x = Math.max(8, Math.min(mouse.x() - WIDTH / 2, window.right() - WIDTH - 8));
        double below = shown.about.bottom() + 10;
        Box box = new Box(x, below + height < window.bottom() ? below : shown.about.y() - height - 6, WIDTH, height);
        canvas.rounded(box.grown(3), 11, Ink.fade(Ink.DESK, 0.6));
        canvas.rounded(box, 8, Ink.RAISED);
        canvas.frame(box, 8, 1, Ink.FAINT);
        canvas.text(canvas.fit(shown.title, inner, Style.STRONG), x + Widgets.PADDING, box.y() + 19, Style.STRONG);
        for (int i = 0; i < lines.size(); i++) {
            canvas.text(
                    lines.get(i),
                    x + Widgets.PADDING,
                    box.y() + 41 + LINE * i,
                    Style.BODY.in(Ink.mix(Ink.MUTED, Ink.TEXT, 0.5)));
        }
    }
}
