package dev.offstage.history.internal.log;

/** The packing or unpacking of one strip, done a slice at a time so that it never takes a frame of its own. */
abstract class StripPacking {
    final Strip strip;

    /** How many bytes of the strip's changes are still to do. */
    long left;

    StripPacking(Strip strip) {
        this.strip = strip;
        left = strip.length;
    }

    /** Does about this many bytes. True once it is done, and has given the strip its packed form or its segments. */
    abstract boolean advance(long budget);

    /** The heap that it holds meanwhile. */
    abstract long bytes();
}
