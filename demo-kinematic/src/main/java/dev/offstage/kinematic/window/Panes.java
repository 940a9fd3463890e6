package dev.offstage.kinematic.window;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.panel.EnginePanel;
import dev.offstage.kinematic.window.stage.Stage;

/**
 * Where everything goes in a window of so many pixels. The boxes are in units that grow with the window, which is always
 * at least {@link #WIDTH} by {@link #HEIGHT} of them; the stage and the map take up what is left over.
 */
record Panes(int pixelWidth, int pixelHeight) {
    static final int WIDTH = 1440;
    static final int HEIGHT = 818;

    private static final double MARGIN = 16;
    private static final double GAP = 10;
    private static final double TOP = 52;
    private static final double ROOM_BAR = 34;
    private static final double BOTTOM = 40;
    private static final double SIDE = 336;
    private static final double TIMELINE = 104;
    private static final double SELECTION = 300;

    /** Pixels to the unit. */
    double scale() {
        return Math.min(pixelWidth / (double) WIDTH, pixelHeight / (double) HEIGHT);
    }

    Box window() {
        return new Box(0, 0, pixelWidth / scale(), pixelHeight / scale());
    }

    Box tools() {
        return main(0, TOP);
    }

    /** One of the four buttons over the side panels. */
    Box menu(int slot) {
        Box row = side(0, TOP);
        double pitch = (row.width() + 6) / 4;
        return new Box(row.x() + slot * pitch, row.centre().y() - 17, pitch - 6, 32);
    }

    Box roomBar() {
        return main(TOP - 5, TOP - 5 + ROOM_BAR);
    }

    Box stage() {
        return main(roomBar().bottom(), timeline().y() - Stage.FOOTER);
    }

    Box largeMap() {
        return main(roomBar().bottom(), timeline().y() - GAP);
    }

    Box timeline() {
        return main(keys().y() - TIMELINE, keys().y());
    }

    Box keys() {
        return main(window().height() - BOTTOM, window().height());
    }

    Box map() {
        return side(TOP, engine().y() - GAP);
    }

    Box engine() {
        return side(selection().y() - GAP - EnginePanel.HEIGHT, selection().y() - GAP);
    }

    Box selection() {
        return side(window().height() - GAP - SELECTION, window().height() - GAP);
    }

    private Box main(double top, double bottom) {
        return new Box(MARGIN, top, window().width() - SIDE - 3 * MARGIN, bottom - top);
    }

    private Box side(double top, double bottom) {
        return new Box(window().width() - SIDE - MARGIN, top, SIDE, bottom - top);
    }
}
