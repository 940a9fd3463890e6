package dev.offstage.kinematic.window.panel;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Widgets;

/** A panel that opens over the window, one at a time. The game waits until it is closed. */
public interface Sheet {
    void draw(Widgets ui, Box window, Runnable close);
}
