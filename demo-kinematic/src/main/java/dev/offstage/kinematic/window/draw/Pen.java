package dev.offstage.kinematic.window.draw;

import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.math.EarClippingTriangulator;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.FloatArray;
import com.badlogic.gdx.utils.ShortArray;

/**
 * Turns a path of pixels into triangles. Every edge gets a fringe, one pixel wide, that fades out: that is as smooth as
 * multisampling, costs less, and looks the same on every driver.
 */
final class Pen implements Disposable {
    /** Bounds the spike at a sharp corner to twice the line's width. */
    private static final float LEAST_MITRE = 0.25f;

    private final SpriteBatch batch;
    private final Texture white;
    private final EarClippingTriangulator triangulator = new EarClippingTriangulator();
    private final FloatArray path = new FloatArray();
    private final FloatArray normals = new FloatArray();
    private final float[] quad = new float[20];

    Pen(SpriteBatch batch) {
        this.batch = batch;
        Pixmap pixel = new Pixmap(1, 1, Pixmap.Format.RGBA8888);
        pixel.drawPixel(0, 0, -1);
        white = new Texture(pixel);
        pixel.dispose();
    }

    void start() {
        path.clear();
    }

    void to(double x, double y) {
        if (path.isEmpty() || Math.abs(x - x(size() - 1)) + Math.abs(y - y(size() - 1)) > 0.01) {
            path.add((float) x, (float) y);
        }
    }

    /** Fills the path. Only a concave one needs triangulating. */
    void fill(int colour, boolean convex) {
        int size = size();
        if (size < 3) {
            return;
        }
        findNormals(true);
        float out = clockwise() ? 0.5f : -0.5f;
        float solid = Ink.packed(colour);
        if (convex) {
            for (int i = 2; i < size; i++) {
                triangle(0, i - 1, i, -out, solid);
            }
        } else {
            ShortArray corners = triangulator.computeTriangles(path);
            for (int i = 0; i < corners.size; i += 3) {
                triangle(corners.get(i), corners.get(i + 1), corners.get(i + 2), -out, solid);
            }
        }
        float clear = Ink.packed(Ink.fade(colour, 0));
        for (int i = 0; i < size; i++) {
            int next = (i + 1) % size;
            corner(0, i, -out, solid);
            corner(1, next, -out, solid);
            corner(2, next, out, clear);
            corner(3, i, out, clear);
            emit();
        }
    }

    /** Fills a convex path with a colour that fades from a point inside it to nothing at its edge. */
    void glow(double x, double y, int colour) {
        float clear = Ink.packed(Ink.fade(colour, 0));
        findNormals(true);
        for (int i = 0; i < size(); i++) {
            vertex(0, (float) x, (float) y, Ink.packed(colour));
            corner(1, i, 0, clear);
            corner(2, (i + 1) % size(), 0, clear);
            corner(3, (i + 1) % size(), 0, clear);
            emit();
        }
    }

    /** Draws along the path. A tapered line thins and fades to nothing at its end. */
    void stroke(double width, int colour, boolean closed, boolean tapered) {
        int size = size();
        if (size < 2) {
            return;
        }
        findNormals(closed);
        float clear = Ink.packed(Ink.fade(colour, 0));
        for (int i = 0; i < (closed ? size : size - 1); i++) {
            int next = (i + 1) % size;
            double here = tapered ? 1 - i / (size - 1.0) : 1;
            double there = tapered ? 1 - next / (size - 1.0) : 1;
            float a = (float) Math.max(0, (width * here - 1) / 2);
            float b = (float) Math.max(0, (width * there - 1) / 2);
            float inkA = Ink.packed(Ink.fade(colour, here * Math.min(1, width)));
            float inkB = Ink.packed(Ink.fade(colour, there * Math.min(1, width)));
            for (int side = -1; side <= 1; side += 2) {
                corner(0, i, side * a, inkA);
                corner(1, next, side * b, inkB);
                corner(2, next, side * (b + 1), clear);
                corner(3, i, side * (a + 1), clear);
                emit();
            }
            corner(0, i, a, inkA);
            corner(1, next, b, inkB);
            corner(2, next, -b, inkB);
            corner(3, i, -a, inkA);
            emit();
        }
    }

    /** An upright rectangle with hard edges, shaded from top to bottom. */
    void block(float left, float top, float right, float bottom, int upper, int lower) {
        vertex(0, left, top, Ink.packed(upper));
        vertex(1, right, top, Ink.packed(upper));
        vertex(2, right, bottom, Ink.packed(lower));
        vertex(3, left, bottom, Ink.packed(lower));
        emit();
    }

    @Override
    public void dispose() {
        white.dispose();
    }

    private void findNormals(boolean closed) {
        int size = size();
        normals.clear();
        for (int i = 0; i < size; i++) {
            int in = i > 0 ? i - 1 : closed ? size - 1 : 0;
            int out = i < size - 1 || closed ? i : size - 2;
            float dx = (along(in, 0) + along(out, 0)) / 2;
            float dy = (along(in, 1) + along(out, 1)) / 2;
            float mitre = Math.max(LEAST_MITRE, dx * dx + dy * dy);
            normals.add(dy / mitre, -dx / mitre);
        }
    }

    /** One axis of the unit vector along the edge that starts at a point. */
    private float along(int from, int axis) {
        int to = (from + 1) % size();
        float dx = x(to) - x(from);
        float dy = y(to) - y(from);
        return (axis == 0 ? dx : dy) / Math.max(1e-6f, (float) Math.sqrt(dx * dx + dy * dy));
    }

    private boolean clockwise() {
        double area = 0;
        for (int i = 1; i + 1 < size(); i++) {
            area += (x(i) - x(0)) * (y(i + 1) - y(0)) - (x(i + 1) - x(0)) * (y(i) - y(0));
        }
        return area > 0;
    }

    private void triangle(int a, int b, int c, float offset, float ink) {
        corner(0, a, offset, ink);
        corner(1, b, offset, ink);
        corner(2, c, offset, ink);
        corner(3, c, offset, ink);
        emit();
    }

    private void corner(int slot, int point, float offset, float ink) {
        vertex(slot, x(point) + normals.get(2 * point) * offset, y(point) + normals.get(2 * point + 1) * offset, ink);
    }

    private void vertex(int slot, float x, float y, float ink) {
        quad[5 * slot] = x;
        quad[5 * slot + 1] = y;
        quad[5 * slot + 2] = ink;
    }

    private void emit() {
        batch.draw(white, quad, 0, quad.length);
    }

    private int size() {
        return path.size / 2;
    }

    private float x(int point) {
        return path.get(2 * point);
    }

    private float y(int point) {
        return path.get(2 * point + 1);
    }
}
