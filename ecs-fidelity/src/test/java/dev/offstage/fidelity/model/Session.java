package dev.offstage.fidelity.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import com.artemis.World;
import com.artemis.utils.Bag;
import dev.offstage.core.Edit;
import dev.offstage.core.Simulation;
import dev.offstage.core.StateModel;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.model.Expected.Waiting;
import dev.offstage.fidelity.model.Meadow.Critter;
import dev.offstage.fidelity.model.Meadow.Glow;
import dev.offstage.fidelity.model.Meadow.Halo;
import dev.offstage.fidelity.model.Meadow.Spark;
import dev.offstage.fidelity.model.Past.Order;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.UndoPoint;
import dev.offstage.history.playback.Event;
import dev.offstage.history.playback.EventLog;
import dev.offstage.history.playback.Playhead;
import dev.offstage.history.save.Capture;
import dev.offstage.history.save.Saves;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;

/** The world under test, what is expected of it, and the checks that hold after every operation. */
final class Session {
    static final float DELTA = 1 / 64f;
    static final Saves SAVES = Saves.builder("meadow").allow(Layout.class).build();

    enum Keeping {
        DENSE,
        RUNNING_AGAIN,
        DENSE_MARKED_ON_ACCESS,
        RUNNING_AGAIN_MARKED_ON_ACCESS,
        WATCHED_ROOMS,
        WATCHED_ROOMS_MARKED_ON_ACCESS
    }

    enum Sound {
        RUSTLE
    }

    /** A moment that has been saved, as a capture and as bytes. */
    @SuppressWarnings("ArrayRecordComponent")
    record Saved(Past past, List<Waiting> waiting, Capture capture, byte[] bytes) {}

    final Meadow game;
    final World world;
    final Simulation simulation;
    final Timeline timeline;
    final Playhead playhead;
    final Expected expected = new Expected();
    final List<Saved> saved = new ArrayList<>();
    final Twin twin = new Twin();

    /** For an operation that an exception may end before or after the timeline has changed: finds out, and tells the model. */
    Runnable ifItHappened = () -> {};

    final EventLog<Sound> events;

    /** The events that the listener has heard, and that have not been withdrawn. */
    private final List<Event<Sound>> heard = new ArrayList<>();

    /** The same, since an operation has last cleared it. */
    final List<Event<Sound>> lately = new ArrayList<>();

    private final Commands.ReusedHatch reused = new Commands.ReusedHatch();
    private int numbers;

    Session(Keeping keeping) {
        boolean dense = keeping == Keeping.DENSE || keeping == Keeping.DENSE_MARKED_ON_ACCESS;
        boolean watched = keeping == Keeping.WATCHED_ROOMS || keeping == Keeping.WATCHED_ROOMS_MARKED_ON_ACCESS;
        boolean marked = keeping.name().endsWith("MARKED_ON_ACCESS");
        History.Builder again = History.builder().runAgain(7);
        game = Meadow.build(
                dense ? new History() : (watched ? again.rewindWatchedRooms() : again).build(),
                marked ? StateModel::markOnAccess : state -> {});
        world = game.world();
        simulation = game.simulation;
        timeline = world.getSystem(Timeline.class);
        playhead = Playhead.builder(timeline).fixedStep(DELTA).build();
        events = EventLog.of(timeline, Sound.class);
        game.probe.onEvent = (subject, value) -> events.log(Sound.RUSTLE, 0, subject, value, 0, 0);
        events.listen(playhead, new EventLog.Listener<>() {
            @Override
            public void crossed(Event<Sound> event, boolean forward) {
                if (forward) {
                    heard.add(event);
                    lately.add(event);
                }
                game.spring(Trap.Site.EVENT);
            }

            @Override
            public void withdrawn(Event<Sound> event) {
                assertThat(heard.remove(event)).as("%s had been heard", event).isTrue();
                lately.remove(event);
            }
        });
        game.rooms.focus(game.room(0));
        world.setDelta(DELTA);
        record();
    }

    /** A number that no earlier call has returned, for a write that is sure to change something. */
    int freshNumber() {
        return ++numbers;
    }

    void record() {
        timeline.record();
        expected.record();
    }

    long anyKeptTick(Random random) {
        List<Long> ticks = new ArrayList<>(expected.records().keySet());
        return ticks.get(random.nextInt(ticks.size()));
    }

    void seek(long tick) {
        timeline.seek(tick);
        expected.seek(tick);
    }

    /** The command as the game hands it in, which at times is one object that it uses again and again. */
    Edit asHandedIn(Edit command) {
        if (command instanceof Commands.Hatch hatch && hatch.health() % 2 == 0) {
            reused.values[0] = hatch.room();
            reused.values[1] = hatch.health();
            return reused;
        }
        return command;
    }

    void submit(long tick, int player, Edit command) {
        simulation.input().submit(tick, player, asHandedIn(command));
        expected.waiting.add(new Waiting(tick, new Order(player, command), freshNumber()));
    }

