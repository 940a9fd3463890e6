package dev.offstage.history.internal.keyframe;

import dev.offstage.core.internal.world.Entities;
import dev.offstage.history.internal.log.DenseWindow;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Moment;
import dev.offstage.history.internal.ticks.SideLog;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Records a window and the side logs during a resimulation, and offers the moments that are worth a keyframe. */
final class WindowFill implements KeyframeRun.Visitor {
    /** A window that takes the kept ticks of the run. */
    interface Request {
        /** The first tick that it wants. */
        long from();

        /** Takes the settled world as a tick. Returns false if it is full, and can do without the ticks that follow. */
        boolean add(long tick);

        /** Forgets the ticks of a run that has failed. */
        void discard();
    }

    /** For the dense window: the ticks from {@code from} on as far as they fit, and at least the needed ones. */
    record DenseRequest(DenseWindow window, long from, long neededFrom, long neededTo, long maxBytes)
            implements Request {
        @Override
        public boolean add(long tick) {
            if (tick == from) {
                window.open(maxBytes);
            } else {
                window.stage();
            }
            window.append(tick);
            return window.shrinkTo(maxBytes, neededFrom) || tick < neededTo;
        }

        @Override
        public void discard() {
            window.close();
        }
    }

    private final Entities entities;
    private final Line line;
    private final long first;
    private final @Nullable Request request;
    private final List<SideLog> logs;
    private final Consumer<Moment> outsideRange;
    private long last;

    /** @param outsideRange is told of each record that the run passes on its way to the range, and of the range's ends */
    WindowFill(
            Entities entities,
            Line line,
            long first,
            long last,
            List<SideLog> logs,
            @Nullable Request request,
            Consumer<Moment> outsideRange) {
        this.entities = entities;
        this.line = line;
        this.first = first;
        this.last = last;
        this.logs = logs;
        this.request = request;
        this.outsideRange = outsideRange;
    }

    /** Keeps what was logged. Call it once the run has been confirmed. */
    void confirm() {
        logs.forEach(log -> log.confirm(first + 1, last));
    }

    @Override
    public Moment end() {
        return line.recordOf(last);
    }

    @Override
    public void at(Moment moment, boolean record) {
        long tick = moment.tick();
        if (!record || tick > last) {
            return;
        }
        if (request != null && tick >= request.from()) {
            entities.settle();
            last = request.add(tick) ? last : tick;
        }
        for (SideLog log : logs) {
            log.endAgain(tick);
            if (tick >= first && tick < last) {
                log.beginAgain(line.ticks().beside(tick, 1));
            }
        }
        if (tick <= first || tick >= last) {
            outsideRange.accept(moment);
        }
    }

    @Override
    public void leaps() {
        logs.forEach(SideLog::cancelAgain);
    }
}
