package dev.offstage.history.playback;

import dev.offstage.OffstageException;
import dev.offstage.history.Timeline;
import dev.offstage.history.internal.Recording;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The timelines that one playhead knows: the lead, the streams that follow it, and those that it only watches. */
@SuppressWarnings("ReferenceEquality")
final class Tracks {
    final Track lead;
    private final List<Track> all = new ArrayList<>();
    private final List<Track> followers = new ArrayList<>();
    private long leadClearings;

    Tracks(Timeline timeline) {
        lead = new Track(timeline);
        all.add(lead);
    }

    Track of(Timeline timeline) {
        for (Track track : all) {
            if (track.timeline == timeline) {
                return track;
            }
        }
        if (Recording.of(timeline).kernel() != lead.recording.kernel()) {
            throw new OffstageException("That timeline belongs to another world. Give each world its own playhead.");
        }
        all.add(new Track(timeline));
        return all.get(all.size() - 1);
    }

    @Nullable
    Track holding(int entity) {
        for (int i = 0; i < all.size(); i++) {
            if (all.get(i).recording.block().contains(entity)) {
                return all.get(i);
            }
        }
        return null;
    }

    void add(Timeline stream) {
        Track track = of(stream);
        if (track != lead && track.recording.isSimulation()) {
            throw new OffstageException("The world's own timeline cannot follow a stream. Build the playhead on the"
                    + " world's timeline, and add the stream to that.");
        } else if (track != lead && !followers.contains(track)) {
            track.offset = Double.NaN;
            followers.add(track);
        }
    }

    void remove(Timeline stream) {
        Track track = of(stream);
        if (track == lead) {
            throw new OffstageException("A playhead cannot let go of the timeline that it was built on. Pause it.");
        }
        followers.remove(track);
        track.setLag(0);
    }

    /** Records what has no record yet, and ties each follower that the game has moved to the lead's present place. */
    void prepare() {
        if (lead.timeline.isEmpty() || lead.timeline.tick() != lead.recording.cursor()) {
            lead.timeline.record();
        }
        tieFollowers();
    }

    private void tieFollowers() {
        for (int i = 0; i < followers.size(); i++) {
            Track follower = followers.get(i);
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
    void simulate(Runnable tick) {
        for (int i = 0; i < all.size(); i++) {
            all.get(i).beforeTick = all.get(i).recording.cursor();
        }
        tick.run();
        recordOnce(lead);
        for (int i = 0; i < followers.size(); i++) {
            recordOnce(followers.get(i));
        }
        tieFollowers();
        deliverEvents();
    }

    private static void recordOnce(Track track) {
        if (track.recording.cursor() == track.beforeTick) {
            track.timeline.record();
        }
    }

    /** Brings the followers to the lead's moment, then tells the listeners what was crossed. */
    void follow(boolean audibly) {
        tieFollowers();
        for (int i = 0; i < followers.size(); i++) {
            followers.get(i).place(lead.seconds() + followers.get(i).offset, audibly);
        }
        deliverEvents();
    }

    private void deliverEvents() {
        for (int i = 0; i < all.size(); i++) {
            all.get(i).deliverEvents();
        }
    }
}