    void apply(Edit command) {
        Commands.tolerating(() -> simulation.input().apply(asHandedIn(command)));
        expected.here = expected.here.then(Past.Kind.APPLIED, command);
    }

    void write(Edit change) {
        change.apply(world);
        expected.here = expected.here.then(Past.Kind.WRITTEN, change);
    }

    /** Runs one live tick, and records nothing. */
    void tick(float delta) {
        world.setDelta(delta);
        Commands.tolerating(world::process);
        expected.tick(delta);
    }

    /** Does something that only asks, and so has to leave all as it was. */
    <T> T ask(Supplier<T> question) {
        game.having(Halo.class); // a mapper is made on first use
        List<Object> before = everything();
        try {
            return question.get();
        } finally {
            if (game.probe.trap.thrown == null) {
                List<Object> after = everything();
                assertThat(after.stream().filter(it -> !before.contains(it)))
                        .as(
                                "what asking has made of %s",
                                before.stream()
                                        .filter(it -> !after.contains(it))
                                        .toList())
                        .isEmpty();
                assertThat(after.size()).as("how much is left after asking").isEqualTo(before.size());
            }
        }
    }

    private List<Object> everything() {
        List<Object> all = new ArrayList<>(surroundings());
        all.addAll(List.of(game.probe.levelChanges + " level changes", game.probe.facetHooks + " hooks", world.delta));
        all.add(Arrays.stream(game.rooms.focused()).mapToObj(game.rooms::name).toList());
        all.add(List.of(game.rooms.level(game.room(0)), game.rooms.level(game.room(1))));
        for (int entity : game.living()) {
            all.add(List.of(entity, componentsOf(entity)));
        }
        return all;
    }

    /** What is outside the simulation and belongs to no entity of it. Only live ticks may change this. */
    List<Object> surroundings() {
        List<Object> all = new ArrayList<>(List.of("frames " + game.probe.frames));
        for (int spark : game.having(Spark.class)) {
            all.add("spark " + spark + " aged " + world.getMapper(Spark.class).get(spark).age);
        }
        all.add("camera at " + game.bones.get(world.getSystem(Meadow.Camera.class).camera).size);
        return all;
    }

    private Set<Component> componentsOf(int entity) {
        List<Component> components = new ArrayList<>();
        world.getComponentManager().getComponentsFor(entity, new Bag<>()).forEach(components::add);
        return Set.copyOf(components);
    }

    /** Moves along the line. An entity that lives at both ticks has to keep its instances, derived ones too. */
    void move(Runnable move) {
        Map<Long, Set<Component>> before = new HashMap<>();
        for (int entity : expected.isAtRecord() ? game.having(Critter.class) : new int[0]) {
            Component hat = world.getMapper(Meadow.Hat.class).get(entity);
            Component critter = game.critters.get(entity);
            before.put(simulation.stableId(entity), hat == null ? Set.of(critter) : Set.of(critter, hat));
        }
        move.run();
        before.forEach((stableId, kept) -> {
            if (simulation.entity(stableId) >= 0) {
                assertThat(componentsOf(simulation.entity(stableId)))
                        .as("the instances of #%d, which lives at both ticks", stableId)
                        .containsAll(kept);
            }
        });
    }

    void check() {
        Twin.Seen seen = twin.seenAt(expected.here);
        assertThat(game.dump()).as("the world").isEqualTo(seen.dump());
        assertThat(simulation.isResimulating()).isFalse();
        assertThat(List.of(timeline.oldest(), timeline.newest()))
                .as("the kept ticks")
                .containsExactly(expected.records().firstKey(), expected.newest());
        assertThat(timeline.undoPoints().stream().map(UndoPoint::tick).toList())
                .as("the undo points")
                .isEqualTo(expected.line.points().stream()
                        .map(it -> it.past().tick)
                        .toList());
        assertThat(timeline.redoPoints()).hasSize(expected.redoPoints());
        assertThat(expected.waiting)
                .as("the commands that wait, none of which may apply twice")
                .noneMatch(it -> expected.here.hasApplied(it.order()));
        checkFacets();
        if (expected.isAtRecord()) {
            List<List<Integer>> logged = new ArrayList<>();
            events.forEach(0, 0, expected.cursor, event -> logged.add(List.of(event.subject(), event.value())));
            assertThat(logged)
                    .as("the events")
                    .isEqualTo(seen.events()
                            .subList(expected.root.events, seen.events().size()));
        }
    }

    private void checkFacets() {
        int[] watched = Arrays.stream(game.having(Critter.class))
                .filter(critter -> game.rooms.level(game.rooms.roomOf(critter)) == Level.REAL)
                .toArray();
        assertThat(game.having(Glow.class)).as("those with a facet").isEqualTo(watched);
        assertThat(game.having(Halo.class))
                .as("the facets' children")
                .isEqualTo(Arrays.stream(watched)
                        .map(critter -> game.glows.get(critter).halo)
                        .sorted()
                        .toArray());
    }
}
