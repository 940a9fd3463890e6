package dev.offstage.history.internal.ticks;

/** Something that is kept and dropped with a timeline's ticks, such as an event log. */
public interface Attachment {
    /** A record is about to drop the ticks after this one, unless it is refused. */
    default void cutting(long tick) {}

    /** A tick was recorded on top of {@code previous}, which it may equal. What was kept after that is gone. */
    void recorded(long previous, long tick);

    /** The world is being put at a kept tick, which undoes whatever was not recorded. */
    void moved(long tick);

    /** Nothing before this tick is kept any more. */
    void evicted(long oldest);

    /** Nothing is kept any more. */
    void cleared();

    /** Frees something that has outlived its tick, and returns whether there was anything. */
    default boolean dropOutlived() {
        return false;
    }

    /** The same for anything that it keeps beside the ticks, when only one tick is left. */
    default boolean dropAside() {
        return false;
    }

    /** Its heap bytes, which count against the timeline's budget. Asked on every record. */
    long bytes();
}
