package dev.offstage.kinematic.window.stage;

import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.view.Palette;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Draws one effect from its seed and its age. No particle is stored, so it plays backwards as well as forwards.
 *
 * @param age in ticks
 */
record EffectPainter(Canvas canvas, Point at, int colour, long seed, double age) {
    /** No effect lasts longer. */
    static final double LONGEST_TICKS = 45;

    void delivery() {
        ripple(16, 16, colour);
        sparks(6, 22, 26);
    }

    void splat() {
        stain(LONGEST_TICKS);
        sparks(11, 36, 46);
    }

    void teleport() {
        ripple(20, 24, Palette.PORTAL);
    }

    /** The flash at the muzzle of a machine that points this way. */
    void flash(double degrees) {
        double life = age / 14;
        if (life < 1) {
            canvas.glow(at.x(), at.y(), 14 + 10 * life, Ink.fade(colour, 0.8 * (1 - life)));
            SplittableRandom random = new SplittableRandom(seed);
            for (int i = 0; i < 4; i++) {
                Point mote = Outlines.along(
                        at, degrees + random.nextDouble(-50, 50), random.nextDouble(10, 26) * easeOut(life));
                canvas.disc(mote.x(), mote.y(), 1.5, Ink.fade(colour, 1 - life));
            }
        }
    }

    private void ripple(double ticks, double radius, int ink) {
        double life = age / ticks;
        if (life < 1) {
            canvas.ring(at.x(), at.y(), 3 + radius * easeOut(life), 1.6, Ink.fade(ink, 1 - life));
        }
    }

    private void stain(double ticks) {
        double life = age / ticks;
        if (life < 1) {
            canvas.glow(at.x(), at.y(), 22, Ink.fade(colour, 0.6 * (1 - life)));
            canvas.disc(at.x(), at.y(), 4 + 2 * easeOut(life), Ink.fade(colour, 0.7 * (1 - life)));
        }
    }

    private void sparks(int count, double ticks, double reach) {
        SplittableRandom random = new SplittableRandom(seed);
        for (int i = 0; i < count; i++) {
            double degrees = random.nextDouble(360);
            double distance = reach * random.nextDouble(0.4, 1);
            double life = age / (ticks * random.nextDouble(0.6, 1));
            if (life < 1) {
                canvas.tail(
                        List.of(spark(degrees, distance, life), spark(degrees, distance, Math.max(0, life - 0.25))),
                        2.4,
                        Ink.fade(Ink.mix(colour, Ink.WHITE, 0.35), 1 - life * life));
            }
        }
    }

    private Point spark(double degrees, double distance, double life) {
        return Outlines.along(at, degrees, distance * easeOut(life)).plus(0, 16 * life * life);
    }

    private static double easeOut(double life) {
        return 1 - (1 - life) * (1 - life);
    }
}
