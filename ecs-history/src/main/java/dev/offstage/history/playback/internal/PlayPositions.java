package dev.offstage.history.playback.internal;

import dev.offstage.OffstageException;
import dev.offstage.history.Timeline;
import dev.offstage.history.internal.timeline.Recordings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The timelines that one playhead knows: the lead, the streams that follow it, and those that it only watches. */
@SuppressWarnings("ReferenceEquality")
public final class PlayPositions {
    public final PlayPosition lead;
    private final List<PlayPosition> all = new ArrayList<>();
    private final List<PlayPosition> followers = new ArrayList<>();
    private long leadClearings;

    public PlayPositions(Timeline timeline, float stepSeconds) {
        lead = new PlayPosition(timeline);
        lead.liveDelta = stepSeconds;
        all.add(lead);
    }

    public PlayPosition of(Timeline timeline) {
        for (PlayPosition position : all) {
            if (position.timeline == timeline) {
                return position;
            }
        }
        if (Recordings.worldOf(timeline, Timeline::getWorld) != lead.timeline.getWorld()) {
            throw new OffstageException("That timeline belongs to another world. Give each world its own playhead.");
        }
        all.add(new PlayPosition(timeline));
        return all.get(all.size() - 1);
    }

    @Nullable
    public PlayPosition holding(int entity) {
        for (int i = 0; i < all.size(); i++) {
            if (all.get(i).recording.block().contains(entity)) {
                return all.get(i);
            }
        }
        return null;
    }

    public void add(Timeline stream) {
        PlayPosition position = of(stream);
        if (position != lead && position.line.isSimulation()) {
            throw new OffstageException("The world's own timeline cannot follow a stream. Build the playhead on the"
                    + " world's timeline, and add the stream to that.");
        } else if (position != lead && !followers.contains(position)) {
            position.offset = Double.NaN;
            followers.add(position);
        }
    }

    public void remove(Timeline stream) {
        PlayPosition position = of(stream);
        if (position == lead) {
            throw new OffstageException("A playhead cannot let go of the timeline that it was built on. Pause it.");
        }
        followers.remove(position);
        position.setLag(0);
    }

    /** Records what has no record yet, and ties each follower that the game has moved to the lead's present place. */
    public void prepare() {
        for (int i = 0; i < all.size(); i++) {
            all.get(i).recover();
        }
        if (lead.timeline.isEmpty() || lead.timeline.tick() != lead.line.cursor()) {
            lead.timeline.record();
        }
        tieFollowers();
    }

    private void tieFollowers() {
        for (int i = 0; i < followers.size(); i++) {
            PlayPosition follower = followers.get(i);
            if (follower.timeline.isEmpty()) {
                follower.timeline.record();
            }
            if (Double.isNaN(follower.offset) || leadClearings != lead.clearings()) {
                follower.offset = follower.end() - lead.end();
            }
        }
        leadClearings = lead.clearings();
    }

    /** Runs a live tick, and records it on each timeline on which it did not record itself. */
    public void simulate(Runnable tick, float delta) {
        for (int i = 0; i < all.size(); i++) {
            all.get(i).beforeTick = all.get(i).line.cursor();
        }
        lead.timeline.getWorld().setDelta(delta);
        lead.liveDelta = delta;
        lead.inLiveTick = true;
        try {
            tick.run();
        } finally {
            lead.inLiveTick = false;
        }
        recordOnce(lead);
        for (int i = 0; i < followers.size(); i++) {
            recordOnce(followers.get(i));
        }
        for (int i = 0; i < all.size(); i++) {
            all.get(i).settle();
        }
        tieFollowers();
        deliverEvents();
    }

    private static void recordOnce(PlayPosition position) {
        long cursor = position.line.cursor();
        if (cursor == position.beforeTick || cursor != position.line.now()) {
            position.timeline.record();
        }
    }

    /** Moves the lead from one side of a gap to the other. No time passed there for the followers, which stay. */
    public void cross(int near, int far) {
        lead.place(near, 0, true);
        placeFollowers(true);
        lead.place(far, 0, true);
        followers.forEach(follower -> follower.offset = Double.NaN);
    }

    /** Brings the followers to the lead's moment, then tells the listeners what was crossed. */
    public void follow(boolean audibly) {
        placeFollowers(audibly);
        deliverEvents();
    }

    private void placeFollowers(boolean audibly) {
        tieFollowers();
        for (int i = 0; i < followers.size(); i++) {
            followers.get(i).place(lead.seconds() + followers.get(i).offset, audibly);
        }
    }

    private void deliverEvents() {
        for (int i = 0; i < all.size(); i++) {
            all.get(i).deliverEvents();
        }
    }
}
