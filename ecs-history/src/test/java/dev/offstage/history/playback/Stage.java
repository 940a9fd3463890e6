package dev.offstage.history.playback;

import com.artemis.Component;
import com.artemis.World;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import dev.offstage.history.Game;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import java.util.function.LongConsumer;

/** A {@link Game} with an event log and playheads. */
final class Stage {
    /** A power of two, so that sums of ticks are exact. */
    static final float TICK = 1 / 64f;

    enum Kind {
        SPARK,
        SMOKE,
        BELL
    }

    public static class Spot extends Component {
        public float x;
        public float y;
        public float angle;
        public int room;
    }

    final World world;
    final Simulation simulation;
    final Timeline timeline;
    final EventLog<Kind> log;
    LongConsumer logic = tick -> {};

    Stage() {
        this(History.builder());
    }

    Stage(History.Builder history) {
        Game game = new Game(Core.builder(), history);
        world = game.world;
        simulation = game.simulation;
        timeline = game.timeline;
        game.logic = () -> logic.accept(simulation.tick());
        world.setDelta(TICK);
        log = EventLog.of(timeline, Kind.class);
    }

    Playhead.Builder builder() {
        return Playhead.builder(timeline).fixedStep(TICK).maxTicksPerUpdate(1000);
    }

    Playhead playhead() {
        return builder().build();
    }

    <T extends Component> T add(int entity, Class<T> type) {
        return world.getMapper(type).create(entity);
    }

    <T extends Component> T get(int entity, Class<T> type) {
        return world.getMapper(type).get(entity);
    }

    /** An entity whose x is the number of the tick. */
    int walker() {
        int entity = world.create();
        add(entity, Spot.class);
        logic = logic.andThen(tick -> get(entity, Spot.class).x = tick);
        return entity;
    }

    static void play(Playhead playhead, double speed, double ticks) {
        playhead.setSpeed(speed);
        playhead.setPaused(false);
        playhead.update(ticks * TICK);
    }
}
