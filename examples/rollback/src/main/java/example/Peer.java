package example;

import com.artemis.World;
import dev.offstage.core.Simulation;
import dev.offstage.history.Timeline;
import dev.offstage.history.playback.Event;
import dev.offstage.history.playback.EventLog;
import dev.offstage.history.playback.Playhead;
import example.Channel.Message;
import example.Coins.Sound;
import example.Coins.Step;
import java.util.Random;
import java.util.TreeMap;

/** One player's machine. It never waits for the other: it guesses that player's steps, and corrects them when they come. */
final class Peer implements EventLog.Listener<Sound> {
    final World world = Coins.newWorld();
    private final Coins game = world.getSystem(Coins.class);
    private final Simulation simulation = world.getSystem(Simulation.class);
    private final Timeline timeline = world.getSystem(Timeline.class);
    private final Playhead playhead = Playhead.builder(timeline).tick(this::tick).build();

    /** The other player's steps that have arrived, by tick. */
    private final TreeMap<Long, Step> known = new TreeMap<>();

    private final int me;
    private final int other;
    private final Channel out;
    private final Channel in;
    private final Random reflexes;
    private int direction;
    private int rollbacks;
    private int heard;
    private int withdrawn;

    Peer(int me, Channel out, Channel in) {
        this.me = me;
        this.out = out;
        this.in = in;
        other = 1 - me;
        reflexes = new Random(me);
        known.put(0L, new Step(other, 0));
        game.sounds.listen(playhead, this);
    }

    void frame(double seconds) {
        for (Message message : in.receive()) {
            known.put(message.tick(), message.step());
            for (long tick = message.tick(); tick <= simulation.tick(); tick++) {
                timeline.correct(tick, other, guess(tick));
            }
        }
        if (timeline.rollback()) { // It runs nothing again if the guesses were right.
            rollbacks++;
        }
        playhead.update(seconds);
    }

    private void tick() {
        long tick = simulation.tick() + 1;
        Step mine = readKeys();
        out.send(new Message(tick, mine));
        simulation.input().submit(tick, me, mine);
        simulation.input().submit(tick, other, guess(tick));
        world.process();
    }

    /** What the other player did on a tick, or else on the last one before it that is known. */
    private Step guess(long tick) {
        return known.floorEntry(tick).getValue();
    }

    /** Stands in for a player, who is slow to see the coin move. */
    private Step readKeys() {
        if (reflexes.nextInt(4) == 0) {
            direction = game.towardsTheCoin(me);
        }
        return new Step(me, direction);
    }

    @Override
    public void crossed(Event<Sound> event, boolean forward) {
        heard++; // Start the sound.
    }

    @Override
    public void withdrawn(Event<Sound> event) {
        withdrawn++; // Stop it: a rollback has shown that the coin was not taken then.
    }

    @Override
    public String toString() {
        return "player %d: %s at tick %d, digest %016x, after %d rollbacks; %d clinks heard, %d taken back"
                .formatted(me, game.score(), simulation.tick(), simulation.digest(), rollbacks, heard, withdrawn);
    }
}
