package dev.offstage.history;

import com.artemis.Component;
import com.artemis.World;
import dev.offstage.core.Core;
import dev.offstage.core.Edit;
import dev.offstage.history.playback.Event;
import dev.offstage.history.playback.EventLog;
import dev.offstage.history.playback.Playhead;
import java.util.ArrayList;
import java.util.List;

/** A game of one number that grows by its pace on each tick, and logs each multiple of ten that it lands on. */
final class Counter {
    /** The two ways to keep history, for tests that have to hold for both. */
    enum Keeping {
        DENSE,
        RUNNING_AGAIN;

        History.Builder history() {
            return this == DENSE ? History.builder() : History.builder().runAgain(16);
        }
    }

    enum Sound {
        CHIME
    }

    public static class Count extends Component {
        long value;
        int pace = 1;
    }

    record SetPace(int entity, int pace) implements Edit {
        @Override
        public void apply(World world) {
            if (pace < 0) {
                throw new IllegalArgumentException("backwards");
            }
            world.getMapper(Count.class).get(entity).pace = pace;
        }
    }

    final Game game;
    final Timeline timeline;
    final int entity;
    final EventLog<Sound> chimes;

    /** How many ticks have been run again. */
    int repeated;

    Counter(History.Builder history) {
        game = new Game(Core.builder(), history);
        timeline = game.timeline;
        entity = game.world.create();
        game.add(entity, Count.class);
        chimes = EventLog.of(timeline, Sound.class);
        game.logic = () -> {
            count().value += count().pace;
            repeated += game.simulation.isResimulating() ? 1 : 0;
            if (count().value % 10 == 0) {
                chimes.log(Sound.CHIME, 0, entity, (int) count().value, 0, 0);
            }
        };
        timeline.record();
    }

    Count count() {
        return game.get(entity, Count.class);
    }

    Edit pace(int pace) {
        return new SetPace(entity, pace);
    }

    void setPaceUndoably(int pace) {
        timeline.undoable("pace " + pace, () -> game.simulation.input().apply(pace(pace)));
    }

    List<Integer> logged() {
        List<Integer> values = new ArrayList<>();
        chimes.forEach(0, 0, Long.MAX_VALUE, event -> values.add(event.value()));
        return values;
    }

    /** What a listener hears from now on. A withdrawn event is negative. */
    List<Integer> listen(Playhead playhead) {
        List<Integer> heard = new ArrayList<>();
        chimes.listen(playhead, new EventLog.Listener<>() {
            @Override
            public void crossed(Event<Sound> event, boolean forward) {
                heard.add(event.value());
            }

            @Override
            public void withdrawn(Event<Sound> event) {
                heard.add(-event.value());
            }
        });
        return heard;
    }
}
