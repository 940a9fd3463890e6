package dev.offstage.kinematic.window;

import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.PixmapIO;
import com.badlogic.gdx.graphics.glutils.FrameBuffer;
import dev.offstage.kinematic.input.OutputFile;
import java.nio.file.Path;

/** Frames that are drawn off screen, where no other window can cover them. */
final class FrameGrab {
    private FrameGrab() {}

    /** What {@code drawing} draws, bottom row first. The caller disposes of it. */
    static Pixmap of(int width, int height, Runnable drawing) {
        FrameBuffer buffer = new FrameBuffer(Pixmap.Format.RGBA8888, width, height, false);
        buffer.begin();
        drawing.run();
        Pixmap frame = Pixmap.createFromFrameBuffer(0, 0, width, height);
        buffer.end();
        buffer.dispose();
        return frame;
    }

    /** Writes a PNG file, and disposes of the frame. */
    static void save(Pixmap frame, Path file) {
        PixmapIO.PNG png = new PixmapIO.PNG();
        try {
            OutputFile.write(file, out -> png.write(out, frame));
        } finally {
            png.dispose();
            frame.dispose();
        }
    }
}
