package dev.offstage.kinematic.window.draw;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.utils.Disposable;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;
import java.util.ArrayList;
import java.util.List;

/** Anti-aliased shapes and text, with y down and degrees clockwise from the right. Colours are {@link Ink}'s. */
public final class Canvas implements Disposable {
    private final SpriteBatch batch = new SpriteBatch(4000);
    private final Pen pen = new Pen(batch);
    private final Typeface regular = new Typeface("Inter-Regular.otf");
    private final Typeface bold = new Typeface("Inter-SemiBold.otf");
    private int height;
    private View toPixels = new View(0, 0, 1);

    /** Starts a frame of so many pixels, in which one unit is {@code scale} of them. */
    public void begin(int width, int height, double scale) {
        this.height = height;
        toPixels = new View(0, 0, scale);
        Gdx.gl.glViewport(0, 0, width, height);
        Gdx.gl.glClearColor((Ink.DESK >> 16) / 255f, ((Ink.DESK >> 8) & 255) / 255f, (Ink.DESK & 255) / 255f, 1);
        Gdx.gl.glClear(GL20.GL_COLOR_BUFFER_BIT);
        batch.getProjectionMatrix().setToOrtho(0, width, height, 0, -1, 1);
        batch.setBlendFunctionSeparate(GL20.GL_SRC_ALPHA, GL20.GL_ONE_MINUS_SRC_ALPHA, GL20.GL_ZERO, GL20.GL_ONE);
        batch.begin();
    }

    public void end() {
        batch.end();
    }

    /** Draws only inside a box. Calls do not nest. */
    public void clipped(Box clip, Runnable drawing) {
        batch.flush();
        int left = (int) snapX(clip.x());
        int bottom = (int) snapY(clip.bottom());
        Gdx.gl.glEnable(GL20.GL_SCISSOR_TEST);
        Gdx.gl.glScissor(left, height - bottom, (int) snapX(clip.right()) - left, bottom - (int) snapY(clip.y()));
        drawing.run();
        batch.flush();
        Gdx.gl.glDisable(GL20.GL_SCISSOR_TEST);
    }

    /** Draws in the coordinates of a view. */
    public void through(View view, Runnable drawing) {
        View outer = toPixels;
        toPixels = new View(outer.x(view.left()), outer.y(view.top()), outer.zoom() * view.zoom());
        drawing.run();
        toPixels = outer;
    }

    /** A rectangle on whole pixels, at least one of them either way. */
    public void block(Box box, int colour) {
        shade(box, colour, colour);
    }

    /** A {@link #block} that changes colour from top to bottom. */
    public void shade(Box box, int top, int bottom) {
        float x = snapX(box.x());
        float y = snapY(box.y());
        pen.block(x, y, Math.max(x + 1, snapX(box.right())), Math.max(y + 1, snapY(box.bottom())), top, bottom);
    }

    public void rounded(Box box, double radius, int colour) {
        traceRounded(box, radius, 0);
        pen.fill(colour, true);
    }

    /** A line just inside the edge of a rounded rectangle. */
    public void frame(Box box, double radius, double width, int colour) {
        double pixels = Math.max(1, Math.rint(width * toPixels.zoom()));
        traceRounded(box, radius, pixels / 2);
        pen.stroke(pixels, colour, true, false);
    }

    public void disc(double x, double y, double radius, int colour) {
        traceCircle(x, y, radius);
        pen.fill(colour, true);
    }

    /** A disc that fades from its centre to nothing. */
    public void glow(double x, double y, double radius, int colour) {
        traceCircle(x, y, radius);
        pen.glow(toPixels.x(x), toPixels.y(y), colour);
    }

    public void ring(double x, double y, double radius, double width, int colour) {
        traceCircle(x, y, radius);
        pen.stroke(width * toPixels.zoom(), colour, true, false);
    }

    public void arc(double x, double y, double radius, double from, double sweep, double width, int colour) {
        pen.start();
        traceArc(toPixels.x(x), toPixels.y(y), radius * toPixels.zoom(), from, sweep, true);
        pen.stroke(width * toPixels.zoom(), colour, false, false);
    }

    public void line(Point from, Point to, double width, int colour) {
        stroke(List.of(from, to), false, width, colour);
    }

    public void stroke(List<Point> points, boolean closed, double width, int colour) {
        trace(points);
        pen.stroke(width * toPixels.zoom(), colour, closed, false);
    }

    /** A line that thins and fades to nothing at its last point. */
    public void tail(List<Point> points, double width, int colour) {
        trace(points);
        pen.stroke(width * toPixels.zoom(), colour, false, true);
    }

