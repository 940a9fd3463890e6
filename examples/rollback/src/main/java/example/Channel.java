package example;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** One direction of a poor connection. It loses nothing, but each message is late by its own number of frames. */
final class Channel {
    record Message(long tick, Coins.Step step) {}

    private record Parcel(long due, Message message) {}

    private final List<Parcel> onTheWay = new ArrayList<>();
    private final Random random;
    private long frame;

    Channel(long seed) {
        random = new Random(seed);
    }

    void send(Message message) {
        onTheWay.add(new Parcel(frame + 1 + random.nextInt(8), message));
    }

    /** Lets a frame pass, and gives what arrives in it. */
    List<Message> receive() {
        frame++;
        List<Message> arrived = onTheWay.stream()
                .filter(parcel -> parcel.due() == frame)
                .map(Parcel::message)
                .toList();
        onTheWay.removeIf(parcel -> parcel.due() == frame);
        return arrived;
    }

    boolean isEmpty() {
        return onTheWay.isEmpty();
    }
}
