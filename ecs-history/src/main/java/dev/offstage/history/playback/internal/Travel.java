package dev.offstage.history.playback.internal;

import static dev.offstage.history.playback.internal.Arguments.INSTANT;

import org.jspecify.annotations.Nullable;

/** Moves a playhead by a length of time: through the records, across gaps, and into the future by live ticks. */
public final class Travel {
    private final PlayPositions positions;
    private final PlayPosition lead;
    private final Gaps gaps;
    private final @Nullable Runnable tick;
    private final float stepSeconds;
    private final boolean fixedStep;
    private final int maxTicks;

    /** The options are those of the playhead's builder. Without a {@code tick}, play ends at the present. */
    public Travel(
            PlayPositions positions, @Nullable Runnable tick, float stepSeconds, boolean fixedStep, int maxTicks) {
        this.positions = positions;
        this.tick = tick;
        this.stepSeconds = stepSeconds;
        this.fixedStep = fixedStep;
        this.maxTicks = maxTicks;
        lead = positions.lead;
        gaps = new Gaps(stepSeconds);
    }

    /** Moves by so many seconds, back if negative, and returns how far it got. A gap counts as the whole distance. */
    public double by(double distance) {
        return crossGap(distance) ? distance : play(distance);
    }

    /** Runs so many live ticks. With a variable step, each is as long as the last. */
    public void runTicks(long count) {
        for (long left = count; tick != null && left > 0; left--) {
            float last = lead.timeline.getWorld().delta;
            positions.simulate(tick, fixedStep || !(last > 0) ? stepSeconds : Math.min(last, stepSeconds));
        }
    }

    /** Goes to the far side of the first gap within a distance, if there is one. */
    private boolean crossGap(double distance) {
        int from = lead.index() + (distance > 0 && lead.alpha() == 1 ? 1 : 0);
        int to = lead.indexAt(lead.time() + distance);
        if (distance < 0 && lead.alpha(to, lead.time() + distance) == 1) {
            to++;
        }
        int gap = distance == 0 || (distance > 0 ? from > to : from < to) ? -1 : gaps.first(lead.ticks(), from, to);
        if (gap > 0) {
            positions.cross(distance > 0 ? gap - 1 : gap, distance > 0 ? gap : gap - 1);
        }
        return gap > 0;
    }

    private double play(double distance) {
        double from = lead.time();
        if (distance == 0 || (distance > 0 && from + distance <= lead.end())) {
            lead.place(lead.index(), lead.end() - (from + distance), true);
            return distance;
        }
        lead.place(from + distance, true);
        return distance < 0
                ? Math.min(0, lead.time() - from)
                : distance - Math.min(distance, simulate(from + distance - lead.end()));
    }

    /**
     * Runs live ticks for some seconds, and returns those that it dropped. It counts the ticks' own lengths rather than
     * reading the timeline's clock, which a tick may move.
     */
    private double simulate(double seconds) {
        long clearings = lead.clearings();
        double missing = seconds;
        for (int left = maxTicks; tick != null && left > 0 && missing > INSTANT; left--) {
            positions.follow(true);
            long before = lead.line.cursor();
            double start = lead.end();
            float delta = fixedStep ? stepSeconds : (float) Math.min(missing, stepSeconds);
            positions.simulate(tick, delta);
            if (lead.clearings() != clearings
                    || lead.line.cursor() < before
                    || gaps.isBefore(lead.ticks(), lead.index())
                    || (!fixedStep && missing <= stepSeconds)) {
                return 0;
            }
            int index = lead.ticks().floor(before);
            missing -= lead.end() - (index < 0 ? start : lead.ticks().seconds(index));
            lead.setLag(-missing);
        }
        return missing > INSTANT ? missing : 0;
    }
}