    public void polygon(List<Point> points, int colour) {
        trace(points);
        pen.fill(colour, points.size() == 3);
    }

    /** A triangle that points from its centre. */
    public void arrowhead(Point centre, double degrees, double radius, int colour) {
        pen.start();
        for (int turn : new int[] {0, 130, 230}) {
            Point corner = Point.polar(degrees + turn, radius);
            pen.to(toPixels.x(centre.x() + corner.x()), toPixels.y(centre.y() + corner.y()));
        }
        pen.fill(colour, true);
    }

    /** Draws one line with the middle of its capitals at {@code y}, and returns its width. */
    public double text(String text, double x, double y, Style style) {
        face(style).draw(batch, text, toPixels.x(x), toPixels.y(y), style.size() * toPixels.zoom(), style);
        return width(text, style);
    }

    public double width(String text, Style style) {
        return face(style).width(text, style.size() * toPixels.zoom()) / toPixels.zoom();
    }

    /** The text, cut short with an ellipsis if it is too wide. */
    public String fit(String text, double width, Style style) {
        return width(text, style) <= width ? text : text.substring(0, fitting(text, width - style.size(), style)) + "…";
    }

    /** The text in lines, broken between words where that is possible. */
    public List<String> wrap(String text, double width, Style style) {
        List<String> lines = new ArrayList<>();
        for (String paragraph : text.lines().toList()) {
            String rest = paragraph;
            while (!rest.isEmpty()) {
                int end = Math.max(1, fitting(rest, width, style));
                int space = end < rest.length() ? rest.lastIndexOf(' ', end) : -1;
                end = space > 0 ? space : end;
                lines.add(rest.substring(0, end));
                rest = rest.substring(end).stripLeading();
            }
        }
        return lines;
    }

    @Override
    public void dispose() {
        regular.dispose();
        bold.dispose();
        pen.dispose();
        batch.dispose();
    }

    SpriteBatch batch() {
        return batch;
    }

    Pen pen() {
        return pen;
    }

    BitmapFont font(Style style) {
        return face(style).font(style.size() * toPixels.zoom());
    }

    /** A box in whole pixels. */
    Box pixels(Box box) {
        return Box.around(
                List.of(new Point(snapX(box.x()), snapY(box.y())), new Point(snapX(box.right()), snapY(box.bottom()))));
    }

    /** How many characters fit in a width. */
    private int fitting(String text, double width, Style style) {
        int fits = 0;
        for (int stride = Integer.highestOneBit(text.length()); stride > 0; stride /= 2) {
            if (fits + stride <= text.length() && width(text.substring(0, fits + stride), style) <= width) {
                fits += stride;
            }
        }
        return fits;
    }

    private Typeface face(Style style) {
        return style.bold() ? bold : regular;
    }

    private void trace(List<Point> points) {
        pen.start();
        for (Point point : points) {
            pen.to(toPixels.x(point.x()), toPixels.y(point.y()));
        }
    }

    private void traceCircle(double x, double y, double radius) {
        pen.start();
        traceArc(toPixels.x(x), toPixels.y(y), radius * toPixels.zoom(), 0, 360, false);
    }

    private void traceRounded(Box box, double radius, double inset) {
        double left = snapX(box.x()) + inset;
        double top = snapY(box.y()) + inset;
        double right = snapX(box.right()) - inset;
        double bottom = snapY(box.bottom()) - inset;
        double r = Math.max(0, Math.min(radius * toPixels.zoom() - inset, Math.min(right - left, bottom - top) / 2));
        pen.start();
        traceArc(right - r, bottom - r, r, 0, 90, true);
        traceArc(left + r, bottom - r, r, 90, 90, true);
        traceArc(left + r, top + r, r, 180, 90, true);
        traceArc(right - r, top + r, r, 270, 90, true);
    }

    private void traceArc(double x, double y, double radius, double from, double sweep, boolean withEnd) {
        int sides = (int) Math.min(128, Math.ceil(Math.abs(sweep) / 360 * (6 + 5 * Math.sqrt(Math.abs(radius)))));
        for (int i = 0; i < (withEnd ? sides + 1 : sides); i++) {
            double angle = Math.toRadians(from + sweep * i / Math.max(1, sides));
            pen.to(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
        }
    }

    private float snapX(double x) {
        return (float) Math.rint(toPixels.x(x));
    }

    private float snapY(double y) {
        return (float) Math.rint(toPixels.y(y));
    }
}
