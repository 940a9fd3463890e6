package dev.offstage.history.internal;

/** Something that is kept and dropped with a timeline's ticks, such as an event log. */
public interface Attachment {
    /** A tick was recorded on top of {@code previous}, which it may equal. What was kept after that is gone. */
    void recorded(long previous, long tick);

    /** The world is being put at a kept tick, which undoes whatever was not recorded. */
    void moved(long tick);

    /** Nothing before this tick is kept any more. */
    void evicted(long oldest);

    /** Nothing is kept any more. */
    void cleared();

    /** Its heap bytes, which count against the timeline's budget. Asked on every record. */
    long bytes();
}
