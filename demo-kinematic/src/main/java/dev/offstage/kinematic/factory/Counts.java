package dev.offstage.kinematic.factory;

/** What has become of one kind of resource. */
public record Counts(long produced, long consumed, long lost, long flying, long stored) {
    /** Whether everything that was produced is accounted for. */
    public boolean balance() {
        return produced == consumed + lost + flying + stored;
    }
}
