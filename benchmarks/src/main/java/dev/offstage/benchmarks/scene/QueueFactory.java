package dev.offstage.benchmarks.scene;

import dev.offstage.kinematic.factory.Game;
import java.util.PriorityQueue;

/** Events in the JDK's {@link PriorityQueue}, so that nothing costs anything until it is due. */
public final class QueueFactory extends HandFactory {
    private static final int ARRIVAL = 0;
    private static final int WORK_DONE = 1;

    /** Its time is twice its tick plus its kind, so that a tick's arrivals come first. */
    private record Event(long time, int machine) implements Comparable<Event> {
        @Override
        public int compareTo(Event other) {
            return Long.compare(time, other.time);
        }
    }

    private final PriorityQueue<Event> events = new PriorityQueue<>();
    private long now;

    public QueueFactory(Game game) {
        super(game);
        start();
    }

    @Override
    void tick() {
        now++;
        while (!events.isEmpty() && events.peek().time() / 2 == now) {
            Event event = events.remove();
            if (event.time() % 2 == ARRIVAL) {
                arrive(event.machine());
            } else {
                finish(event.machine());
            }
        }
    }

    @Override
    void beginWork(int machine) {
        events.add(new Event(2 * (now + workTicks[machine]) + WORK_DONE, machine));
    }

    @Override
    void launch(int machine) {
        events.add(new Event(2 * (now + flightTicks[machine]) + ARRIVAL, machine));
    }
}
